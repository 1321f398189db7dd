"""The events of building and lighting a saber, in words."""

from cogs.ui.dice import faces_text, weg_text
from cogs.ui.journal import describe
from cogs.ui.text import duration, escape
from rules.names import plural
from rules.saber import parts
from rules.saber.attempts import Attempt, Finding, Work
from rules.saber.bench import CheckingSet, Finished, FlawLeft, Ordered, Unfinished
from rules.saber.build import CrystalRedone, Planned
from rules.saber.mishaps import BLAST_DIVISORS, EFFECT_TEXT, Effect, Mishap
from rules.saber.saber import Ignited
from rules.saber.signature import SignatureCleared, SignatureRolled
from rules.saber.skills import Skill


def work_name(task: str, work: Work) -> str:
    return {Work.DO: task, Work.CHECK: f"Check “{task}”", Work.REBUILD: f"Rebuild “{task}”"}[work]


def skill_text(skill: Skill) -> str:
    """The stat, with the sum spelled out when it is more than the stat."""
    changes = [f" + Engineering {skill.engineering}"] * bool(skill.engineering)
    changes += [f" − {skill.penalty}"] * bool(skill.penalty)
    return f"{escape(skill.name)} {skill.base}{''.join(changes)} =" if changes else escape(skill.name)


@describe.register
def _planned(event: Planned) -> str:
    design = event.design
    if not event.changed:
        return f"Laid out the parts for a lightsaber: {design.cost:,} credits."
    return f"Changed the parts: {'; '.join(name for name, _ in design.bill)}. {design.cost:,} credits."


@describe.register
def _attempt(event: Attempt) -> str:
    hours = f"{len(event.hour_faces)}D {faces_text(event.hour_faces)}{', halved' * event.halved}: {event.hours} h"
    if not (event.roll and event.skill):
        return f"{work_name(event.task, event.work)}: no roll. Time {hours}."
    outcome = [f"{skill_text(event.skill)} {weg_text(event.roll)} against {event.target}"]
    outcome[0] += ", success" if event.passed else ", failure"
    if event.flaw_face:
        outcome.append(f"Flaw die ({event.flaw_face})")
    if event.flaw or event.flaw_face or event.work is not Work.DO:
        outcome.append(f"It holds a {event.flaw.title()} flaw" if event.flaw else "It is sound")
    if event.bonus:
        outcome.append(f"Damage {parts.pips_text(event.bonus)}")
    if faces := event.random_base_faces:
        outcome.append(f"Random base length {faces_text(faces)}: {parts.BASE_LENGTHS[sum(faces)]} cm")
    if faces := event.variation_faces:
        outcome.append(f"Length {faces_text(faces)} − 7: {sum(faces) - 7:+} cm")
    return f"{work_name(event.task, event.work)}: {'. '.join(outcome)}. Time {hours}."


@describe.register
def _finished(event: Finished) -> str:
    mark, words = {
        Finding.DONE: ("✅", "done"),
        Finding.NOTHING_FOUND: ("🔍", "nothing found"),
        Finding.DIAGNOSED: ("⚠️", f"found a {(event.diagnosis or '').title()} flaw"),
        Finding.BOTCHED: ("⚠️", "it went badly, and the work is flawed"),
    }[event.finding]
    return f"{mark} {work_name(event.task, event.work)}: {words} ({event.hours} h)"


@describe.register
def _unfinished(event: Unfinished) -> str:
    return f"⏳ {work_name(event.task, event.work)}: {duration(event.minutes)} so far"


@describe.register
def _ordered(event: Ordered) -> str:
    return f"Ordered: {work_name(event.task, event.work)}, {event.hour_dice}D hours, against {event.target}."


@describe.register
def _checking_set(event: CheckingSet) -> str:
    if event.check_all:
        return "From now on every task is checked, and rebuilt if a flaw is found."
    return "Tasks are no longer checked as a habit."


@describe.register
def _flaw_left(event: FlawLeft) -> str:
    return f"Left the flaw in “{event.task}” as it is."


@describe.register
def _crystal_redone(event: CrystalRedone) -> str:
    grade = f" as {event.cut.title()}" if event.cut else ""
    plan = "Began a new crystal, to be cut" if event.new_crystal else "The bad cut will be recut"
    return f"{plan}{grade}, against {event.target}."


@describe.register
def _signature_rolled(event: SignatureRolled) -> str:
    rolled = []
    if faces := event.colour_faces:
        rolled.append(f"colour {faces_text(faces)}: {parts.COLOURS[sum(faces)]}")
    if faces := event.length_faces:
        rolled.append(f"base length {faces_text(faces)}: {parts.BASE_LENGTHS[sum(faces)]} cm")
    return f"The builder’s own {'; '.join(rolled)}."


@describe.register
def _signature_cleared(event: SignatureCleared) -> str:
    return "An upheaval in the Force: the next saber’s colour and base length are rolled afresh."


@describe.register
def _ignited(event: Ignited) -> str:
    flaws = f"{plural(event.flaws, 'flaw')} {'goes' if event.flaws == 1 else 'go'} off."
    if not event.first:
        return f"⚡ Ignited. {flaws}" if event.flaws else "⚡ Ignited."
    blade = f"the blade is {event.blade.colour}, {event.blade.length_cm} cm"
    return f"⚡ First ignition: {blade}. {flaws if event.flaws else 'It is flawless.'}"


@describe.register
def _mishap(event: Mishap) -> str:
    throws = [f"{t.severity.title()} mishap, 2D {faces_text(t.faces)} = **{sum(t.faces)}**" for t in event.throws]
    cause = f"{escape(event.cause)}: " if event.cause else ""
    return f"💥 {cause}" + ". It escalates.\n↳ ".join(throws) + f". {EFFECT_TEXT[event.effect]}{_further(event)}."


def _further(mishap: Mishap) -> str:
    match mishap.effect:
        case Effect.FLICKERS_AND_WAVERS:
            flicker, waver = (plural(rounds, "round") for rounds in mishap.further)
            return f": −1D skill for {flicker}, and −1D damage for {waver}"
        case Effect.LINGERS:
            return f", for {plural(mishap.further[0], 'round')}"
        case Effect.LOSES_DICE:
            lost = (f"−{n}D {what}" for n, what in zip(mishap.dice_lost, ("skill", "damage"), strict=True) if n)
            return f" {faces_text(mishap.further)}: {' and '.join(lost)}"
        case Effect.EXPLODES if mishap.blast:
            reach = (f"{mishap.blast.total // divisor} within {metres} m" for metres, divisor in BLAST_DIVISORS.items())
            return f".\n↳ Damage {weg_text(mishap.blast)}: {', '.join(reach)}"
        case Effect.EXPLODES:
            return ": its own damage within 1 m, half within 2 m, a quarter within 4 m"
    return ""
