"""What a new game or a new component can start from."""

import itertools
import os
import re
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.pixel_diff import side_page
from cutsheet.commands.prepare import check_the_rest, load, prepare
from cutsheet.commands.scaffold.workspace import SCHEMA_FILE, prints_as_typed, self_contained_files, starters
from cutsheet.commands.schema import schema_text
from cutsheet.core.diagnostics import GameError, Report, error, quoted, readable_name
from cutsheet.core.files import Workspace, workspace_above
from cutsheet.core.output import safe_name
from cutsheet.definition.naming import slug
from cutsheet.definition.yamltree import Map, Scalar, parse_yaml
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import BadRequest
from cutsheet.editor.splice.yaml_syntax import YamlFragment, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.store import Rewrite, Store
from cutsheet.editor.views.gallery import draw_png
from cutsheet.game.layout import GameLayout
from cutsheet.game.locate import game_name, games_in, is_yaml

_FOLDER = Path(__file__).with_name("components")


class ComponentStarter(NamedTuple):
    """In its `yaml`, FILE stands for the name that its `file` is given, and HELD for a component for a box to hold."""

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
    """Writes a new game into a folder of its own, and gives its file. No file that is there already is changed."""
    name, files = _new_game(title, starter)
    home = root / "components" / name
    if os.path.lexists(home) or (workspace_above(root) == root and name in games_in(root)):
        raise error(f"there is a game called {quoted(name)} already", remedy="choose another title")
    if os.path.lexists(root / SCHEMA_FILE):
        del files[Path(SCHEMA_FILE)]
    Store(root).write({root / path: Rewrite(None, content) for path, content in files.items()})
    return home / "game.yaml"


def _new_game(title: str, starter: str) -> tuple[str, dict[Path, bytes]]:
    if starter not in starters():
        raise BadRequest("starter")
    if not title.strip():
        raise error("the game needs a title")
    name = safe_name(slug(re.sub("['’]", "", title)), "game")
    files, path = self_contained_files(name, starter, schema_text()), Path("components", name, "game.yaml")
    game = YamlText(files[path].decode(), path)
    game.set(("title",), title.strip().replace("${", "$${"))
    return name, files | {path: game.text.encode()}


def why_title_cannot_print(title: str, starter: str) -> tuple[str, str] | None:
    """What is wrong and what to do, in a designer's words. It is found by trying the game in a folder of its own."""
    if prints_as_typed(title):
        return None
    with tempfile.TemporaryDirectory(prefix="cutsheet-") as folder, ENGINE.long_turn():
        prepared = prepare(load(add_game(Path(folder), title, starter)), progress=ENGINE.give_way)
        check_the_rest(prepared)
    mistake = next((problem for problem in prepared.report.problems if problem.severity == "error"), None)
    if mistake is None:
        return None
    if "no font" in mistake.message:
        remedy = (
            "Then drop a TTF or OTF font that has them onto the canvas, and choose All text of the game. "
            "Where the title has a font of its own, drop it on that text. Until then the game cannot be printed."
        )
        return f"The fonts of this starter lack some letters of {quoted(title)}.", remedy
    remedy = "Then change the text that shows it, or the Title under Game. The list of problems leads there."
    return f"This starter cannot print {quoted(title)} as it is: {mistake.message.replace('`', '')}.", remedy


def title_of(path: Path) -> str:
    """As it is written, for a list of games. Nothing else of the game is read."""
    with suppress(GameError):
        tree = parse_yaml(Workspace(path.parent).read_text(path), path) if is_yaml(path) else None
        if isinstance(tree, Map) and isinstance(title := tree.entries.get("title"), Scalar) and title.text:
            return title.text
    return readable_name(game_name(path))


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
