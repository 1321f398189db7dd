"""Options that commands of every game share."""

import aiohttp
import discord

from cogs.ui.slash import suggester
from rules.refusal import Refusal
from services import roster, spreadsheet

AS_CHARACTER = "Another of your characters, or an NPC if you are the GM"

own_character = suggester(lambda ask, typed: roster.suggest(ask.app, ask.actor, typed))
any_character = suggester(lambda ask, typed: roster.suggest(ask.app, ask.actor, typed, control=False))


async def uploaded(file: discord.Attachment) -> bytes:
    """An attached spreadsheet. Its link expires, so it is read at once."""
    spreadsheet.require_size(file.size)
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise Refusal("Discord did not hand over that file. Attach it again.") from error
