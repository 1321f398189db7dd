"""A saber build's part of the project card, and its buttons."""

from collections.abc import Iterator

from cogs.projects.cards import Panel, panel, report_card
from cogs.saber.cards import saber_card
from cogs.saber.parts_menu import bill_field, open_menu
from cogs.saber.wording import work_name
from cogs.ui.ask import Ask
from cogs.ui.cards import Component, Field
from cogs.ui.controls import PRIMARY, Pick, control
from cogs.ui.replies import Reply
from cogs.ui.text import duration
from rules.names import plural
from rules.project import HOUR
from rules.saber import bench as benches
from rules.saber import build as builds
from rules.saber.attempts import Work
from rules.saber.bench import Bench
from rules.saber.build import Build
from rules.saber.parts import Cut, pips_text
from rules.saber.tasks import Task
from services.saber import building, using
from services.views import ProjectView


@panel.register
def _panel(build: Build, project: ProjectView[Build]) -> Panel:
    bench = build.bench
    tasks = Field("Tasks", [task_line(bench, task) for task in bench.tasks])
    return Panel(
        "tasks",
        [*bench_status(bench), *(_truth(build) if project.true else ())],
        [tasks, bill_field(build.design)],
        list(_controls(build, project)),
    )


def task_line(bench: Bench, task: Task) -> str:
    """A task with whatever this view knows of it."""
    busy = bench.underway and bench.underway.order.key == task.key
    target = f"target {task.target}" if task.target else "no roll"
    if not task.done:
        return f"{'⏳' if busy else '▫️'} {task.name}: {task.hour_dice}D h, {target}"
    facts = [f"{task.hours} h"]
    if task.total is not None:
        facts.append(f"rolled {task.total}" if task.rebuilds else f"rolled {task.total} against {task.target}")
    facts += ["rebuilt"] * bool(task.rebuilds) + ["checked"] * task.checked
    if task.flaw or task.botched:
        facts.append(f"**{task.flaw.title()} flaw**" if task.flaw else "**botched**")
    return f"{'⏳' if busy else '⚠️' if task.flaw or task.botched else '✅'} {task.name}: {', '.join(facts)}"


def bench_status(bench: Bench) -> Iterator[str]:
    if (order := bench.next_order) and not bench.question:
        name, underway = work_name(bench.task(order.key).name, order.work), bench.underway
        if underway and underway.attempt:
            yield f"Now: {name}, {duration(underway.attempt.hours * HOUR - underway.minutes)} left"
        else:
            yield f"{'Now' if underway else 'Next'}: {name}"
        for later in bench.booked[1:]:
            yield f"Then: {work_name(bench.task(later.key).name, later.work)}"
    if bench.check_all and bench.next_order:
        yield "Checking every task"


def _truth(build: Build) -> Iterator[str]:
    flaws = build.bench.flaws
    yield f"{plural(len(flaws), 'flaw')} {'went off at ignition' if build.lit else 'so far'}"
    if blade := build.blade:
        bonus = f", photoharmonics {pips_text(blade.bonus)}" if blade.bonus else ""
        yield f"Blade: {blade.colour}, {blade.length_cm} cm{bonus}"


def _controls(build: Build, project: ProjectView[Build]) -> Iterator[Component]:
    bench, card = build.bench, (project.id, project.version)
    if bench.question:
        task = bench.task(bench.question)
        if task.is_cut:
            for cut, target in builds.recut_targets(build, task).items():
                yield recut(*card, task.key, cut).button(f"Recut as {cut.title()} ({target})", PRIMARY)
            yield new_crystal(*card, task.key).button("New crystal", PRIMARY)
        else:
            yield rebuild(*card, task.key).button("Rebuild", PRIMARY)
        yield leave_flaw(*card).button("Leave it")
        return
    if not build.begun:
        yield open_menu(project.id).button("Change parts")
    if bench.next_order is None:
        yield ignite(*card).button("Ignite", PRIMARY)
    yield check_all(*card, not bench.check_all).button("Stop checking" if bench.check_all else "Check every task")
    checkable = [task for task in bench.tasks if benches.why_not(bench, task, Work.CHECK) is None]
    if checkable and bench.assembled:
        picks = [Pick(task.key, task.name, "Already checked" if task.checked else "") for task in checkable]
        yield check_one(*card).menu("Double-check one task", picks)


@control("saber-light")
async def ignite(ask: Ask, project: int, version: int) -> Reply:
    report = await using.ignite_build(ask.app, ask.actor, project, version)
    return await saber_card(report.subject, report.entries)


@control("saber-check-all")
async def check_all(ask: Ask, project: int, version: int, on: bool) -> Reply:
    return report_card(await building.check(ask.app, ask.actor, project, "all" if on else "none", version))


@control("saber-check")
async def check_one(ask: Ask, project: int, version: int) -> Reply:
    return report_card(await building.check(ask.app, ask.actor, project, ask.picked[0], version))


@control("saber-rebuild")
async def rebuild(ask: Ask, project: int, version: int, task: str) -> Reply:
    return report_card(await building.rebuild(ask.app, ask.actor, project, task, version=version))


@control("saber-recut")
async def recut(ask: Ask, project: int, version: int, task: str, cut: Cut) -> Reply:
    return report_card(await building.rebuild(ask.app, ask.actor, project, task, cut=cut, version=version))


@control("saber-crystal")
async def new_crystal(ask: Ask, project: int, version: int, task: str) -> Reply:
    return report_card(await building.rebuild(ask.app, ask.actor, project, task, new_crystal=True, version=version))


@control("saber-leave")
async def leave_flaw(ask: Ask, project: int, version: int) -> Reply:
    return report_card(await building.leave_flaw(ask.app, ask.actor, project, version))
