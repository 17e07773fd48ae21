"""Stores keep the bytes of records. They know nothing of history or views."""
