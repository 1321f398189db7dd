"""Options that commands of every game share."""

from cogs.ui.slash import suggester
from services import roster

AS_CHARACTER = "Another of your characters, or an NPC if you are the GM"

own_character = suggester(lambda ask, typed: roster.suggest(ask.app, ask.actor, typed))
