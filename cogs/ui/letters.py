"""Letters in words, and into their channels. Each subsystem registers the wording of its own."""

from dataclasses import replace
from functools import singledispatch

from cogs.ui.ask import AppBot
from cogs.ui.cards import Card, message_of
from rules.record import Record
from services.app import App
from services.outbox import Envelope


@singledispatch
async def word(content: Record, app: App, envelope: Envelope) -> Card | None:
    """A letter as the table is to see it now, or `None` if there is no longer anything to say.

    To read the campaign, give a service `envelope.reader` as its actor.
    """
    raise NotImplementedError(f"{content.KIND} has no wording registered")


async def deliver(bot: AppBot, envelope: Envelope) -> None:
    """Word a letter and hand it to Discord, whose refusals are raised."""
    if card := await word(envelope.content, bot.app, envelope):
        assert not card.private, "a letter is the table's view"
        # Discord drops a repeated nonce for some minutes, which covers a crash just after sending.
        await bot.get_partial_messageable(envelope.channel_id).send(
            nonce=f"letter {envelope.id}", **message_of(replace(card, pings=envelope.pings))
        )
