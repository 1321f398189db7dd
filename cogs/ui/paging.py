"""Showing a long list a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from cogs.ui.cards import Component
from cogs.ui.controls import Bound
from cogs.ui.journal import page_buttons

T = TypeVar("T")


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """The rows on one page. Pages count from 1."""

    rows: Sequence[T]
    number: int
    pages: int

    def title(self, heading: str) -> str:
        return heading if self.pages == 1 else f"{heading}, page {self.number} of {self.pages}"

    def buttons(self, turn: Callable[[int], Bound]) -> list[Component]:
        return page_buttons(self.number, self.pages, turn)


def page_of(rows: Sequence[T], number: int, size: int) -> ListPage[T]:
    """A list may have shrunk since its button was drawn, so a number past the end gives the last page."""
    pages = max(1, ceil(len(rows) / size))
    number = min(max(number, 1), pages)
    return ListPage(rows[(number - 1) * size : number * size], number, pages)
