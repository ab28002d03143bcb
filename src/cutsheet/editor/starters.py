"""What a new game or a new component can start from."""

import itertools
import os
import re
import tempfile
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.pixel_diff import side_page
from cutsheet.commands.prepare import load
from cutsheet.commands.scaffold.workspace import SCHEMA_FILE, game_files, starters
from cutsheet.commands.schema import schema_text
from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.core.files import Workspace, workspace_above
from cutsheet.definition.values import slug
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import BadRequest
from cutsheet.editor.splice.yaml_syntax import YamlFragment, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.store import Rewrite, Store, read_file
from cutsheet.editor.views.gallery import draw_png
from cutsheet.game.layout import GameLayout
from cutsheet.game.locate import games_in

_FOLDER = Path(__file__).with_name("components")


class ComponentStarter(NamedTuple):
    """In its `yaml`, FILE stands for the name that its `file` is given, and CARDS for one of the game's decks."""

    name: str
    about: str
    yaml: str
    file: Path | None

    def component(self, words: Mapping[str, str]) -> YamlFragment:
        text = self.yaml
        for word, value in words.items():
            text = text.replace(word, inline(value))
        return YamlText(text, Path(self.name)).copy(())


@cache
def component_starters() -> dict[str, ComponentStarter]:
    """Each is a file `N-name.yaml` whose first line says what it is, perhaps with `N-name.csv` or `.md` beside it."""
    found = {}
    for path in sorted(_FOLDER.glob("*.yaml")):
        name, (about, _, yaml) = path.stem.partition("-")[2], path.read_text("utf-8").partition("\n")
        file = next((other for other in _FOLDER.glob(f"{path.stem}.*") if other != path), None)
        found[name] = ComponentStarter(name, about.removeprefix("# "), yaml, file)
    return found


def add_game(root: Path, title: str, starter: str) -> Path:
    """Writes a new game into a workspace, and gives its file. No file that is there already is changed."""
    if starter not in starters():
        raise BadRequest("starter")
    if not (name := slug(re.sub("['’]", "", title))):
        raise error("the game needs a name with a letter or a digit in it")
    home = Path("components", name)
    if os.path.lexists(root / home) or (workspace_above(root) == root and name in games_in(root)):
        raise error(f"there is a game called {quoted(name)} already", remedy="choose another name")
    typed = " ".join(re.sub(r"[/\\.:]", " ", title).split())  # the game gets its title from its name
    files = {
        home / path.relative_to("components", typed) if path.parts[0] == "components" else path: content
        for path, content in game_files(typed, starter, schema_text()).items()
    }
    if os.path.lexists(root / SCHEMA_FILE):
        del files[Path(SCHEMA_FILE)]
    if any(read_file(root / path) not in (None, content) for path, content in files.items()):
        # Another game has templates or art of the same names. Those beside a game's own file are found first.
        files = {
            home / Path(*path.parts[1:]) if path.parts[0] in ("templates", "art") else path: content
            for path, content in files.items()
        }
    Store(root).write({root / path: Rewrite(None, data) for path, data in files.items() if not (root / path).exists()})
    return root / home / "game.yaml"


@cache
def starter_picture(starter: str) -> bytes:
    """The first piece of a game that starts from it, as a PNG."""
    with tempfile.TemporaryDirectory(prefix="cutsheet-") as folder:
        with ENGINE.short_turn():
            game = load(add_game(Path(folder), "My Game", starter))
            first = next(component for component in game.components.values() if component.kind.held_in_hand)
            piece = next(first.kind.pieces(first, GameLayout(game, Report())))
        return draw_png(side_page(piece.front, piece.outline), 240)


def unused_name(stem: str, taken: Collection[str], joint: str = "-") -> str:
    """The stem, or else the stem with the lowest number from 2 that makes it new."""
    numbered = (f"{stem}{joint}{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([stem], numbered) if name not in taken)


def unused_path(wanted: Path, workspace: Workspace, content: bytes | None = None, near: Path | None = None) -> Path:
    """A path like `wanted` whose name means no other file, here or in `near`. One with that `content` will do."""
    for number in range(1, 10_000):
        path = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
        try:
            taken = workspace.find(path.name, Pos((near or path.parent) / path.name), Pos(path))
        except GameError:
            if not os.path.lexists(path):
                break
        else:
            if taken == path and content is not None and read_file(path) == content:
                break
    return path
