"""`/battery` and `/ship`."""
