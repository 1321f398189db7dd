"""The one source of chance."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

RollDie = Callable[[int], int]


def system_die(sides: int) -> int:
    """A face from the operating system's generator."""
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True)
class Dice:
    """Every rule rolls through one of these. Each die is one call of `roll_die`."""

    roll_die: RollDie = system_die

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """The faces of some plain dice, in the order rolled."""
        return tuple([self.roll_die(sides) for _ in range(count)])
