"""What a piece was made from: rules, cells, templates, styles, colours, pictures and fonts.

Each has a name that a designer would know, such as `rules.weeks` or `template badge`, and a value to compare with a
later one. They serve only to explain a change, so short digests will do.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

from cutsheet.changes.hashing import piece_hash, short_digest
from cutsheet.changes.keywords import KEYWORD, keyword_inputs
from cutsheet.changes.row_inputs import (
    DIGITS,
    ROWS,
    SURE_DIGITS,
    RowsRead,
    TableRows,
    is_worked_out,
    result_digest,
    twin_columns,
    value_digest,
    written_cell,
    written_digest,
)
from cutsheet.changes.written import WORD, WrittenInput
from cutsheet.core.diagnostics import Pos
from cutsheet.core.font import Font
from cutsheet.core.geometry import rounded, scale, transformed
from cutsheet.core.messages import language_tag
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.progress import paced
from cutsheet.core.scene import Picture, Text
from cutsheet.core.version import __version__
from cutsheet.core.visitor import assets, leaves
from cutsheet.definition.expressions import (
    columns_among,
    references_in,
)
from cutsheet.definition.glossary import Keyword
from cutsheet.definition.languages import is_twin
from cutsheet.definition.lookup import TABLES, part_of
from cutsheet.definition.nodes import Template
from cutsheet.definition.originals import as_named
from cutsheet.definition.values import as_text
from cutsheet.game.kinds.box import BOX
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.layout.reads import Reads
from cutsheet.layout.resources import Resources
from cutsheet.tables.data import Row
from cutsheet.tables.parts import heading_of
from cutsheet.text.conventions import keywords_in
from cutsheet.text.markup import SPAN_TAG

LANGUAGE = "language"
FITTED = "inside"  # of a box that is made to fit what it holds, so exactly that it can be laid out again
DRAWN_BY = "cutsheet"  # an input of every piece, since another version may draw it differently
SHOWN = "piece "  # before the name of a piece that a rulebook pictures
TITLE = "the game's title"
TITLE_OF = "the title of "  # before the name of a component that a rulebook lists
COUNT_OF = "the count of "  # likewise, or before that of a piece
UNCOLORED = "file:"  # before the digest that a drawing has before it takes the colour of the text round it

_MAX_VALUE = 200  # characters of a rule's value that are kept
_NO_LOOK = (
    "kind",
    "data",
    "count",
    "title",
    "stock",
    "product",
    "outputs",
    "bleed",
)  # keys of a component that are no part of a piece's design
_LISTS = (TABLES, "components")


def room_text(room: Iterable[float]) -> str:
    return " x ".join(f"{side:.9g}mm" for side in room)


def lacks_room(box: Component, used: Mapping[str, str]) -> bool:
    """Whether it is a fitted box, and was one by the inputs that it `used`, which do not tell its size."""
    return (
        box.kind.is_packaging and "size" not in box.settings and "`holds`" in used and not {FITTED, "`size`"} & {*used}
    )


class Inputs:
    """Those of the pieces of one layout."""

    def __init__(self, layout: GameLayout) -> None:
        self._layout, self._game = layout, layout.game
        self._template = cache(lambda template: WrittenInput.of([template.written]))
        self._style = cache(lambda name: WrittenInput.of(self._game.templates.written_styles([name])))
        self._shape = cache(_shape_digest)
        self._settings = cache(self._settings_of)
        self._theme = cache(self._theme_in)
        self._rows = {(name, row.id): row for name, each in self._game.components.items() for row in each.rows}
        self._rules = rule_values(self._game)
        self._reminders = {
            each.word: WrittenInput.of([each.settings.reminder]).digest for each in self._game.theme.glossary
        }
        self._keyword_list = value_digest([(each.name, each.styles) for each in self._game.theme.glossary])
        self._keywords = keyword_inputs(self._game.theme.glossary)
        self._title = {TITLE: value_digest(as_text(self._game.title))}
        self.tables = TableRows(self._game)

    def of_component(self, pieces: Sequence[Piece]) -> dict[str, str]:
        """All but the cells, for pieces of one component."""
        read = self._game.components[pieces[0].component].rules.union(*(piece.rules for piece in pieces))
        tables = sorted({each.table for piece in paced(pieces) for each in self.rows_read(piece)})
        read = read.union(*(row.rules for table in tables for row in self.tables.by_id(table).values()))
        rows = {key: cells for table in tables for key, cells in self.tables.inputs(table).items()}
        return (
            self.rules_read(read)
            | self._language
            | self.design(pieces)
            | rows
            | self._keywords
            | self._fitted(pieces[0])
            | {DRAWN_BY: __version__}
        )

    def _fitted(self, piece: Piece) -> dict[str, str]:
        box = self._game.components[piece.component]
        if not box.kind.is_packaging or "size" in box.settings:
            return {}
        return {FITTED: room_text(BOX.inside(box, self._game.components))}

    def of_book(self, read: Collection[str]) -> dict[str, str]:
        setup = {"`setup`": WrittenInput.of([self._game.settings.setup]).digest} if "setup" in read else {}
        glossary = self._of_glossary(self._game.theme.glossary if "glossary" in read else ())
        shown = {name: self._look(name.removeprefix(SHOWN)) for name in sorted(read) if name.startswith(SHOWN)}
        listed = (each for each in self._game.components.values() if f"{TITLE_OF}{each.name}" in read)
        shown |= {f"{TITLE_OF}{each.name}": value_digest(each.title) for each in listed}
        shown |= {name: self._count(name.removeprefix(COUNT_OF)) for name in sorted(read) if name.startswith(COUNT_OF)}
        always = self._keywords | self._title | self._language | {DRAWN_BY: __version__}
        return self.rules_read(read) | setup | glossary | shown | always

    @property
    def _language(self) -> dict[str, str]:
        return {LANGUAGE: code} if (code := foreign_language(self._game)) else {}

    def _count(self, name: str) -> str:
        component = self._game.components.get(name)
        pieces = self._layout.pieces(component) if component else [self._layout.piece(name, Pos(self._game.path))]
        return str(sum(piece.count for piece in pieces))

    def _look(self, name: str) -> str:
        return short_digest(piece_hash(self._layout.piece(name, Pos(self._game.path))), DIGITS)

    def rows_read(self, piece: Piece, columns: Collection[str] | None = None) -> set[RowsRead]:
        """By its templates, and by the formulas in these `columns` of its row, or else in any."""
        lookups = (lookup for read in self._all_reads(piece) for lookup in read.scope.trace.lookups)
        read = {(name, *path) for name, _, paths in lookups if name in _LISTS for path in paths}
        for row in self.rows_of(piece):
            for column in row.formulas if columns is None else with_sources(row, columns) & row.formulas.keys():
                read |= references_in(row.formulas[column]) if TABLES in row.formulas[column] else set()
        return {each for reference in read for each in self.tables.read_by(*reference)}

    def rules_read(self, read: Collection[str]) -> dict[str, str]:
        return {rule: value for rule, value in self._rules.items() if was_read(read, rule)}

    def design(self, pieces: Sequence[Piece]) -> dict[str, str]:
        """The keys of a component, the templates and files that these pieces of it use, and the styles and colours
        that those or the spans in their cells or their keywords name."""
        design = self._design(pieces, frozenset().union(*map(self._span_names, paced(pieces))))
        return design | dict(pair for piece in pieces for pair in (*self._headers(piece), *self._figures(piece)))

    def _figures(self, piece: Piece) -> Iterator[tuple[str, str]]:
        """The numbers that it reads of any component, such as `components.cards.count`."""
        lookups = (lookup for read in self._all_reads(piece) for lookup in read.scope.trace.lookups)
        for path in sorted({path for name, _, paths in lookups if name == "components" for path in paths}):
            if len(path) == 2 and isinstance(value := part_of(self._game.shared["components"], path), int | float):
                yield ".".join(("components", *path)), as_text(value)

    def _headers(self, piece: Piece) -> Iterator[tuple[str, str]]:
        """Those that a built-in template prints as they were typed, or as a keyword translates them."""
        words = self._game.theme.translated_words
        for row in (row for row in self.rows_of(piece) if row.headers or self._game.is_translated):
            lookups = (lookup for read in self._reads(piece, row) for lookup in read.scope.trace.lookups)
            if any(name == "piece" and ("parts",) in paths for name, _, paths in lookups):
                for column in (column for column in row.content if row.cells[column] != ""):
                    if column in row.headers:
                        yield f"the header of {column}", value_digest(row.headers[column])
                    if self._game.is_translated:
                        heading = heading_of(column, row.headers)
                        yield f"the keyword {heading}", value_digest(words.get(column, ""))

    def _span_names(self, piece: Piece) -> frozenset[str]:
        cells = (cell for row in self.rows_of(piece) for cell in row.cells.values() if isinstance(cell, str))
        tags = (names for cell in cells if "{" in cell for names in re.findall(SPAN_TAG, cell))
        keywords = self._game.theme.keywords
        styles = (keywords[form] for form, _ in keywords_in(self.text_of(piece), keywords)) if keywords else ()
        return frozenset(word for names in tags for word in WORD.findall(names)).union(*styles)

    def text_of(self, piece: Piece) -> str:
        """What it prints, and the cells that it shows, since print may break a word or put it in capitals."""
        scenes = filter(None, (piece.front, piece.back))
        printed = (item.text for scene in scenes for item, _ in leaves(scene) if isinstance(item, Text))
        cells = (row.cells[column] for row in self.rows_of(piece) for column in sorted(self._shown(piece, row)))
        return " | ".join([" ".join(printed), *map(as_text, cells)])

    def _shown(self, piece: Piece, row: Row) -> set[str]:
        """The columns of a row that a piece reads, but for their twins, which count where they stand in."""
        read = row.shaping.union(*(read.columns for read in self._reads(piece, row)))
        return {column for column in read if column in row.cells and not is_twin(column, row.cells)}

    def _design(self, pieces: Sequence[Piece], span_names: frozenset[str]) -> dict[str, str]:
        component = self._game.components[pieces[0].component]
        templates: dict[str, Template] = {}
        reminders: dict[str, str] = {}
        listed: dict[str, Keyword] = {}
        has_title = component.kind.is_packaging and not component.faces
        for read in chain.from_iterable(map(self._all_reads, paced(pieces))):
            listed |= {keyword.word: keyword for keyword in read.listed_keywords(self._game.theme.glossary)}
            has_title |= any(name == "game" and ("title",) in paths for name, _, paths in read.scope.trace.lookups)
            for fetch in read.fetches:
                if isinstance(fetch.found.value, Template):
                    templates[fetch.arguments[0]] = fetch.found.value
                elif fetch.method is Resources.reminder:
                    reminders[f"the reminder of {fetch.arguments[0]}"] = self._reminders[fetch.arguments[0]]
        written = self._settings(component.name) | {f"template {n}": self._template(t) for n, t in templates.items()}
        words = span_names.union(*(item.words for item in written.values()), ["reminder"] if reminders else [])
        outlines = (piece.outline for piece in pieces if piece.outline.file_name)
        shapes = {f"shape {outline.file_name}": self._shape(outline) for outline in outlines}
        return (
            {name: written[name].digest for name in sorted(written)}
            | shapes
            | reminders
            | (self._title if has_title else {})
            | self._of_glossary(listed.values())
            | self._theme(words)
            | _files(pieces)
        )

    def _of_glossary(self, listed: Collection[Keyword]) -> dict[str, str]:
        reminders = {f"the reminder of {keyword.word}": self._reminders[keyword.word] for keyword in listed}
        return reminders | {"the list of keywords": self._keyword_list} if listed else {}

    def cells(self, piece: Piece) -> str:
        """A digest of each cell that the piece shows, as it is written. That of its result follows, if it is worked
        out: `cost:1a2b text:3c4d=5e6f`."""
        written, results = defaultdict[str, list[Any]](list), defaultdict[str, list[Any]](list)
        for row in self.rows_of(piece):
            shown = row.shaping.union(*(read.columns for read in self._reads(piece, row)))
            twins = twin_columns(row, foreign_language(self._game))
            for column in with_sources(row, shown | {twins[column] for column in shown & twins.keys()}):
                written[column].append(written_cell(row, column))
                if is_worked_out(row, column):
                    results[column].append(row.cells[column])
        ends = {column: result_digest(values, SURE_DIGITS) for column, values in results.items()}
        digests = {column: written_digest(cells, SURE_DIGITS) for column, cells in written.items()}
        return " ".join(f"{column}:{digests[column]}{ends.get(column, '')}" for column in sorted(written))

    def rows_of(self, piece: Piece) -> Sequence[Row]:
        """Its own row or, of a piece such as a die, all those of its component."""
        component = self._game.components[piece.component]
        row = None if component.kind.rolls else self._rows.get((piece.component, piece.id))
        return [row] if row else component.rows

    def _all_reads(self, piece: Piece) -> Iterator[Reads]:
        return (read for row in self.rows_of(piece) for read in self._reads(piece, row))

    def _reads(self, piece: Piece, row: Row) -> Iterable[Reads]:
        """What each of a row's faces read. A part of a box is laid out under its own id, and not its row's."""
        laid = self._layout.reads
        return (laid.get((piece.component, row.id)) or laid.get((piece.component, piece.id), {})).values()

    def _settings_of(self, name: str) -> dict[str, WrittenInput]:
        """A face that is written in the component is a template too, as is the one that its kind falls back on."""
        component = self._game.components[name]
        entries = {key: node for key, node in component.settings.node.entries.items() if key not in _NO_LOOK}
        inline = {side: face.template for side, face in component.faces.items() if face.template}
        keys = {f"`{key}`": WrittenInput.of([node]) for key, node in entries.items() if key not in inline}
        return keys | {f"{side} template": self._template(template) for side, template in inline.items()}

    def _theme_in(self, words: frozenset[str]) -> dict[str, str]:
        styles = words.intersection(self._game.templates.style_names)
        if more := frozenset().union(*(self._style(name).words for name in styles)) - words:
            return self._theme(words | more)
        colors = {name: self._game.theme.colors[name] for name in sorted(words.intersection(self._game.theme.colors))}
        used = {f"style {name}": self._style(name).digest for name in sorted(styles)}
        return used | {f"colour {name}": value_digest(tuple(color)) for name, color in colors.items()}


def foreign_language(game: Game) -> str:
    """The language that the game was translated into; empty if it is in its own."""
    return language_tag(game.translation) if game.is_translated else ""


def rule_values(game: Game) -> dict[str, str]:
    """Each rule as text, by a name such as `rules.scoring.plant`."""
    return dict(_flattened("rules", game.rules))


def is_key(name: str) -> bool:
    """Whether an input is one of a component's own keys."""
    return name.startswith("`") or (name.endswith(" template") and not name.startswith((ROWS, KEYWORD)))


