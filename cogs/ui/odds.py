"""Odds in words and as a chart. Nothing here imports discord, so the worker process can run it."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.ui.charts import Series, bar_chart
from cogs.ui.dice import target_text
from rules.dice.chances import LIKELY_PERCENT, Chances, chances
from rules.dice.expression import Code, Expression
from rules.dice.weg import WildOne


def odds_with_chart(expression: Expression, wild_one: WildOne) -> tuple[tuple[Chances, ...], bytes]:
    """The chart has the first roll, or compares the first two. Only the chart needs each total's chance."""
    found = chances(expression, wild_one)
    rolls = [one.roll for one in found[:2]]
    series = [Series(one.roll.label or one.roll.formula, one.of_total) for one in found[:2]]
    title = str(replace(rolls[0], label="", repeats=1)) if len(found) == 1 else "The first two rolls compared"
    target = rolls[0].target if rolls[0].target == rolls[-1].target else None
    unit = "total (simulated)" if any(one.trials for one in found[:2]) else "total"
    chart = bar_chart("Two rolls compared" if len(found) == 2 else title, series, unit, target)
    return tuple(one if one.trials else replace(one, of_total={}) for one in found), chart


def percent(chance: float) -> str:
    """Only what is certain is 100%, and only what is impossible is 0%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "under 0.01%" if chance < 0.0001 else "over 99.99%" if chance > 0.9999 else f"{chance:.2%}"


def odds_lines(odds: Chances) -> list[str]:
    lines, roll = [], odds.roll
    if roll.target and odds.success is not None:
        chance = f"**{percent(odds.success)}**"
        if odds.trials and odds.success not in (0, 1):
            chance = f"About **{odds.success:.1%}** ± {max(odds.success_margin, 0.001):.1%}"
        lines.append(f"{chance} to succeed {target_text(roll.target)}")
        if roll.repeats > 1:
            lines.append(_repeated(odds.success, roll.repeats, simulated=bool(odds.trials)))
    lines.append(f"Mean {_number(odds.mean)}" + (f" ± {_number(odds.mean_margin)}" if odds.trials else ""))
    if odds.likely != odds.possible:
        lines.append(f"Likely {_span(odds.likely)} (at least {LIKELY_PERCENT}% of rolls)")
    if odds.possible:
        lines.append(f"Possible {_span(odds.possible)}")
    if odds.trials:
        lines.append(f"Simulated with {odds.trials:,} rolls, as counting is too slow. Margins are at 95% confidence.")
    return lines


def wild_lines(found: Sequence[Chances], wild_one: WildOne) -> list[str]:
    wild = any(isinstance(piece, Code) for odds in found for piece in odds.roll.layout)
    return [f"The Wild Die is counted, and its 1 {wild_one}."] if wild else []


def _repeated(chance: float, repeats: int, *, simulated: bool) -> str:
    some, every = 1 - (1 - chance) ** repeats, chance**repeats
    if simulated:
        return f"Of {repeats} rolls: at least one succeeds about {some:.0%}, all about {every:.0%}"
    if 0 < chance < 1:
        some = min(some, 1 - 1e-12)
    return f"Of {repeats} rolls: at least one succeeds {percent(some)}, all {percent(every)}"


def _number(value: float) -> str:
    return f"{value:z,.2f}".rstrip("0").rstrip(".")


def _span(ends: tuple[int, int]) -> str:
    return " to ".join(f"{end:,}" for end in dict.fromkeys(ends))
