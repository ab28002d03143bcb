"""Undo and redo. All tabs share one history, since they share the files."""

from collections.abc import Sequence

from cutsheet.editor.edits.base import Action, Sender
from cutsheet.editor.messages import Outcome, PromptChoice, ask
from cutsheet.editor.session import Session
from cutsheet.editor.store import Step


class Undo(Action):
    def perform(self, session: Session, sender: Sender) -> Outcome:
        _confirm_if_anothers(session.store.done, sender, "Undo")
        with session.writing():
            step = session.store.undo()
        return Outcome("", place=step.place, note=f"Undid {step.label}.")


class Redo(Action):
    def perform(self, session: Session, sender: Sender) -> Outcome:
        _confirm_if_anothers(session.store.undone, sender, "Redo")
        with session.writing():
            step = session.store.redo()
        return Outcome("", place=step.place, note=f"Redid {step.label}.")


def _confirm_if_anothers(steps: Sequence[Step], sender: Sender, verb: str) -> None:
    """The answer holds for that step alone, as the other tab may go on while this one is being asked."""
    if steps and (step := steps[-1]).tab != sender.tab:
        text = f"{step.label[:1].upper()}{step.label[1:]} was made in another tab."
        ask(sender.answers, f"step {id(step)}", text, PromptChoice("yes", f"{verb} it all the same"))
