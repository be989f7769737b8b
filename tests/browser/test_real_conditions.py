"""Bad signal, restarts, clumsy thumbs, other people, and secrets."""

import pytest
from browser.stage import LAPTOP, Server, Stage
from playwright.sync_api import expect

from tenplus.engine import commands as do
from tenplus.tables import commands as table


class Line:
    """A page's socket, which the test can cut or silence, and all that has come down it."""

    def __init__(self):
        self.dead, self.heard, self.socket = False, [], None

    def lay(self, page):
        page.route_web_socket("**/live*", self._connect)

    def _connect(self, socket):
        self.socket = socket
        if not self.dead:
            socket.connect_to_server().on_message(lambda message: self._pass_on(socket, message))

    def _pass_on(self, socket, message):
        if not self.dead:
            self.heard.append(message)
            socket.send(message)


def say(stage, text, *people):
    stage.run(table.Say(text=text))
    for person in people:
        expect(person.log).to_contain_text(text)


def rolls(stage):
    return sum(type(entry).__name__ == "Rolled" for row in stage.table.log.since(1) for entry in row.result.entries)


def test_a_phone_that_loses_its_signal_says_so_and_catches_up(stage):
    line = Line()
    ana = stage.open("salt").player("Ana", "mara", prepare=line.lay)
    say(stage, "Before", ana)
    line.dead = True
    ana.page.context.set_offline(True)
    expect(ana.page.get_by_text("You are offline")).to_be_visible()
    stage.make("haggle", ana.character)
    expect(ana.prompt).to_have_count(0)
    line.dead = False
    ana.page.context.set_offline(False)
    expect(ana.prompt).to_contain_text("It is cheap.")
    expect(ana.page.get_by_text("You are offline")).to_be_hidden()


def test_a_phone_that_slept_finds_its_socket_dead_and_catches_up(stage):
    line = Line()
    ana = stage.open("salt").player("Ana", "mara", prepare=lambda page: (line.lay(page), page.clock.install()))
    say(stage, "Before", ana)
    line.dead = True
    say(stage, "While you slept")
    ana.page.clock.run_for(15_000)
    expect(ana.page.get_by_text("You are offline")).to_be_visible()
    line.dead = False
    ana.page.clock.run_for(8_000)
    expect(ana.log).to_contain_text("While you slept")
    expect(ana.page.get_by_text("You are offline")).to_be_hidden()


@pytest.fixture
def own_stage(chromium, server, tmp_path):
    stage = Stage(chromium, Server(tmp_path, server.games))
    yield stage
    stage.close()
    stage.server.stop()


def test_a_restart_keeps_an_open_prompt_and_the_ticks_on_it(own_stage):
    stage = own_stage.open("salt")
    ana = stage.player("Ana", "mara")
    ana.make("Plunder")
    ana.tick("silk", ana.prompt)
    stage.server.stop()
    expect(ana.page.get_by_text("You are offline")).to_be_visible()
    stage.server.start()
    say(stage, "Back again", ana)
    ana.tick("rum", ana.prompt)
    ana.send("Done")
    expect(ana.card.locator(".picked p")).to_have_text(["Take the silk.", "Take the rum."])


def test_a_double_tap_rolls_once(stage):
    ana = stage.open("salt").player("Ana", "mara")
    ana.move("Steer").dblclick()
    ana.dialog.get_by_role("button", name="Roll").dblclick()
    expect(ana.card).to_contain_text("Clear water.")
    # Some phones report the two taps as two first ones.
    ana.open("Steer")
    ana.dialog.locator("#go").evaluate("button => { button.click(); button.click() }")
    expect(ana.dialog).to_be_hidden()
    ana.make("Pray")
    assert rolls(stage) == 2


def test_a_roll_whose_answer_is_lost_is_not_rolled_again(stage):
    line = Line()
    ana = stage.open("salt").player("Ana", "mara", prepare=line.lay)
    say(stage, "Before", ana)
    # The socket takes it and says nothing, and the answer to the first POST is lost too.
    line.dead = True
    ana.page.route("**/do", lambda route: (route.fetch(), route.abort()), times=1)
    ana.make("Steer")
    line.dead = False
    line.socket.close()
    expect(ana.card).to_contain_text("Clear water.")
    assert (rolls(stage), stage.value(ana.character, "coin")) == (1, 4)


