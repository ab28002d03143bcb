"""Starts a page, tells it of news, and starts new games."""

from starlette.responses import Response

from cutsheet.core.diagnostics import readable_name
from cutsheet.editor.calls.registry import Caller, Nothing, call, file, png_reply
from cutsheet.editor.messages import Message
from cutsheet.editor.starters import add_game, starter_picture
from cutsheet.editor.store import working_root

_PATIENCE = 20.0  # seconds for which a request for news is held


class OpenGame(Message):
    name: str
    id: str


class Welcome(Message):
    """`game` is None if there is none, or none of the name that the page asked for. New games go into `folder`."""

    editing: bool
    game: OpenGame | None
    games: list[str]
    folder: str


class KnownVersion(Message):
    version: str


class NewGame(Message):
    title: str
    starter: str


class StarterName(Message):
    name: str


@call("reads")
def start(caller: Caller, _: Nothing) -> Welcome:
    games, session = caller.games, caller.games.named(caller.game)
    game = OpenGame(session.name, session.id) if session else None
    return Welcome(games.editing, game, list(games.sessions), readable_name(str(working_root())))


@call("reads")
def news(caller: Caller, known: KnownVersion) -> bool:
    """It is held until the files are at another version, or for a while."""
    return caller.session.wait(known.version, _PATIENCE)


@call("writes")
def new_game(caller: Caller, wanted: NewGame) -> str:
    return caller.games.open(add_game(working_root(), wanted.title, wanted.starter)).name


@file
def starter(caller: Caller, wanted: StarterName) -> Response:
    return png_reply(starter_picture(wanted.name))
