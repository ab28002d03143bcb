"""Options and output that the commands share. No stage is imported up front, so that `--help` is quick."""

import atexit
import functools
import gc
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli.questions import ask, at_terminal, beside_questions, show_questions
from cutsheet.core.diagnostics import (
    GameError,
    OptionError,
    Problem,
    format_list,
    plural,
    printable,
    quoted,
    readable_name,
    short_path,
)
from cutsheet.core.progress import following_reading
from cutsheet.core.questions import Question, questions_in
from cutsheet.impose.option_types import Option
from cutsheet.impose.options import OPTIONS

if TYPE_CHECKING:
    from cutsheet.game.model import Game

PATIENCE = 0.5  # seconds before a progress bar appears
_MAX_ALIKE = 3  # of one problem in many pieces, this many are shown
_Command = Callable[..., Any]


class Loader:
    """Loads a GAME with the command's options."""

    def __init__(self, overrides: dict[str, str], language: str, allow: tuple[Path, ...]) -> None:
        self.overrides, self.language, self.allow = overrides, language, allow
        self.answered: dict[str | Path, dict[str, str]] = {}  # by game: answers that no file gives it

    def __call__(self, game: str | Path) -> "Game":
        from cutsheet.commands.prepare import load

        overrides = self.overrides | self.answered.get(game, {})
        with progress("Reading") as update, following_reading(update):
            return load(game, overrides=overrides, language=self.language, allow=self.allow)

    def settle(self, questions: Sequence[Question], game: str | Path) -> bool:
        """Asks the first question at the terminal. False if the user would rather stop."""
        if (outcome := ask(questions, game, self.allow)) is None:
            return False
        answer, is_saved = outcome
        if not is_saved or self.overrides.keys() & answer.overrides.keys():
            self.answered = self.answered | {game: self.answered.get(game, {}) | answer.overrides}
        return True


def _pairs(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{wrong[0]!r} has no '='; write it like rules.hand=6")
    return {key.strip(): value for key, _, value in (readable_name(pair).partition("=") for pair in values)}


set_option = click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="Replace a value, such as rules.hand=6.",
)
allow_option = click.option(
    "--allow",
    multiple=True,
    metavar="FOLDER",
    type=click.Path(exists=True, path_type=Path),
    help="Let the game read this folder outside its workspace.",
)