def test_updates_leave_focus_and_typing_alone(stage):
    ana, gm = stage.open("salt").player("Ana", "mara"), stage.gm()
    ana.tab("Sheet")
    motto, clock = ana.sheet.get_by_label("Motto"), gm.page.get_by_label("Name of a new clock")
    for box in (motto, clock):
        box.press_sequentially("Nevr")
        box.press("ArrowLeft")
    top = motto.bounding_box()["y"]
    stage.run(do.AddModifier(to=ana.character, label="Sea legs", value=1))
    stage.set(ana.character, coin=9, motto="Somebody else's")
    stage.run(table.SetClock(name="The tide"))
    say(stage, "Done", ana, gm)
    assert motto.bounding_box()["y"] == pytest.approx(top, abs=1)
    for person, box in ((ana, motto), (gm, clock)):
        person.page.keyboard.type("e")
        expect(box).to_have_value("Never")
    expect(ana.sheet.get_by_label("Coin", exact=True)).to_have_value("9")


def test_updates_leave_the_scroll_position_alone(stage):
    _, odo, _ = stage.open("salt").sit("Ben", "odo")
    roots = [stage.make("steer", odo).root for _ in range(25)]
    ana = stage.player("Ana", "mara")
    ana.tab("Log")
    reading = ana.page.locator(f"#card-{roots[3]}")
    reading.scroll_into_view_if_needed()
    top = reading.bounding_box()["y"]
    # Enough to push that card off the end of what the server shows.
    for _ in range(8):
        stage.make("steer", odo)
    say(stage, "Done", ana)
    assert reading.bounding_box()["y"] == pytest.approx(top, abs=1)
    ana.tap("Something new")
    expect(ana.log.locator(".chat")).to_be_in_viewport()
    expect(ana.page.locator("#newer")).to_be_hidden()


def test_cards_that_leave_the_log_keep_their_place_above_an_old_question(stage):
    ben, odo, _ = stage.open("salt").sit("Ben", "odo")
    stage.make("haggle", odo, seat=ben)
    for line in range(30):
        stage.run(table.Say(text=f"Line {line}."), ben)
    ana = stage.player("Ana", "mara")
    ana.tab("Log")
    ana.log.locator("#log-end").scroll_into_view_if_needed()
    before = ana.log.locator("> *").all_inner_texts()
    for words in ("One.", "Two."):
        say(stage, words, ana)
    assert ana.log.locator("> *").all_inner_texts()[2:] == before


def test_ending_the_session_shows_the_gm_what_came_of_it(stage):
    _, odo, _ = stage.open("salt").sit("Ben", "odo")
    for _ in range(12):
        stage.make("steer", odo)
    gm = stage.gm()
    gm.log.locator(".card").last.scroll_into_view_if_needed()
    gm.tab("Table")
    gm.tap("End session")
    root = gm.saved(lambda: gm.tap(gm.page.locator("#confirm [value=yes]")))
    expect(gm.page.locator(f"#card-{root}")).to_be_in_viewport()


def test_a_log_that_scrolled_to_my_result_goes_on_showing_what_is_new(stage):
    _, odo, _ = stage.open("salt").sit("Ben", "odo")
    ana = stage.player("Ana", "mara")
    ana.make("Haggle")
    for _ in range(3):
        stage.make("steer", odo)
    ana.send("It is quick")
    expect(ana.log.locator(".card").nth(3).locator(".picked")).to_be_in_viewport()
    ana.page.keyboard.press("Shift")
    say(stage, "What next?", ana)
    expect(ana.log.locator(".chat")).to_be_in_viewport()


def test_ticks_stay_with_their_options_when_another_option_goes(stage):
    ana = stage.open("salt").player("Ana", "mara")
    ana.make("Plunder")
    ana.tick("silk", ana.prompt)
    stage.set(ana.character, wanted=True)
    expect(ana.prompt.locator(".choice")).to_have_count(3)
    expect(ana.prompt.locator(".choice:has(:checked)")).to_have_text("Take the silk.")


