"""Draws one seat's page, and after that only the fragments that each command changes."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from tenplus.tables.memory import Basis, Memory
from tenplus.tables.rows import Recap
from tenplus.tables.table import Table
from tenplus.tables.views import Card, Focus, View
from tenplus.tables.views.feed import CARDS, Feed
from tenplus.tables.views.glances import glance
from tenplus.tables.views.sheets import sheet_view
from tenplus.tables.views.whole import in_sight, own_part, sheets_in_sight
from tenplus.web import regions
from tenplus.web.regions import Fragments
from tenplus.web.rendering import fragment

FRESH_CARDS = 4


class Looking(Struct, frozen=True):
    """What one open page shows."""

    character: str = ""
    sheet: str = ""
    search: str = ""
    cards: int = CARDS


class Region(Struct, omit_defaults=True, gc=False):
    # The fragments that are new or have changed.
    html: dict[str, Markup]
    # The ids of all its fragments. Without it, those that are new come first, and the rest stay unless they are gone.
    order: list[str] | None = None
    gone: list[str] = []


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
    # Without its cards, and with sheets that may be out of date.
    view: View
    _basis: Basis
    _feed: Feed
    _title: str

    def __init__(self, seat: str) -> None:
        self._seat = seat
        self.memory: Memory | None = None
        self._looking, self._edits = Looking(), 0
        self._given: dict[str, tuple[Any, ...]] = {}
        self._drawn: dict[str, Fragments] = {}
        self._log: dict[int, tuple[Any, ...]] = {}
        self._seq, self._end, self._asking, self._waited_for = 0, (False, -1), False, False
        self._recapped: list[int] = []
        self._changed: dict[str, Region] = {}

    def draw(self, table: Table, looking: Looking) -> Page:
        """The first time it gives the whole page."""
        with table.lock:
            memory, self._changed = table.memory, {}
            afresh = memory is not self.memory or looking is not self._looking
            if afresh or memory.edits != self._edits:
                if afresh or not memory.holds(self._basis):
                    _, self._basis = memory.watch(self._draw_own, table, looking, afresh)
                self._draw_scene(table)
            if afresh and not (self.memory and self._feed.suits(table, self.view.me, looking.cards)):
                self._feed = Feed(table, self.view.me, looking.cards)
            self.memory, self._looking, self._edits = memory, looking, memory.edits
            self._draw_log(table, afresh)
        return Page(self._title, self._changed)

    def _draw_own(self, table: Table, looking: Looking, afresh: bool) -> None:
        """The parts that a change to someone else's sheet leaves alone."""
        played_before = None if afresh else self.view.character
        view = self.view = own_part(table, self._seat, Focus(looking.character, looking.search))
        gm, character = view.me.gm, view.character
        id = looking.sheet if looking.sheet in in_sight(table, gm) else character or ""
        played, shown = (sheet_view(table.memory, each, gm) if each else None for each in (character, id))
        if character is None or character != played_before:
            view.sheets = sheets_in_sight(table, gm)
            self._draw("acting", regions.acting(view))
            self._draw("picker", regions.picker(view, shown))
        if afresh:
            self._players = {id: seat.name for seat in view.seats for id in seat.characters}
            self._draw("alerts", regions.alerts(view))
            self._draw("private", regions.notes(view))
            self._draw("settings", regions.settings(view))
        effects, searching = played.effects if played else [], bool(looking.search.strip())
        self._draw_if_changed("moves", regions.moves, view.moves, view.gm_moves, effects, character, searching)
        advances, player = view.advances if id == character else [], self._players.get(id, "")
        self._draw_if_changed("sheet", regions.sheet, shown, id in view.editable, gm, player, advances)

    def _draw_scene(self, table: Table) -> None:
        """All the players' pages go from one scene to the same next one, so that step is worked out once."""
        memory, before = table.memory, self._drawn.get("scene")
        scene = self._drawn["scene"] = memory.recall(("scene", self.view.me.gm), self._scene, table)
        # They are kept with the answer, so that their ids go to nothing else.
        region, _ = memory.for_now((id(before), id(scene)), lambda: (_difference(before, scene), (before, scene)))
        if region:
            self._changed["scene"] = region

    def _scene(self, table: Table) -> Fragments:
        gm = self.view.me.gm
        glances = [glance(table.memory, id, gm) for id in in_sight(table, gm)]
        return regions.scene(self.view, glances, table.game, self._players)

    def _draw_log(self, table: Table, afresh: bool) -> None:
        """Only the cards that the feed names are looked at, and their order is sent only if it is not the usual."""
        view, feed, drawn, region = self.view, self._feed, self._log, Region({})
        changed, gone = feed.follow(table, afresh)
        if afresh:
            changed, gone = feed.cards(), list(drawn.keys() - feed.order())
        cards = {card.root: regions.card(view, card, None) for card in changed}
        if view.me.gm and (self._recapped or any(card.notice for card in changed)):
            cards |= self._recaps(table, changed)
        reordered = afresh or self._waited_for
        for root, given in cards.items():
            if given != (before := drawn.get(root)):
                region.html[f"card-{root}"], drawn[root] = fragment(*given), given
                reordered |= not before and root <= self._seq
        for root in gone:
            if drawn.pop(root, None):
                region.gone.append(f"card-{root}")
        if (end := (feed.more, len(feed.newest))) != self._end:
            region.html["log-end"], self._end = fragment("cards.end", *end), end
        if afresh or ((feed.open or self._asking) and (region.html or region.gone)):
            self._draw_status(afresh)
        if region.html or region.gone:
            if reordered or self._waited_for:
                region.order, region.gone = [*map("card-{}".format, feed.order()), "log-end"], []
            self._changed["log"] = region
        self._seq = table.state.seq

    def _draw_status(self, afresh: bool) -> None:
        asking = [card for card in self._feed.open.values() if card.asked]
        if asking or self._asking or afresh:
            asking.sort(key=lambda card: (not card.waits_for_me, -card.root))
            self._asking, self._waited_for = bool(asking), bool(asking) and asking[0].waits_for_me
            self._draw("status", regions.status(self.view.me, self.view.game, asking))
            self._title = regions.title(self.view, asking)

    def _recaps(self, table: Table, changed: list[Card]) -> dict[int, tuple[Any, ...]]:
        """The newest recap offers to clear what is stale, for as long as it is among the newest cards."""
        newest, shown = self._feed.newest, self._feed.newest | self._feed.open
        roots = sorted({*self._recapped, *(card.root for card in changed if isinstance(card.notice, Recap))})
        cards = [shown[root] for root in roots if root in shown]
        fresh = [card for card in cards if isinstance(card.notice, Recap) and card.root in list(newest)[-FRESH_CARDS:]]
        self._recapped = [card.root for card in fresh]
        stale = {card.root: regions.stale(sheets_in_sight(table, True), self._feed.cards()) for card in fresh[-1:]}
        return {card.root: regions.card(self.view, card, stale.get(card.root)) for card in cards}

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
