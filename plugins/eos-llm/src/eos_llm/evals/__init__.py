"""Regression cases for the brief, run through the real workflow."""
