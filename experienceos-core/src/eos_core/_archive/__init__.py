"""Records over any store, with locking, history and verdicts."""
