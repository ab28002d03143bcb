"""Carries a tab's calls to the server, and the replies back, one at a time."""

import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

HELD = ("edit", "design", "news")


class Call(NamedTuple):
    id: int
    path: str
    body: str

    @property
    def name(self):
        return urlsplit(self.path).path.removeprefix("/api/")

    @property
    def message(self):
        return json.loads(self.body)


class Wire:
    """Calls of the `HELD` kinds wait until the run lets them go on. The rest are answered at once."""

    def __init__(self, page, client):
        self._page, self._client, self._held = page, client, []
        page.add_init_script(path=Path(__file__).with_name("wire.js"))

    def waiting(self, name):
        return next((call for call in self._held if call.name == name), None)

    def settle(self, milliseconds=0):
        """Lets so much time pass in the page, which then has nothing left to do."""
        while calls := [Call(**call) for call in self._page.evaluate("(ms) => wire.settle(ms)", milliseconds)]:
            self._held += calls
            milliseconds = 0
            for call in calls:
                if call.name not in HELD:
                    self._reply(call, *self.send(call))

    def send(self, call):
        return self._client.send("POST", call.path, call.body.encode(), self._client.credentials)

    def answer(self, call, status, body):
        self._reply(call, status, body)
        self.settle()

    def _reply(self, call, status, body):
        self._held.remove(call)
        self._page.evaluate("(reply) => wire.reply(reply)", [call.id, status, body.decode()])

    def bring_news(self):
        """Only if there is any, as the server would hold the call until then."""
        [session] = self._client.server.games.sessions.values()
        if (call := self.waiting("news")) and not session.is_current(call.message["version"]):
            self.answer(call, *self.send(call))

    def let_look(self):
        while call := self.waiting("design"):
            self.answer(call, *self.send(call))

    def cut(self):
        """The page has gone."""
        self._held.clear()
