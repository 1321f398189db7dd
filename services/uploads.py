"""The jobs that the worker process does on an upload. They stand apart so that it need not import the storage."""

from rules import statblock
from rules.lists import reading
from services import spreadsheet


def stat_block(content: bytes, character: str | None = None) -> statblock.Block:
    return statblock.read_grids(spreadsheet.read(content, statblock.is_value), character)


def item_list(content: bytes, game: str | None = None) -> reading.Reading:
    return reading.read_list(spreadsheet.read(content, reading.is_heading), game)
