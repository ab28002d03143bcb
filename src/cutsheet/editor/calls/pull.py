"""Fetches a component's online sheet. The hosts that are allowed come from the command line, and never from a page."""

from cutsheet.commands import pull as pulling
from cutsheet.core.diagnostics import short_path
from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.messages import Message, Place, PromptChoice, ask
from cutsheet.game.linked import linked_files
from cutsheet.tables.online.update import LEDGER, LocalEditError


class PullSheet(Message):
    tab: str
    component: str
    answers: dict[str, str] = {}


@call("writes")
def pull(caller: Caller, wanted: PullSheet) -> list[str]:
    session = caller.session
    with caller.opened(Place(wanted.component)) as opened:
        opened.require_component()
        game, only = opened.game, [opened.name]
    files = [linked.path for linked in linked_files(game.path, only, game.overrides, game.workspace.allowed)]
    for path in files:
        session.store.confined(path)
    with session.undoable("the pull", [*files, *(path.with_name(LEDGER) for path in files)], wanted.tab):
        try:
            force = "overwrite" in wanted.answers
            pulled = pulling.pull(game, only=only, allow_hosts=caller.games.allow_hosts, force=force)
        except LocalEditError as failure:
            message = failure.problems[0].message
            ask(
                wanted.answers, "overwrite", f"{message[:1].upper()}{message[1:]}.", PromptChoice("yes", "Overwrite it")
            )
            raise
    return [
        line
        for file in pulled
        for line in (f"{short_path(file.path)} is {'new' if file.changed else 'up to date'}.", *file.lines)
    ]
