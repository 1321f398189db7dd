"""A finished saber's card."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from cogs.saber.picture import GLOWS, draw_saber
from cogs.ui.ask import Ask
from cogs.ui.cards import Card, Field
from cogs.ui.controls import PRIMARY, control
from cogs.ui.journal import entry_lines, rulings_of
from cogs.ui.replies import Reply
from rules.dice.weg import DieCode
from rules.names import plural
from rules.saber import parts
from rules.saber.mishaps import Condition, Damage
from rules.saber.saber import Figure, Saber
from services.saber import using
from services.views import EntryView, ItemView


async def saber_card(view: ItemView[Saber], entries: Sequence[EntryView] = ()) -> Card:
    """What just happened to it, above its figures as they are now."""
    saber, blade = view.state, view.state.blade
    assert blade, "a saber that was never lit is shown as its build"
    condition = saber.condition
    lit = condition.usable and not condition.passing.unlit
    return Card(
        private=view.private,
        title=view.name,
        lines=entry_lines(entries, owner=view.owner),
        fields=[
            Field(f"{view.owner}’s lightsaber", [f"{blade.colour.title()}, {blade.length_cm} cm", *_figures(saber)]),
            Field("Condition", list(_condition(condition)) or ["Sound"]),
            Field("Parts", ["; ".join(name for name, _ in saber.design.bill)]),
        ],
        controls=[ignite(view.id, view.version).button("Ignite", PRIMARY)] if condition.usable else [],
        colour=GLOWS[blade.colour],
        rulings=rulings_of(entries),
        picture=await asyncio.to_thread(draw_saber, blade, saber.design.handle_cm, lit=lit),
    )


def _sources(figure: Figure, base: Callable[[int], object], change: Callable[[int], str]) -> str:
    (name, amount), *changes = figure.sources
    return ", ".join([f"{name} {base(amount)}", *(f"{name} {change(amount)}" for name, amount in changes)])


def _figures(saber: Saber) -> Iterator[str]:
    if saber.condition.damage is Damage.DESTROYED:
        return
    yield f"Damage **{saber.damage.code}** ({_sources(saber.damage, DieCode.from_pips, parts.pips_text)})"
    yield f"Difficulty **{saber.difficulty.total}** ({_sources(saber.difficulty, int, '{:+}'.format)})"
    if saber.skill_penalty.dice:
        yield f"Lightsaber skill **−{saber.skill_penalty}** (mishap)"
    if saber.fast_draw:
        yield f"Fast draw {parts.pips_text(saber.fast_draw)}"
    if other := parts.EMITTERS[saber.design.emitter].other:
        yield f"{saber.design.emitter.title()} emitter: {other}"
    if saber.design.hasty:
        yield "Not water-resistant"


def _condition(condition: Condition) -> Iterator[str]:
    def lasting(rounds: int) -> str:
        return f"for {plural(rounds, 'round')}" if rounds else "until it is next lit"

    if condition.damage is Damage.DESTROYED:
        yield "Destroyed"
        return
    passing = condition.passing
    if condition.damage:
        yield f"{condition.damage.name.title()} damage{': unusable' * (condition.damage is Damage.SEVERE)}"
    if condition.dead:
        yield "Does not work until repaired"
    for lost, what in ((condition.skill_lost, "skill"), (condition.damage_lost, "damage")):
        if lost:
            yield f"−{lost}D {what} until repaired"
    if passing.unlit:
        yield "Did not light: ignite it again"
    if passing.flicker_rounds is not None:
        yield f"Flickers, −1D skill, {lasting(passing.flicker_rounds)}"
    if passing.waver_rounds is not None:
        yield f"Wavers, −1D damage, {lasting(passing.waver_rounds)}"
    if passing.linger_rounds is not None:
        yield f"Stays lit {lasting(passing.linger_rounds)} after it is switched off"


@control("ignite")
async def ignite(ask: Ask, saber: int, version: int) -> Reply:
    report = await using.ignite(ask.app, ask.actor, saber, version)
    return await saber_card(report.subject, report.entries)
