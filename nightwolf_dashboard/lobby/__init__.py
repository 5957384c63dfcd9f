"""A Friendly before it starts, drawn live from a WebSocket."""
