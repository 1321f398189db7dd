"""A choice of parts: whether it can be built, and what it costs."""

from dataclasses import dataclass

from rules.dice.weg import DieCode
from rules.refusal import Refusal
from rules.saber import parts
from rules.saber.parts import Belt, Colour, Cut, Emitter, Part, Power, Source, Tuning


@dataclass(frozen=True)
class Crystal:
    """A focusing crystal."""

    cut: Cut = Cut.KATHRACITE
    source: Source = Source.FURNACE

    @property
    def damage(self) -> DieCode:
        grade = parts.GRADES[self.cut]
        return grade.natural if self.source.natural else grade.synthetic

    @property
    def price(self) -> int:
        if self.source.ready:
            return parts.GRADES[self.cut].price * (2 if self.source.natural else 1)
        return 0 if self.source.natural else parts.FORGING_PRICE

    def __str__(self) -> str:
        return f"{self.cut.title()} crystal, {self.source}"


@dataclass(frozen=True)
class Design:
    """The parts and methods of one saber. The defaults are the default saber, and an impossible set is refused.

    Only an engineer may set `colour`, `base_length` and `exact_length`.
    """

    crystals: tuple[Crystal, ...] = (Crystal(),)
    power: Power = Power.CELL
    emitter: Emitter = Emitter.STANDARD
    belt: Belt = Belt.RING
    handle_cm: int = 28
    handle_price: int = 2
    adjuster: bool = True
    socket: bool = True
    ready_made: tuple[Part, ...] = (Part.CONDUIT,)
    hasty: bool = False
    tuning: Tuning = Tuning.BONUS
    colour: Colour | None = None
    base_length: int | None = None
    exact_length: bool = False

    def __post_init__(self) -> None:
        if len(self.crystals) not in parts.ARRAYS:
            raise Refusal(f"A saber takes 1 to 3 focusing crystals, not {len(self.crystals)}.")
        if not self.adjuster and len(self.crystals) > 1:
            raise Refusal("Two or three crystals need a length adjuster. Keep the adjuster, or use one crystal.")
        if not self.socket and self.power is Power.CELL:
            raise Refusal("A power cell needs a recharge socket. Keep the socket, or use an Ilum crystal.")
        if self.handle_cm not in parts.HANDLE_LENGTHS:
            raise Refusal(f"A handle is 24 to 30 cm long, or up to 60 for a staff, not {self.handle_cm}.")
        if self.handle_price not in parts.HANDLE_PRICES:
            raise Refusal(f"A handle costs 1 to 3 credits per cm, not {self.handle_price}.")

    @property
    def needs_engineer(self) -> bool:
        return bool(self.colour or self.base_length or self.exact_length)

    @property
    def bill(self) -> tuple[tuple[str, int], ...]:
        """Each part and its price. The fittings cost the same whichever are left out, and the handle is extra (S23)."""

        def made(part: Part, name: str) -> str:
            return f"{name}, ready-made" if part in self.ready_made else name

        power = parts.POWER_NAMES[self.power]
        handle = "Staff handle" if self.handle_cm > parts.LONGEST_PLAIN_HANDLE else "Handle"
        fittings = ["plate"] + ["adjuster"] * self.adjuster + ["socket"] * self.socket
        fittings += [f"belt {self.belt}"] * (self.belt is not Belt.NONE)
        return (
            *((str(crystal), crystal.price) for crystal in self.crystals),
            (made(Part.ILUM, power) if self.power is Power.SYNTHETIC_ILUM else power, parts.POWER_PRICES[self.power]),
            (made(Part.EMITTER, f"{self.emitter.title()} emitter"), parts.PART_PRICE),
            (made(Part.LENS, "Lens assembly"), parts.PART_PRICE),
            (made(Part.CONDUIT, "Power conduit"), parts.PART_PRICE),
            (f"Fittings ({', '.join(fittings)})", parts.FITTINGS_PRICE),
            (made(Part.HANDLE, f"{handle}, {self.handle_cm} cm"), self.handle_cm * self.handle_price),
        )

    @property
    def cost(self) -> int:
        return sum(price for _, price in self.bill)
