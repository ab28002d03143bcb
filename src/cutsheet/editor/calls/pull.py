"""Fetches a component's online sheet. The hosts that are allowed come from the command line, and never from a page."""

import threading
from typing import Literal

from cutsheet.commands import pull as pulling
from cutsheet.core.diagnostics import GameError, Problem, error, short_path
from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.messages import Message, Place, PromptChoice, ask
from cutsheet.game.linked import linked_files
from cutsheet.tables.online.update import LEDGER

_MOST_LINES = 200
_FORCE = "--force"

_one_pull = threading.Lock()  # or two tabs would each make a step of undo from the same change


class PullSheet(Message):
    tab: str
    component: str
    answers: dict[str, str] = {}


class PulledView(Message):
    """`lines` tell of the rows and columns that have changed."""

    file: str
    state: Literal["new", "updated", "unchanged"]
    lines: list[str]


@call("writes")
def pull(caller: Caller, wanted: PullSheet) -> list[PulledView]:
    """It holds no turn of the engine while it waits for the network, so edits go on."""
    session = caller.session
    with caller.opened(Place(wanted.component)) as opened:
        opened.require_component()
        game, only = opened.game, [opened.name]
    files = [linked.path for linked in linked_files(game.path, only, game.overrides, game.workspace.allowed)]
    if not files:
        raise error("these rows do not come from an online sheet")
    for path in files:
        session.store.confined(path)
    with _one_pull, session.undoable("the pull", [*files, *(path.with_name(LEDGER) for path in files)], wanted.tab):
        new = {path for path in files if not path.exists()}
        try:
            force = wanted.answers.get("overwrite") == "yes"
            pulled = pulling.pull(game, only=only, allow_hosts=caller.games.allow_hosts, force=force)
        except GameError as failure:
            if failure.problems and all(_FORCE in problem.remedy for problem in failure.problems):
                _ask_to_overwrite(wanted, failure.problems)
            raise
    return [
        PulledView(
            short_path(file.path),
            "new" if file.path in new else "updated" if file.changed else "unchanged",
            _shortened(file.lines),
        )
        for file in pulled
    ]


def _ask_to_overwrite(wanted: PullSheet, problems: tuple[Problem, ...]) -> None:
    first = problems[0]
    message = first.message.replace("this file", first.pos.file.name if first.pos else "this file", 1)
    message = message.replace("by `pull`", "by a pull").replace("the reply", "The online sheet")
    choice = PromptChoice("yes", "Replace it with the online sheet", "Undo brings your file back.")
    ask(wanted.answers, "overwrite", f"{message}.", choice)


def _shortened(lines: tuple[str, ...]) -> list[str]:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] if len(lines) > _MOST_LINES else []
    return [*lines[:_MOST_LINES], *more]
