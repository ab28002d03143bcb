"""The editor's web server: the preview's, with a page that can write. Only a POST writes."""

import hmac
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cutsheet.core.diagnostics import GameError, Problem
from cutsheet.core.files import MEGABYTE
from cutsheet.editor.design import art_page, library_json
from cutsheet.editor.downloads import Downloads
from cutsheet.editor.edits.uploads import MAX_UPLOAD
from cutsheet.editor.fields import PrintForm, schema
from cutsheet.editor.preview import server as preview
from cutsheet.editor.preview.gallery import draw_png
from cutsheet.editor.preview.live import LiveGame, problems_json
from cutsheet.editor.preview.server import (
    NOT_FOUND,
    PATIENCE,
    PICTURE,
    Reply,
    attachment,
    json_reply,
    png_reply,
    static_files,
)
from cutsheet.editor.request import BadRequest, Prompt, Request
from cutsheet.editor.session import Session, pull_sheet
from cutsheet.editor.starters import add_game, starter_picture
from cutsheet.editor.store import Stale, working_root
from cutsheet.game.model import Game

KEY_HEADER = "X-Cutsheet-Key"

_STATIC = Path(__file__).with_name("static")
_MAX_BODY = MAX_UPLOAD * 4 // 3 + MEGABYTE  # an upload comes as Base64
_STATUS = {Stale: HTTPStatus.CONFLICT, BadRequest: HTTPStatus.BAD_REQUEST}


class EditorServer(preview.PreviewServer):
    """`key` is the secret that a request must have in order to write. It is in `link`, and is served to no one."""

    usual_port = preview.USUAL_PORT + 1
    quiet_ms = 6  # a draft is cheap, so it matters little if a half-written file is read first

    def __init__(
        self,
        paths: Sequence[Path],
        load: Callable[[Path], Game],
        printing: Mapping[str, Any],
        port: int | None = None,
        allow_hosts: Sequence[str] = (),
    ) -> None:
        self.key, self.form, self.allow_hosts = secrets.token_urlsafe(18), PrintForm(printing), allow_hosts
        self.sessions: dict[str, tuple[Session, Downloads]] = {}
        self._load = load
        for path in paths:
            self.open(path)
        super().__init__((), port)
        self.RequestHandlerClass = _Handler
        self.pages = static_files(preview.STATIC, "/editor/preview/static") | static_files(_STATIC, "/editor/static")
        self.pages["/"] = _STATIC / "index.html"

    @property
    def link(self) -> str:
        return f"{self.url}?key={self.key}"

    def open(self, path: Path) -> str:
        session = Session(path, self._load, self.form.keywords({}))
        self.sessions = self.sessions | {session.name: (session, Downloads(session))}  # other threads are reading it
        return session.name

    def live_games(self) -> Sequence[LiveGame]:
        return [session.live for session, _ in self.sessions.values()]

    def folders(self) -> frozenset[Path]:
        return frozenset().union(*(session.folders for session, _ in self.sessions.values()))

    def notice(self, touched: set[Path]) -> None:
        for session, _ in self.sessions.values():
            with suppress(GameError):  # a file that cannot be read just now is told when the page next asks
                session.notice(touched)


