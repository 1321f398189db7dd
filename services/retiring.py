"""Deleting a character, which retires it: every result stays in the journal, and nothing is left half done."""

from dataclasses import dataclass
from zlib import crc32

from rules.journal import Audience, Entry
from rules.names import listing
from rules.project import Job
from rules.record import Record
from rules.references import references
from rules.refusal import Refusal
from rules.sheet import CharacterRetired, LeftCrew
from services import characters, naming
from services.actor import Actor
from services.app import App
from services.naming import Ref
from services.projects import give_up
from services.scope import Scope, audience_of
from services.views import TABLE, Report
from storage.rows import Character, Item, Project, Worker


@dataclass(frozen=True)
class Farewell:
    """What goes with a character, by name. `stamp` changes when any of that does."""

    id: int
    name: str
    npc: bool
    projects: tuple[str, ...]
    crews: tuple[str, ...]
    items: tuple[str, ...]

    @property
    def stamp(self) -> int:
        return crc32(repr(self).encode())


@dataclass(frozen=True)
class _Ties:
    character: Character
    projects: list[Project[Job]]
    crews: list[tuple[Project[Job], Worker]]
    items: list[Item[Record]]

    def farewell(self) -> Farewell:
        # An item under its kind's name is a record that the bot keeps, such as a builder's blade colour.
        shown = (Audience.TABLE, audience_of(self.character))
        items = tuple(item.name for item in self.items if item.audience in shown and item.name != item.state.KIND)
        projects, crews = tuple(p.name for p in self.projects), tuple(p.name for p, _ in self.crews)
        return Farewell(self.character.id, self.character.name, self.character.npc, projects, crews, items)


async def _ties(scope: Scope, ref: Ref) -> _Ties:
    """Another character's work is never abandoned for them, so a project that they share is settled first."""
    character = await characters.find(scope, ref)
    items = await scope.store.items(Record, character_id=character.id)
    projects = {project.id: project for project in await scope.store.projects(Job) if project.open}
    workers = await scope.store.workers(*projects)
    own = [project for project in projects.values() if project.owner.id == character.id]
    helped = {worker.project_id for worker in workers if worker.owner.id != character.id}
    leaving = {("characters", character.id), *(("items", item.id) for item in items)}
    shared = [
        project
        for project in projects.values()
        if (
            project.id in helped
            if project in own
            else leaving & {("items", project.item_id), *references(project.state)}
        )
    ]
    if shared:
        raise Refusal(
            f"Others are at work on {listing(map(naming.label, shared))}, which cannot go on without {character.name}. "
            "Finish that, or have its owner use `/project abandon`, and then try again."
        )
    crews = [(projects[w.project_id], w) for w in workers if w.owner.id == character.id and w.project_id in helped]
    return _Ties(character, own, crews, items)


async def to_retire(app: App, actor: Actor, ref: Ref) -> Farewell:
    """What `retire` would do, so that the user can be asked first."""
    async with app.look(actor) as scope:
        return (await _ties(scope, ref)).farewell()


async def retire(app: App, actor: Actor, id: int, stamp: int) -> Report[Farewell]:
    """Abandon its projects, take it off crews, and put it away with its items. Its name is free again."""
    async with app.action(actor) as action:
        ties = await _ties(action, id)
        character, farewell = ties.character, ties.farewell()
        if farewell.stamp != stamp:
            raise Refusal(f"{character.name} has changed since you were asked. Use `/character delete` again.")
        for project in ties.projects:
            await give_up(action, project)
        for project, worker in ties.crews:
            await action.update(worker, retired=True)
            action.record(project, LeftCrew(), by=character)
        for item in await action.store.items(Record, character_id=character.id):
            await action.update(item, retired=True)
        action.record(character, Entry(CharacterRetired(farewell.items), audience_of(character)))
        await action.update(character, retired=True)
        remaining = {c.player_id: c.id for c in await action.store.characters()}
        for member in await action.store.members():
            if member.character_id == character.id:
                await action.update(member, character_id=remaining.get(member.id))
        return await action.report(farewell, action.viewer if character.npc else TABLE)
