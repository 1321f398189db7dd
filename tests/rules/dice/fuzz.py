"""Fuzz the notation with atheris, which is installed apart: `python -m tests.rules.dice.fuzz -max_total_time=300`."""

import sys

import atheris

with atheris.instrument_imports(include=["rules", "cogs"]):
    from tests.rules.dice.laws import WORDS, check


def one_input(data):
    """Coverage cannot see into regular expressions, so half of the inputs are spelled in the notation's own words."""
    if data[:1] < b"\x80":
        check(data.decode(errors="ignore"))
    else:
        check("".join(WORDS[byte % len(WORDS)] for byte in data[1:]))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
