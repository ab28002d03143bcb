"""An edit is a message that knows how to make itself. To subclass `Edit` is to add one."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from cutsheet.core.diagnostics import error, format_list, plural, short_path
from cutsheet.editor.edits.other_games import copy_for_this_game, is_still_used, shared_changes, wants_copies
from cutsheet.editor.messages import Message, Outcome, Place
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.reached import StandingAnswers
from cutsheet.editor.session import Session
from cutsheet.editor.store import Stale

_ATTEMPTS = 3
_STANDING_SECONDS = 120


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
        standing = _standing_answers(session, sender.tab)
        answers = {**standing, **sender.answers}
        opened = session.open(sender.place, answers)
        outcome = self.apply(opened)
        if (shared := shared_changes(opened)) and wants_copies(opened, shared):
            opened = session.open(sender.place, answers)
            for path in shared:
                if is_still_used(opened, path):
                    copy_for_this_game(opened, path)
            outcome = self.apply(opened)
            if shared_changes(opened):
                raise error("this game cannot be given a copy of what it shares", remedy="change it for all instead")
        made = [short_path(path) for path in session.save(opened, outcome.label, sender.tab)]
        lasting = opened.reached.lasting
        if lasting and session.store.done:
            kept = {topic: answers[topic] for topic in lasting}
            session.standing = StandingAnswers(kept, session.store.done[-1], time.monotonic() + _STANDING_SECONDS)
        reminders = [detail for topic, detail in lasting.items() if topic not in sender.answers]
        if reminders and not outcome.note:
            return outcome._replace(note=f"As you chose: {' '.join(reminders)} Undo to choose again.")
        if made and not outcome.note:
            files = format_list(made) if len(made) < 3 else f"{made[-1]} and {plural(len(made) - 1, 'more file')}"
            return outcome._replace(note=f"Added {files} to your folder.")
        return outcome


def _standing_answers(session: Session, tab: str) -> Mapping[str, str]:
    """An answer about reach stands while the user goes on with the same thing. A pause or any other step ends it."""
    standing, store = session.standing, session.store
    if standing is None or store.undone or not store.done or store.done[-1] is not standing.step:
        return {}
    return standing.answers if standing.step.tab == tab and time.monotonic() < standing.until else {}
