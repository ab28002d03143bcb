"""A tab under the user's hands, and the wire on which its edits wait until the run lets them go on."""

import json
from contextlib import nullcontext, suppress
from pathlib import Path
from unittest import mock

from playwright.sync_api import Error, expect

from model.files import snapshot
from model.journal import CalledSaved, Reloaded, Request

FAULTS = ("error", "dropped", "reply lost", "locked")


class Tab:
    def __init__(self, run, number, page):
        self.run, self.number, self.page, self.random = run, number, page, run.random
        self.route = self.reply = None
        self.asked = None  # the edit whose question is on the screen, or about to be
        self.looks = None  # requests for the design, which wait too once the page is open
        page.add_init_script(path=Path(__file__).with_name("screen.js"))
        page.route("**/api/edit*", self._hold)
        page.route("**/api/design*", self._hold_look)
        page.goto(run.client.server.link)
        self._opened()

    def _opened(self):
        expect(self.page.locator("#component")).to_be_visible()
        self.looks = []

    def _hold_look(self, route):
        if self.looks is None:
            route.continue_()
        else:
            self.looks.append(route)

    def let_look(self):
        while self.looks:
            self.looks.pop(0).continue_()

    def _hold(self, route):
        self.route, self.reply = route, None

    def advance(self, fault="", may_ask=True):
        """Takes the edit that waits to the server, or else its reply to the page."""
        route, reply = self.route, self.reply
        if route is None or (reply and reply[0] == 409 and not may_ask):
            return
        if reply is None:
            self.reply = self._send(route.request, fault)
            return
        self.route = self.reply = None
        if reply[0] == 409:
            self.asked = route.request.post_data_json["edit"]
        if reply[0]:
            route.fulfill(status=reply[0], body=reply[1], content_type="application/json")
        else:
            route.abort()

    def _send(self, request, fault):
        client, sent, before = self.run.client, request.post_data_json, snapshot(self.run.folder)
        status, body = 0, b"{}"
        if fault not in ("error", "dropped"):
            locked = mock.patch("os.replace", side_effect=PermissionError(13, "Permission denied"))
            with locked if fault == "locked" else nullcontext():
                path = "/" + request.url.removeprefix(client.server.url)
                status, body = client.send("POST", path, request.post_data_buffer, client.credentials)
        reply = json.loads(body)
        said = (reply.get("prompt") or {}).get("text") or " ".join(p["message"] for p in reply.get("problems", []))
        facts = (sent["number"], sent["edit"], sent["answers"], fault, status, said)
        self.run.journal.append(Request(self.number, *facts, before, snapshot(self.run.folder)))
        return {"error": 500, "reply lost": 0}.get(fault, status), body

    def reload(self):
        """The edit that waits may still be made, but its reply reaches no one."""
        if self.route and not self.reply:
            self.advance(self.random.choice(["", "dropped"]))
        self.looks = None
        self.page.reload()
        self._opened()
        route, self.route, self.reply, self.asked = self.route, None, None, None
        if route:
            with suppress(Error):  # it is the old page's
                route.abort()
        self.run.journal.append(Reloaded(self.number))

    def look(self):
        screen = self.page.evaluate("user.look()")
        if screen["status"] == "Saved":
            self.run.journal.append(CalledSaved(self.number))
        return screen

    def seen(self, kind=None):
        """The screen at the first event of that kind since the last aim, or all the events."""
        events = self.page.evaluate("user.take()")
        return next((event for event in events if event["type"] == kind), None) if kind else events

    def aim(self, selector, which=None, at=(0.5, 0.5)):
        which = self.random.random() if which is None else which
        return self.page.evaluate("(aim) => user.aimPointer(aim)", [selector, which, *at])

    def aim_keys(self, selector):
        return self.page.evaluate("(selector) => user.aimKeys(selector)", selector)

    def click(self, selector, holding="", event="click", count=1, **where):
        """Gives the screen as it was at the event, or None if there was nothing to hit."""
        if point := self.aim(selector, **where):
            if holding:
                self.page.keyboard.down(holding)
            self.page.mouse.click(*point, click_count=count)
            if holding:
                self.page.keyboard.up(holding)
        return self.seen(event)

    def press(self, focus, key):
        """Gives the screen as it was at the key, or None if the focus is elsewhere."""
        if self.aim_keys(focus):
            self.page.keyboard.press(key)
        return self.seen("keydown")
