"""Answering an interaction: in time, to the right eyes, and in words when something goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import singledispatch

import discord

from cogs.ui.ask import WAKE_COURIER, Interaction
from cogs.ui.cards import RED, Card, message_of
from cogs.ui.text import sentence
from rules.refusal import Refusal
from services.app import StorageError, refusal_for

log = logging.getLogger(__name__)

PATIENCE = 2.0
"""Seconds before deferring. Discord allows three."""

Reply = Card | Sequence[Card] | discord.ui.Modal
"""Several cards are sent in order, each as private as it says. Anyone can see the options behind a public first
reply, so a command with a secret option returns a private card and then the table's."""


@singledispatch
def explain(refusal: Refusal) -> Card:
    """A kind of refusal that carries more than words registers its card here."""
    return Card(private=True, lines=[sentence(str(refusal))], colour=RED)


async def answer(interaction: Interaction, handle: Callable[[], Awaitable[Reply]]) -> None:
    """Run a handler, which saves and then returns its reply, and send that. The event `answered` follows."""
    if task := asyncio.current_task():
        interaction.client.answering.add(task)
        task.add_done_callback(interaction.client.answering.discard)
    drawing = asyncio.ensure_future(_caught(interaction, handle))
    try:
        if not (await asyncio.wait([drawing], timeout=PATIENCE))[0]:
            # Visibility is fixed on deferring, and it is not yet known whether the reply is a secret.
            await interaction.response.defer(ephemeral=True, thinking=True)
        await _send(interaction, await drawing)
    except discord.HTTPException as error:
        await drawing
        log.warning("Discord refused a reply, and anything saved stands: %s", error)
    # After the reply, and not at the commit, so that a digest comes below the command that caused it.
    interaction.client.dispatch(WAKE_COURIER)
    interaction.client.dispatch("answered", interaction)


async def _caught(interaction: Interaction, handle: Callable[[], Awaitable[Reply]]) -> Reply:
    bot = interaction.client
    try:
        if bot.stopping:
            raise Refusal("The bot is shutting down, so nothing was changed. Try again in a minute.")
        with bot.app.limits.command(interaction.user.id, interaction.guild_id, discord.utils.utcnow()):
            return await handle()
    except StorageError as fault:
        return explain(refusal_for(fault))
    except Refusal as refusal:
        return explain(refusal)
    except Exception:
        reference = secrets.token_hex(3)
        log.exception("Unexpected error %s", reference)
        advice = "Look in the log before you try again, and give this reference to whoever hosts the bot"
        return explain(Refusal(f"Something went wrong. {advice}: `{reference}`."))


async def _send(interaction: Interaction, reply: Reply) -> None:
    response = interaction.response
    if isinstance(reply, discord.ui.Modal):
        if not response.is_done():
            await response.send_modal(reply)
            return
        reply = explain(Refusal("The bot was too busy to open the form. Try again."))
    cards = [reply] if isinstance(reply, Card) else list(reply)
    first, pressed = cards[0], interaction.message
    if response.is_done():
        if not first.private:
            cards.insert(0, Card(private=True, lines=["Done."]))
    elif first.replaces and pressed and pressed.flags.ephemeral == first.private:
        message = message_of(cards.pop(0))
        await response.edit_message(attachments=message.pop("files"), **message)
    else:
        await response.send_message(ephemeral=first.private, **message_of(cards.pop(0)))
    for card in cards:
        await interaction.followup.send(ephemeral=card.private, **message_of(card))
