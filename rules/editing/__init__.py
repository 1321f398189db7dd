"""Setting any value of a stored state by hand."""
