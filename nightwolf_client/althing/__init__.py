"""The meeting place between games. A `Player` has one object for each part of it."""
