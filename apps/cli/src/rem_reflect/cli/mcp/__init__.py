"""The MCP server, for clients that have no hooks and for agents whose sandbox cannot reach the store."""
