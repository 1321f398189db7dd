"""Saga Edition use cases."""
