"""Lightsaber use cases."""
