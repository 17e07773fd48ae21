"""`import`, `update`, `confirm` and `verify`: bring work in, accept it, and check it."""
