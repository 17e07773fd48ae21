"""From a job posting to its requirements, and to the work that shows each."""
