"""Reading and writing one campaign's rows. Every query is bound to that campaign, so nothing crosses to another."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Row as Result
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from rules.journal import Audience
from rules.project import Job, Status
from rules.record import Record
from storage import codec, tables
from storage.rows import Binding, Character, Item, Member, Owner, Project, Row, Timer, Worker
from storage.tables import actions, bindings, characters, items, members, projects, timers, workers

R = TypeVar("R", bound=Record)
J = TypeVar("J", bound=Job)
RowT = TypeVar("RowT", bound=Row)

_OWNER = (characters.c.member_id, characters.c.name.label("owner_name"), characters.c.npc)
_MEMBERS = select(members).where(members.c.campaign_id == bindparam("campaign")).order_by(members.c.id)
_MEMBER = _MEMBERS.where(members.c.user_id == bindparam("user"))
_APPLIED = select(actions.c.id).where(actions.c.interaction_id == bindparam("interaction"))
_CHARACTERS = (
    select(characters)
    .where(characters.c.campaign_id == bindparam("campaign"), ~characters.c.retired)
    .order_by(characters.c.id)
)
_ITEMS = (
    select(items, *_OWNER)
    .outerjoin(characters)
    .where(items.c.campaign_id == bindparam("campaign"), ~items.c.retired)
    .where(items.c.kind.in_(bindparam("kinds", expanding=True)))
    .order_by(items.c.id)
)
_PROJECTS = (
    select(projects, *_OWNER)
    .join(characters, projects.c.character_id == characters.c.id)
    .where(projects.c.campaign_id == bindparam("campaign"), ~projects.c.retired)
    .where(projects.c.kind.in_(bindparam("kinds", expanding=True)))
    .order_by(projects.c.id)
)
_WORKERS = (
    select(workers, *_OWNER)
    .join(characters)
    .where(characters.c.campaign_id == bindparam("campaign"), ~workers.c.retired)
    .where(workers.c.project_id.in_(bindparam("projects", expanding=True)))
    .order_by(workers.c.id)
)
_STANDING = (
    select(workers, *_OWNER)
    .join(characters, workers.c.character_id == characters.c.id)
    .join(projects, workers.c.project_id == projects.c.id)
    .where(projects.c.campaign_id == bindparam("campaign"), projects.c.status.in_((Status.WORKING, Status.WAITING)))
    .where(workers.c.standing, ~workers.c.retired, ~projects.c.retired, ~characters.c.retired)
    .order_by(projects.c.id, workers.c.id)
)


class Store:
    """One campaign, inside one transaction. Retired rows are kept for the journal and for undo, and never listed."""

    def __init__(self, connection: AsyncConnection, campaign_id: int) -> None:
        self.connection = connection
        self.campaign_id = campaign_id

    async def rows(self, query: Any, **values: object) -> Sequence[Result[Any]]:
        return (await self.connection.execute(query, {"campaign": self.campaign_id, **values})).all()

    async def member(self, user_id: int) -> Member | None:
        return next(map(_member, await self.rows(_MEMBER, user=user_id)), None)

    async def members(self, *, id: int | None = None) -> list[Member]:
        return list(map(_member, await self.rows(_MEMBERS if id is None else _MEMBERS.where(members.c.id == id))))

    async def bindings(self) -> list[Binding]:
        query = select(bindings).where(bindings.c.campaign_id == bindparam("campaign"), ~bindings.c.retired)
        return [Binding(r.id, r.channel_id, r.category) for r in await self.rows(query.order_by(bindings.c.id))]

    async def timers(self, kind: type[R]) -> list[Timer[R]]:
        """Those that are still to come."""
        query = select(timers).where(timers.c.campaign_id == bindparam("campaign"), ~timers.c.retired)
        query = query.where(timers.c.kind.in_(codec.kinds_of(kind))).order_by(timers.c.id)
        return [Timer(r.id, r.due, _state(r), r.tries) for r in await self.rows(query)]

    async def characters(self, *, id: int | None = None) -> list[Character]:
        query = _CHARACTERS if id is None else _CHARACTERS.where(characters.c.id == id)
        return [Character(r.id, r.member_id, r.name, r.npc, _state(r)) for r in await self.rows(query)]

    async def items(self, kind: type[R], *, id: int | None = None, character_id: int | None = None) -> list[Item[R]]:
        query = _ITEMS if id is None else _ITEMS.where(items.c.id == id)
        if character_id is not None:
            query = query.where(items.c.character_id == character_id)
        return [
            Item(r.id, _owner(r) if r.character_id else None, r.name, _state(r), Audience(r.audience), r.version)
            for r in await self.rows(query, kinds=codec.kinds_of(kind))
        ]

    async def projects(self, kind: type[J], *, id: int | None = None, item_id: int | None = None) -> list[Project[J]]:
        query = _PROJECTS if id is None else _PROJECTS.where(projects.c.id == id)
        if item_id is not None:
            query = query.where(projects.c.item_id == item_id)
        return [
            Project(
                r.id,
                _owner(r),
                r.item_id,
                r.name,
                _state(r),
                Status(r.status),
                r.version,
                r.shifts,
                r.minutes,
                r.unsealed,
                r.held,
                r.thread_id,
            )
            for r in await self.rows(query, kinds=codec.kinds_of(kind))
        ]

    async def workers(self, *project_ids: int) -> list[Worker]:
        return list(map(_worker, await self.rows(_WORKERS, projects=project_ids)))

    async def standing_workers(self, member_id: int | None = None) -> list[Worker]:
        """Everyone's or one member's workers under standing orders on open projects, oldest project first."""
        query = _STANDING if member_id is None else _STANDING.where(characters.c.member_id == member_id)
        return list(map(_worker, await self.rows(query)))

    async def applied(self, interaction_id: int) -> bool:
        return bool(await self.rows(_APPLIED, interaction=interaction_id))

    async def add_action(self, member_id: int, interaction_id: int | None, at: datetime) -> int:
        values = {"member_id": member_id, "interaction_id": interaction_id, "at": int(at.timestamp())}
        return await insert(self.connection, "actions", {"campaign_id": self.campaign_id, **values})

    async def add(self, row: RowT) -> RowT:
        """Insert a row, whatever its `id`, and return it with the real one."""
        values = columns_of(row)
        if "campaign_id" in tables.metadata.tables[row.TABLE].c:
            values["campaign_id"] = self.campaign_id
        return replace(row, id=await insert(self.connection, row.TABLE, values))

    async def change(self, old: RowT, new: RowT) -> dict[str, Any]:
        """Write what differs, and return those columns as they were. An earlier state keeps its kind and format."""
        before, after = columns_of(old), columns_of(new)
        changed = {name: value for name, value in after.items() if before[name] != value}
        if not changed:
            return {}
        table = tables.metadata.tables[old.TABLE]
        await self.connection.execute(table.update().where(table.c.id == old.id), changed)
        return {name: before[name] for name in (*changed, *(("kind", "format") if "state" in changed else ()))}

    async def append(self, table: str, rows: Sequence[dict[str, Any]]) -> None:
        """Add to a table that only grows."""
        if rows:
            await self.connection.execute(tables.metadata.tables[table].insert(), rows)


async def insert(connection: AsyncConnection, name: str, values: dict[str, Any]) -> int:
    table = tables.metadata.tables[name]
    return int((await connection.execute(table.insert().returning(table.c.id), values)).scalar_one())


def columns_of(row: Row) -> dict[str, Any]:
    values = {field.name: getattr(row, field.name) for field in fields(row) if field.name != "id"}
    if "state" in values:
        values |= codec.encode(values["state"])
    if "owner" in values:
        owner = values.pop("owner")
        values["character_id"] = owner.id if owner else None
    return values


def _state(row: Result[Any]) -> Any:
    return codec.decode(row.kind, row.format, row.state)


def _owner(row: Result[Any]) -> Owner:
    return Owner(row.character_id, row.member_id, row.owner_name, row.npc)


def _member(row: Result[Any]) -> Member:
    return Member(row.id, row.user_id, row.name, row.character_id, row.gm, row.paid_day)


def _worker(row: Result[Any]) -> Worker:
    return Worker(row.id, row.project_id, _owner(row), row.version, row.minutes, row.standing, row.channel_id)
