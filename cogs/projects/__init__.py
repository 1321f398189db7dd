"""The commands and the card that every kind of project shares."""
