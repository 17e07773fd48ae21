"""The browser workbench and a read-only REST API."""
