"""Finding the rows that a record of any kind points to."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from rules.record import Record


def references(record: Record) -> set[tuple[str, int]]:
    """The table and id in each of its fields, however deep, that is typed `CharacterId` or `ItemId`."""
    return set(_walk(record, None))


def characters_in(record: Record) -> set[int]:
    return {id for table, id in references(record) if table == "characters"}


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _walk(value: Any, hint: Any) -> Iterator[tuple[str, int]]:
    origin, inner = get_origin(hint), get_args(hint)
    if is_dataclass(value):
        kind: type = type(value)
        for name, field_hint in _hints(kind).items():
            yield from _walk(getattr(value, name, None), field_hint)
    elif origin is Annotated and isinstance(value, int):
        yield inner[1], value
    elif origin in (Union, UnionType):
        for option in inner:
            yield from _walk(value, option)
    elif isinstance(value, Mapping) and inner:
        for key, part in value.items():
            yield from _walk(key, inner[0])
            yield from _walk(part, inner[-1])
    elif isinstance(value, tuple | list | frozenset) and inner:
        for index, part in enumerate(value):
            yield from _walk(part, inner[index] if len(inner) == len(value) and ... not in inner else inner[0])
