"""The games' rules: pure functions over frozen dataclasses, with the dice passed in."""
