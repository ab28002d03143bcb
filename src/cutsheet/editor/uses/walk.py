"""Every use of a name in a whole game. Nothing is laid out, so the branches that no row takes are found too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.glossary import merged_keys
from cutsheet.definition.languages import original_of
from cutsheet.definition.sources import Cell
from cutsheet.definition.theme import read_themes
from cutsheet.definition.types import FACE
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of, parse_yaml
from cutsheet.editor.owners import rows_of, table_owner, written_data
from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.uses.documents import walk_document
from cutsheet.editor.uses.formulas import NamesInScope
from cutsheet.editor.uses.found import Use, UseCollector, WrittenPhrase
from cutsheet.editor.uses.setup import walk_setup
from cutsheet.game.kinds import KINDS
from cutsheet.game.layers import layers_of
from cutsheet.game.model import Game
from cutsheet.tables.data import spelled_out

_DATA = ("rules", "colors", "icons")  # the sections in which only `${...}` is a formula
_NAME_COLUMNS = ("count-column", "skip-columns", "keep-columns")
_NAME_COMPONENTS = ("board", "turning", "challenges", "from", "to")  # of `playable`
_FACES = {name for kind in KINDS.values() for name, key in kind.table.keys.items() if key.type is FACE}
_SPAN = re.compile(r"\{([^{}:]{1,200}):")


def find_uses(game: Game) -> list[Use]:
    """Compare each one's `meaning` with that of the column, rule or component that you look for."""
    return walk_game(game).uses


def find_piece_uses(game: Game) -> list[Use]:
    """No formula in a cell names a piece, so a long table need not be read for these."""
    return [use for use in walk_game(game, reads_cells=False).uses if use.meaning[0] == "pieces"]


def walk_game(game: Game, reads_cells: bool = True) -> UseCollector:
    walk, root = _Walk(game, reads_cells), game.settings.written
    for name in game.settings.theme:
        with walk.used_by(name):
            for theme in read_themes(name, game.settings.pos("theme"), game.workspace):
                walk.sections(theme)
    walk.sections(root)
    for word, entries in game.theme.written_keywords.items():
        with walk.used_by(f"the keyword {word}"):
            walk.value(merged_keys(entries), NamesInScope(), columns=False)
    for name, written in _entries(root.entries.get("components")):
        with walk.used_by(f"the settings of {name}"):
            walk.component(name, written)
    return walk


def data_file(game: Game, component: str) -> Path | None:
    """The file that its rows are read from, unless they are written in its own settings."""
    written = written_data(game, component)
    if written and isinstance(name := spelled_out(written).entries.get("file"), Scalar):
        with suppress(GameError):
            return game.workspace.find(name.text, name.pos)
    return None


def _entries(node: Node | None) -> list[tuple[str, Node]]:
    return list(node.entries.items()) if isinstance(node, Map) else []


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    else:
        for inner in node.items if isinstance(node, Seq) else node.entries.values():
            yield from _scalars(inner)


