"""Showing and lighting a saber, and its mishaps."""

from rules.dice.weg import WILD_ONE
from rules.journal import Entry
from rules.refusal import Refusal
from rules.saber import build
from rules.saber import saber as sabers
from rules.saber.build import Build
from rules.saber.mishaps import Damage, Severity, roll_mishap
from rules.saber.saber import Saber
from services.action import Action
from services.actor import Actor
from services.app import App
from services.naming import Ref
from services.saber.building import HINT, find_build
from services.scope import Scope
from services.views import TABLE, ItemView, ProjectView, Report
from storage.rows import Item, Project

SaberReport = Report[ItemView[Saber]]


async def _build_of(scope: Scope, saber: Item[Saber]) -> Project[Build]:
    return (await scope.store.projects(Build, item_id=saber.id))[0]


def _whole(saber: Item[Saber]) -> bool:
    return saber.state.condition.damage is not Damage.DESTROYED


async def show(app: App, actor: Actor, ref: Ref) -> ItemView[Saber] | ProjectView[Build]:
    """A saber or, until it is lit, its build."""
    async with app.look(actor) as scope:
        saber = await scope.item(Saber, ref, "saber", HINT, fits=_whole, control=False)
        return TABLE.item(saber) if saber.state.blade else TABLE.project(await _build_of(scope, saber))


async def ignite(app: App, actor: Actor, ref: Ref, version: int | None = None) -> SaberReport:
    """Light a saber, for the first time or again. An id and a version are the saber's."""
    async with app.action(actor) as action:
        builds = await action.store.projects(Build)
        unready = {project.item_id for project in builds if project.open and build.why_not_lit(project.state)}
        saber = await action.item(Saber, ref, "saber", HINT, fits=lambda s: _whole(s) and s.id not in unready)
        if version not in (None, saber.version):
            raise Refusal("That card is out of date, so nothing was done. See the saber now with `/saber show`.")
        if saber.state.blade is None:
            return await _first_ignition(action, await _build_of(action, saber))
        state, entries = sabers.ignite(saber.state, action.dice, action.settings[WILD_ONE])
        action.record(saber, *entries)
        return await action.report(TABLE.item(await action.update(saber, state=state)))


async def ignite_build(app: App, actor: Actor, project_id: int, version: int) -> SaberReport:
    """First ignition, from the build's own card."""
    async with app.action(actor) as action:
        return await _first_ignition(action, await find_build(action, project_id, version))


async def _first_ignition(action: Action, project: Project[Build]) -> SaberReport:
    """The hidden rolls of the build open to the builder."""
    job, state, entries = build.first_ignition(project.state, action.dice, action.settings[WILD_ONE])
    await action.update(project, state=job, unsealed=True)
    saber = await action.update(await action.item(Saber, project.item_id, "saber"), state=state)
    action.record(project, *entries)
    return await action.report(TABLE.item(saber))


async def mishap(app: App, actor: Actor, severity: Severity, ref: Ref) -> Report[ItemView[Saber] | None]:
    """Roll a mishap table. It is applied only to a saber that is named."""
    async with app.action(actor) as action:
        if ref is None:
            action.record(await action.active_character(), Entry(roll_mishap(severity, action.dice)))
            return await action.report(None)
        saber = await action.item(Saber, ref, "saber", HINT)
        if saber.state.blade is None or not _whole(saber):
            why = "is destroyed" if saber.state.blade else "has never been lit"
            raise Refusal(f"{saber.name} {why}. Leave the saber out to roll the table alone.")
        state, entry = sabers.suffer(saber.state, severity, action.dice, action.settings[WILD_ONE])
        action.record(saber, entry)
        return await action.report(TABLE.item(await action.update(saber, state=state)))


async def suggest(app: App, actor: Actor, typed: str, *, control: bool) -> list[str]:
    async with app.look(actor) as scope:
        return scope.suggest(await scope.items(Saber), typed, control=control)