class _Handler(preview.Handler):
    server: EditorServer

    def do_POST(self) -> None:
        self.close_connection, length = True, self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit() and len(length) < 12 and int(length) <= _MAX_BODY):
            too_large = _failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Problem("this is too large to send"))
            return self.answer(lambda: self._denial() or too_large)
        body, self.close_connection = self.rfile.read(int(length)), False
        return self.answer(lambda: self._denial() or self._post(body))

    do_PUT = do_PATCH = do_DELETE = do_POST

    def get(self, path: str, pairs: list[tuple[str, str]]) -> Reply:
        query = dict(pairs)
        if path == "/schema":
            return json_reply(
                schema() | {"printing": [*self.server.form.fields.values()], "folder": str(working_root())}
            )
        if path == "/starter":
            return Reply(starter_picture(query.get("name", "")), "image/png")
        if (opened := self._opened(query)) is None:
            return super().get(path, pairs)
        session, downloads = opened
        if path == "/design":
            return json_reply(session.design(_request(query.get("place", "{}"))))
        if path == "/news":
            return json_reply(session.wait(query.get("version", ""), PATIENCE))
        if path == "/library":
            with session.opened(_request(query.get("place", "{}"))) as face:
                return json_reply(library_json(face))
        if path in ("/art", "/icon"):
            with session.opened(_request(query.get("place", "{}"))) as face:
                page = art_page(face, query.get("name", ""), path == "/icon")
            return Reply(draw_png(page, 900 if "large" in query else 160), "image/png")
        if path == "/sheets":
            sheets = session.live.sheets(self._printing(_request(query.get("form", "{}"))))
            return json_reply(sheets | {"prints": downloads.prints()})
        if path == "/progress":
            return json_reply(downloads.progress)
        if path == "/file" and (content := downloads.file(query.get("of", ""), name := query.get("name", ""))):
            return attachment(Path(name).name, content, "application/octet-stream")
        if (match := PICTURE.fullmatch(path)) and (shown := session.pages.get(match[1])):
            return png_reply(draw_png(shown, int(match[2])))
        return super().get(path, pairs)

    def _denial(self) -> Reply | None:
        """`answer` has checked the Host. The request must also come from our own page, and know the key."""
        key = self.headers.get(KEY_HEADER, "")
        if self.is_from_our_page() and hmac.compare_digest(key.encode(errors="replace"), self.server.key.encode()):
            return None
        problem = Problem("this page may not save", remedy="open the whole address that `cutsheet edit` printed")
        return _failure(HTTPStatus.FORBIDDEN, problem)

    def _post(self, body: bytes) -> Reply:
        if self.command != "POST":
            return NOT_FOUND
        address = urlsplit(self.path)
        try:
            result = self._act(address.path, dict(parse_qsl(address.query)), _request(body))
        except Prompt as question:
            return json_reply({"question": question.json})
        except GameError as failure:
            return _failure(_STATUS.get(type(failure), HTTPStatus.UNPROCESSABLE_ENTITY), *failure.problems)
        return NOT_FOUND if result is None else json_reply(result)

    def _act(self, path: str, query: Mapping[str, str], request: Request) -> object:
        if path == "/new":
            made = add_game(working_root(), request.get("name", str), request.get("starter", str))
            return {"game": self.server.open(made)}
        if (opened := self._opened(query)) is None:
            return None
        session, downloads = opened
        actions: dict[str, Callable[[], object]] = {
            "/edit": lambda: session.edit(request),
            "/answer": lambda: session.answer(request),
            "/undo": lambda: session.undo_or_redo(request, back=True),
            "/redo": lambda: session.undo_or_redo(request, back=False),
            "/pull": lambda: pull_sheet(session, request, self.server.allow_hosts),
            "/print": lambda: downloads.make_sheets(self._printing(request), request.get("changed", bool, False)),
            "/printed": lambda: {"note": downloads.printed(request.get("name", str))},
            "/preflight": lambda: downloads.preflight(request.get("target", str)),
            "/export": lambda: downloads.make_export(request.get("target", str), request.get("address", str, "")),
        }
        return actions[path]() if path in actions else None

    def _opened(self, query: Mapping[str, str]) -> tuple[Session, Downloads] | None:
        sessions = self.server.sessions
        return sessions.get(query.get("game", next(iter(sessions), "")))

    def _printing(self, request: Request) -> dict[str, Any]:
        return self.server.form.keywords(request.texts("printing"))


def _request(text: str | bytes) -> Request:
    try:
        return Request(json.loads(text))
    except (ValueError, RecursionError):
        raise BadRequest("JSON") from None


def _failure(status: HTTPStatus, *problems: Problem) -> Reply:
    return json_reply({"problems": problems_json(problems)})._replace(status=status)
