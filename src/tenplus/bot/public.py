"""What a table's channel is shown: just what every seat may see."""

from __future__ import annotations

from msgspec import Struct, structs

from tenplus.bot.cards import heading, is_move, story, title
from tenplus.bot.channels import Progress
from tenplus.bot.messages import Button, Message, Panel, in_full
from tenplus.engine.state import NAME
from tenplus.rules.phrases import listing
from tenplus.tables import views
from tenplus.tables.seats import GM_SEAT, Seat, seat_of
from tenplus.tables.table import Table

# Whoever can read the channel.
ONLOOKER = Seat("", "", (), real_dice=False, gm=False)


class Post(Struct):
    root: int
    # None at all for a private move.
    messages: list[Message]
    waits_for: list[int]
    title: str = ""


def _post(table: Table, gm: Seat, root: int, users: dict[str, list[int]]) -> Post:
    card, whole = views.card(table, ONLOOKER, root), views.card(table, gm, root)
    seats = [table.players().get(each.prompt.who, gm).id for each in (whole.asked if whole else ()) if each.prompt]
    waits_for = sorted({user for seat in seats for user in users.get(seat, ())})
    if card is None or whole is None:
        return Post(root, [], waits_for)
    # What is asked or offered is for its own seat to read, so a button here only opens it.
    panel, buttons = story(card), []
    if card.asked:
        buttons.append(Button("Answer", f"asked:{root}", "primary"))
    if offered := list(dict.fromkeys(each.name for each in whole.offers)):
        buttons.append(Button(f"On offer to {listing(offered)}", f"offered:{root}", "success"))
    if is_move(card) and whole.can_undo:
        buttons.append(Button("Amend or undo" if whole.marks else "Undo…", f"card:{root}"))
    panel.controls = buttons
    return Post(root, in_full(panel, waits_for), waits_for, title(card))


def _greeting(table: Table, seq: int) -> Post:
    lines = [heading(*dict.fromkeys([table.cells[NAME], table.game.name]))]
    lines.append("This channel has a table now. Sit down with **/join**, and play with **/move**.")
    # It is no card, so its number is one that no card has.
    return Post(-seq, in_full(Panel(lines), []), [])


def without_words(post: Post) -> Post:
    """Stands in for a card that Discord turned down, so that play doesn't wait unseen."""
    words = "Discord wouldn't post this, perhaps because of the server's word filter. **/recent** has it."
    return structs.replace(post, messages=[structs.replace(last, text=words) for last in post.messages[-1:]], title="")


def news(table: Table, seen: Progress, users: dict[str, list[int]]) -> tuple[list[Post], Progress]:
    """The cards that may have changed since, oldest first."""
    with table.lock:
        table.refresh()
        gm = seat_of(table.state, GM_SEAT)
        open = set(table.waiting())
        roots = {*seen.open, *open}
        for row in table.log.since(seen.seq + 1):
            roots |= {row.root, *(cut.root for cut in row.result.cuts)}
        posts = [_greeting(table, seen.seq)] if seen.new else []
        posts += [_post(table, gm, root, users) for root in sorted(roots)]
        return posts, Progress(table.state.seq, sorted(open))


def still_open(table: Table) -> set[str]:
    with table.lock:
        table.refresh()
        return {prompt.id for prompt in (*table.prompts(), *table.offers())}
