"""The server's addresses. It serves its own pages and what it has made, and never a file from a game's folder."""

import mimetypes
import re
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from cutsheet.core.diagnostics import GameError, Problem, error
from cutsheet.core.files import MEGABYTE
from cutsheet.editor.calls import CALLS, FILES
from cutsheet.editor.calls.registry import Call, Caller, Refusal
from cutsheet.editor.edits.uploads import MAX_UPLOAD
from cutsheet.editor.guards import OwnPagesOnly, has_key, is_from_our_page
from cutsheet.editor.messages import BadRequest, Prompt
from cutsheet.editor.open_games import OpenGames
from cutsheet.editor.store import NotWritten
from cutsheet.editor.views.problems import problem_views
from cutsheet.editor.views.wording import HAS_CONTROLS

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MAX_BODY = MAX_UPLOAD * 4 // 3 + MEGABYTE  # an upload comes as Base64
_NULL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # JSON can spell it, and no text file can hold it

Endpoint = Callable[[Request], Awaitable[Response]]


def web_app(games: OpenGames, port: int) -> Starlette:
    """A call is a POST with a message. Pictures and files are fetched by GET, with the message as the query."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)  # Windows' registry may call a script plain text
    routes = [
        Route("/", lambda request: FileResponse(_STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        *(Route(f"/api/{name}", _endpoint(games, call), methods=["POST"]) for name, call in CALLS.items()),
        *(Route(f"/{name}", _endpoint(games, call)) for name, call in FILES.items()),
    ]
    return Starlette(routes=routes, middleware=[Middleware(OwnPagesOnly, port)])


def _endpoint(games: OpenGames, call: Call) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        query = dict(request.query_params)
        caller = Caller(games, query.pop("game", None))
        try:
            if request.method == "POST":
                if not _may_call(games, call, request):
                    remedy = "open the whole address that `cutsheet edit` printed"
                    return _refusal(403, Problem("this page may not save", remedy=remedy))
                message = msgspec.json.decode(await _body(request), type=call.takes)
            else:
                message = msgspec.convert(query, call.takes, strict=False)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as failure:
            return _refusal(400, *BadRequest(f"message ({failure})").problems)
        return await run_in_threadpool(_answer, call, caller, message)

    return endpoint


def _may_call(games: OpenGames, call: Call, request: Request) -> bool:
    needs_key = call.access == "writes" or (call.access == "answers" and games.editing)
    return is_from_our_page(request.headers) and (not needs_key or has_key(request.headers, games.key))


async def _body(request: Request) -> bytes:
    length = request.headers.get("Content-Length")
    if length is None or "Transfer-Encoding" in request.headers or int(length) > _MAX_BODY:
        raise HTTPException(413, "This is too large to send.")
    body = await request.body()
    if b"\\u0000" in body and _NULL.search(body):
        raise msgspec.DecodeError("text may not hold a null character")
    return body


def _answer(call: Call, caller: Caller, message: Any) -> Response:
    HAS_CONTROLS.set(caller.games.editing)
    try:
        result = call.run(caller, message)
        return result if isinstance(result, Response) else _json(result)
    except Prompt as prompt:
        return _json(Refusal([], prompt.view), 409)
    except GameError as failure:
        status = {BadRequest: 400, NotWritten: 503}.get(type(failure), 422)
        return _refusal(status, *failure.problems)
    except HTTPException:
        raise
    except Exception as failure:  # or the page would take a fault of ours for a lost connection
        traceback.print_exc()
        ours = error(f"Cutsheet itself failed: {failure!r}", remedy="please report this, with the terminal's output")
        return _refusal(500, *ours.problems)


def _refusal(status: int, *problems: Problem) -> Response:
    return _json(Refusal(problem_views(problems)), status)


def _json(message: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(message), status, media_type="application/json")
