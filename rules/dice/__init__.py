"""Dice: the one roller, WEG die codes, the notation of `/roll` and its odds."""
