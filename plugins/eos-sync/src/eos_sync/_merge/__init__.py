"""Two versions of a record and their common start go in, and one record comes out. No I/O."""
