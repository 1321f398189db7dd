"""Drawing a view only to see that it can be drawn, which an edited state must pass."""

from collections.abc import Callable, Mapping
from typing import Any

from cogs.clock import dose_lines
from cogs.projects.cards import project_card
from cogs.saber.blueprints import blueprint_card
from cogs.saber.cards import brief_card, truth_card
from cogs.saber.power import power_card
from cogs.saga.battery.cards import ship_card
from cogs.saga.gear_cards import gear_card
from cogs.solarlink.item_cards import thing_card
from cogs.ui.cards import Card, message_of
from cogs.ui.journal import entry_lines
from rules.project import Job
from rules.record import Record
from rules.saber.blueprints import Blueprint
from rules.saber.saber import Saber
from rules.saber.signature import Signature
from rules.saga.battery.ships import Ship
from rules.saga.gear import Gear
from rules.saga.upgrades import UpgradeList
from rules.settings import Settings
from rules.solarlink.condition import Condition
from rules.solarlink.things import Thing
from rules.solarlink.weapons import Cores
from services.saga.gear import GearView
from services.views import EntryView, ItemView, ProjectView, Report


def _saber(view: ItemView[Any], settings: Settings) -> list[Card]:
    lit = [brief_card(Report(view)), power_card(Report(view))] if view.state.blade else []
    return [truth_card(view.state, view), *lit]


CARDS: Mapping[type[Record], Callable[[ItemView[Any], Settings], list[Card]]] = {
    Saber: _saber,
    Blueprint: lambda view, _: [blueprint_card(view)],
    Gear: lambda view, settings: [gear_card(GearView(view, settings, UpgradeList(), None))],
    Ship: lambda view, _: [ship_card(view)],
    Thing: lambda view, _: [thing_card(view.state, view, detailed=True)],
    Condition: lambda view, _: [Card(private=True, lines=dose_lines(view.state, 0))],
    # These are a few bounded numbers each, with no card of their own.
    Signature: lambda *_: [],
    Cores: lambda *_: [],
}


def draw(view: ItemView[Record] | ProjectView[Job] | EntryView, settings: Settings) -> None:
    if isinstance(view, EntryView):
        entry_lines([view])
        return
    for card in [project_card(view)] if isinstance(view, ProjectView) else CARDS[type(view.state)](view, settings):
        message_of(card)
