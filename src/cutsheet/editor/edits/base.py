"""An edit is a message that knows how to make itself. To subclass `Edit` is to add one."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import format_list, plural, short_path
from cutsheet.editor.edits.other_games import Made, with_consent
from cutsheet.editor.edits.own_copies import take_copies
from cutsheet.editor.edits.piece_ids import follow_piece_ids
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
    this_card_only: bool = False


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
        answers = {**_standing_answers(session, sender.tab), **sender.answers}
        opened, outcome = self._guarded(session, sender._replace(answers=answers))
        made = [short_path(path) for path in session.save(opened, outcome.label, sender.tab)]
        renamed, lasting = opened.reached.renamed, opened.reached.lasting
        if renamed:
            session.renamed.setdefault(_side_of(sender.place), {}).update(renamed)
            if (selected := outcome.select or getattr(self, "layers", None)) and outcome.select != []:
                outcome = outcome._replace(select=[renamed.get(layer, layer) for layer in selected])
        if lasting and session.store.done:
            kept = {topic: answers[topic] for topic in lasting}
            session.standing = StandingAnswers(kept, session.store.done[-1], time.monotonic() + _STANDING_SECONDS)
        if reminders := " ".join(detail for topic, detail in lasting.items() if topic not in sender.answers):
            return outcome._replace(note=f"{outcome.note} As you chose: {reminders} Undo to choose again.".strip())
        if made and not outcome.note:
            files = format_list(made) if len(made) < 3 else f"{made[-1]} and {plural(len(made) - 1, 'more file')}"
            return outcome._replace(note=f"Added {files} to your folder.")
        return outcome

    def _guarded(self, session: Session, sender: Sender) -> Made:
        def made(copied: Mapping[Path, bytes]) -> Made:
            opened = _open(session, sender)
            if copied:
                take_copies(opened, copied)
            outcome = self.apply(opened)
            follow_piece_ids(opened, lambda: session.open(opened.asked))
            return opened, outcome

        return with_consent(made({}), made)


def _side_of(place: Place) -> tuple[str, str]:
    return place.component, place.side


def _open(session: Session, sender: Sender) -> OpenFace:
    """An edit that was queued before a layer left its alias still finds it."""
    opened = session.open(sender.place, sender.answers)
    opened.reached.this_card_only = sender.this_card_only
    opened.reached.renamed_before = session.renamed.get(_side_of(sender.place), {})
    return opened


def _standing_answers(session: Session, tab: str) -> Mapping[str, str]:
    """An answer that reaches other cards stands while the user goes on alike, until a pause or another step."""
    standing, store = session.standing, session.store
    if standing is None or store.undone or not store.done or store.done[-1] is not standing.step:
        return {}
    return standing.answers if standing.step.tab == tab and time.monotonic() < standing.until else {}
