"""The one source of chance."""

import os
import struct
from collections.abc import Callable
from dataclasses import dataclass

RollDie = Callable[[int], int]

_DRAW = 2**32
_BLOCK = struct.Struct("<64I")
_draws: list[int] = []


def system_die(sides: int) -> int:
    """A face from the operating system's generator, read a block at a time since the call is most of a die's cost.

    A draw past the last whole multiple of `sides` is thrown away, so that no face is favoured.
    """
    assert 1 <= sides <= _DRAW
    while True:
        try:
            draw = _draws.pop()
        except IndexError:
            _draws.extend(_BLOCK.unpack(os.urandom(_BLOCK.size)))
            continue
        if draw < _DRAW - _DRAW % sides:
            return draw % sides + 1


@dataclass(frozen=True)
class Dice:
    """Every rule rolls through one of these. Each die is one call of `roll_die`."""

    roll_die: RollDie = system_die

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """The faces of some plain dice, in the order rolled."""
        return tuple([self.roll_die(sides) for _ in range(count)])
