"""How fast a campaign's downtime passes."""

from enum import StrEnum

from rules.settings import choice


class Pacing(StrEnum):
    """When a player may work. Under any but `OPEN`, only the GM advances the game clock."""

    OPEN = "open"
    GRANTED = "granted"
    DAILY = "daily"


PACING = choice("pacing", "When players may work: open (at will), granted (by the GM) or daily", Pacing.OPEN)
