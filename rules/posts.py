"""The letter that keeps an item's one card up to date."""

from dataclasses import dataclass

from rules.record import ItemId, Record


@dataclass(frozen=True)
class LiveCard(Record, kind="letter.live_card"):
    """It is sent the first time, and afterwards edits that message."""

    item: ItemId
