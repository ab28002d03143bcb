"""Shows a place, and takes a page's edits."""

from typing import TYPE_CHECKING

from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.edits.base import Action, Sender
from cutsheet.editor.edits.offered import ANY_ACTION
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.session import Session
from cutsheet.editor.updates import Update
from cutsheet.editor.views.design import DesignView, design_view

if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = ANY_ACTION

_KEPT_EDITS = 200  # of each tab


class Look(Message):
    """`have` is the token of the design that the tab has."""

    tab: str
    place: Place
    have: str = ""


class Submission(Message):
    """`place` is where the gesture began, and `look` what the page shows by now. A tab numbers its edits, so that one
    whose reply was lost can be sent again, and is still made only once."""

    number: int
    place: Place
    edit: AnyAction
    look: Look
    answers: dict[str, str] = {}
    this_card_only: bool = False


class Receipt(Message):
    """`changed` says whether it made a step to undo, and `moved` whether the design is of another place."""

    design: Update[DesignView]
    changed: bool
    moved: bool
    select: list[str] | None
    note: str
    saved_as: str | None


@call("reads")
def design(caller: Caller, look: Look) -> Update[DesignView]:
    with ENGINE.short_turn():
        return _update(caller.session, look, look.place)


@call("writes")
def edit(caller: Caller, sent: Submission) -> Receipt:
    session, look = caller.session, sent.look
    sender = Sender(look.tab, sent.place, sent.answers, sent.this_card_only)
    with ENGINE.short_turn():
        accepted, steps = session.accepted.setdefault(look.tab, {}), session.store.done[-1:]
        is_repeat = sent.number in accepted
        if not is_repeat:
            accepted[sent.number] = sent.edit.perform(session, sender)
            accepted.pop(sent.number - _KEPT_EDITS, None)
        outcome, changed = accepted[sent.number], is_repeat or session.store.done[-1:] != steps
        update = _update(session, look, outcome.place or look.place)
    select = None if outcome.select is None else list(outcome.select)
    return Receipt(update, changed, outcome.place is not None, select, outcome.note, outcome.saved_as)


def _update(session: Session, look: Look, place: Place) -> Update[DesignView]:
    return session.sent.update(design_view(session, place, look.tab), look.have)
