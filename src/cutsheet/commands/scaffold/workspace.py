"""Makes a new workspace, from a starter or from a bundled game."""

import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import yaml

from cutsheet.core.diagnostics import error, quoted, short_path, suggest
from cutsheet.core.files import BUNDLED
from cutsheet.core.output import create_folder
from cutsheet.game.locate import bundled_games

SCHEMA_FILE = "cutsheet.schema.json"
_DESIGN = "design"
_UNTITLED = "My Game"
_STARTERS = Path(__file__).with_name("starters")


class _Starter(NamedTuple):
    """A starter of `cutsheet new --style`. Its files are in the folder of its name under `starters`."""

    about: str
    fonts: tuple[str, ...] = ()  # files to copy from the bundled games' art, licences included


_SERIF = tuple(
    f"perilous-planet/fonts/{name}"
    for name in (
        "Cinzel-Bold.ttf",
        "Cinzel-OFL.txt",
        "CrimsonPro-Medium.ttf",
        "CrimsonPro-MediumItalic.ttf",
        "CrimsonPro-Bold.ttf",
        "CrimsonPro-OFL.txt",
    )
)
_SANS = tuple(f"all-systems-down/fonts/Barlow-{name}" for name in ("Regular.ttf", "Bold.ttf", "OFL.txt"))

_DEFAULT_STYLE = "garden"
STYLES = {
    "garden": _Starter("A small whole game: cards, tokens and a rulebook."),
    "full-art": _Starter("Creature cards with a cost, keywords, a badge and flavour over a full picture.", _SERIF),
    "framed": _Starter("Cards in a frame, with a table of figures and a QR code.", _SERIF),
    "icons": _Starter("Clean cards that say it all with icons.", _SANS),
    "playtest": _Starter("Plain cards that use little ink, with room to write on."),
    "boxed": _Starter("A small boxed game: a map, cards, mats, counters, score sheets, rules and a box.", _SERIF),
}


def starters() -> dict[str, str]:
    """What a new game can start from, each with a line about it: the styles, and then the bundled games."""
    bundled = dict.fromkeys(bundled_games(), "A copy of a whole game that comes with Cutsheet.")
    return {name: style.about for name, style in STYLES.items()} | bundled


def game_files(name: str, source: str | None, schema: str) -> dict[Path, bytes]:
    """The files of a new game called `name`, by their paths in the workspace. `source` is one of `starters()`."""
    home, source = Path("components", name), source or _DEFAULT_STYLE
    return _with_schema(
        _starter_files(source, home) if source in STYLES else _bundled_files(source, home), home, schema
    )


def self_contained_files(name: str, source: str, schema: str) -> dict[Path, bytes]:
    """The same with its templates and art in its own folder, so that it shares nothing with the games beside it."""
    home, files = Path("components", name), {}
    for path, content in game_files(name, source, schema).items():
        is_design, is_text = path.parts[0] in ("templates", "art"), path.suffix in (".yaml", ".csv", ".md")
        if source in STYLES:
            place, old, new = home.joinpath(*path.parts[1:]), b"# templates/", b"# "
        else:  # a bundled game has many files, which it names by their folder
            place, old = home.joinpath(_DESIGN, *path.parts[2:]), f"{source}/".encode()
            new = b"" if is_design else f"{_DESIGN}/".encode()
        files[place if is_design else path] = content.replace(old, new) if is_text else content
    return files


def sheet_game_files(
    name: str, components: Mapping[str, object], beside: Mapping[str, bytes], schema: str
) -> dict[Path, bytes]:
    """The same for a game of those components, with some files beside it."""
    home = Path("components", name)
    game = f"format: 1\ntitle: {_title(name)}\n\n"
    game += yaml.safe_dump({"components": components}, sort_keys=False, allow_unicode=True, width=10_000)
    files = {home / file: content for file, content in beside.items()}
    return _with_schema(files | {home / "game.yaml": game.encode()}, home, schema)


def new_workspace(folder: Path, make_files: Callable[[str], dict[Path, bytes]]) -> Path:
    """Fill a new or empty folder, and give the path of its game file. `make_files` is given the game's name.

    Hidden entries, such as a fresh `.git`, do not count against an empty folder.
    """
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 - keeps links
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(e.name[0] != "." for e in folder.iterdir())):
            raise error(f"{quoted(folder.name)} exists already", remedy="choose another name: nothing is overwritten")
        files = make_files(folder.name)
        if not os.path.lexists(folder / ".gitignore"):
            files[Path(".gitignore")] = b"build/\n"
        create_folder(folder, files)
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"cannot make {short_path(folder)}: {cause}", remedy="choose another name or place") from None
    return folder / "components" / folder.name / "game.yaml"


def _with_schema(files: dict[Path, bytes], home: Path, schema: str) -> dict[Path, bytes]:
    game = home / "game.yaml"
    pointer = f"# yaml-language-server: $schema=../../{SCHEMA_FILE}\n".encode()
    return files | {game: pointer + files[game], Path(SCHEMA_FILE): schema.encode()}


def _starter_files(style: str, home: Path) -> dict[Path, bytes]:
    files = _read(_STARTERS / style / "game", home)
    for library in ("templates", "art"):
        files |= _read(_STARTERS / style / library, Path(library))
    for font in STYLES[style].fonts:
        files[Path("art", "fonts", Path(font).name)] = (BUNDLED / "art" / font).read_bytes()
    game = home / "game.yaml"
    return files | {game: files[game].replace(f"title: {_UNTITLED}".encode(), f"title: {_title(home.name)}".encode())}


def _title(name: str) -> str:
    """The title that a folder's name suggests, written for YAML."""
    title = " ".join(word[:1].upper() + word[1:] for word in re.sub(r"[-_\s]+", " ", name).split())
    if not prints_as_typed(title):
        return _UNTITLED
    return title if title.replace(" ", "").isalnum() else json.dumps(title, ensure_ascii=False)


def prints_as_typed(title: str) -> bool:
    """A title that is markup, too long for the back or not in the bundled font would stop the first build."""
    return (
        re.fullmatch(r"[0-9A-Za-z\u00c0-\u017f\u0391-\u03a1\u03a3-\u03ce\u0400-\u045f .,:'&!?()]{1,40}", title)
        is not None
    )


def _bundled_files(source: str, home: Path) -> dict[Path, bytes]:
    games = bundled_games()
    if source not in games:
        raise error(f"there is no bundled game called {quoted(source)}", remedy=suggest(source, games, "games"))
    files = _read(games[source].parent, home)
    for library in ("templates", "art"):
        files |= _read(BUNDLED / library / source, Path(library, source))
    return files


def _read(source: Path, to: Path) -> dict[Path, bytes]:
    files = (path for path in sorted(source.rglob("*")) if path.is_file() and not path.name.startswith("."))
    return {to / path.relative_to(source): path.read_bytes() for path in files}
