"""Timers and the outbox, across campaigns. Each row has a due time, and is claimed by one process."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, bindparam, func, select
from sqlalchemy import Row as Result
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import codec
from storage.rows import Letter
from storage.store import Store
from storage.tables import campaigns, outbox, timers

BATCH = 50


@dataclass(frozen=True)
class Shards:
    """The Discord shards that one process serves. Direct messages belong to shard 0."""

    ids: Collection[int] = (0,)
    count: int = 1


@dataclass(frozen=True)
class Due:
    """A timer or a letter whose time has come. Its record is decoded later, so a bad one fails alone."""

    id: int
    campaign_id: int
    tries: int


def _waiting(table: Table, shards: Shards) -> Select[Any]:
    shard = func.coalesce(campaigns.c.guild_id, 0) // (1 << 22) % shards.count
    query = select(table.c.id, table.c.campaign_id, table.c.tries, table.c.due).join(campaigns)
    return query.where(_live(table), shard.in_(shards.ids)).order_by(table.c.due, table.c.id)


def _live(table: Table) -> ColumnElement[bool]:
    return ~timers.c.retired if table is timers else outbox.c.due.is_not(None)


async def next_due(connection: AsyncConnection, shards: Shards) -> int | None:
    firsts = [(await connection.execute(_waiting(table, shards).limit(1))).first() for table in (timers, outbox)]
    return min((first.due for first in firsts if first), default=None)


async def _due(connection: AsyncConnection, table: Table, shards: Shards, now: int) -> list[Due]:
    found = await connection.execute(_waiting(table, shards).where(table.c.due <= now).limit(BATCH))
    return [Due(row.id, row.campaign_id, row.tries) for row in found]


async def due_timers(connection: AsyncConnection, shards: Shards, now: int) -> list[Due]:
    return await _due(connection, timers, shards, now)


async def due_letters(connection: AsyncConnection, shards: Shards, now: int) -> list[Due]:
    return await _due(connection, outbox, shards, now)


async def _claim(connection: AsyncConnection, table: Table, id: int, now: int, **values: object) -> Result[Any] | None:
    claim = table.update().where(table.c.id == id, _live(table), table.c.due <= now).values(**values)
    return (await connection.execute(claim.returning(table))).first()


async def claim_timer(connection: AsyncConnection, id: int, now: int) -> Any:
    """Spend a timer and return its record, or `None` if it is no longer due. Rolling back gives it up again."""
    row = await _claim(connection, timers, id, now, retired=True)
    return codec.decode(row.kind, row.format, row.state) if row else None


async def postpone_timer(connection: AsyncConnection, id: int, now: int, until: int) -> bool:
    return await _claim(connection, timers, id, now, due=until, tries=timers.c.tries + 1) is not None


async def lease_letter(connection: AsyncConnection, id: int, now: int, until: int) -> bool:
    """Take a letter to send. Unless it is then removed or bounced, it falls due again."""
    return await _claim(connection, outbox, id, now, due=until, tries=outbox.c.tries + 1) is not None


async def letter(store: Store, id: int) -> Letter | None:
    return next(iter(await _letters(store, outbox.c.id == id)), None)


async def bounced_letters(store: Store) -> list[Letter]:
    return await _letters(store, outbox.c.due.is_(None))


async def _letters(store: Store, which: ColumnElement[bool]) -> list[Letter]:
    query = select(outbox).where(outbox.c.campaign_id == bindparam("campaign"), which).order_by(outbox.c.id)
    return [
        Letter(r.id, r.action_id, r.channel_id, codec.decode(r.kind, r.format, r.state), r.pings, r.due, r.failure)
        for r in await store.rows(query)
    ]


async def remove_letters(store: Store, ids: Sequence[int]) -> None:
    await store.connection.execute(outbox.delete().where(*_own(store, ids)))


async def bounce_letter(store: Store, id: int, failure: str) -> None:
    await set_bounced(store, bounced=True)
    await store.connection.execute(outbox.update().where(*_own(store, [id])).values(due=None, failure=failure))


async def resend_letters(store: Store, ids: Sequence[int], now: int, channel_id: int | None) -> None:
    values = {"due": now, "tries": 0, "failure": None, "channel_id": channel_id or outbox.c.channel_id}
    await store.connection.execute(outbox.update().where(*_own(store, ids)).values(**values))


async def set_bounced(store: Store, *, bounced: bool) -> None:
    await store.connection.execute(campaigns.update().where(campaigns.c.id == store.campaign_id), {"bounced": bounced})


def _own(store: Store, ids: Sequence[int]) -> tuple[ColumnElement[bool], ...]:
    return outbox.c.campaign_id == store.campaign_id, outbox.c.id.in_(ids)
