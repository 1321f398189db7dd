"""`/gm undo` and `/gm edit`."""
