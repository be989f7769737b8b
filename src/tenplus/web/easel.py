"""Draws one seat's page, and after that only the fragments that each command changes."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tenplus.tables.memory import Basis, Memory
from tenplus.tables.table import Table
from tenplus.tables.views import Focus, View
from tenplus.tables.views.feed import CARDS
from tenplus.tables.views.glances import glance
from tenplus.tables.views.sheets import sheet_view
from tenplus.tables.views.whole import in_sight, own_part, sheets_in_sight
from tenplus.web import regions
from tenplus.web.regions import Fragments, Region
from tenplus.web.rendering import fragment
from tenplus.web.scroll import Scroll


class Looking(Struct, frozen=True):
    """What one open page shows."""

    character: str = ""
    sheet: str = ""
    search: str = ""
    cards: int = CARDS


class Page(Struct, omit_defaults=True, gc=False):
    title: str
    regions: dict[str, Region]
    # By its key, the root of each command of this page's own that has been saved. 0 if it has not.
    done: dict[str, int] = {}

    def fingerprint(self) -> str:
        """Of a whole page."""
        text = "".join([self.title, *(html for region in self.regions.values() for html in region.html.values())])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


class Easel:
    # Only the seat's own part of it is kept up to date.
    view: View
    _basis: Basis
    _title: str

    def __init__(self, seat: str) -> None:
        self._seat = seat
        self.memory: Memory | None = None
        self._looking, self._edits = Looking(), 0
        self._given: dict[str, tuple[Any, ...]] = {}
        self._drawn: dict[str, Fragments] = {}
        self._scroll = Scroll()
        self._changed: dict[str, Region] = {}

    def draw(self, table: Table, looking: Looking) -> Page:
        """The first time it gives the whole page."""
        with table.lock:
            memory, self._changed = table.memory, {}
            afresh = memory is not self.memory or looking is not self._looking
            if afresh or memory.edits != self._edits:
                if afresh or not self._basis.holds():
                    _, self._basis = memory.watch(self._draw_own, table, looking, afresh)
                self._draw_scene(table)
            self.memory, self._looking, self._edits = memory, looking, memory.edits
            scroll, asked = self._scroll, self._scroll.asked
            if log := scroll.draw(table, self.view, looking.cards, afresh):
                self._changed["log"] = log
        if afresh or scroll.asked != asked:
            self._title, status = regions.heading(self.view, scroll.asked)
            self._draw("status", status)
        return Page(self._title, self._changed)

    def _draw_own(self, table: Table, looking: Looking, afresh: bool) -> None:
        """The parts that a change to someone else's sheet leaves alone."""
        played_before = None if afresh else self.view.character
        view = self.view = own_part(table, self._seat, Focus(looking.character, looking.search))
        gm, character = view.me.gm, view.character
        id = looking.sheet if looking.sheet in in_sight(table, gm) else character or ""
        played, shown = (sheet_view(table.memory, each, gm) if each else None for each in (character, id))
        if afresh or character is None or character != played_before:
            view.sheets = sheets_in_sight(table, gm)
            self._draw("acting", regions.acting(view))
            self._draw("picker", regions.picker(view, shown))
        if afresh:
            self._players = {id: seat.name for seat in view.seats for id in seat.characters}
            self._draw("alerts", regions.alerts(view))
            self._draw("own-notes", regions.notes(view))
            self._draw("settings", regions.settings(view))
        effects, searching = played.effects if played else [], bool(looking.search.strip())
        self._draw_if_changed("moves", regions.moves, view.moves, view.gm_moves, effects, character, searching)
        advances, player = view.advances if id == character else [], self._players.get(id, "")
        self._draw_if_changed("sheet", regions.sheet, shown, id in view.editable, gm, player, advances)

    def _draw_scene(self, table: Table) -> None:
        """All the players' pages go from one scene to the same next one, so that step is worked out once."""
        memory, before = table.memory, self._drawn.get("scene")
        scene = self._drawn["scene"] = memory.recall(("scene", self.view.me.gm), self._scene, table)
        # Dicts can't be keys. The answer holds on to both, so that nothing else gets their ids while it is kept.
        region, *_ = memory.for_now((id(before), id(scene)), lambda: (_difference(before, scene), before, scene))
        if region:
            self._changed["scene"] = region

    def _scene(self, table: Table) -> Fragments:
        gm = self.view.me.gm
        glances = [glance(table.memory, id, gm) for id in in_sight(table, gm)]
        return regions.scene(self.view, glances, table.game, self._players)

    def _draw_if_changed(self, name: str, region: Callable[..., Fragments], *given: Any) -> None:
        if given != self._given.get(name):
            self._given[name] = given
            self._draw(name, region(*given))

    def _draw(self, name: str, fragments: Fragments) -> None:
        if region := _difference(self._drawn.get(name), fragments):
            self._changed[name] = region
        self._drawn[name] = fragments


def _difference(before: Fragments | None, after: Fragments) -> Region | None:
    had = before or {}
    html = {id: fragment(*given) for id, given in after.items() if given != had.get(id)}
    if before is None or list(after) != list(before):
        return Region(html, list(after))
    return Region(html) if html else None
