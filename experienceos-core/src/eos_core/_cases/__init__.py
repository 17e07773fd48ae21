"""The use cases that the CLI, the workbench and MCP share."""
