"""Proposes clearer wording for the claims of one record."""
