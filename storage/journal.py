"""Reading the journal."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, and_, bindparam, func, or_, select

from rules.dice.events import RollMade
from rules.journal import Audience
from rules.record import Record
from storage import codec
from storage.rows import Logged
from storage.store import Store
from storage.tables import actions, characters, entries, members, projects, reads

_strikers = members.alias("strikers")
_ACTED = entries.join(actions, entries.c.action_id == actions.c.id)
_JOINED = (
    _ACTED.join(members, actions.c.member_id == members.c.id)
    .outerjoin(_strikers, actions.c.struck_by == _strikers.c.id)
    .outerjoin(characters, entries.c.character_id == characters.c.id)
)
_NOBODYS = and_(entries.c.character_id.is_(None), entries.c.kind != RollMade.KIND)
_ENTRIES = select(
    entries,
    actions.c.at,
    actions.c.member_id,
    members.c.name.label("member_name"),
    characters.c.name.label("character_name"),
    _strikers.c.name.label("striker_name"),
).select_from(_JOINED)


@dataclass(frozen=True)
class Sight:
    """The audiences that one viewer belongs to, for entries of their own and for everyone else's."""

    member_id: int | None
    own: Collection[Audience]
    others: Collection[Audience]


@dataclass(frozen=True)
class Query:
    """Which entries to read. Each field that is given narrows them, but for `struck`."""

    id: int | None = None
    action_id: int | None = None
    action_ids: tuple[int, ...] = ()
    project_id: int | None = None
    item_id: int | None = None
    owner_id: int | None = None
    character_id: int | None = None
    events: tuple[type[Record], ...] = ()
    audiences: tuple[Audience, ...] = ()
    unread_by: int | None = None
    """Only what this member neither did nor has read."""
    struck: bool = False
    """Whether to read undone entries too. A log shows them, and nothing may act on them."""


def _where(sight: Sight, query: Query) -> ColumnElement[bool]:
    own = func.coalesce(entries.c.owner_id, 0) == (sight.member_id or -1)
    unsealed = select(projects.c.id).where(projects.c.id == entries.c.project_id, projects.c.unsealed).exists()
    terms = [
        entries.c.campaign_id == bindparam("campaign"),
        or_(
            and_(own, entries.c.audience.in_(sight.own)),
            and_(own, entries.c.audience == Audience.SEALED, unsealed),
            and_(~own, entries.c.audience.in_(sight.others)),
            # A GM is kept from their own character's secrets and their own blind rolls, but not from an NPC ship's.
            and_(_NOBODYS, entries.c.audience.in_({Audience.GM} & set(sight.others))),
        ),
    ]
    for column in ("id", "action_id", "project_id", "item_id", "owner_id", "character_id"):
        if (value := getattr(query, column)) is not None:
            terms.append(entries.c[column] == value)
    if query.action_ids:
        terms.append(entries.c.action_id.in_(query.action_ids))
    if query.events:
        terms.append(entries.c.kind.in_(codec.kinds_of(*query.events)))
    if query.audiences:
        terms.append(entries.c.audience.in_(query.audiences))
    if query.unread_by is not None:
        seen = select(reads.c.id).where(reads.c.entry_id == entries.c.id, reads.c.member_id == query.unread_by)
        terms += [actions.c.member_id != query.unread_by, ~seen.exists()]
    if not query.struck:
        terms.append(actions.c.struck_by.is_(None))
    return and_(*terms)


async def count(store: Store, sight: Sight, query: Query) -> int:
    return int((await store.rows(select(func.count()).select_from(_ACTED).where(_where(sight, query))))[0][0])


async def newest_actions(store: Store, sight: Sight, query: Query, limit: int) -> list[int]:
    """The ids of the newest actions that have such an entry."""
    found = select(entries.c.action_id).select_from(_ACTED).where(_where(sight, query)).distinct()
    return [row.action_id for row in await store.rows(found.order_by(entries.c.action_id.desc()).limit(limit))]


async def read(
    store: Store, sight: Sight, query: Query, *, skip: int = 0, limit: int | None = None, newest_first: bool = False
) -> list[Logged]:
    """Entries are filtered before they are counted or paged, so a hidden one never moves a number."""
    order = entries.c.id.desc() if newest_first else entries.c.id
    return [
        Logged(
            row.id,
            datetime.fromtimestamp(row.at, UTC),
            row.member_id,
            row.member_name,
            row.character_name,
            row.owner_id,
            row.project_id,
            codec.decode(row.kind, row.format, row.state),
            Audience(row.audience),
            tuple(row.rulings.split()),
            row.note,
            row.action_id,
            row.striker_name,
            row.item_id,
        )
        for row in await store.rows(_ENTRIES.where(_where(sight, query)).order_by(order).offset(skip).limit(limit))
    ]


async def set_audience(store: Store, entry_id: int, audience: Audience) -> None:
    where = (entries.c.id == entry_id, entries.c.campaign_id == store.campaign_id)
    await store.connection.execute(entries.update().where(*where).values(audience=audience))