def test_two_people_editing_one_sheet_both_win(stage):
    ana, gm = stage.open("salt").player("Ana", "mara"), stage.gm()
    edits = ((ana, "Motto", "Onward"), (gm, "History", "Born at sea"))
    for person, label, words in edits:
        person.tab("Sheet")
        person.sheet.get_by_label(label).fill(words)
    for person, label, _ in edits:
        person.sheet.get_by_label(label).blur()
    for person in (ana, gm):
        for _, label, words in edits:
            expect(person.sheet.get_by_label(label)).to_have_value(words)
    assert [stage.value(ana.character, field) for field in ("motto", "history")] == ["Onward", "Born at sea"]


def test_an_open_sheet_can_be_edited_once_its_character_is_mine(stage):
    ana = stage.open("salt").player("Ana", "mara")
    _, odo, _ = stage.sit("Ben", "odo")
    ana.tab("Sheet")
    ana.tap("Odo", ana.page.locator("#sheet-picker"))
    expect(ana.sheet.get_by_label("Motto")).to_have_count(0)
    stage.run(table.Claim(character=odo, seat=ana.seat))
    for label, typed in (("Motto", "Mine now"), ("Standing", "3")):
        box = ana.sheet.get_by_label(label, exact=True)
        box.fill(typed)
        ana.saved(box.blur)
    assert [stage.value(odo, field) for field in ("motto", "standing")] == ["Mine now", 3]


def test_an_old_card_that_i_have_scrolled_back_to_shows_its_undo(stage):
    root = stage.open("salt").run(do.FreeRoll(dice="2d6")).root
    ana = stage.player("Ana", "mara", device=LAPTOP)
    card = ana.page.locator(f"#card-{root}")
    for count in range(30):
        stage.run(table.Say(text=f"Line {count}. {'And so on. ' * 20}"))
        expect(ana.log).to_contain_text(f"Line {count}.")
        if count == 18:
            card.scroll_into_view_if_needed()
    stage.run(do.Undo(root=root))
    expect(card).to_contain_text("Undone by the GM")


def test_a_form_brings_no_id_that_the_page_has(stage):
    ana = stage.open("salt").player("Ana", "mara")
    ana.open("Haggle")
    ids = ana.page.evaluate("[...document.querySelectorAll('[id]')].map((element) => element.id)")
    assert sorted(ids) == sorted(set(ids))


def test_nothing_hidden_reaches_a_players_browser(stage):
    ben, odo, _ = stage.open("salt").sit("Ben", "odo")

    def keep_secrets():
        lurker = stage.add("enemy", name="Hush lurker", values={"hidden": True})
        stage.add("enemy", name="Crab", values={"weakness": "Hush butter"})
        stage.set(odo, true_name=f"Hush {lurker}")
        stage.run(table.SetClock(name="Hush clock", hidden=True))
        stage.run(table.SetSeat(notes="Hush GM"))
        stage.run(table.SetSeat(notes="Hush Ben"), ben)
        return [
            stage.run(do.SetField(thing=lurker, field="grit", value=1)).root,
            stage.run(do.FreeRoll(dice="1d6", label="Hush roll", private=True), ben).root,
        ]

    keep_secrets()
    line = Line()
    ana, gm = stage.player("Ana", "mara", prepare=line.lay), stage.gm()
    assert gm.page.content().count("Hush") > 5
    received = [ana.page.request.get(stage.url).text()]
    for root in keep_secrets():
        stage.run(do.Undo(root=root))
    say(stage, "Live", ana)
    line.dead = True
    line.socket.close()
    keep_secrets()
    say(stage, "Caught up")
    line.dead = False
    expect(ana.log).to_contain_text("Caught up")
    ana.open("Stab")
    received += [*line.heard, ana.page.content(), ana.page.request.get(f"{stage.url}/journal.md").text()]
    assert all("Crab" in text for text in (received[0], "".join(line.heard), *received[-2:]))
    assert [text for text in received if "hush" in text.lower()] == []
