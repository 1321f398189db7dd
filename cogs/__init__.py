"""Slash commands and buttons: read the options, call one service, draw the reply."""
