"""From concepts to ranked findings."""