class _Walk(UseCollector):
    def __init__(self, game: Game, reads_cells: bool) -> None:
        super().__init__(game)
        self._reads_cells = reads_cells

    def sections(self, root: Node) -> None:
        for section, written in _entries(root):
            if section in ("rules", "styles", "templates"):
                for name, value in (entry for layer in layers_of(written) for entry in _entries(layer)):
                    with self.used_by(f"the {section[:-1]} {name}"):
                        self._definition(section, value)
            elif section == "tables":
                for name, value in _entries(written):
                    with self.used_by(f"the table {name}"):
                        self._data(spelled_out(value), self._names(table_owner(name)))
            elif section not in ("components", "keywords"):
                with self.used_by(f"the game's {section}"):
                    self._section(section, written)

    def component(self, name: str, written: Node) -> None:
        loaded = self.game.components.get(name)
        names = self._names(name)
        for key, value in _entries(written):
            if key == "data":
                with self.used_by(f"the rows of {name}"):
                    self._data(spelled_out(value), names)
            elif key in _FACES:
                with self.used_by(f"the {key} of {name}"):
                    self.face(value, names)
            elif "source" in (key, original_of(key)) and isinstance(value, Scalar):
                self.value(value, names)
                with self.used_by(f"the text of {name}"):
                    given = str(loaded.settings.given["source"]) if loaded and "$" in value.text else value.text
                    walk_document(self, self.game.workspace.find(given, value.pos))
            else:
                self._setting(key, value, names)
        for style in self._span_styles(name) if self._reads_cells else ():
            with self.used_by(f"the style {style}"):
                self.style(style, names)

    def _names(self, component: str) -> NamesInScope:
        rows = rows_of(self.game, component)
        return NamesInScope(component, set(rows[0].cells) if rows else ())

    def _definition(self, section: str, written: Node) -> None:
        """A style or a template that nothing uses has no row, but it may still read the game's names."""
        if section == "templates":
            start = len(self.uses)
            self.template(written, NamesInScope(), {})
            self.uses[start:] = [use for use in self.uses[start:] if use.meaning[0] != "local"]
        else:
            self.value(written, NamesInScope(), columns=section not in _DATA)

    def _section(self, section: str, written: Node) -> None:
        if section == "constraints":
            for item in items_of(written):
                for key, value in _entries(item) or [("check", item)]:
                    (self.condition if key == "check" else self.value)(value, NamesInScope())
        elif section == "setup":
            walk_setup(self, written, NamesInScope(), {})
        elif section == "playable":
            self._playable(dict(_entries(written)))
        else:
            self.value(written, NamesInScope(), columns=section not in _DATA)

    def _playable(self, keys: dict[str, Node]) -> None:
        def named_by(key: str) -> list[str]:
            return [word for value in _scalars(keys[key]) for word in value.text.split()] if key in keys else []

        for key, value in keys.items():
            for component in named_by("turning" if key == "traces" else "challenges") or [""]:
                self.value(value, self._names(component))
            for words in _scalars(value) if key in _NAME_COMPONENTS else ():
                self._component_words(words)
        board = re.findall(r"[\w-]+", str(expand(keys["board"], Scope(self.game.shared)))) if "board" in keys else []
        fixed = set(board).intersection(self.game.components).difference(named_by("turning"))
        for value in (value for key in ("from", "to") if key in keys for value in _scalars(keys[key])):
            cells = (cell for name in named_by("challenges") for cell in self.column_cells(value.text, name))
            for phrase in cells if "$" in value.text else [WrittenPhrase.of(value)]:
                self._tile_words(phrase, fixed)

    def _tile_words(self, phrase: WrittenPhrase, fixed: set[str]) -> None:
        """A challenge names a fixed tile with its component, or by its id alone."""
        for match in re.finditer(r"(?:([^\s/,]+)/)?([^\s/,]+)", phrase.text):
            for component in [match[1]] if match[1] else fixed:
                self.name(phrase, ("pieces", component, match[2]), span=match.span(2))

    def _component_words(self, words: Scalar) -> None:
        for match in re.finditer(r"(?<!\S)[^\s/$]+", words.text) if "${" not in words.text else ():
            self.name(WrittenPhrase.of(words), ("components", match[0]), span=match.span())

    def _setting(self, key: str, value: Node, names: NamesInScope) -> None:
        self.value(value, names)
        if key == "with":
            self._column_keys(value, names)
        for words in _scalars(value) if key == "holds" else ():
            self._component_words(words)

    def _column_keys(self, holder: Node, names: NamesInScope) -> None:
        if isinstance(holder, Map):
            for key in holder.entries:
                self.name(WrittenPhrase.of_key(holder, key), names.column(key))

    def _data(self, data: Map, names: NamesInScope) -> None:
        for key, value in data.entries.items():
            if key == "where":
                self.condition(value, names)
            elif key == "rows":
                self.value(value, NamesInScope(), columns=False)
            else:
                self.value(value, names)
            if key in ("columns", "for"):
                self._column_keys(value, names)
            for each in _scalars(value) if key in _NAME_COLUMNS else ():
                self.name(WrittenPhrase.of(each), names.column(each.text))
        for phrase in self._cells(names.component) if self._reads_cells else ():
            with self.reading(phrase, NamesInScope()) as reader:
                reader.value(columns=False)

    def _cells(self, component: str) -> Iterator[WrittenPhrase]:
        """Those with formulas, in the rows that `where` leaves out too, unless they are in a workbook."""
        if (path := data_file(self.game, component)) is None:
            return
        if path.suffix.lower() in (".yaml", ".yml", ".json"):
            written = parse_yaml(self.game.workspace.read_text(path), path)
            yield from (WrittenPhrase.of(cell) for cell in _scalars(written) if "${" in cell.text)
        elif path.suffix.lower() in TEXT_SUFFIXES:
            text = self.game.workspace.read_text(path)
            for line, row in CsvText(text, path).by_line().items() if "${" in text else ():
                cells = enumerate(row.values, 1)
                yield from (WrittenPhrase(cell, Cell(path, "", line, number)) for number, cell in cells if "${" in cell)
        else:
            for each in rows_of(self.game, component):
                places = ((text, each.sources[name].place) for name, text in each.formulas.items())
                yield from (WrittenPhrase(text, place) for text, place in places if isinstance(place, Cell))

    def _span_styles(self, component: str) -> set[str]:
        """Those that its words may take, as keywords or in spans. They read its row."""
        loaded, known = self.game.components.get(component), set(self.game.templates.style_names)
        written = self.game.templates.written_styles(list(known))
        if not loaded or not any("$" in value.text for style in written for value in _scalars(style)):
            return set()
        texts = {cell for row in loaded.rows for cell in row.cells.values() if isinstance(cell, str)}
        texts |= {use.phrase.text for use in self.uses if use.meaning[:2] == ("row", component)}
        spans = {word for text in texts for names in _SPAN.findall(text) for word in re.findall(r"[\w-]+", names)}
        return known & {
            *spans,
            "reminder",
            *(style for styles in self.game.theme.keywords.values() for style in styles),
        }
