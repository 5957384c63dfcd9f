"""A finished game, replayed with its secrets unmasked."""
