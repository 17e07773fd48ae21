"""The routes that read and change records."""
