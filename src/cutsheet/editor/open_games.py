"""The games that one server has open, and what its pages may do."""

import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError
from cutsheet.core.files import user_folder
from cutsheet.core.output import replace_file
from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.homes import games_beside
from cutsheet.editor.session import Session
from cutsheet.game.locate import game_name
from cutsheet.impose.options import PrintOptions


class OpenGames:
    """`printing` holds keywords of `build`, and a wrong one raises `OptionError`. Without `editing`, it is a preview.

    `key` is the secret that a request must have in order to write. It is served to no one.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        options: LoadOptions,
        printing: Mapping[str, Any],
        editing: bool,
        allow_hosts: Sequence[str] = (),
    ) -> None:
        PrintOptions(**printing)
        self.options, self.printing, self.editing, self.allow_hosts = options, printing, editing, allow_hosts
        self.key = secrets.token_urlsafe(18)
        self.sessions: dict[str, Session] = {}
        for path in paths:
            self.open(path)
        self._first = max(self.sessions.values(), key=_last_opened, default=None) if editing else None

    def open(self, path: Path) -> Session:
        session = Session(path, self.options, self.printing)
        self.sessions = self.sessions | {session.name: session}  # other threads are reading it
        return session

    def open_neighbours(self) -> None:
        """The editor offers the games beside those that it was given. They have none of their overrides."""
        for session in list(self.sessions.values()) if self.editing else ():
            for path in games_beside(session.path, session.store.root):
                if (name := game_name(path)) not in self.sessions:
                    beside = Session(path, LoadOptions(allow=self.options.allow), self.printing)
                    self.sessions = self.sessions | {name: beside}

    def named(self, name: str | None) -> Session | None:
        """With no name, the one that was last worked on before this server started, or else the first."""
        if name is not None and name not in self.sessions:
            self.open_neighbours()
        return self._first or next(iter(self.sessions.values()), None) if name is None else self.sessions.get(name)

    def note_opened(self, session: Session) -> None:
        if self.editing:
            with suppress(GameError):  # a folder that cannot be written costs only the memory of it
                replace_file(_note_of(session), str(time.time_ns()).encode())

    def folders(self) -> frozenset[Path]:
        return frozenset().union(*(session.folders for session in self.sessions.values()))

    def notice(self, touched: set[Path]) -> None:
        """The watcher also calls it with nothing, whenever all is quiet."""
        for session in self.sessions.values():
            with suppress(GameError):  # a file that cannot be read just now is told when the page next asks
                session.notice(touched)
            if not touched:
                session.identities.put_away()


def _note_of(session: Session) -> Path:
    return user_folder("data") / "opened" / session.id


def _last_opened(session: Session) -> int:
    with suppress(OSError, ValueError):
        return int(_note_of(session).read_bytes())
    return 0
