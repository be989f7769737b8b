"""Small calculations for the templates."""

from collections.abc import Iterable
from fractions import Fraction
from math import cos, sin, tau
from typing import Any

import msgspec
import segno
from markupsafe import Markup
from msgspec import Struct, structs

from tenplus.engine import Prompt
from tenplus.engine.entries import AnyEntry, in_words
from tenplus.tables.views.cards import Asked
from tenplus.tables.views.sheets import FieldView
from tenplus.web.compiling import escape, markup


class Whose(Struct, gc=False):
    """All that the parts of a sheet need of it, so that each is drawn again only when it has changed itself."""

    id: str
    kind: str
    name: str = ""


def data(name: str, value: Any) -> Markup:
    """An attribute that carries JSON to the page's script."""
    # JSON is full of double quotes, and between single ones they need no escaping.
    text = msgspec.json.encode(value).decode().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return markup(f"data-{name}='{text.replace('>', '&gt;')}'")


def sets(sheet: Whose, field: FieldView, **more: Any) -> Markup:
    return data("do", {"do": "set-field", "thing": sheet.id, "field": field.id, **more})


def says(entry: AnyEntry) -> Markup:
    """An attribute with what a screen reader is told of a line."""
    return markup(f' data-say="{escape(in_words(entry))}"')


def segments(size: int) -> list[str]:
    """The outline of each segment of a clock whose radius is 20."""
    points = [f"{20 * sin(tau * at / size):.1f} {-20 * cos(tau * at / size):.1f}" for at in range(size + 1)]
    if size == 1:
        return ["M0 -20A20 20 0 1 1 -0.1 -20Z"]
    return [f"M0 0L{points[at]}A20 20 0 0 1 {points[at + 1]}Z" for at in range(size)]


def pickable(field: FieldView, value: int, low: int, high: int) -> list[int]:
    """The values to offer in a menu: the field's own range, or else the usual one, and never a huge list."""
    if field.low is not None:
        low, high = field.low, max(high, field.low + high - low)
    if field.high is not None:
        low, high = low if field.low is not None else min(low, field.high - 3), field.high
    low = max(low, min(value, high) - 100)
    return sorted({value, *range(low, min(high, low + 200) + 1)})


def percent(chance: Fraction) -> str:
    whole = round(chance * 100)
    return "<1%" if whole == 0 and chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", title="QR code")
    )


def alike(asked: Iterable[Asked]) -> list[tuple[list[str], Prompt]]:
    """The groups of prompts that one answer would do for, each with a prompt that offers what they all do."""
    groups: dict[tuple[Any, ...], list[Prompt]] = {}
    for prompt in (each.prompt for each in asked if each.prompt and each.prompt.kind != "dice"):
        groups.setdefault((prompt.kind, prompt.question, prompt.least, prompt.free, prompt.weight), []).append(prompt)
    found = []
    for first, *rest in groups.values():
        common = [c for c in first.choices if all(any(c.id == o.id for o in other.choices) for other in rest)]
        if rest and len(common) >= first.least:
            most = min(prompt.most for prompt in (first, *rest))
            found.append(([prompt.id for prompt in (first, *rest)], structs.replace(first, choices=common, most=most)))
    return found
