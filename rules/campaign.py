"""What a campaign knows apart from its people and things."""

from dataclasses import dataclass, field

from rules.record import Record
from rules.settings import Settings


@dataclass(frozen=True)
class Table(Record, kind="campaign"):
    """The settings, and the game clock in minutes, which moves only when someone advances it."""

    settings: Settings = field(default_factory=Settings)
    clock: int = 0
