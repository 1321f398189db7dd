"""Finding the rows that a record of any kind points to."""

from rules.record import Record
from rules.rewriting import with_ids


def references(record: Record) -> set[tuple[str, int]]:
    """The table and id in each of its fields, however deep, that is typed as an id, such as `CharacterId`."""
    found = set()

    def note(table: str, id: int) -> int:
        found.add((table, id))
        return id

    with_ids(record, note)
    return found


def characters_in(record: Record) -> set[int]:
    return {id for table, id in references(record) if table == "characters"}
