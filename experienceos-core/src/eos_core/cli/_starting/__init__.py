"""From the words on the command line to a running command, and from its end to an exit code."""
