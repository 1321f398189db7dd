"""A character's stats, for any of the games."""

import re
from dataclasses import dataclass

from rules.dice.weg import DieCode
from rules.names import plain, slug, tidy_name
from rules.record import Record, Words
from rules.refusal import Refusal

MOST_STATS = 200

Value = DieCode | int


def parse_value(typed: str) -> Value:
    """A stat as a sheet has it: a die code such as `5D+1`, or a modifier such as `+8`."""
    text = plain(typed).strip()
    if re.fullmatch(r"[+-]?\s*[0-9]{1,4}", text):
        return int("".join(text.split()))
    if re.match(r"[0-9]+\s*[dD]", text):
        return DieCode.parse(typed)
    raise Refusal(f"“{typed}” is not a stat's value. Give a die code such as `5D+1`, or a modifier such as `+8`.")


def value_text(value: Value) -> str:
    return str(value) if isinstance(value, DieCode) else f"{value:+}"


@dataclass(frozen=True)
class Stat:
    """One line of a sheet."""

    name: Words
    value: Value


@dataclass(frozen=True)
class Sheet(Record, kind="sheet"):
    """Stats in the order entered. Names match whatever their case, accents or punctuation."""

    stats: tuple[Stat, ...] = ()

    def find(self, name: str) -> Stat | None:
        wanted = slug(name)
        return next((stat for stat in self.stats if slug(stat.name) == wanted), None)

    def code(self, name: str) -> DieCode | None:
        """A D6 skill, if the sheet has it."""
        stat = self.find(name)
        if stat is None:
            return None
        if not isinstance(stat.value, DieCode):
            raise Refusal(f"{stat.name} is {stat.value:+}, but this needs a die code. Change it with `/character set`.")
        return stat.value

    def modifier(self, name: str) -> int | None:
        """A Saga or SolarLink modifier, if the sheet has it."""
        stat = self.find(name)
        if stat is None:
            return None
        if isinstance(stat.value, DieCode):
            raise Refusal(f"{stat.name} is {stat.value}, but this needs a modifier. Change it with `/character set`.")
        return stat.value

    def with_stat(self, name: str, value: Value) -> "Sheet":
        if not slug(name):
            raise Refusal(f"“{name}” cannot name a stat. Use at least one letter.")
        if old := self.find(name):
            return Sheet(tuple(Stat(stat.name, value) if stat is old else stat for stat in self.stats))
        if len(self.stats) >= MOST_STATS:
            raise Refusal(f"A sheet holds at most {MOST_STATS} stats. Remove one first.")
        return Sheet((*self.stats, Stat(tidy_name(name), value)))

    def without(self, name: str) -> "Sheet":
        old = self.find(name)
        return Sheet(tuple(stat for stat in self.stats if stat is not old))


@dataclass(frozen=True)
class StatChanged(Record, kind="stat.changed"):
    """A stat was entered, changed or removed."""

    name: Words
    before: Value | None
    after: Value | None
