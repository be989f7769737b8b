"""What has been worked out about a table, kept until a command changes something that it was worked out from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from tenplus.engine import State
from tenplus.engine.state import ANYONE, HOLD, KIND, MODIFIER, NAME, OFFER, OPEN, OWNER, Change, Draft
from tenplus.engine.world import Reader
from tenplus.rules import Shelf
from tenplus.rules.vocabulary import GEAR

T = TypeVar("T")

# These cells of a sheet are looked at without being noted as read.
_UNNOTED = frozenset((NAME, "text", "hidden", "put_away", "playbook"))


class _Noting(Draft):
    """Undo counts only what a move built on. Here every look counts."""

    def listed(self, kind: str, owner: str = ANYONE) -> Sequence[str]:
        self.reads.add((owner, f"*{kind}"))
        return self.state.listed(kind, owner)

    @contextmanager
    def glancing(self) -> Iterator[None]:
        yield


_FORGOTTEN: Any = object()
_changed = attrgetter("changed")


class _Fact:
    """A cell, or something worked out from cells."""

    __slots__ = ("changed", "readers", "value")

    def __init__(self) -> None:
        self.value = _FORGOTTEN
        # The number of the last edit that outdated it.
        self.changed = 0
        self.readers: list[_Fact] = []


class Basis(Struct, gc=False):
    """What something was worked out from, and after which edit."""

    facts: list[_Fact]
    edits: int

    def holds(self) -> bool:
        return max([0, *map(_changed, self.facts)]) <= self.edits


class Memory:
    """It is for one cast: a new seat, sheet or name, other rules or the like need a new one."""

    def __init__(self, shelf: Shelf, state: State) -> None:
        self.reader = Reader(shelf, state)
        self.reader.draft = _Noting(state)
        # Counts the commands that have changed a sheet.
        self.edits = 0
        self._passing: dict[Hashable, Any] = {}
        self._facts: defaultdict[Hashable, _Fact] = defaultdict(_Fact)
        # What has been recalled by the work that is being watched, if any is.
        self._recalled: list[_Fact] | None = None

    def for_now(self, key: Hashable, work_out: Callable[..., T], *values: Any) -> T:
        """Kept until the next command."""
        if key not in self._passing:
            self._passing[key] = work_out(*values)
        value: T = self._passing[key]
        return value

    def recall(self, key: Any, work_out: Callable[..., T], *values: Any) -> T:
        """Kept until something changes that it read through `reader`, also by way of what else it recalled."""
        fact = self._facts[key]
        if fact.value is _FORGOTTEN:
            fact.value, basis = self.watch(work_out, *values)
            for read in basis.facts:
                if fact not in read.readers and read is not fact:
                    read.readers.append(fact)
        if self._recalled is not None:
            self._recalled.append(fact)
        value: T = fact.value
        return value

    def watch(self, work_out: Callable[..., T], *values: Any) -> tuple[T, Basis]:
        """For a caller who keeps the result itself, and asks later whether its basis holds."""
        draft = self.reader.draft
        facts: list[_Fact] = []
        outer, draft.reads, self._recalled = (draft.reads, self._recalled), set(), facts
        try:
            value = work_out(*values)
            facts += map(self._facts.__getitem__, draft.reads)
        finally:
            draft.reads, self._recalled = outer
        return value, Basis(facts, self.edits)

    def follow(self, changes: Sequence[Change]) -> bool:
        """Forgets what these changes, already made, have outdated. False if the cast has changed."""
        things, changed = self.reader.draft.state.things, set[Hashable]()
        for change in changes:
            cells = things.get(change.thing, {}) if change.cell else change.new or change.old
            kind = cells.get(KIND)
            if kind in (MODIFIER, HOLD) or (kind == GEAR and not change.cell):
                changed |= {(cells[OWNER], f"*{kind}"), (ANYONE, f"*{kind}"), *((change.thing, cell) for cell in cells)}
            elif kind in self.reader.game.sheets and change.cell and change.cell not in _UNNOTED:
                changed.add((change.thing, change.cell))
            elif kind not in (OPEN, OFFER):
                return False
        self._passing = {}
        self.edits += bool(changed)
        outdated = [self._facts[cell] for cell in changed if cell in self._facts]
        for fact in outdated:
            if fact.changed != self.edits:
                fact.value, fact.changed = _FORGOTTEN, self.edits
                outdated += fact.readers
        return True
