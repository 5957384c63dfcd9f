"""The server's side of the Althing."""
