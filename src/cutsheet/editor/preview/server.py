"""The preview's web server. No address maps to a path on disk: it serves its own page, and what it has drawn."""

import json
import re
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from cutsheet.core.diagnostics import GameError, error, short_path
from cutsheet.editor.answers import chosen_answer, save_answer
from cutsheet.editor.preview.live import LiveGame
from cutsheet.editor.preview.watch import watch

USUAL_PORT = 8413  # the same at each start, so that a tab left open finds the preview again
STATIC = Path(__file__).with_name("static")

_LOOPBACK = "127.0.0.1"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
PICTURE = re.compile(r"/picture/([0-9a-f]{24})/([1-9][0-9]{1,3})\.png")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
PATIENCE = 20.0  # seconds for which a request for news is held


class Reply(NamedTuple):
    body: bytes
    type: str = "text/plain; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    headers: tuple[tuple[str, str], ...] = ()


NOT_FOUND = Reply(b"There is nothing at this address.", status=HTTPStatus.NOT_FOUND)


def static_files(folder: Path, under: str) -> dict[str, Path]:
    """The files of a page, by their addresses."""
    return {f"{under}/{file.name}": file for file in folder.iterdir() if file.suffix in _TYPES}


class PreviewServer(ThreadingHTTPServer):
    """Listens from the start. `serve_forever` watches the games too. Port None is the usual one, or else any."""

    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64
    usual_port = USUAL_PORT
    quiet_ms = 30

    def __init__(self, games: Sequence[LiveGame], port: int | None = None) -> None:
        self.games = games
        self.pages = {"/": STATIC / "index.html"} | static_files(STATIC, "")
        super().__init__((_LOOPBACK, 0), Handler, bind_and_activate=False)
        for number in (self.usual_port, 0) if port is None else (port,):
            self.server_address = _LOOPBACK, number
            try:
                TCPServer.server_bind(self)  # HTTPServer's own looks up the machine's name, which can take seconds
            except OSError as failure:
                problem = error(f"cannot use port {port}: {failure.strerror}", remedy="choose another with --port")
            else:
                self.server_port = self.socket.getsockname()[1]
                self.server_activate()
                return
        self.server_close()
        raise problem

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_port}/"

    def live_games(self) -> Sequence[LiveGame]:
        return self.games

    def folders(self) -> frozenset[Path]:
        return frozenset().union(*(game.sources.folders for game in self.games))

    def notice(self, touched: set[Path]) -> None:
        for game in self.games:
            game.notice(touched)

    def serve_forever(self, poll_interval: float = 0.2) -> None:
        stop = threading.Event()
        watcher = threading.Thread(target=watch, args=(self.folders, self.notice, stop, self.quiet_ms), daemon=True)
        watcher.start()
        try:
            super().serve_forever(poll_interval)
        finally:
            stop.set()
            watcher.join()

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page that was closed or scrolled on
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def do_GET(self) -> None:
        self.answer(self._route)

    def do_POST(self) -> None:
        """The one thing that the preview writes is an answer that it has offered."""
        self.close_connection = True
        self.answer(self._save_answer)

    def is_from_our_page(self) -> bool:
        origins = [origin.lower() for origin in self.headers.get_all("Origin", [])]
        return origins == [f"http://{self.headers['Host']}".lower()]

    def _save_answer(self) -> Reply:
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        if address.path != "/answer" or (game := self._game(query)) is None:
            return NOT_FOUND
        if not self.is_from_our_page():
            return Reply(b"Only the preview's own page may answer.", status=HTTPStatus.FORBIDDEN)
        question = game.question(query.get("question", ""))
        files = save_answer(game.path, question, chosen_answer(question, query.get("answer", "")))
        game.notice(files)
        return json_reply(list(map(short_path, files)))

    def _game(self, query: Mapping[str, str]) -> LiveGame | None:
        return next((game for game in self.server.live_games() if game.name == query.get("game", game.name)), None)

    def answer(self, route: Callable[[], Reply]) -> None:
        try:
            reply = self._refusal() or route()
        except GameError as failure:
            reply = Reply(str(failure).encode(errors="replace"), status=HTTPStatus.CONFLICT)
        except Exception as failure:  # or the page would take a fault of ours for a lost connection
            traceback.print_exc()
            words = f"Cutsheet itself failed: {failure!r}. Please report this, with the terminal's output."
            reply = Reply(words.encode(errors="replace"), status=HTTPStatus.INTERNAL_SERVER_ERROR)
        self.send_response(reply.status)
        facts = {"Content-Type": reply.type, "Content-Length": str(len(reply.body))}
        for name, value in (_HEADERS | facts | dict(reply.headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def _refusal(self) -> Reply | None:
        """Why a request must be refused, if it must. Another site's page can reach this server, through a host name of
        its own or a link to a picture."""
        port = self.server.server_port
        endings = (":80", "") if port == 80 else (f":{port}",)
        ours = [name + ending for name in (_LOOPBACK, "localhost") for ending in endings]
        hosts = self.headers.get_all("Host", [])
        foreign = self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and self.path != "/"
        if len(hosts) != 1 or hosts[0].lower() not in ours or foreign:
            return Reply(f"This server answers only at {self.server.url}".encode(), status=HTTPStatus.FORBIDDEN)
        return None

    def _route(self) -> Reply:
        if not self.path.startswith("/") or self.path.startswith("//"):
            return NOT_FOUND
        address = urlsplit(self.path)
        if file := self.server.pages.get(address.path):
            return Reply(file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
        return self.get(address.path, parse_qsl(address.query))

    def get(self, path: str, pairs: list[tuple[str, str]]) -> Reply:
        query = dict(pairs)
        if path == "/games":
            return json_reply([game.name for game in self.server.live_games()])
        if (game := self._game(query)) is None:
            return NOT_FOUND
        if path == "/wait":
            return json_reply(game.wait(query.get("version", ""), PATIENCE))
        if path == "/state":
            return json_reply(game.state([value for key, value in pairs if key == "first"]))
        if path == "/sheets":
            return json_reply(game.sheets())
        if path == "/found":
            return png_reply(game.question(query.get("question", "")).picture)
        if (match := PICTURE.fullmatch(path)) and (png := game.picture(match[1], int(match[2]))):
            return png_reply(png)
        if path == "/download" and (pdf := game.download(name := query.get("file", ""))):
            return attachment(name, pdf, "application/pdf")
        return NOT_FOUND


def png_reply(png: bytes) -> Reply:
    """A picture's address is made from its content, so the browser may keep it."""
    return Reply(png, "image/png", headers=(("Cache-Control", "private, max-age=86400, immutable"),))


def attachment(name: str, content: bytes, kind: str) -> Reply:
    saved_as = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Reply(content, kind, headers=(("Content-Disposition", saved_as),))


def json_reply(content: object) -> Reply:
    return Reply(json.dumps(content).encode(), "application/json")
