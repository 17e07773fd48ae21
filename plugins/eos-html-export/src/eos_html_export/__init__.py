"""Export a self-contained HTML portfolio."""
