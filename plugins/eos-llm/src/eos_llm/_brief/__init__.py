"""The evidence brief: read the archive, answer, and publish only what the gate passes."""
