"""Cited evidence briefs, audits and interviews."""
