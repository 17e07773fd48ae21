"""The hooks, their descriptors and the loader."""
