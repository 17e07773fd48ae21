"""What every layer needs, on the standard library alone."""
