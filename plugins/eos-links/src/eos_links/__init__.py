"""Check whether linked pages exist."""
