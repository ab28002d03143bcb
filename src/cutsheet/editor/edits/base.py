"""An edit is a message that knows how to make itself. To subclass `Edit` is to add one."""

from collections.abc import Mapping
from typing import NamedTuple

from cutsheet.core.diagnostics import format_list, plural, short_path
from cutsheet.editor.messages import Message, Outcome, Place
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.session import Session
from cutsheet.editor.store import Stale

_ATTEMPTS = 3


class Sender(NamedTuple):
    """`place` is what the tab showed when the gesture began, and `answers` are to this edit's prompts."""

    tab: str
    place: Place
    answers: Mapping[str, str]


class Action(Message, tag_field="edit", tag=True):
    """What goes through a page's queue. On the page, its `edit` is the name of its class."""

    def perform(self, session: Session, sender: Sender) -> Outcome:
        raise NotImplementedError


class Edit(Action):
    """It is made on the files as they are by now, so it names its targets by their ids, and says how far to move and
    not where to. It changes only `opened.files`, and raises `GameError` to refuse or `Prompt` to ask."""

    def apply(self, opened: OpenFace) -> Outcome:
        raise NotImplementedError

    def perform(self, session: Session, sender: Sender) -> Outcome:
        for _ in range(_ATTEMPTS - 1):
            try:
                return self._attempt(session, sender)
            except Stale:  # another program has saved at this very moment
                continue
        return self._attempt(session, sender)

    def _attempt(self, session: Session, sender: Sender) -> Outcome:
        opened = session.open(sender.place, sender.answers)
        outcome = self.apply(opened)
        made = [short_path(path) for path in session.save(opened, outcome.label, sender.tab)]
        if made and not outcome.note:
            files = format_list(made) if len(made) < 3 else f"{made[-1]} and {plural(len(made) - 1, 'more file')}"
            return outcome._replace(note=f"Added {files} to your folder.")
        return outcome
