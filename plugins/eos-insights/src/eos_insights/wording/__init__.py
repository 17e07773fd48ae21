"""Words that ask for evidence."""
