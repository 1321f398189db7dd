"""Building a saber: the parts, the shifts, and what the builder orders along the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.dice.weg import DieCode
from rules.journal import Audience, Entry
from rules.names import slug
from rules.project import Job, Step
from rules.refusal import Refusal
from rules.saber import bench, build, menu, signature, skills
from rules.saber.attempts import Builder, Work
from rules.saber.bench import Bench
from rules.saber.build import Build, Planned
from rules.saber.design import Design
from rules.saber.parts import Cut
from rules.saber.saber import Saber
from rules.saber.signature import Signature, SignatureCleared
from rules.saber.tasks import Task
from services.action import Action
from services.actor import Actor
from services.app import App
from services.naming import Ref
from services.projects import put_away, require_current, require_open
from services.scope import Scope
from services.views import TABLE, ProjectView, Report, Stalled
from services.work import Shift, work_shift
from storage.rows import Project

BuildReport = Report[ProjectView[Build]]

HINT = "Begin one with `/saber start`."


@dataclass(frozen=True)
class PartsMenu:
    """A build whose parts are still open, and what can be chosen."""

    project: ProjectView[Build]
    choices: tuple[menu.Choice, ...]


async def start(
    app: App,
    actor: Actor,
    name: str,
    design: Design,
    *,
    skill: str | None = None,
    engineering: str | None = None,
    check_all: bool = False,
    character: str | None = None,
) -> BuildReport:
    """Put a saber on the bench. Nothing is paid or rolled until the first shift."""
    given = {skills.REPAIR: skill, skills.ENGINEERING: engineering}
    stats = {stat: DieCode.parse(typed) for stat, typed in given.items() if typed is not None}
    async with app.action(actor) as action:
        builder = await action.set_stats(await action.acting_as(character), stats)
        job = build.plan(design, builder.state, check_all=check_all)
        saber = await action.add_item(builder, name, Saber(design))
        project = await action.start_project(builder, saber.name, job, on=saber)
        action.record(project, Entry(Planned(design), rulings=("S23",)))
        return await action.report(TABLE.project(project))


@work_shift.register
async def _work(job: Build, shift: Shift) -> Step[Job]:
    action = shift.action
    if not job.begun:
        kept = await action.kept(Signature, shift.worker)
        own, rolled = signature.complete(kept.state if kept else Signature(), job.design, action.dice)
        await action.keep(shift.worker, own, Audience.GM)
        await action.pay(shift.project, job.design.cost, "the parts")
        action.record(shift.project, *rolled)
        job = build.begin(job, own)
    return build.work(job, shift.minutes, Builder(shift.worker.state, action.settings), action.dice)


@put_away.register
async def _scrap(job: Build, action: Action, project: Project[Job]) -> None:
    await action.update(await action.item(Saber, project.item_id, "saber"), retired=True)


async def find_build(scope: Scope, ref: Ref, version: int | None = None) -> Project[Build]:
    """An open build that the actor controls. An id is the project's."""
    project = await scope.project(Build, ref, "saber on the bench", HINT)
    require_open(project)
    require_current(project, version)
    return project


async def _save(action: Action, project: Project[Build], job: Build, entry: Entry) -> Project[Build]:
    if job.design != project.state.design:
        await action.update(await action.item(Saber, project.item_id, "saber"), state=Saber(job.design))
    action.record(project, entry)
    return await action.update(project, state=job)


async def _parts_menu(scope: Scope, project: Project[Build]) -> PartsMenu:
    engineer = skills.engineering((await scope.character(project.owner.id)).state) is not None
    return PartsMenu(TABLE.project(project), menu.choices(project.state.design, engineer=engineer))


async def parts_menu(app: App, actor: Actor, ref: Ref) -> PartsMenu:
    async with app.look(actor) as scope:
        project = await find_build(scope, ref)
        build.require_unbegun(project.state)
        return await _parts_menu(scope, project)


async def choose_part(app: App, actor: Actor, ref: Ref, key: str, picked: Sequence[str]) -> PartsMenu:
    async with app.action(actor) as action:
        project = await find_build(action, ref)
        sheet = (await action.character(project.owner.id)).state
        design = menu.choose(project.state.design, key, picked, engineer=skills.engineering(sheet) is not None)
        job = build.replan(project.state, design, sheet)
        if design != project.state.design:
            project = await _save(action, project, job, Entry(Planned(design, changed=True)))
        return await _parts_menu(action, project)


async def _direct(
    app: App, actor: Actor, ref: Ref, version: int | None, decide: Callable[[Bench], tuple[Bench, Entry]]
) -> BuildReport:
    async with app.action(actor) as action:
        project = await find_build(action, ref, version)
        decided, entry = decide(project.state.bench)
        project = await _save(action, project, replace(project.state, bench=decided), entry)
        return await action.report(TABLE.project(project))


async def check(app: App, actor: Actor, ref: Ref, task: str, version: int | None = None) -> BuildReport:
    """Order a double-check of one task, or of `all` from now on, or of `none`."""
    words = set(slug(task).split()) - {"check", "task", "tasks"}
    if words in ({"all"}, {"every"}, {"everything"}, {"none"}):
        return await _direct(app, actor, ref, version, lambda b: bench.set_checking(b, check_all=words != {"none"}))
    return await _direct(app, actor, ref, version, lambda b: bench.place(b, b.find(task), Work.CHECK))


async def leave_flaw(app: App, actor: Actor, ref: Ref, version: int | None = None) -> BuildReport:
    return await _direct(app, actor, ref, version, bench.leave_flaw)


async def rebuild(
    app: App,
    actor: Actor,
    ref: Ref,
    name: str,
    *,
    cut: Cut | None = None,
    new_crystal: bool = False,
    version: int | None = None,
) -> BuildReport:
    """Order a rebuild or, for a diagnosed bad cut, a recut to `cut` or a new crystal."""
    async with app.action(actor) as action:
        project = await find_build(action, ref, version)
        job, task = project.state, project.state.bench.find(name)
        if new_crystal:
            job, entry = build.new_crystal(job, task, cut)
            await action.pay(project, job.spent - project.state.spent, "a new crystal")
        elif cut:
            job, entry = build.recut(job, task, cut)
        elif task.is_cut and task.diagnosed:
            raise Stalled(
                "A bad cut cannot be rebuilt. Recut it with the option `cut`, or start again with `new_crystal`.",
                TABLE.project(project),
            )
        else:
            placed, entry = bench.place(job.bench, task, Work.REBUILD)
            job = replace(job, bench=placed)
        return await action.report(TABLE.project(await _save(action, project, job, entry)))


async def suggest_builds(app: App, actor: Actor, typed: str) -> list[str]:
    async with app.look(actor) as scope:
        return scope.suggest([project for project in await scope.store.projects(Build) if project.open], typed)


async def tasks_for(app: App, actor: Actor, ref: Ref, work: Work) -> list[Task]:
    """The tasks that could be checked or rebuilt now, as the builder believes them."""
    async with app.look(actor) as scope:
        believed = TABLE.project(await find_build(scope, ref)).state.bench
        return [task for task in believed.tasks if bench.why_not(believed, task, work) is None]


async def clear_signature(app: App, actor: Actor, name: str) -> Report[str]:
    """Have a builder's next saber roll its colour and base length afresh. The subject is their name."""
    async with app.action(actor) as action:
        action.require_gm()
        character = await action.character(name)
        if await action.kept(Signature, character) is None:
            raise Refusal(f"{character.name} has never built a saber, so there is no colour or length to clear.")
        await action.keep(character, Signature())
        action.record(character, SignatureCleared())
        return await action.report(character.name)
