"""A table's page as regions, each a row of fragments that can be replaced one by one.

A fragment is given as its macro's name and values. It is drawn only when those differ from the last time.
"""

from __future__ import annotations

from typing import Any

from markupsafe import Markup
from msgspec import Struct

from tenplus.rules import Game
from tenplus.rules.vocabulary import CHARACTER, ENEMY, GEAR
from tenplus.tables.views import Card, View
from tenplus.tables.views.cards import Asked, missed
from tenplus.tables.views.glances import Glance
from tenplus.tables.views.sheets import EffectView, SheetView
from tenplus.tables.views.whole import MoveLine
from tenplus.web.drawing import Whose

# By the id of the one element that each is, in order.
Fragments = dict[str, tuple[Any, ...]]


class Region(Struct, omit_defaults=True, gc=False):
    # The fragments that are new or have changed.
    html: dict[str, Markup]
    # The ids of all its fragments. Without it, those that are new come first, and the rest stay unless they are gone.
    order: list[str] | None = None
    gone: list[str] = []
    # Cards that have changed since they dropped out. A reader who has scrolled back may still see them.
    past: dict[str, Markup] = {}


def heading(view: View, asked: list[Asked]) -> tuple[str, Fragments]:
    """The page's title, and the line under the table's name."""
    mine, others = [], {}
    for each in asked:
        if not each.mine:
            others[each.name] = True
        elif each.prompt:
            mine.append(each.prompt.move)
    count = len(mine) + len(view.knocks)
    lead = f"({count}) {mine[0] if mine else 'Someone'} waits for you · " if count else ""
    waiting = ("table_parts.waiting", list(others), bool(mine), "" if asked else f"{view.me.name} · {view.game}")
    return f"{'Paused · ' if view.paused else lead}{view.name}", {"waiting": waiting}


def alerts(view: View) -> Fragments:
    return {"alert-list": ("table_parts.alerts", view.paused, view.knocks)}


def card(view: View, card: Card, stale: dict[str, Any] | None) -> tuple[Any, ...]:
    # Where being the GM makes no difference, the card is drawn once for the GM and the roller.
    gm = view.me.gm
    return (
        "cards.card",
        card,
        gm and bool(card.asked or card.offers),
        view.gm_moves if gm and missed(card) else [],
        stale,
    )


def stale(sheets: list[SheetView], cards: list[Card]) -> dict[str, Any]:
    """What the end of a session leaves lying about."""
    return {
        "effects": [(e.id, sheet.name, e.label, e.words) for sheet in sheets for e in sheet.effects],
        "enemies": [sheet.name for sheet in sheets if sheet.kind == ENEMY and sheet.in_play],
        "open": [
            (card.asked[0].prompt.move, [asked.prompt.id for asked in card.asked if asked.prompt])
            for card in cards
            if card.asked and card.asked[0].prompt
        ],
    }


def acting(view: View) -> Fragments:
    characters = [sheet for sheet in view.sheets if sheet.kind == CHARACTER]
    mine = [(sheet.id, sheet.name) for sheet in characters if view.me.plays(sheet.id)]
    fragments: Fragments = {}
    if view.newer_rules:
        fragments["newer-rules"] = ("table_parts.newer_rules",)
    if view.me.gm and len(view.seats) == 1:
        fragments["first-invite"] = ("moves.first_invite",)
    if view.character is None:
        played = {id for seat in view.seats for id in seat.characters}
        free = [(sheet.id, sheet.name, sheet.text) for sheet in characters if sheet.id not in played and sheet.in_play]
        fragments["choose"] = ("moves.choose_character", view.ready_made, free, view.me.gm)
    elif len(mine) > 1 or view.me.gm:
        fragments["playing-as"] = ("moves.playing_as", mine, view.character)
    return fragments


