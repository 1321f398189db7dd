"""Rolled dice in words. A roll's total is the one bold number on its line."""

from collections.abc import Iterable

from rules.dice.weg import WegRoll


def faces_text(faces: Iterable[int]) -> str:
    return f"({', '.join(map(str, faces))})"


def weg_text(roll: WegRoll) -> str:
    """Such as `4D+2 (wild 6→3, 4, 1, 2) + 2 = **18**`, with cancelled dice struck out."""
    wild = [f"wild {'→'.join(map(str, roll.wild))}"] if roll.wild else []
    shown = [*wild, *map(str, roll.others)]
    if roll.cancelled:
        for index in {0, 1 + roll.others.index(max(roll.others)) if roll.others else 0}:
            shown[index] = f"~~{shown[index]}~~"
    pips = f" {'+' if roll.code.pips > 0 else '−'} {abs(roll.code.pips)}" if roll.code.pips else ""
    mark = " (complication)" if roll.complication and not roll.cancelled else ""
    return f"{roll.code} ({', '.join(shown)}){pips} = **{roll.total}**{mark}"
