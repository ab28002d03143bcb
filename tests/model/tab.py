"""A tab under the user's hands, whose edits may be slow or fail."""

import json
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

from browsers import until

from model.files import snapshot
from model.journal import CalledSaved, Reloaded, Request
from model.wire import Wire

FAULTS = ("error", "dropped", "reply lost", "locked")


class Tab:
    def __init__(self, run, number, page):
        self.run, self.number, self.page, self.random = run, number, page, run.random
        self.wire = Wire(page, run.client)
        self.reply = None  # to the edit that waits, once the server has had it
        self.asked = None  # the edit whose question is on the screen, or about to be
        page.add_init_script(path=Path(__file__).with_name("screen.js"))
        page.goto(run.client.server.link)
        self._open()

    def _open(self):
        until(lambda: self.wire.settle() or self.wire.waiting("design"), "the page to ask for its design")
        self.wire.let_look()

    def advance(self, fault="", may_ask=True):
        """Takes the edit that waits to the server, or else its reply to the page."""
        call, reply = self.wire.waiting("edit"), self.reply
        if call is None or (reply and reply[0] == 409 and not may_ask):
            return
        if reply is None:
            self.reply = self._send(call, fault)
            return
        self.reply = None
        if reply[0] == 409:
            self.asked = call.message["edit"]
        self.wire.answer(call, *reply)

    def _send(self, call, fault):
        sent, before = call.message, snapshot(self.run.folder)
        status, body = 0, b"{}"
        if fault not in ("error", "dropped"):
            locked = mock.patch("os.replace", side_effect=PermissionError(13, "Permission denied"))
            with locked if fault == "locked" else nullcontext():
                status, body = self.wire.send(call)
        reply = json.loads(body)
        said = (reply.get("prompt") or {}).get("text") or " ".join(p["message"] for p in reply.get("problems", []))
        facts = (sent["number"], sent["edit"], sent["answers"], fault, status, said)
        self.run.journal.append(Request(self.number, *facts, before, snapshot(self.run.folder)))
        return {"error": 500, "reply lost": 0}.get(fault, status), body

    def reload(self):
        """The edit that waits may still be made, but its reply reaches no one."""
        if not self.reply:
            self.advance(self.random.choice(["", "dropped"]))
        self.page.reload()
        self.wire.cut()
        self.reply = self.asked = None
        self._open()
        self.run.journal.append(Reloaded(self.number))

    def look(self):
        self.wire.settle()
        screen = self.page.evaluate("user.look()")
        if screen["status"] == "Saved":
            self.run.journal.append(CalledSaved(self.number))
        return screen

    def seen(self, kind=None):
        """The screen at the first event of that kind since the last aim, or all the events."""
        events = self.page.evaluate("user.take()")
        self.wire.settle()
        return next((event for event in events if event["type"] == kind), None) if kind else events

    def aim(self, selector, which=None, at=(0.5, 0.5)):
        which = self.random.random() if which is None else which
        point = self.page.evaluate("(aim) => user.aimPointer(aim)", [selector, which, *at])
        self.wire.settle()  # it may have scrolled
        return point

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
