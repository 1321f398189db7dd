"""Exporting a whole campaign, and restoring one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from rules.campaign import GamesChosen, GmChanged, LogMoved, PlaceMoved, Renamed
from rules.journal import Audience
from rules.keeping import CampaignRestored, Sweep, UserErased
from rules.names import fold
from rules.project import Job
from rules.record import KINDS, Record
from rules.refusal import Refusal
from rules.settings import SettingChanged
from services import sweeping
from services.action import Action
from services.actor import Actor, User
from services.app import App
from services.compute import compute_upload
from services.exports import reading
from services.scope import Scope
from services.timers import on_due
from services.views import Report
from storage import archive, campaigns, journal, whole
from storage.archive import MOST_BYTES, MOST_ROWS
from storage.archive import Archive as Archive
from storage.journal import Query, Sight
from storage.whole import Batch

MOST_UPLOADED = 25 * 2**20
MOST_PLAIN = 5_000_000
"""A larger file is compressed."""

_SETTING_UP = (GmChanged, GamesChosen, LogMoved, PlaceMoved, Renamed, SettingChanged, UserErased)
_EVERYTHING = Sight(None, (), tuple(Audience))
_ABANDONED_AFTER = timedelta(hours=1)


@dataclass(frozen=True)
class Restored:
    """What a restored campaign holds, as the table may know it."""

    name: str
    characters: int
    projects: int


async def export(app: App, actor: Actor) -> tuple[str, Archive]:
    """The campaign's name, and its file."""
    async with app.look(actor) as scope:
        scope.require_gm()
        if not scope.campaign.id:
            raise Refusal("Nothing has happened in this campaign yet, so there is nothing to export.")
        batches = await whole.read(scope.store.connection, scope.campaign.id, archive.TABLES.values())
    at = actor.at.isoformat(timespec="seconds")
    return scope.campaign.state.name, await compute_upload(archive.write, batches, scope.member.id, at, MOST_PLAIN)


def restorable(file: Archive) -> bool:
    return file.size <= MOST_BYTES and file.rows <= MOST_ROWS


async def admit(app: App, actor: Actor, size: int) -> None:
    """Refuse whatever can be refused before the file is fetched."""
    async with app.look(actor) as scope:
        await _require_room(scope)
    if size > MOST_UPLOADED:
        raise Refusal(f"That file is too large. The limit is {MOST_UPLOADED // 2**20} MB. {reading.AGAIN}")


async def _require_room(scope: Scope) -> None:
    scope.require_gm()
    entries = await journal.count(scope.store, _EVERYTHING, Query(struck=True))
    setting_up = await journal.count(scope.store, _EVERYTHING, Query(events=_SETTING_UP, struck=True))
    if entries > setting_up or await scope.store.characters() or await scope.store.items(Record):
        here = "Give this channel a new one, as with `/gm setup campaign:Restored`"
        where = here if scope.actor.guild_id else "Use a server"
        raise Refusal(f"This campaign is in play, and a restore never overwrites one. {where}, and restore there.")


async def restore(app: App, actor: Actor, content: bytes, events: Collection[str]) -> Report[Restored]:
    """Put a file's campaign in the place of an unplayed one. `events` are the kinds that a log can show.

    The rows are stored in short transactions, in a campaign that nobody can reach and that is swept away unless the
    last transaction brings it into the server. So other users go on playing, and a failure or a crash changes nothing.
    """
    await admit(app, actor, len(content))
    timers = {name for name, kind in KINDS.items() if on_due.dispatch(kind) is not on_due.dispatch(object)}
    kinds = {"entries": events, "timers": timers - set(archive.OWN_TIMERS)}
    counts = await compute_upload(reading.survey, content, kinds)
    async with app.database.writing() as connection:
        ids = {table: await whole.reserve_ids(connection, table, count) for table, count in counts.items()}
    plan = reading.Plan(ids, actor.at.toordinal(), actor.channel_id)
    first, *batches = await compute_upload(reading.rows, content, kinds, plan)
    campaign_id = ids["campaigns"][0]
    async with app.database.writing() as connection:
        await whole.insert(connection, first)
        await sweeping.sweep_at(connection, campaign_id, actor.at + _ABANDONED_AFTER)
    app.stirred = True
    for batch in (batch for batch in batches if batch[0] != "timers"):
        async with app.database.writing() as connection:
            await whole.insert(connection, batch)
    async with app.action(actor) as action:
        await _require_room(action)
        action.stirred = True
        return await _bring_in(action, campaign_id, [batch for batch in batches if batch[0] == "timers"])


async def _bring_in(old: Action, campaign_id: int, timers: Sequence[Batch]) -> Report[Restored]:
    """The restored campaign takes over the old one's channels, GMs and log channel."""
    connection, here = old.store.connection, old.campaign
    staged = await campaigns.by_id(connection, campaign_id, lock=True)
    assert staged, "it is swept only an hour after it was begun"
    others = await campaigns.of_server(connection, here.guild_id) if here.guild_id else []
    taken = any(c.id != here.id and fold(c.state.name) == fold(staged.state.name) for c in others)
    table = replace(staged.state, name=here.state.name) if taken or here.home is None else staged.state
    gms = [User(member.user_id, member.name) for member in await old.users() if member.gm and member.user_id]

    await whole.drop_timers(connection, campaign_id, Sweep.KIND)
    for batch in timers:
        await whole.insert(connection, batch)
    await whole.move_bindings(connection, here.id, campaign_id)
    await sweeping.discard(connection, here.id, old.actor.at)
    action = await old.beside(replace(here, id=campaign_id, state=table, bounced=False))
    await action.store.change(staged, action.campaign)
    for gm in gms:
        member = await action.member_of(gm)
        await action.store.change(member, replace(member, gm=True))
    action.record(None, CampaignRestored())
    players = [character for character in await action.store.characters() if not character.npc]
    projects = [project for project in await action.store.projects(Job) if project.open]
    return await action.report(Restored(table.name, len(players), len(projects)))
