"""A call is a function of a `Caller` and one message. Its name is its address, and its annotations are its types."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Gone, Message, Place, PromptView
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_games import OpenGames
from cutsheet.editor.session import Session
from cutsheet.editor.views.problems import ProblemView

Function = TypeVar("Function", bound=Callable[..., Any])

# Only the editor's page has the key that `writes` needs. The preview may save one of the `answers` that it offers,
# and make a download.
Access = Literal["reads", "answers", "writes"]


class Nothing(Message):
    pass


class Refusal(Message):
    """The reply to any call that was not carried out. With a `prompt`, it can be made again with the answer."""

    problems: list[ProblemView]
    prompt: PromptView | None = None


class Caller(NamedTuple):
    games: OpenGames
    game: str | None  # the one that its page shows

    @property
    def session(self) -> Session:
        if (session := self.games.named(self.game)) is None:
            raise Gone("this game")
        return session

    @contextmanager
    def opened(self, place: Place) -> Iterator[OpenFace]:
        """To read it."""
        with ENGINE.short_turn():
            yield self.session.open(place)


class Call(NamedTuple):
    run: Callable[[Caller, Any], Any]
    takes: Any
    gives: Any
    access: Access


CALLS: dict[str, Call] = {}
FILES: dict[str, Call] = {}


def call(access: Access) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        CALLS[function.__name__] = _described(function, access)
        return function

    return register


def file(function: Function) -> Function:
    """For one that gives a picture or a download."""
    FILES[function.__name__] = _described(function, "reads")
    return function


def _described(function: Callable[..., Any], access: Access) -> Call:
    _, takes, gives = get_type_hints(function).values()
    return Call(function, takes, gives, access)


def not_found() -> HTTPException:
    return HTTPException(404, "There is nothing at this address.")


def png_reply(png: bytes, lasting: bool = False) -> Response:
    """The browser may keep a `lasting` one, whose address is made from its content."""
    headers = {"Cache-Control": "private, max-age=86400, immutable"} if lasting else {}
    return Response(png, headers=headers, media_type="image/png")


def attachment(name: str, content: bytes) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    return Response(content, headers=saved_as, media_type=kind)
