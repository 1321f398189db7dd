"""Drawing what a service told: a card for its subject, under the entries."""

from collections.abc import Awaitable
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch
from typing import Any

from cogs.projects.cards import project_card
from cogs.ui.ask import Ask
from cogs.ui.cards import Card
from cogs.ui.controls import Bound, Box
from cogs.ui.journal import entry_lines, rulings_of
from cogs.ui.replies import Reply
from rules.record import Record
from rules.refusal import Refusal
from rules.sheet import parse_value
from rules.solarlink.offers import Offer
from rules.solarlink.rolls import MOST_BONUS
from rules.solarlink.weapons import Blast
from services.solarlink.stats import Unknown
from services.solarlink.telling import Told
from services.views import EntryView, ItemView, ProjectView


@singledispatch
def card_of(subject: object) -> Card:
    """Each kind of subject registers its card. With no subject, a reply is only its entries."""
    assert subject is None, subject
    return Card(private=False)


@singledispatch
def item_card(state: Record, item: ItemView[Any]) -> Card:
    raise NotImplementedError(f"{state.KIND} has no card registered")


@card_of.register(ItemView)
def _item(item: ItemView[Record]) -> Card:
    return item_card(item.state, item)


@card_of.register(ProjectView)
def _project(project: ProjectView[Any]) -> Card:
    return project_card(project)


def reply(told: Told[object], card: Card | None = None) -> list[Card]:
    """An NPC's figures go to the GM first, and then the table is told what came of them."""
    card = card or card_of(told.subject)
    first = replace(_under(card, told.entries), private=told.private)
    if not told.public:
        return [first]
    subject = told.subject
    shared = isinstance(subject, ProjectView) or (
        isinstance(subject, ItemView) and isinstance(subject.state, Offer | Blast)
    )
    return [replace(first, controls=()) if shared else first, _under(card if shared else card_of(None), told.public)]


def _under(card: Card, entries: tuple[EntryView, ...]) -> Card:
    return replace(card, lines=[*entry_lines(entries), *card.lines], rulings=[*card.rulings, *rulings_of(entries)])


async def or_ask(doing: Awaitable[Told[object]], form: Bound) -> Reply:
    """A button has no options, so a modifier that is not on the sheet is asked for in a form."""
    try:
        return reply(await doing)
    except Unknown as unknown:
        return form.form("One number is needed", Box("modifier", f"{unknown.stat} modifier", 5, "+2"))


def typed_modifier(ask: Ask) -> int:
    value = parse_value(ask.typed["modifier"])
    if not isinstance(value, int) or abs(value) > MOST_BONUS:
        raise Refusal(f"Give a modifier from −{MOST_BONUS} to +{MOST_BONUS}, such as `+2`.")
    return value


def chance_text(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return f"{round(float(chance) * 100, 1):g}%"
