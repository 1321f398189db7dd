"""Letters in words. Each subsystem registers the wording of its own."""

from functools import singledispatch

from cogs.ui.cards import Card
from rules.record import Record
from services.app import App
from services.outbox import Envelope


@singledispatch
async def word(content: Record, app: App, envelope: Envelope) -> Card | None:
    """A letter as the table is to see it now, or `None` if there is no longer anything to say.

    To read the campaign, give a service `envelope.reader` as its actor.
    """
    raise NotImplementedError(f"{content.KIND} has no wording registered")
