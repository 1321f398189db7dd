"""Options that commands of every game share."""

import discord

from cogs.exports.files import fetched
from cogs.ui.slash import suggester
from services import roster, spreadsheet

AS_CHARACTER = "Another of your characters, or an NPC if you are the GM"

own_character = suggester(lambda ask, typed: roster.suggest(ask.app, ask.actor, typed))
any_character = suggester(lambda ask, typed: roster.suggest(ask.app, ask.actor, typed, control=False))


async def uploaded(file: discord.Attachment) -> bytes:
    """An attached spreadsheet."""
    spreadsheet.require_size(file.size)
    return await fetched(file)