def moves(
    lines: list[MoveLine], gm_moves: list[MoveLine], effects: list[EffectView], character: str | None, searching: bool
) -> Fragments:
    groups: dict[str, list[MoveLine]] = {}
    for move in sorted(lines, key=lambda move: move.kind == "rule" and not searching):
        name = "Best matches" if searching else move.group or ("Moves" if move.kind == "move" else "Standing rules")
        groups.setdefault(name, []).append(move)
    fragments: Fragments = {}
    if not searching and (holds := [effect for effect in effects if effect.spendable]):
        fragments["holds"] = ("moves.holds", holds, character)
    for at, (name, group) in enumerate(groups.items()):
        fragments[f"group-{at}"] = ("moves.group", f"group-{at}", name, group, character)
    if gm_moves and not searching:
        fragments["gm-moves"] = ("moves.group", "gm-moves", "The GM’s moves", gm_moves, None)
    fragments["moves-end"] = ("moves.end", character, searching and not groups)
    return fragments


def picker(view: View, shown: SheetView | None) -> Fragments:
    listed = [
        (each.id, each.name, each.kind == CHARACTER and view.me.plays(each.id))
        for each in view.sheets
        if each.kind != ENEMY or each is shown
    ]
    return {"sheet-picker": ("sheets.picker", listed, shown.id)} if shown else {}


def sheet(shown: SheetView | None, editable: bool, gm: bool, player: str, advances: list[MoveLine]) -> Fragments:
    if shown is None:
        return {"no-sheet": ("sheets.nobody",)}
    id, whose = shown.id, Whose(shown.id, shown.kind, shown.name)
    own = [field for field in shown.fields if not field.built_in]
    stats, flags = ([field for field in own if field.look == look] for look in ("stat", "flag"))
    fragments: Fragments = {
        f"head-{id}": ("sheets.head", whose, shown.hidden, shown.playbook, shown.text, player),
        f"top-{id}": ("sheets.top", whose, stats, shown.effects, flags, editable),
    }
    for field in own:
        if field.look not in ("stat", "flag") and (editable or field.value or field.look != "notes"):
            fragments[f"field-{id}-{field.id}"] = ("sheets.field_row", whose, field, editable)
    fragments[f"gear-{id}"] = ("sheets.gear", whose, shown.gear, editable)
    built_in = [field for field in shown.fields if field.built_in]
    fragments[f"foot-{id}"] = ("sheets.foot", whose, built_in, advances, editable, gm)
    return fragments


def scene(view: View, glances: list[Glance], game: Game, players: dict[str, str]) -> Fragments:
    """It is the same for all players."""
    gm = view.me.gm
    party: Fragments = {}
    enemies: Fragments = {}
    others: Fragments = {}
    for each in glances:
        among = party if each.kind == CHARACTER else enemies if each.kind == ENEMY else others
        among[f"glance-{each.id}"] = ("scene.glance", each, players.get(each.id, ""), gm)
    addable = {
        kind: sheet.name
        for kind, sheet in game.sheets.items()
        if gm and kind not in (CHARACTER, ENEMY, GEAR) and not sheet.shared
    }
    fragments: Fragments = {"party-heading": ("scene.party_heading", bool(party)), **party}
    if enemies or gm:
        fragments |= {"enemy-heading": ("scene.enemy_heading", gm), **enemies}
    if others or addable:
        fragments |= {"others-heading": ("scene.others_heading", addable), **others}
    if view.clocks or gm:
        fragments["clocks"] = ("scene.clocks", view.clocks, gm)
    return fragments


def notes(view: View) -> Fragments:
    return {"notes": ("scene.notes", view.notes)}


def settings(view: View) -> Fragments:
    names = {each.id: each.name for each in view.sheets if each.kind == CHARACTER}
    fragments: Fragments = {
        "seats": ("table_parts.seats", view.seats, view.me, names, view.table),
        "my-seat": ("table_parts.my_seat", view.me, view.table),
    }
    if view.me.gm:
        fragments["running"] = ("table_parts.running", view.session, view.custom_moves, view.table)
    fragments["rulings"] = ("table_parts.rulings", view.rulings, view.me.gm)
    return fragments
