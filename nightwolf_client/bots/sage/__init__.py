"""The house's best bot."""
