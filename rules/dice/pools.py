"""Reading dice, such as `4d6ro1kh3` or `4D`."""

import re
from functools import lru_cache
from typing import Any

from rules.dice.expression import Code, Faces, Keep, Pool
from rules.dice.scanner import Scanner, code, pattern
from rules.dice.weg import DieCode

MOST_DICE = 2000
MOST_SIDES = 1_000_000

DICE = pattern(r" ?(?=\d+d(?!is)|d[\d%]|df(?![a-z])|dfk)(\d*)d(\d+|%|f|)")
COMPARISON = r"(?:[<>]=?|[≥≤])"

# After a space, `d1` is a die and `! words` is another bot's comment, so neither is taken as a modifier there.
_MODIFIER = pattern(
    rf"(?:!| !(?! ?[a-z]{{2}}))(?P<once>o)?(?: ?(?P<on>{COMPARISON}|=) ?(?P<face>\d+))?"
    rf"| ?(?P<reroll>r[or])(?: ?(?P<if>{COMPARISON}|=) ?)?(?P<shows>\d+)"
    r"|(?: (?!d\d))?(?P<keep>k[hl]?|[dp][hl]|d)(?P<many>\d+)"
    r"| ?t(?P<target>\d+)"
)
_FOREIGN = pattern(r"(?: ?(i?e|i?r|s)|(?<=!))(\d+)(?![\w-])|(?<=!)[!p]|(k[hl]?|[dp][hl]|d|r[or]?|t|e)(?![a-z])")
_FOREIGN_ADVICE = {
    "e": "To explode on {n} or more, write `{dice}!>={n}`; on {n} alone, `{dice}!={n}`.",
    "r": "To reroll a {n} once, write `{dice}ro{n}`; until it is gone, `{dice}rr{n}`; {n} or less, `{dice}ro<={n}`.",
    "s": "To count the dice that reach {n}, write `{dice}t{n}`; to test the total, `{dice} vs {n}`.",
}

_pool = lru_cache(maxsize=256)(Pool)
"""A table's rolls differ mostly in their modifiers, so the same few pools come up again and again."""


def read_dice(scanner: Scanner, match: re.Match[str]) -> Pool | Code:
    """The dice that `DICE` matched, with the modifiers that follow."""
    start, count, size = match.start(), int(match[1] or 1), match[2].lower()
    if not count:
        raise scanner.refusal("That is no dice at all. Roll at least one, such as `1d6`.", start)
    if count > MOST_DICE:
        raise scanner.refusal(f"That is {count:,} dice, and the limit is {MOST_DICE:,}.", start)
    if not size:
        if scanner.sees(_MODIFIER):
            raise scanner.refusal(f"A WEG code is rolled as it stands. For plain dice, write `{count}d6`.")
        return Code(DieCode(count))
    sides = 100 if size == "%" else 3 if size == "f" else int(size)
    if not 1 <= sides <= MOST_SIDES:
        raise scanner.refusal(f"A die has from 1 to {MOST_SIDES:,} sides, such as `{count}d6`.", start)
    if scanner.text[scanner.at : scanner.at + 1] in "+-*/);":
        return _pool(count, sides, size == "f")
    rules: dict[str, Any] = {}
    while (modifier := scanner.sees(_MODIFIER)) and not ("explode" in rules and modifier[0] == "!"):
        scanner.at = modifier.end()
        kind, rule = _read_modifier(scanner, modifier, count, sides)
        if kind in rules:
            raise scanner.refusal("These dice already have a rule of that kind. Give only one.", modifier.start())
        if size == "f" and kind != "keep":
            raise scanner.refusal("Fudge dice can only be kept or dropped, as in `5dFkh4`.", modifier.start())
        rules[kind] = rule
    if foreign := scanner.sees(_FOREIGN):
        raise scanner.refusal(_advice(foreign, f"{count}d{sides}"))
    if rules.keys() >= {"explode", "keep", "target"}:
        raise scanner.refusal("Exploding dice can be kept or counted, but not both. Leave out one of them.", start)
    return _pool(count, sides, size == "f", **rules)


def comparison(typed: str) -> str:
    return {"≥": ">=", "≤": "<="}.get(typed, typed)


def _read_modifier(scanner: Scanner, match: re.Match[str], count: int, sides: int) -> tuple[str, Faces | Keep | int]:
    if match["keep"]:
        word, many = match["keep"].lower(), int(match["many"])
        keep = Keep(many, word != "kl") if word[0] == "k" else Keep(count - many, word[-1] != "h")
        if not 1 <= keep.count <= count:
            cause = "That keeps none of the dice" if keep.count < 1 else f"That keeps {many:,} dice out of {count:,}"
            raise scanner.refusal(f"{cause}. Keep from 1 to all of them, as in `4d6kh3`.", match.start())
        return "keep", keep
    if match["target"]:
        if not 1 <= int(match["target"]) <= sides:
            cause = f"`t` counts the dice that reach a face from 1 to {sides:,}. To test the total, use `vs`."
            raise scanner.refusal(cause, match.start())
        return "target", int(match["target"])
    if match["reroll"]:
        kind, once, sign, face = "reroll", match["reroll"].lower() == "ro", match["if"], int(match["shows"])
    else:
        kind, once, sign, face = "explode", bool(match["once"]), match["on"], int(match["face"] or sides)
    ranges = {">=": (face, sides), ">": (face + 1, sides), "<=": (1, face), "<": (1, face - 1), "=": (face, face)}
    low, high = ranges[comparison(sign or "=")]
    faces = Faces(max(low, 1), min(high, sides), once)
    if faces.size < 1:
        hint = f"To test the total, write `{count}d{sides}! vs {face}`." if kind == "explode" else "Name a face it has."
        raise scanner.refusal(f"A d{sides} would never {kind} on that. {hint}", match.start())
    if faces.size == sides and not once:
        hint = f"Leave a face on which it stops, or {kind} once with `{'!o' if kind == 'explode' else 'ro'}`."
        raise scanner.refusal(f"That d{sides} could never stop {kind.rstrip('e')}ing. {hint}", match.start())
    return kind, faces


def _advice(foreign: re.Match[str], dice: str) -> str:
    if foreign[2]:
        advice = _FOREIGN_ADVICE[(foreign[1] or "e")[-1].lower()].format(dice=dice, n=foreign[2])
        return f"Dice bots disagree on what that means. {advice}"
    word = (foreign[3] or "e").lower()
    if word == "e":
        return f"Dice bots disagree on what that means. To explode, write `{dice}!`; only once, `{dice}!o`."
    return f"{code(word)} needs a number after it, as in `{dice}{'ro' if word == 'r' else word}1`."
