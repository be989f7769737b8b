"""A page that is only ever sent what changed must be the page that would be drawn from nothing."""

from contextlib import suppress

import pytest
from tables.party import GM, Party
from tables.wanderer import Wanderer

from tenplus.engine import commands as do
from tenplus.errors import TenplusError
from tenplus.rules import built_in_ids
from tenplus.tables import commands as ask
from tenplus.tables.table import Table
from tenplus.web.easel import Easel, Looking


class Browser:
    def __init__(self, seat, looking):
        self.seat, self.looking, self.easel, self.regions = seat, looking, Easel(seat), {}

    def follow(self, table):
        page = self.easel.draw(table, self.looking)
        for name, region in page.regions.items():
            had = dict(self.regions.get(name, ()))
            staying = [id for id in had if id not in region.gone]
            order = [*(id for id in region.html if id not in had), *staying] if region.order is None else region.order
            self.regions[name] = [(id, (had | region.html)[id]) for id in order]
        return page.title, self.regions


def edits(party, random):
    table = party.table
    thing = random.choice([id for kind in table.game.sheets for id in table.state.listed(kind)])
    field = random.choice(list(table.game.sheets[table.state.things[thing]["_kind"]].fields.values()))
    value = random.choice([0, 1, 3, True, False, "Some words", *field.entry_type.values])
    yield from [do.SetField(thing=thing, field=field.id, value=value, other=party.bob)] * 8
    yield do.SetField(thing=thing, field="name", value=f"Name {random.random():.2}")
    yield do.AddSheet(kind="enemy", like=random.choice(list(table.game.templates["enemy"])))
    yield do.AddSheet(kind="gear", like=random.choice(list(table.game.templates["gear"])), owner=party.ann)
    yield do.AddModifier(to=party.ann, value=1)
    yield do.Remove(things=[*table.state.listed("gear"), *table.state.listed("modifier"), "nothing"][:1])
    yield do.Undo(root=table.state.seq - random.randrange(3))
    yield do.EndSession()
    yield ask.SetClock(name="Alarm")
    yield do.FreeRoll(dice="2d6", private=True)
    yield do.SetField(thing=thing, field="hidden", value=random.random() < 0.5)
    yield ask.Claim(character=party.ann, seat=random.choice([party.pat, party.sam]))
    yield ask.SetSeat(real_dice=random.random() < 0.3, notes=f"Note {random.random():.2}")
    yield ask.Say(text="Go on")


@pytest.mark.parametrize("game", built_in_ids())
def test_changes_add_up_to_the_whole_page(tmp_path, game, seed=1, turns=150):
    party = Party(tmp_path, game, seed)
    wanderer = Wanderer(party, seed)
    random = wanderer.random
    browsers = [Browser(GM, Looking(party.bob)), Browser(party.pat, Looking(cards=3))]
    browsers.append(Browser(party.sam, Looking(sheet=party.ann)))
    for _ in range(turns):
        seat = random.choice([GM, party.pat, party.sam])
        with suppress(TenplusError):
            if random.random() < 0.4:
                party.do(GM, random.choice(list(edits(party, random))))
            else:
                party.do(seat, wanderer.command(seat))
        if random.random() < 0.1:
            sheet, search = random.choice(["", party.ann, party.bob]), random.choice(["", "", "fight"])
            random.choice(browsers).looking = Looking(sheet, sheet, search, random.choice([3, 25]))
        # Each falls behind at times, as a slow reader does.
        shown = {browser: browser.follow(party.table) for browser in browsers if random.random() < 0.7}
        loaded_anew = Table(party.id, party.hall.database)
        for browser in random.sample(list(shown), min(len(shown), 1)):
            assert shown[browser] == Browser(browser.seat, browser.looking).follow(loaded_anew)
    assert party.table.state.seq > turns / 2


def test_a_new_cast_or_another_look_reads_no_old_rows(tmp_path, monkeypatch):
    party = Party(tmp_path)
    for _ in range(30):
        party.make(party.pat, "decide", party.ann, [5, 5])
        party.answer(party.pat, party.table.prompts()[0].choices[0].id)
    browser = Browser(party.sam, Looking())
    browser.follow(party.table)
    for reading in ("rows", "rows_of", "cutting_rows"):
        monkeypatch.setattr(party.hall.database, reading, lambda *_: pytest.fail("The database was read."))
    party.do(GM, ask.SetClock(name="Alarm"))
    browser.looking = Looking(search="stand")
    assert "Alarm" in dict(browser.follow(party.table)[1]["scene"])["clocks"]


def test_pages_that_share_a_drawing_share_no_secret(tmp_path):
    party = Party(tmp_path)
    gm, pat, sam = browsers = [Browser(seat, Looking()) for seat in (GM, party.pat, party.sam)]
    party.do(party.pat, ask.SetSeat(notes="Trust nobody"))
    wraith = party.add(GM, "enemy", "Wraith", hidden=True)
    for act in (
        lambda: party.set(GM, wraith, "notes", "It waits"),
        lambda: party.make(party.pat, "train", party.ann),
        lambda: party.do(party.pat, do.FreeRoll(dice="7d13", private=True)),
    ):
        act()
        for browser in browsers:
            browser.follow(party.table)
    sees = {words: [b for b in browsers if words in str(b.regions)] for words in ("Trust nobody", "Wraith", "7d13")}
    assert sees == {"Trust nobody": [pat], "Wraith": [gm], "7d13": [gm, pat]}
    assert sam.regions["scene"] == pat.regions["scene"]
