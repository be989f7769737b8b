"""Where die faces come from."""

import os
from collections.abc import Iterable
from math import floor
from random import Random
from typing import Protocol

from tenplus.errors import TenplusError


class DiceError(TenplusError):
    """Dice that can't be read or rolled."""


class DiceSource(Protocol):
    def faces(self, count: int, sides: int) -> list[int]: ...


# Drawn far ahead. Each call to the system lets go of the interpreter, and frequent ones keep a waiting thread from ever
# claiming its turn. A forked process must draw its own.
_draws: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_draws.clear)


class SecureDice:
    """The system's secure source, for real play."""

    def faces(self, count: int, sides: int) -> list[int]:
        # Draws past the last whole multiple of `sides` would favour low faces.
        fair = 65536 - 65536 % sides
        faces: list[int] = []
        while len(faces) < count:
            try:
                if (draw := _draws.pop()) < fair:
                    faces.append(draw % sides + 1)
            except IndexError:
                _draws.extend(memoryview(os.urandom(16_384)).cast("H"))
        return faces


class SeededDice:
    """Repeatable dice, for tests and simulation."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def faces(self, count: int, sides: int) -> list[int]:
        random = self._random
        faces = []
        while count:
            faces.append(floor(random() * sides) + 1)
            count -= 1
        return faces


class FixedDice:
    """Faces that were decided in advance, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)

    def faces(self, count: int, sides: int) -> list[int]:
        faces = self.left[:count]
        if len(faces) < count:
            raise DiceError(f"A die is missing: {count}d{sides} must be rolled, and {len(faces)} left to use.")
        for face in faces:
            if not 1 <= face <= sides:
                raise DiceError(f"A d{sides} can't show {face}.")
        del self.left[:count]
        return faces