def was_read(read: Collection[str], rule: str) -> bool:
    """Whether `rule` is among the names that were read, or is a part or the whole of one."""
    return any(f"{rule}.".startswith(f"{name}.") or name.startswith(f"{rule}.") for name in read)


def assets_of(pieces: Sequence[Piece]) -> set[Font | Picture]:
    scenes = {scene for piece in pieces for scene in (piece.front, piece.back) if scene}
    return {item for scene in paced(scenes) for item in assets(scene)}


def _files(pieces: Sequence[Piece]) -> dict[str, str]:
    """A short digest of each picture and font."""
    digests: dict[str, set[str]] = defaultdict(set)
    for item in assets_of(pieces):
        digests[f"{'font' if isinstance(item, Font) else 'picture'} {item.name}"].add(item.digest[:8])
        if isinstance(item, Picture) and item.file_digest != item.digest:
            digests[f"picture {item.name}"].add(UNCOLORED + item.file_digest[:8])
    return {name: " ".join(sorted(digests[name])) for name in sorted(digests)}


def with_sources(row: Row, columns: Collection[str]) -> set[str]:
    """The columns, and those that their formulas name."""
    found, waiting = set(), list(columns)
    while waiting:
        if (column := waiting.pop()) in row.cells and column not in found:
            found.add(column)
            waiting += columns_among(references_in(row.formulas.get(column, "")))
    return found


def _shape_digest(outline: Outline) -> str:
    """The same for every size."""
    return value_digest(rounded(transformed(outline.cut, scale(1 / outline.width)), 3))


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flattened(f"{name}.{as_named(key)}", item)
    else:
        text = f"[{as_text(value)}]" if isinstance(value, list) else as_text(value)
        yield name, text if len(text) <= _MAX_VALUE else f"{text[:_MAX_VALUE]}..."
