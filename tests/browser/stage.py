"""A real server on a loopback port, dice that the test decides, and people with browsers."""

import os
import shutil
import socket
import threading
import time

import uvicorn
from playwright.sync_api import expect

from tenplus.engine import commands as do
from tenplus.tables.database import Database
from tenplus.tables.hall import HOST, Hall
from tenplus.web.app import create_app
from tenplus.web.wire import Wire

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
# Only a failing test waits this long.
PATIENCE = int(os.environ.get("TENPLUS_PATIENCE", "30000"))

# Notes the answer to each command, whether it comes on the socket or to a POST.
ANSWERS = """window.answers = [];
const { parse } = JSON, { json } = Response.prototype;
JSON.parse = text => {
  const value = parse(text);
  answers.push(...Object.values(value?.done ?? {}).filter(Boolean).map(root => ({ root })));
  return value;
};
Response.prototype.json = async function () {
  const value = await json.call(this);
  if (this.url.endsWith("/do")) answers.push(value);
  return value;
};"""


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def launch(playwright):
    # The first three talk to the network. The rest make each new window cost twice as much.
    features = "MediaRouter,OptimizationHints,Translate,PaintHolding,SpareRendererForSitePerProcess,InitialWebUI,"
    features += "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton"
    flags = ["background-networking", "gpu", "software-rasterizer", f"features={features}"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=[f"--disable-{flag}" for flag in flags])


class Dice:
    """Shows the faces in `next`, and after those a fair hit: 4 on a d6, 7 on a d10."""

    def __init__(self):
        self.next = []

    def faces(self, count, sides):
        return [self.next.pop(0) if self.next else -(-2 * sides // 3) for _ in range(count)]


class Server:
    def __init__(self, folder, games=None):
        self.folder, self.games, self.dice, self.port = folder, games, Dice(), 0
        self.start()
        self.host = self.hall.mint(None, HOST)
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self.hall = Hall(Database(self.folder), self.games, self.dice)
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(create_app(self.hall), ws=Wire, log_config=None, timeout_graceful_shutdown=2)
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._uvicorn.started and self._thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()
        self.hall.close()


class Person:
    """Someone at a browser, who counts their taps."""

    def __init__(self, page):
        page.add_init_script(ANSWERS)
        self.page, self.taps = page, 0
        self.seat = self.character = None
        self.dialog, self.log = page.locator("#dialog"), page.locator("#log")
        self.sheet, self.scene = page.locator("#sheet"), page.locator("#scene")
        self.prompt, self.offer = page.locator(".prompt"), page.locator(".offer")
        self.card, self.waiting = page.locator(".card:not(.slight)").first, page.locator("#waiting")

    def tap(self, target, within=None, exact=False):
        """Taps a locator, or the button with that name."""
        if isinstance(target, str):
            target = (within or self.page).get_by_role("button", name=target, exact=exact)
        # A test is quicker than any finger, and would be taken for a double tap.
        self.page.evaluate("document.body.classList.remove('settling')")
        target.click()
        self.taps += 1

    def tick(self, label, within=None):
        self.tap((within or self.dialog).get_by_label(label))

    def tab(self, name):
        self.tap(name, self.page.locator("nav"))

    def move(self, name):
        return self.page.locator(".move-line").filter(has=self.page.get_by_text(name, exact=True))

    def open(self, move):
        self.tap(self.move(move))
        expect(self.dialog.locator("h2")).to_have_text(move)

    def send(self, target, within=None, exact=False):
        """Taps, and waits until the table has run the command."""
        self.saved(lambda: self.tap(target, within, exact))
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def saved(self, act):
        """The root of the command that `act` sends."""
        count = self.page.evaluate("answers.length")
        act()
        answer = self.page.wait_for_function(f"() => answers[{count}]").json_value()
        assert "root" in answer, answer
        return answer["root"]

    def go(self):
        self.send(self.dialog.locator(".dialog-foot .primary"))
        expect(self.dialog).to_be_hidden()

    def make(self, move, *ticks):
        self.open(move)
        for label in ticks:
            self.tick(label)
        self.go()


class Stage:
    """One table, and the people at it. What a test is not about is set up without the page."""

    def __init__(self, browser, server):
        self.browser, self.server, self.dice = browser, server, server.dice
        self.contexts, self.errors = [], []
        self.dice.next.clear()

    def close(self):
        for context in self.contexts:
            context.close()

    @property
    def table(self):
        return self.server.hall.table(self.id)

    def open(self, game, name="Thursday night"):
        self.id = self.server.hall.office.open_table(self.server.host, game, name).id
        self.url = f"{self.server.url}/t/{self.id}"
        self.invite = self.server.hall.invite(self.server.hall.sit(self.id, self.server.host))
        return self

    def visitor(self, device=PHONE, **options):
        context = self.browser.new_context(**device | {"reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        page.on("response", lambda answer: answer.status == 500 and self.errors.append(answer.url))
        return Person(page)

    def gm(self, device=LAPTOP, **options):
        person = self.visitor(device, **options)
        person.page.goto(f"{self.server.url}/seat/{self.server.hall.mint(self.id, 'gm')}")
        return person

    def sit(self, name, like=None):
        """A seat with no browser. Gives the seat, its character and its token."""
        _, token = self.server.hall.join(self.invite, name)
        seat = self.server.hall.sit(self.id, token).seat.id
        return seat, like and self.add("character", like, seat), token

    def player(self, name, like=None, device=PHONE, prepare=None, **options):
        person = self.visitor(device, **options)
        person.seat, person.character, token = self.sit(name, like)
        if prepare:
            prepare(person.page)
        person.page.goto(f"{self.server.url}/seat/{token}")
        return person

    def run(self, command, seat="gm"):
        return self.table.submit(seat, command)

    def add(self, kind, like="", seat="gm", **more):
        return self.run(do.AddSheet(kind=kind, like=like, **more), seat).result.changes[0].thing

    def set(self, thing, **values):
        for field, value in values.items():
            self.run(do.SetField(thing=thing, field=field, value=value))

    def make(self, move, by, dice=(), seat="gm", **inputs):
        self.dice.next += dice
        return self.run(do.MakeMove(move=move, by=by, inputs=inputs), seat)

    def value(self, thing, field):
        with self.table.lock:
            return self.table.reader().value(thing, field)

    def named(self, name):
        with self.table.lock:
            return next(id for id, cells in self.table.state.things.items() if cells.get("name") == name)

    def prompts(self):
        with self.table.lock:
            return self.table.prompts()
