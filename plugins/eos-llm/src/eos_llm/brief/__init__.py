"""The evidence brief: the model reads and chooses, and the archive's own words are printed."""
