"""Building a saber, from a design to first ignition."""

from dataclasses import dataclass, replace

from rules.dice.roller import Dice
from rules.dice.weg import WildOne
from rules.journal import Entry
from rules.names import listing
from rules.project import Job, Step
from rules.record import Record
from rules.refusal import Refusal
from rules.saber import bench as benches
from rules.saber import parts, skills
from rules.saber.attempts import Builder, Work
from rules.saber.bench import Bench
from rules.saber.design import Design
from rules.saber.parts import Cut, Power
from rules.saber.saber import Blade, Flaw, Saber, ignite
from rules.saber.signature import Signature
from rules.saber.tasks import ILUM, Task, crystal_tasks, ilum_tasks, plan_tasks
from rules.sheet import Sheet


@dataclass(frozen=True)
class Build(Job, kind="saber.build"):
    """A saber on the bench. The parts are paid for, and fixed, when work is `begun`."""

    design: Design
    bench: Bench
    begun: bool = False
    spent: int = 0
    signature: Signature = Signature()
    lit: bool = False

    def believed(self) -> "Build":
        return replace(self, bench=self.bench.believed(), signature=self.signature.believed())

    @property
    def done(self) -> bool:
        return self.lit

    @property
    def progress(self) -> tuple[int, int]:
        return sum(task.done for task in self.bench.tasks), len(self.bench.tasks)

    @property
    def decision(self) -> str | None:
        if self.bench.question:
            task = self.bench.task(self.bench.question)
            mend = "Recut it or start a new crystal" if task.is_cut else "Rebuild it"
            return f"“{task.name}” is flawed. {mend} with `/saber rebuild`, or press Leave it."
        if self.bench.next_order is None:
            return "Every task is finished. Light it with `/saber ignite`, or look it over with `/saber check` first."
        return None

    @property
    def blade(self) -> Blade | None:
        """The blade that it would have now. Only the true record of a begun build knows."""
        colour = self.design.colour or self.signature.colour
        results = self.bench.results
        base = (results and results.random_base) or self.design.base_length or self.signature.base_length
        return Blade(colour, base + results.variation, results.bonus) if colour and base and results else None


@dataclass(frozen=True)
class Planned(Record, kind="saber.planned"):
    """The builder chose the parts, or changed them before the first shift."""

    design: Design
    changed: bool = False


@dataclass(frozen=True)
class CrystalRedone(Record, kind="saber.crystal_redone"):
    """A bad cut is to be recut to a lower grade, or its crystal replaced."""

    task: str
    cut: Cut | None
    target: int | None
    new_crystal: bool


def plan(design: Design, sheet: Sheet, *, check_all: bool = False) -> Build:
    skills.repair_skill(sheet, "construction")
    if design.needs_engineer and not skills.engineering(sheet):
        raise Refusal(f"Only a builder with {skills.ENGINEERING} may choose the blade's colour or length.")
    return Build(design, Bench(plan_tasks(design), check_all))


def require_unbegun(build: Build) -> None:
    if build.begun:
        raise Refusal("Work has begun, so the parts are paid for and fixed. For others, start another saber.")


def replan(build: Build, design: Design, sheet: Sheet) -> Build:
    require_unbegun(build)
    return plan(design, sheet, check_all=build.bench.check_all)


def begin(build: Build, signature: Signature) -> Build:
    return replace(build, begun=True, spent=build.design.cost, signature=signature)


def work(build: Build, minutes: int, builder: Builder, dice: Dice) -> Step[Build]:
    bench, used, entries = benches.work(build.bench, minutes, builder, dice)
    return Step(replace(build, bench=bench), used, entries)


def recut_targets(build: Build, task: Task) -> dict[Cut, int]:
    """The lower grades that a bad cut can become, best first, each at its own target + 10."""
    if task.crystal == ILUM:
        return {}
    grades = list(Cut)
    lower = grades[: grades.index(build.design.crystals[int(task.crystal) - 1].cut)]
    return {cut: parts.GRADES[cut].target + parts.RECUT_PENALTY for cut in reversed(lower)}


