"""Statistics, a skill timeline and lint for an archive."""
