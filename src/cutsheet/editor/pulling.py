"""The editor's button for `pull`."""

from __future__ import annotations

from collections.abc import Sequence

from cutsheet.commands.pull import pull
from cutsheet.core.diagnostics import short_path
from cutsheet.editor.request import Request
from cutsheet.editor.session import Session
from cutsheet.game.linked import linked_files
from cutsheet.tables.online.update import LEDGER, LocalEditError


def pull_sheet(session: Session, request: Request, allow_hosts: Sequence[str]) -> dict[str, object]:
    """Fetches one component's sheet. `allow_hosts` come from the command line, and never from the page."""
    with session.opened(Request(request.get("place", dict))) as opened:
        game, only = opened.game, [opened.name]
    files = [linked.path for linked in linked_files(game.path, only, game.overrides, game.workspace.allowed)]
    for path in files:
        session.store.confined(path)
    force = "overwrite" in request.texts("answers")
    with session.undoable("the pull", [*files, *(path.with_name(LEDGER) for path in files)]):
        try:
            pulled = pull(game, only=only, allow_hosts=allow_hosts, force=force)
        except LocalEditError as failure:
            message = failure.problems[0].message
            request.ask("overwrite", f"{message[:1].upper()}{message[1:]}.", {"yes": "Overwrite it"})
            raise
    lines = [
        line
        for file in pulled
        for line in (f"{short_path(file.path)} is {'new' if file.changed else 'up to date'}.", *file.lines)
    ]
    return {"lines": lines}
