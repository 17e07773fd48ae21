"""An MCP server over the public view of an archive."""
