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
from storage.rows import Campaign, Character, Item, Member, Owner, Project, Row, Worker
from storage.tables import actions, campaigns, characters, items, members, projects, workers

R = TypeVar("R", bound=Record)
J = TypeVar("J", bound=Job)
RowT = TypeVar("RowT", bound=Row)

_OWNER = (characters.c.member_id, characters.c.name.label("owner_name"), characters.c.npc)
_CAMPAIGN = select(campaigns).where(campaigns.c.home == bindparam("home"))
_MEMBER = select(members).where(members.c.campaign_id == bindparam("campaign"), members.c.user_id == bindparam("user"))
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


async def find_campaign(connection: AsyncConnection, home: str, *, lock: bool) -> Campaign | None:
    """Locking the campaign's row puts its actions in single file."""
    row = (await connection.execute(_CAMPAIGN.with_for_update() if lock else _CAMPAIGN, {"home": home})).first()
    return Campaign(row.id, row.home, row.guild_id, _state(row)) if row else None


async def add_campaign(connection: AsyncConnection, campaign: Campaign) -> Campaign:
    return replace(campaign, id=await _insert(connection, "campaigns", _columns(campaign)))


class Store:
    """One campaign, inside one transaction. Retired rows are kept for the journal and for undo, and never listed."""

    def __init__(self, connection: AsyncConnection, campaign_id: int) -> None:
        self.connection = connection
        self.campaign_id = campaign_id

    async def rows(self, query: Any, **values: object) -> Sequence[Result[Any]]:
        return (await self.connection.execute(query, {"campaign": self.campaign_id, **values})).all()

    async def member(self, user_id: int) -> Member | None:
        found = await self.rows(_MEMBER, user=user_id)
        return next((Member(r.id, r.user_id, r.name, r.character_id) for r in found), None)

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
            )
            for r in await self.rows(query, kinds=codec.kinds_of(kind))
        ]

    async def workers(self, *project_ids: int) -> list[Worker]:
        found = await self.rows(_WORKERS, projects=project_ids)
        return [Worker(r.id, r.project_id, _owner(r), r.version, r.minutes) for r in found]

    async def applied(self, interaction_id: int) -> bool:
        return bool(await self.rows(_APPLIED, interaction=interaction_id))

    async def add_action(self, member_id: int, interaction_id: int | None, at: datetime) -> int:
        values = {"member_id": member_id, "interaction_id": interaction_id, "at": int(at.timestamp())}
        return await _insert(self.connection, "actions", {"campaign_id": self.campaign_id, **values})

    async def add(self, row: RowT) -> RowT:
        """Insert a row, whatever its `id`, and return it with the real one."""
        values = _columns(row)
        if "campaign_id" in tables.metadata.tables[row.TABLE].c:
            values["campaign_id"] = self.campaign_id
        return replace(row, id=await _insert(self.connection, row.TABLE, values))

    async def change(self, old: RowT, new: RowT) -> dict[str, Any]:
        """Write what differs, and return those columns as they were. An earlier state keeps its kind and format."""
        before, after = _columns(old), _columns(new)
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


async def _insert(connection: AsyncConnection, name: str, values: dict[str, Any]) -> int:
    table = tables.metadata.tables[name]
    return int((await connection.execute(table.insert().returning(table.c.id), values)).scalar_one())


def _columns(row: Row) -> dict[str, Any]:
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
