"""The log on one open page. A command touches a card or two, and the others are not looked at."""

from __future__ import annotations

from typing import Any

from tenplus.tables.rows import Recap
from tenplus.tables.table import Table
from tenplus.tables.views import Card, View
from tenplus.tables.views.cards import Asked
from tenplus.tables.views.feed import Feed
from tenplus.tables.views.whole import sheets_in_sight
from tenplus.web import regions
from tenplus.web.regions import Region
from tenplus.web.rendering import fragment

FRESH_CARDS = 4

# By root, each card's macro and values.
_Cards = dict[int, tuple[Any, ...]]


class Scroll:
    def __init__(self) -> None:
        # What the cards still ask, beginning with those that wait for this seat.
        self.asked: list[Asked] = []
        self._feed: Feed | None = None
        self._drawn: _Cards = {}
        self._end: tuple[bool, int] | None = None
        self._seq, self._waited_for = 0, False
        self._recapped: list[int] = []

    def draw(self, table: Table, view: View, count: int, afresh: bool) -> Region | None:
        """`afresh` is for the first time, and for a new cast or another look. The caller holds the table's lock."""
        feed, drawn, region = self._feed, self._drawn, Region({})
        if feed is None or (afresh and not feed.suits(table, view.me, count)):
            feed = self._feed = Feed(table, view.me, count)
        changed, gone, past = feed.follow(table, afresh)
        if afresh:
            changed, gone = feed.cards(), list(drawn.keys() - feed.order())
        cards, asks, notices = {}, False, False
        for card in changed:
            cards[card.root] = regions.card(view, card, None)
            asks, notices = asks or bool(card.asked), notices or bool(card.notice)
        if view.me.gm and (notices or self._recapped):
            cards |= self._recaps(table, view, feed, changed)
        # The page puts new cards first by itself. It is told the order if an old card comes back, and whenever one
        # that waits for this seat is on top, before this command or after it.
        reordered = afresh or self._waited_for
        if asks or self.asked:
            self._gather_asked(feed)
        for root, given in cards.items():
            if given != (before := drawn.get(root)):
                region.html[f"card-{root}"], drawn[root] = fragment(*given), given
                reordered |= not before and root <= self._seq
        for root in gone:
            if drawn.pop(root, None):
                region.gone.append(f"card-{root}")
        for card in past:
            region.past[f"card-{card.root}"] = fragment(*regions.card(view, card, None))
        if (end := (feed.more, len(feed.newest))) != self._end:
            region.html["log-end"], self._end = fragment("cards.end", *end), end
        self._seq = table.state.seq
        if not (region.html or region.gone or region.past):
            return None
        if reordered or self._waited_for:
            region.order, region.gone = [*map("card-{}".format, feed.order()), "log-end"], []
        return region

    def _gather_asked(self, feed: Feed) -> None:
        asking = [card for card in feed.open.values() if card.asked]
        if len(asking) > 1:
            asking.sort(key=lambda card: (not card.waits_for_me, -card.root))
        self.asked = [asked for card in asking for asked in card.asked]
        self._waited_for = bool(asking) and asking[0].waits_for_me

    def _recaps(self, table: Table, view: View, feed: Feed, changed: list[Card]) -> _Cards:
        """The newest recap offers to clear what is stale, for as long as it is among the newest cards."""
        newest, shown = feed.newest, feed.newest | feed.open
        roots = sorted({*self._recapped, *(card.root for card in changed if isinstance(card.notice, Recap))})
        cards = [shown[root] for root in roots if root in shown]
        fresh = [card for card in cards if isinstance(card.notice, Recap) and card.root in list(newest)[-FRESH_CARDS:]]
        self._recapped = [card.root for card in fresh]
        stale = {card.root: regions.stale(sheets_in_sight(table, True), feed.cards()) for card in fresh[-1:]}
        return {card.root: regions.card(view, card, stale.get(card.root)) for card in cards}
