"""A saber as an object: its blade, its figures as they are now, and lighting it."""

from dataclasses import dataclass, replace

from rules.dice.roller import Dice
from rules.dice.weg import DieCode, WildOne
from rules.journal import Entry
from rules.record import Record
from rules.refusal import Refusal
from rules.saber import parts
from rules.saber.design import Design
from rules.saber.mishaps import Condition, Damage, Passing, Severity, roll_mishap
from rules.saber.parts import Belt, Colour, Cut

DAMAGE_PENALTIES = {Damage.LIGHT: (-3, 0), Damage.HEAVY: (-6, 10)}
"""Pips of damage and points of difficulty, for a damaged saber that is still usable (S15)."""


@dataclass(frozen=True)
class Blade:
    """What first ignition shows. `bonus` is the photoharmonics' pips of damage."""

    colour: Colour
    length_cm: int
    bonus: int = 0


@dataclass(frozen=True)
class Flaw:
    """A flaw that has yet to go off, and where it lies."""

    cause: str
    severity: Severity


@dataclass(frozen=True)
class Figure:
    """A number and its named sources."""

    sources: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, base: tuple[str, int], *changes: tuple[str, int]) -> "Figure":
        return cls((base, *(change for change in changes if change[1])))

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.sources)

    @property
    def code(self) -> DieCode:
        """The total, where the amounts are pips."""
        return DieCode.from_pips(self.total)


@dataclass(frozen=True)
class Saber(Record, kind="saber"):
    """A lightsaber. It has no blade until it is first lit. `flaws` are secret, and go off at the next ignition."""

    design: Design
    blade: Blade | None = None
    condition: Condition = Condition()
    flaws: tuple[Flaw, ...] = ()
    ignitions: int = 0

    def believed(self) -> "Saber":
        return replace(self, flaws=())

    @property
    def sound_damage(self) -> Figure:
        """Damage in pips, before any mishap. The weakest crystal sets it (S9)."""
        weakest = min(self.design.crystals, key=lambda crystal: crystal.damage.in_pips)
        return Figure.of(
            (weakest.cut.title(), weakest.damage.in_pips),
            (f"{self.design.emitter} emitter", parts.EMITTERS[self.design.emitter].damage),
            ("photoharmonics", self.blade.bonus if self.blade else 0),
        )

    @property
    def damage(self) -> Figure:
        condition = self.condition
        lost = max(condition.damage_lost, int(condition.passing.waver_rounds is not None))
        return Figure.of(
            *self.sound_damage.sources,
            (f"{condition.damage.name.title()} damage", DAMAGE_PENALTIES.get(condition.damage, (0, 0))[0]),
            ("mishap", -DieCode(lost).in_pips),
        )

    @property
    def difficulty(self) -> Figure:
        array = parts.ARRAYS[len(self.design.crystals)]
        cuts = {crystal.cut for crystal in self.design.crystals}
        fine = array.all_mephite if cuts <= {Cut.MEPHITE, Cut.PONTITE} else 0
        return Figure.of(
            ("base", parts.WIELD_DIFFICULTY),
            ("fine crystals", array.all_pontite if cuts == {Cut.PONTITE} else fine),
            (f"{self.design.emitter} emitter", parts.EMITTERS[self.design.emitter].difficulty),
            (f"{self.condition.damage.name.title()} damage", DAMAGE_PENALTIES.get(self.condition.damage, (0, 0))[1]),
        )

    @property
    def skill_penalty(self) -> DieCode:
        return DieCode(max(self.condition.skill_lost, int(self.condition.passing.flicker_rounds is not None)))

    @property
    def fast_draw(self) -> int:
        """Pips. A belt stud alone gives one, and an emitter's figure replaces it."""
        emitter = parts.EMITTERS[self.design.emitter]
        if self.design.belt is Belt.STUD:
            return emitter.draw_from_stud or 1
        return 0 if self.design.belt is Belt.NONE else emitter.draw_from_ring


@dataclass(frozen=True)
class Ignited(Record, kind="saber.ignited"):
    """The saber was switched on, and so many flaws went off."""

    first: bool
    blade: Blade
    flaws: int


def suffer(saber: Saber, severity: Severity, dice: Dice, wild_one: WildOne, cause: str = "") -> tuple[Saber, Entry]:
    """Roll a mishap and apply it."""
    mishap = roll_mishap(severity, dice, damage=saber.sound_damage.code, wild_one=wild_one, cause=cause)
    rulings = ("S13" if mishap.path[-1] is Severity.MINOR else "S15", "S14")
    return replace(saber, condition=saber.condition.after(mishap)), Entry(mishap, rulings=rulings)


def ignite(saber: Saber, dice: Dice, wild_one: WildOne) -> tuple[Saber, tuple[Entry, ...]]:
    """Light it: passing mishaps end (S13), and then every flaw fires once, in order (S14)."""
    assert saber.blade, "a build gives the saber its blade first"
    if saber.condition.damage is Damage.DESTROYED:
        raise Refusal("That saber is destroyed. Begin another with `/saber start`.")
    if not saber.condition.usable:
        raise Refusal("That saber will not light until it is repaired.")
    flaws = saber.flaws
    entries = [Entry(Ignited(saber.ignitions == 0, saber.blade, len(flaws)))]
    saber = replace(
        saber, condition=replace(saber.condition, passing=Passing()), flaws=(), ignitions=saber.ignitions + 1
    )
    for flaw in flaws:
        saber, entry = suffer(saber, flaw.severity, dice, wild_one, flaw.cause)
        entries.append(entry)
    return saber, tuple(entries)
