"""A card, and a move's rules, in Discord's markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tenplus.bot.messages import NEUTRAL, Panel
from tenplus.bot.text import bold, dashes, dotted, inline, plain, small, spaced
from tenplus.engine.entries import AnyEntry, Began, Changed, Landed, Picked, Rolled, Said, Thrown, in_words
from tenplus.rules.phrases import listing, signed
from tenplus.tables.rows import Chat, Recap, Shown, Told
from tenplus.tables.views import Card
from tenplus.tables.views.cards import narrated
from tenplus.workshop.reference import MoveText

# They differ in shape as well as colour.
SIGNS = {"good": "✅", "mixed": "🔶", "bad": "❌"}
_COLOURS = {"good": 0x2E9E5B, "mixed": 0xE0A030, "bad": 0xC93C3C}


def heading(*parts: str) -> str:
    return f"### {dotted(*map(inline, parts))}"


def effects(words: Iterable[str]) -> str:
    return f"*({inline(listed)})*" if (listed := "; ".join(words)) else ""


def faces(thrown: Iterable[int], dropped: Iterable[int] = ()) -> str:
    gone = set(dropped)
    return " ".join(f"~~` {face} `~~" if at in gone else f"**` {face} `**" for at, face in enumerate(thrown))


def modifiers(parts: list[tuple[str, int]], edges: list[tuple[str, int]]) -> list[str]:
    added = [f"{signed(value)} {inline(name)}" for name, value in parts]
    return added + [f"{'advantage' if edge > 0 else 'disadvantage'} ({inline(name)})" for name, edge in edges]


def band(tone: str, name: str, range: str) -> str:
    return spaced(SIGNS.get(tone, ""), dotted(bold(name), inline(dashes(range))) if name else bold(dashes(range)))


def _entry(entry: AnyEntry, first: bool) -> Iterator[str]:
    match entry:
        case Began():
            yield heading(entry.who, entry.name) if first else f"↳ {dotted(inline(entry.who), bold(entry.name))}"
            yield small(dotted(*(f"{inline(name)}: {bold(value)}" for name, value in entry.given)))
            yield plain(entry.text)
        case Rolled():
            yield small(entry.label and dotted(inline(entry.label), inline(entry.who)))
            sum = dotted(faces(entry.faces, entry.dropped) or "No dice", *modifiers(entry.parts, entry.edges))
            yield spaced("🎲", sum, "" if entry.total is None else f"= **{entry.total}**", "(real dice)" * entry.typed)
        case Thrown():
            what = spaced(inline(entry.label), inline(entry.dice))
            yield spaced(
                "🎲", what, faces(entry.faces, entry.dropped), f"= **{entry.total}**", "(real dice)" * entry.typed
            )
        case Landed():
            yield band(entry.tone, entry.band, entry.range)
        case Said():
            yield plain(entry.text)
        case Picked():
            yield small(dotted(inline(entry.who), inline(entry.question) or "picks"))
            yield from (f"> {inline(pick)}" for pick in entry.picks)
            yield entry.words and f"> “{inline(entry.words)}”"
        case Changed():
            detail = entry.detail and f"({inline(entry.detail)})"
            yield spaced(
                "▸", entry.who and f"{inline(entry.who)}:", bold(entry.words), detail, "· hidden" * entry.secret
            )
        case _:
            yield f"*{inline(in_words(entry))}*"


def _struck(markup: str) -> str:
    lead = next((mark for mark in ("### ", "-# ", "> ") if markup.startswith(mark)), "")
    words = markup.removeprefix(lead).replace("~~`", "`").replace("`~~", "`")
    return "\n".join(f"{lead}~~{line}~~" for line in words.split("\n") if line.strip())


def rules(move: MoveText) -> Iterator[str]:
    yield move.trigger and f"*When {inline(move.trigger)}*"
    yield plain(move.text)
    yield effects([*move.limits, *move.effects])
    for roll in move.rolls:
        yield f"🎲 {inline(roll.words)}"
        yield from (spaced(bold(dashes(each.lead)), inline(each.text), effects(each.effects)) for each in roll.outcomes)
    yield from (spaced("-", bold(dashes(each.lead)), inline(each.text), effects(each.effects)) for each in move.options)
    yield small(inline(move.note))
    yield small(inline(f"For example: {'; '.join(move.examples)}." if move.examples else ""))


def _notice(card: Card) -> Iterator[str]:
    match card.notice:
        case Chat(text):
            yield f"💬 {bold(card.by)}: {plain(text)}"
        case Told(text):
            yield f"*{inline(text)}*"
        case Shown(move):
            yield from (heading(move.name), *rules(move), small(f"{inline(card.by)} shows this move."))
        case Recap(session, characters, fallen):
            yield heading(f"Recap of session {session}")
            yield from (f"{bold(name)}: {inline('. '.join(lines))}." for name, lines in characters)
            yield f"**Defeated**: {inline(listing(fallen))}." if fallen else "" if characters else "A quiet one."


def is_move(card: Card) -> bool:
    return bool(card.lines) and isinstance(card.lines[0].entry, Began)


def title(card: Card) -> str:
    """In plain words, for a list."""
    if card.lines and isinstance(began := card.lines[0].entry, Began):
        return dotted(began.who, began.name)
    if card.lines:
        return in_words(card.lines[0].entry)
    return card.notice.text if isinstance(card.notice, Told | Chat) else card.by


def landing(card: Card) -> Landed | None:
    """The last result that stands."""
    found = [line.entry for line in card.lines if isinstance(line.entry, Landed) and not line.struck]
    return found[-1] if found else None


def story(card: Card) -> Panel:
    lines: list[str] = []
    for at, line in enumerate(narrated(card.lines)):
        lines += [_struck(each) if line.struck else each for each in _entry(line.entry, not at) if each]
    lines += _notice(card)
    if card.asked:
        lines.append(f"⏳ Waiting for {listing(list(dict.fromkeys(bold(each.name) for each in card.asked)))}")
    by = f"by {card.by.replace('The GM', 'the GM')}" if card.by and card.lines and not is_move(card) else ""
    lines.append(
        small(inline(dotted((card.undone_by and f"Undone by {card.undone_by}") or by, "private" * card.private)))
    )
    landed = landing(card)
    return Panel(lines, colour=_COLOURS.get(landed.tone, NEUTRAL) if landed else NEUTRAL)
