import http.client
import json
import threading
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from support import write_game

from cutsheet.commands.prepare import load
from cutsheet.editor.server import KEY_HEADER, EditorServer

GAME = """\
# A duel.
title: Duel <b>
rules: {hand: 5}   # cards
colors: {night: "#202040"}
styles:
  heading: {size: 14pt, bold: true}
components:
  spells:
    kind: card
    data: spells.csv
    front:
      - {shape: rect, in: bleed, fill: $tint}
      # The badge.
      - {shape: rect, x: 10mm, y: 10mm, width: 20mm, height: 10mm, fill: '#ff0000'}  # red
      - {image: $art, x: 10mm, y: 25mm, width: 40mm, height: 20mm, fit: cover}
      - y: 50mm
        color: night
        column:
          - {text: $name, style: heading, height: 10mm}
          - {text: $effect, height: 10mm}
"""
FILES = {
    "spells.csv": "name;effect;tint;art\r\nInsight;Draw ${rules.hand};#ffeecc;wide.svg\r\n"
    '"Hex";<img src=x>;white;wide.svg\r\n',
    "wide.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2">'
    '<path d="M0 0H4V2H0Z" fill="#0000ff"/><path d="M4 0H8V2H4Z" fill="#00ff00"/></svg>',
}


class Client:
    """Does what the page does, without a browser."""

    def __init__(self, server, **place):
        self.server, self.place, self.seen = server, place, {}

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(*self.server.server_address, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    @property
    def credentials(self):
        return {"Origin": self.server.url.rstrip("/"), KEY_HEADER: self.server.key}

    def get(self, path, **query):
        status, body = self.send("GET", f"{path}?{urlencode(query)}")
        assert status == 200, body
        return body if path == "/file" else json.loads(body)

    def post(self, path, /, expect=200, **request):
        request = {"place": self.place, "seen": self.seen, **request}
        status, body = self.send("POST", path, json.dumps(request), self.credentials)
        assert status == expect, body
        reply = json.loads(body)
        self.seen |= reply.get("design", {}).get("seen", {})
        return reply

    def look(self, **place):
        self.place = place or self.place
        design = self.get("/design", place=json.dumps(self.place))
        self.seen |= design.get("seen", {})
        return design

    def edit(self, edit, **details):
        if not self.seen:
            self.look()
        return self.post("/edit", edit=edit, **details)

    def refused(self, edit, expect=422, **details):
        return self.edit(edit, expect=expect, **details)["problems"][0]["message"]

    def layer(self, address):
        layer = {"children": self.look()["face"]["layers"]}
        for index in address.split("."):
            layer = layer["children"][int(index)]
        return layer


@contextmanager
def _editing(*paths, **options):
    with EditorServer(paths, load, {"paper": "a4"}, port=0, **options) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield Client(server)
        finally:
            server.shutdown()
            thread.join()


@pytest.fixture
def editing(tmp_path, monkeypatch):
    """Opens games, with an empty folder as the working one."""
    monkeypatch.chdir(tmp_path)
    return _editing


@pytest.fixture
def game(tmp_path):
    path = write_game(tmp_path / "components/duel", GAME, {})
    for name, text in FILES.items():
        path.with_name(name).write_bytes(text.encode())
    return path


@pytest.fixture
def client(editing, game):
    with editing(game) as client:
        yield client


@pytest.fixture
def files(tmp_path):
    """Gives the content of every file in the workspace."""
    return lambda: {path: path.read_bytes() for path in sorted(tmp_path.rglob("*")) if path.is_file()}
