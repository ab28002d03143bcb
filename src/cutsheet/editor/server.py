"""Serves the editor or the preview on this computer alone, and watches the games' files meanwhile."""

import socket
import threading
from types import TracebackType
from typing import Self

import uvicorn

from cutsheet.core.diagnostics import error
from cutsheet.editor.engine import favour_short_turns
from cutsheet.editor.guards import LOOPBACK
from cutsheet.editor.open_games import OpenGames
from cutsheet.editor.routes import web_app
from cutsheet.editor.watch import watch

# The same at each start, so that a tab left open finds the server again.
PREVIEW_PORT = 8413
EDITOR_PORT = 8414


class PageServer:
    """It listens from the start, and answers within a `with` block. Port None is the usual one, or else any."""

    def __init__(self, games: OpenGames, port: int | None = None) -> None:
        self.games = games
        self._socket = _listening(port, EDITOR_PORT if games.editing else PREVIEW_PORT)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.link = f"{self.url}?key={games.key}" if games.editing else self.url
        config = uvicorn.Config(
            web_app(games, self.port),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=1,
        )
        self._web, self._stop = uvicorn.Server(config), threading.Event()
        quiet_ms = 6 if games.editing else 30  # in the editor it matters little if a half-written file is read first
        self._threads = [
            threading.Thread(target=self._web.run, args=([self._socket],), daemon=True),
            threading.Thread(target=watch, args=(games.folders, games.notice, self._stop, quiet_ms), daemon=True),
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def wait(self) -> None:
        """Until Ctrl-C, which Windows delivers only between two waits."""
        favour_short_turns()
        while not self._stop.wait(0.5):
            pass

    def __exit__(self, kind: type | None, failure: BaseException | None, trace: TracebackType | None) -> None:
        self._web.should_exit = True
        self._stop.set()
        for session in self.games.sessions.values():
            session.close()
        for thread in self._threads:
            thread.join(3)  # a long job is left to end with the program


def _listening(port: int | None, usual: int) -> socket.socket:
    for number in (usual, 0) if port is None else (port,):
        try:
            listener = socket.create_server((LOOPBACK, number))
        except OSError as failure:
            cause = (failure.strerror or "").partition(" (")[0]
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits 40 ms for its head
            return listener
    raise error(f"cannot use port {port}: {cause}", remedy="choose another with --port")
