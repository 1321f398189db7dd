"""Lightsaber commands and cards."""
