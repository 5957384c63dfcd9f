"""House bots. Each is an ordinary client, and knows only its own `View`."""
