"""Templates, and a store of the fragments that they have drawn."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tenplus.dice import parse
from tenplus.engine.entries import in_words
from tenplus.rules.phrases import listing, sentence, signed
from tenplus.tables.views.cards import narrated
from tenplus.web import drawing
from tenplus.web.compiling import Direct

MAX_KEPT, MAX_FLEETING = 3000, 100

_templates = Environment(
    loader=PackageLoader("tenplus.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {
    "do": lambda name, **values: drawing.data("do", {"do": name, **values}),
    "opens": lambda name, **values: drawing.data("open", {"dialog": name, **values}),
    "sets": drawing.sets,
    "data": drawing.data,
    "segments": drawing.segments,
    "qr_code": drawing.qr_code,
    "pickable": drawing.pickable,
    "alike": drawing.alike,
    "enumerate": enumerate,
    "narrated": narrated,
    "says": drawing.says,
    "Whose": drawing.Whose,
}
_templates.filters |= {
    "signed": signed,
    "sentence": sentence,
    "listing": listing,
    "percent": drawing.percent,
    "in_words": in_words,
    "sides": lambda dice: parse(dice).sides if dice else [],
    "kind": attrgetter("__class__.__name__"),
    "date": lambda seconds: f"{datetime.fromtimestamp(seconds):%Y-%m-%d}",
    "dashes": lambda text: re.sub(r"(?<=\d)-", "–", text),
}
_templates.tests["containing"] = lambda values, value: value in values
_fragments = _templates.overlay()
_fragments.code_generator_class = Direct


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


@cache
def _macro(name: str) -> Any:
    file, _, macro = name.partition(".")
    return getattr(_fragments.get_template(f"{file}.html").module, macro)


_key = msgspec.msgpack.Encoder().encode
_kept: dict[bytes, Markup] = {}
# These are wanted by one table's pages after one command, and would only push the others out.
_FLEETING = {"cards.card", "cards.story", "scene.glance", "scene.numbers"}
_fleeting: dict[bytes, Markup] = {}


def fragment(macro: str, *values: Any) -> Markup:
    """Most of a page is the same from one command to the next, and from one seat to the next."""
    key = _key((macro, values))
    kept, most = (_fleeting, MAX_FLEETING) if macro in _FLEETING else (_kept, MAX_KEPT)
    if (html := kept.get(key)) is None:
        if len(kept) > most:
            kept.clear()
        html = kept[key] = _macro(macro)(*values)
    return html


_templates.globals["fragment"] = fragment