def game_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--set`, `--language` and `--allow`. The command gets `load`, a function from GAME to a Game."""

    @set_option
    @click.option("--language", default="", metavar="CODE", help="Use columns such as name_fr in place of name.")
    @allow_option
    @functools.wraps(function)
    def with_loader(
        *args: Any, overrides: dict[str, str], language: str, allow: tuple[Path, ...], **kwargs: Any
    ) -> Any:
        loader = Loader(overrides, readable_name(language), allow)
        return function(*args, load=loader, **kwargs)

    return with_loader


def complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from cutsheet.game.locate import bundled_games, workspace_games

    names = [name for name in bundled_games() | workspace_games() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _names(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in readable_name(value).split(","))


games_argument = click.argument("games", nargs=-1, metavar="[GAME]...", shell_complete=complete_game)
out_option = click.option(
    "--out",
    default="build",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write.  [default: build]",
)
only_option = click.option(
    "--only", multiple=True, metavar="COMPONENT", callback=_names, help="Only this component. May be repeated."
)


def collect_seldom() -> None:
    """Scenes are many small objects with no cycles, so collecting garbage often only costs time."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # the same goes for the collection with which Python ends


def chosen_games(games: Sequence[str | Path]) -> Sequence[str | Path]:
    """Those named; else every game in the workspace; else the bundled ones."""
    from cutsheet.game.locate import default_games

    return games or default_games()


def distinct_games(games: Sequence[str]) -> Sequence[str | Path]:
    """The chosen games, each once. Two that have one name are refused, since they would share an output folder."""
    from cutsheet.game.locate import game_name, locate

    seen: dict[str, tuple[str | Path, Path]] = {}
    chosen = []
    for game in dict.fromkeys(chosen_games(games)):
        try:
            path = locate(game)
        except GameError:
            chosen.append(game)  # told when its turn comes
            continue
        first, first_path = seen.setdefault(game_name(path).casefold(), (game, path))
        if not first_path.samefile(path):
            message = f"{first} and {game} are both called {quoted(game_name(path))}, so one would replace the other"
            raise OptionError(Problem(message, remedy="rename one, or run the command for each with its own --out"))
        if first == game:
            chosen.append(game)
    return chosen


def games_at_hand(
    games: Sequence[str], out: Path, is_ready: Callable[[Path], bool], as_now: Callable[[Path], Path] = Path
) -> Sequence[str | Path]:
    """Those named. With none, those that `build` would take and that are ready; else the one game built in `out`, or
    what `as_now` says that it has become."""
    from cutsheet.changes.build_folder import built_from

    if games:
        return distinct_games(games)
    usual = [Path(game) for game in chosen_games(())]
    if ready := list(filter(is_ready, usual)):
        return ready
    built = list(dict.fromkeys(map(as_now, filter(None, map(built_from, sorted(out.glob("*")))))))
    if len(built) > 1:
        raise click.UsageError(f"Name the game: {format_list(map(short_path, built), 'or')}.")
    return built or usual


def for_each_game(
    games: Sequence[str | Path], work: Callable[[str | Path], None], asking: Loader | None = None
) -> None:
    """One game's problems do not stop the others. With `asking`, the loader that `work` uses, questions are asked at a
    terminal, and the work is tried again after each answer."""
    done = [_attempt(game, work, asking if at_terminal() else None) for game in chosen_games(games)]
    if not all(done):
        raise click.exceptions.Exit(1)


def _attempt(game: str | Path, work: Callable[[str | Path], None], asking: Loader | None) -> bool:
    while True:
        try:
            work(game)
        except OptionError:
            raise
        except GameError as failure:
            problems = failure.problems
        else:
            return True
        if not (asking and questions_in(problems)):
            show_findings(problems, game)
            return False
        if not asking.settle(questions_in(problems), game):
            return False


def say(line: str) -> None:
    """Prints a line that may hold a user's text."""
    click.echo(printable(line))


def show_findings(problems: Sequence[Problem], game: str | Path) -> None:
    """A game's problems, and its questions with a command for each answer."""
    if questions := questions_in(problems):
        show_problems(beside_questions(problems))
        show_questions(questions, game)
    else:
        show_problems(problems)


def show_problems(problems: Iterable[Problem]) -> None:
    """Print to standard error. A problem that many pieces share is shown for the first few."""

    alike: dict[object, list[Problem]] = {}
    for problem in problems:
        alike.setdefault((problem.message, problem.pos), []).append(problem)
    for group in alike.values():
        placed = list({problem.piece: problem for problem in group if problem.piece}.values()) or group[:1]
        head, *rest = str(placed[0]).split("\n")
        others = [line for problem in placed[1:_MAX_ALIKE] for line in str(problem).split("\n")[1:2]]
        more = [f"  and {plural(len(placed) - _MAX_ALIKE, 'more piece')}"] if len(placed) > _MAX_ALIKE else []
        click.secho(head, err=True, fg="red" if placed[0].severity == "error" else "yellow")
        for line in (*rest[:1], *others, *more, *rest[1:]):
            click.echo(line, err=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with (done, total). It draws a bar on a terminal once the work proves long."""
    start, drawn = time.monotonic(), ""

    def update(done: int, total: int) -> None:
        nonlocal drawn
        share = done / max(total, 1)
        bar = f"\r{label} [{'#' * round(30 * share):-<30}] {share:4.0%}"
        if bar != drawn and time.monotonic() - start > PATIENCE:
            drawn = bar
            click.echo(bar, nl=False, err=True)

    try:
        yield update if sys.stderr.isatty() else lambda done, total: None
    finally:
        if drawn:
            click.echo(f"\r{' ' * len(drawn)}\r", nl=False, err=True)


def printing_options(for_build: bool = False) -> Callable[[_Command], _Command]:
    """The command gets each as a keyword of `PrintOptions`: as it was typed, or None."""

    def decorate(function: _Command) -> _Command:
        for option in reversed(OPTIONS.values()):
            if for_build or not option.build_only:
                function = _for_click(option)(function)
        return function

    return decorate


def _if_given(ctx: click.Context, param: click.Parameter, value: object) -> object:
    return None if value in (False, ()) else value


def _for_click(option: Option[Any, Any]) -> Callable[[_Command], _Command]:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        return [choice for choice in option.choices if choice.startswith(typed.lower())]

    facts = [f"default: {option.hint}"] if option.hint else []
    if math.isfinite(option.limits[1]):
        unit = "" if option.control == "number" else "mm"
        facts.append(" to ".join(f"{limit:g}{unit}" for limit in option.limits))
    help = f"{option.help}  [{'; '.join(facts)}]" if facts else option.help
    declare = functools.partial(click.option, option.flag, callback=_if_given, help=help)
    if option.control == "flag":
        return declare(is_flag=True)
    metavar = option.metavar or f"[{'|'.join(option.choices)}]"
    return declare(metavar=metavar, multiple=option.repeatable, shell_complete=complete)
