"""Commands that add, change and remove records."""
