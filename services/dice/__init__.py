"""Rolls, macros and publishing secrets."""
