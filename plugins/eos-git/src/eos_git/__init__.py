"""Import git repositories and folders, and verify local commits and files."""
