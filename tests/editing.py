"""Drives the editor: as its page does, and through that page."""

import http.client
import io
import itertools
import json
import secrets
from contextlib import contextmanager
from urllib.parse import urlencode

from browsers import until
from PIL import Image
from playwright.sync_api import expect

from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.guards import KEY_HEADER
from cutsheet.editor.open_games import OpenGames
from cutsheet.editor.server import PageServer


def new_id():
    return secrets.token_hex(6)


class Client:
    """One tab, without a browser. `place` is the one that it last looked at."""

    def __init__(self, server, game=None):
        self.server, self.game, self.tab, self.place = server, game, new_id(), {}
        self._numbers = itertools.count(1)
        self.this_card_only = False

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=120)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    @property
    def credentials(self):
        return {"Origin": self.server.url.rstrip("/"), KEY_HEADER: self.server.games.key}

    def call(self, name, /, expect=200, **message):
        status, body = self.send("POST", f"/api/{name}?{self._query()}", json.dumps(message), self.credentials)
        assert status == expect or (expect is None and status in (200, 409)), body
        return json.loads(body)

    def file(self, name, /, expect=200, **query):
        status, body = self.send("GET", f"/{name}?{self._query(**query)}")
        assert status == expect, body
        return body

    def design(self, **place):
        design = self.call("design", tab=self.tab, place=place or self.place)["view"]
        self.place = design["shown"]["place"] if design["shown"] else self.place
        return design

    def look(self, **place):
        return self.design(**place)["shown"]

    def edit(self, name, /, answers=None, expect=200, number=None, **details):
        """Gives the receipt. A prompt has the status 409, and a refusal 422. None expects a receipt or a prompt."""
        if not self.place:
            self.design()
        sent = {"number": number or next(self._numbers), "place": self.place, "answers": answers or {}}
        sent["thisCardOnly"] = self.this_card_only
        look = {"tab": self.tab, "place": self.place}
        reply = self.call("edit", expect, edit={"edit": name, **details}, look=look, **sent)
        if reply.get("moved") and (shown := reply["design"]["view"]["shown"]):
            self.place = shown["place"]
        return reply

    def prompt(self, name, /, **details):
        return self.edit(name, expect=409, **details)["prompt"]

    def answering(self, choices, name, /, **details):
        """Makes an edit that must ask just so many questions, with the keys of the choices to take."""
        answers = {}
        for choice in choices:
            answers[self.prompt(name, answers=answers, **details)["topic"]] = choice
        return self.edit(name, answers=answers, **details)

    def refused(self, name, /, expect=422, **details):
        return self.edit(name, expect=expect, **details)["problems"][0]["message"]

    def undo_all(self):
        while self.design()["undo"]:
            self.edit("Undo")

    def layer(self, *address):
        """By its place in each list, from the face down."""
        layer = {"children": self.look()["face"]["layers"]}
        for index in address:
            layer = layer["children"][index]
        return layer

    def row_ids(self):
        return [row["id"] for row in self.look()["table"]["rows"]]

    def _query(self, **query):
        return urlencode(query | ({"game": self.game} if self.game else {}))


@contextmanager
def serving(*paths, editing=True, port=0, printing=None, options=None, allow_hosts=()):
    printing = {"paper": "a4"} if printing is None else printing
    with PageServer(OpenGames(paths, options or LoadOptions(), printing, editing, allow_hosts), port) as server:
        yield Client(server)
    with ENGINE.long_turn():  # a job that has outlasted its server must not run on into the next test
        pass


def saved(page):
    """Waits until all that was done on the page is in the files."""
    expect(page.locator("#status")).to_have_text("Saved")


def choose_component(page, name):
    """Until its design has come, the page shows the last component, and an edit is for that one."""
    page.select_option("#component", name)
    shown = "async () => (await import('/static/core/design.js')).here().component"
    until(lambda: page.evaluate(shown) == name, f"{name} to be shown")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    if release:
        page.mouse.up()


@contextmanager
def saves_held(page):
    """Within it, no edit reaches the server: as with a slow disk, or a quick user. They are held in the page, since
    `page.route` turns the browser's cache off, and pictures that it has would then come late."""
    script = """() => {
      const [send, { promise, resolve }] = [fetch, Promise.withResolvers()];
      window.fetch = (url, options) =>
        url.startsWith("/api/edit") ? promise.then(() => send(url, options)) : send(url, options);
      return { release: resolve };
    }"""
    hold = page.evaluate_handle(script)
    yield
    hold.evaluate("({ release }) => release()")


def paste(page, text):
    script = """(text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const details = { clipboardData, bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", details));
    }"""
    page.evaluate(script, text)


def drop(page, point, files):
    """Drops files, by name, at a point of the screen."""
    script = """([[clientX, clientY], files]) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const details = { dataTransfer, clientX, clientY, bubbles: true, cancelable: true };
      document.elementFromPoint(clientX, clientY).dispatchEvent(new DragEvent("drop", details));
    }"""
    page.evaluate(script, [point, [[name, list(content)] for name, content in files.items()]])


def on_canvas(page, x, y):
    """Where a point of the piece, in millimetres, is on the screen."""
    script = "(marks, mm) => new DOMPoint(...mm).matrixTransform(marks.getScreenCTM()).toJSON()"
    point = page.locator("#marks").evaluate(script, [x, y])
    return point["x"], point["y"]


def pictured(page):
    """Waits until all is saved, and the canvas shows the picture of that."""
    saved(page)
    expect(page.locator("#canvas")).to_have_attribute("aria-busy", "false")


def color_on_canvas(page, x, y):
    """It waits for the pictures that are laid over the face, such as that of a layer which is being dragged."""
    page.locator("#marks image").evaluate_all("(images) => Promise.allSettled(images.map((image) => image.decode()))")
    left, top = on_canvas(page, x, y)
    shot = page.screenshot(clip={"x": left, "y": top, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def expect_selected(page, *layers):
    """The layers are given by their ids, in the order of the list."""
    lines = page.locator('#layers [aria-selected="true"]')
    expect(lines).to_have_count(len(layers))
    for number, layer in enumerate(layers):
        expect(lines.nth(number)).to_have_attribute("data-layer", layer)
