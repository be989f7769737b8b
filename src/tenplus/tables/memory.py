"""What has been worked out about a table, kept until a command changes something that it was worked out from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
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


class Basis(Struct, gc=False):
    """What something was worked out from, and up to which edit that is known to be unchanged."""

    reads: set[Any]
    edits: int


class Memory:
    """It is for one cast: a new seat, sheet or name, other rules or the like need a new one."""

    def __init__(self, shelf: Shelf, state: State) -> None:
        self.reader = Reader(shelf, state)
        self.reader.draft = _Noting(state)
        # Counts the commands that have changed a sheet.
        self.edits = 0
        # The cells that the last of them changed, and the keys of what was forgotten then.
        self._outdated: set[Hashable] = set()
        self._passing: dict[Hashable, Any] = {}
        self._kept: dict[Hashable, Any] = {}
        # For each cell, and each key of what is kept, the keys of what was worked out from it.
        self._readers: dict[Hashable, list[Hashable]] = {}

    def for_now(self, key: Hashable, work_out: Callable[..., T], *values: Any) -> T:
        """Kept until the next command."""
        if key not in self._passing:
            self._passing[key] = work_out(*values)
        value: T = self._passing[key]
        return value

    def recall(self, key: Any, work_out: Callable[..., T], *values: Any) -> T:
        """Kept until something changes that it read through `reader`, also by way of what else it recalled."""
        if key not in self._kept:
            self._kept[key], basis = self.watch(work_out, *values)
            for read in basis.reads:
                if key not in (readers := self._readers.setdefault(read, [])):
                    readers.append(key)
        self.reader.draft.reads.add(key)
        value: T = self._kept[key]
        return value

    def watch(self, work_out: Callable[..., T], *values: Any) -> tuple[T, Basis]:
        """For a caller who keeps the result itself, and asks later whether its basis `holds`."""
        draft = self.reader.draft
        outer, draft.reads = draft.reads, set()
        try:
            return work_out(*values), Basis(draft.reads, self.edits)
        finally:
            draft.reads = outer

    def holds(self, basis: Basis) -> bool:
        """A basis that has missed an edit is taken not to."""
        if basis.edits == self.edits - 1 and basis.reads.isdisjoint(self._outdated):
            basis.edits += 1
        return basis.edits == self.edits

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
        if changed:
            self.edits, self._outdated = self.edits + 1, set()
        while changed:
            self._outdated.add(read := changed.pop())
            for key in self._readers.pop(read, ()):
                self._kept.pop(key, None)
                changed.add(key)
        return True
