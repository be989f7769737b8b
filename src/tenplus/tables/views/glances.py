"""Sheets at a glance: the stats, the values that are not nothing, the flags that are up, and the effects."""

from __future__ import annotations

from msgspec import Struct

from tenplus.tables.memory import Memory
from tenplus.tables.views.sheets import EffectView, FieldView, sheet_view


class Glance(Struct):
    id: str
    kind: str
    name: str
    in_play: bool
    hidden: bool
    put_away: bool
    stats: list[FieldView]
    # Each with its full value, or 0.
    values: list[tuple[FieldView, int]]
    flags: list[FieldView]
    effects: list[EffectView]


def glance(memory: Memory, id: str, gm: bool) -> Glance:
    return memory.recall(("glance", id, gm), _glance, memory, id, gm)


def _glance(memory: Memory, id: str, gm: bool) -> Glance:
    sheet = sheet_view(memory, id, gm)
    if not gm and sheet is sheet_view(memory, id, True):
        return glance(memory, id, True)
    numbers = {field.id: field.value for field in sheet.fields if field.look == "number"}
    stats, values, flags = [], [], []
    for field in sheet.fields:
        if field.look == "stat":
            stats.append(field)
        elif field.look == "flag":
            flags += [field] if field.value else []
        elif not (field.built_in or field.look in ("notes", "relationship")):
            # A number and its full value, such as x and max_x, read as one: "0 of 2".
            full = (field.high or numbers.get(f"max_{field.id}", 0)) if field.id in numbers else 0
            if (field.value or field.high or full) and not (field.id[:4] == "max_" and field.id[4:] in numbers):
                values.append((field, full))
    put_away = any(flag.id == "put_away" for flag in flags)
    return Glance(
        id, sheet.kind, sheet.name, sheet.in_play, sheet.hidden, put_away, stats, values, flags, sheet.effects
    )
