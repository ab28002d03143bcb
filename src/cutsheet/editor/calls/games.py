"""Starts a page, tells it of news, and starts new games."""

from starlette.responses import Response

from cutsheet.commands.scaffold.workspace import starters
from cutsheet.core.diagnostics import readable_name
from cutsheet.definition.labels import in_words
from cutsheet.editor.calls.registry import Caller, Nothing, call, file, png_reply
from cutsheet.editor.messages import Message, PromptChoice, ask
from cutsheet.editor.starters import add_game, component_starters, starter_picture, title_of, why_title_cannot_print
from cutsheet.editor.store import working_root
from cutsheet.game.locate import bundled_games

_PATIENCE = 20.0  # seconds for which a request for news is held


class OpenGame(Message):
    name: str
    id: str


class Welcome(Message):
    """`game` is None if there is none, or none of the name that the page asked for. New games go into `folder`."""

    editing: bool
    game: OpenGame | None
    has_other_games: bool
    folder: str


class KnownVersion(Message):
    version: str


class NewGame(Message):
    title: str
    starter: str
    answers: dict[str, str] = {}


class MenuOffer(Message):
    """A game to open, or something to start from."""

    name: str
    title: str
    about: str = ""


class Offers(Message):
    games: list[MenuOffer]
    game_starters: list[MenuOffer]
    component_starters: list[MenuOffer]


class StarterName(Message):
    name: str


@call("reads")
def start(caller: Caller, _: Nothing) -> Welcome:
    games, session = caller.games, caller.games.named(caller.game)
    if session:
        games.note_opened(session)
    game = OpenGame(session.name, session.id) if session else None
    return Welcome(games.editing, game, len(games.sessions) > 1, readable_name(str(working_root())))


@call("reads")
def news(caller: Caller, known: KnownVersion) -> bool:
    """It is held until the files are at another version, or for a while."""
    return caller.session.wait(known.version, _PATIENCE)


@call("reads")
def offers(caller: Caller, _: Nothing) -> Offers:
    caller.games.open_neighbours()
    bundled = {name: title_of(path) for name, path in bundled_games().items()}
    return Offers(
        [MenuOffer(name, title_of(session.path)) for name, session in caller.games.sessions.items()],
        [MenuOffer(name, bundled.get(name) or in_words(name), about) for name, about in starters().items()],
        [MenuOffer(name, in_words(name), starter.about) for name, starter in component_starters().items()],
    )


@call("writes")
def new_game(caller: Caller, wanted: NewGame) -> str:
    if "title" not in wanted.answers and (doubt := why_title_cannot_print(wanted.title, wanted.starter)):
        ask(wanted.answers, "title", doubt[0], PromptChoice("keep", "Keep this title", doubt[1]))
    return caller.games.open(add_game(working_root(), wanted.title, wanted.starter)).name


@file
def starter(caller: Caller, wanted: StarterName) -> Response:
    return png_reply(starter_picture(wanted.name))