def recut(build: Build, task: Task, cut: Cut) -> tuple[Build, Entry]:
    """A recut is a new cut: it takes 2D hours, can fail like one, and is polished again."""
    _require_bad_cut(build, task)
    targets = recut_targets(build, task)
    if cut not in targets:
        choices = f"Recut it as {listing((cut.title() for cut in targets), 'or')}, or start" if targets else "Start"
        raise Refusal(f"A recut must be to a lower grade, and {cut.title()} is not. {choices} a new crystal.")
    design = _with_cut(build.design, task, cut)
    *_, cutting, polishing = _fresh_tasks(design, task)
    bench = _redo(build.bench, replace(cutting, target=targets[cut]), polishing)
    return replace(build, design=design, bench=bench), Entry(CrystalRedone(task.name, cut, targets[cut], False))


def new_crystal(build: Build, task: Task, cut: Cut | None) -> tuple[Build, Entry]:
    """Start the crystal again from the same source, at the same grade unless another is given. It is paid for anew."""
    _require_bad_cut(build, task)
    if task.crystal == ILUM:
        if cut:
            raise Refusal("An Ilum crystal has no grade. Start a new one without naming a cut.")
        design, price = build.design, parts.POWER_PRICES[Power.SYNTHETIC_ILUM]
    else:
        crystal = build.design.crystals[int(task.crystal) - 1]
        cut = cut or crystal.cut
        design, price = _with_cut(build.design, task, cut), crystal.price
    tasks = _fresh_tasks(design, task)
    build = replace(build, design=design, bench=_redo(build.bench, *tasks), spent=build.spent + price)
    return build, Entry(CrystalRedone(task.name, cut, tasks[-2].target, True))


def _require_bad_cut(build: Build, task: Task) -> None:
    if not (task.is_cut and task.diagnosed):
        raise Refusal(f"“{task.name}” is not a diagnosed bad cut, so there is nothing to recut or replace.")
    underway = build.bench.underway
    if underway and build.bench.task(underway.order.key).crystal == task.crystal:
        raise Refusal("That crystal is on the bench now. Finish that work first, with `/work`.")


def _with_cut(design: Design, task: Task, cut: Cut) -> Design:
    crystals = (replace(c, cut=cut) if str(n) == task.crystal else c for n, c in enumerate(design.crystals, 1))
    return replace(design, crystals=tuple(crystals))


def _fresh_tasks(design: Design, task: Task) -> tuple[Task, ...]:
    if task.crystal == ILUM:
        return ilum_tasks()
    return crystal_tasks(int(task.crystal), design.crystals[int(task.crystal) - 1], len(design.crystals))


def _redo(bench: Bench, *tasks: Task) -> Bench:
    keys = {task.key for task in tasks}
    for task in tasks:
        bench = bench.with_task(replace(task, hours=bench.task(task.key).hours))
    orders = tuple(order for order in bench.orders if order.key not in keys)
    return replace(bench, orders=orders, question=None if bench.question in keys else bench.question)


def why_not_lit(build: Build) -> str | None:
    """What stands in the way of first ignition. Orders that were never begun do not: they are dropped."""
    if not build.bench.assembled:
        done, count = build.progress
        return f"Only {done} of its {count} tasks are finished. Go on with `/work`."
    if underway := build.bench.underway:
        doing = "check" if underway.order.work is Work.CHECK else "rebuild"
        return f"It lies open for a {doing}. Finish that first, with `/work`."
    return None


def first_ignition(build: Build, dice: Dice, wild_one: WildOne) -> tuple[Build, Saber, tuple[Entry, ...]]:
    """Every remaining flaw fires once, in task order."""
    if reason := why_not_lit(build):
        raise Refusal(reason)
    flaws = tuple(Flaw(*flaw) for flaw in build.bench.flaws)
    saber, entries = ignite(Saber(build.design, build.blade, flaws=flaws), dice, wild_one)
    return replace(build, bench=replace(build.bench, orders=(), question=None), lit=True), saber, entries
