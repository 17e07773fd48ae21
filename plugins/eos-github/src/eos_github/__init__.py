"""Import a GitHub career and verify GitHub evidence."""
