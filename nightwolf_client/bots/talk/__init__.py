"""What house bots make of plain words, and the words that they use."""
