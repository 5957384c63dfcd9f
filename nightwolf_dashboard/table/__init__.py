"""One seat's game, drawn live from a WebSocket."""
