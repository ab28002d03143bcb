"""Collects the uses in values, nodes, styles and templates."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import unquote

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.definition.expressions import IN_NAME, Scope, compile_value, evaluate
from cutsheet.definition.keys import key_of_twin, with_translations
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.definition.types import TRUTH
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of
from cutsheet.editor.uses.formulas import (
    ITEM,
    FormulaReader,
    Meaning,
    Meanings,
    NamesInScope,
    Naming,
    naming_columns,
    part_of,
)
from cutsheet.editor.uses.listed import Loops, listed_words, within_loop
from cutsheet.game.model import Game
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.pictures.names import names_picture

_MOST_NODES = 200_000  # partials that use partials could make very many
_BY_FORMULA = re.compile(rf"(?:([^/$]+)/)?\$(?:(?:{IN_NAME}|\.)+|\{{[^}}]*\}})")
_ONE_COLUMN = re.compile(rf"\$({IN_NAME}+)|\$\{{(?:row\.)?({IN_NAME}+)\}}")
_PIECE_NAME = re.compile(r"([^/$]+)(?:/([^$]+)$|/|$)")
_CONDITIONS = {name for kind in NODE_KINDS.values() for name, key in kind.keys.items() if key.type is TRUTH}


class WrittenPhrase(NamedTuple):
    """A value, a key or a cell as it reads, and where it is written. Nothing holds one whose `place` is None."""

    text: str
    place: TextRange | Cell | None

    @classmethod
    def of(cls, value: Scalar) -> WrittenPhrase:
        return cls(str(value.text), value.source.place)

    @classmethod
    def of_key(cls, holder: Map, key: str) -> WrittenPhrase:
        pos = holder.key_pos[key]
        is_written = isinstance(holder.entries[key].source.place, TextRange) and pos.column
        return cls(key, TextRange(pos, pos.line, pos.column + len(key) + 1) if is_written else None)  # 1 for a quote


class Link(NamedTuple):
    """A template that is brought in by its `name`, and where that template is written."""

    name: WrittenPhrase
    template: TextRange


class Use(NamedTuple):
    """`user` names what it is part of, as in "the back of spells". `links` lead to it, from the outside in."""

    phrase: WrittenPhrase
    naming: Naming
    user: str
    links: tuple[Link, ...]

    @property
    def meaning(self) -> Meaning:
        return self.naming.meaning

    @property
    def spot(self) -> object:
        """The same for all that read the same characters."""
        return self.phrase.place, self.naming.start


class UseCollector:
    """A template is walked each time that it is used, since its names may then mean something else."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.uses: list[Use] = []
        self.values: dict[tuple[str, str], None] = {}  # every text that was read, after its user
        self._user = ""
        self._links: tuple[Link, ...] = ()
        self._loops: Loops = {}
        self._room = _MOST_NODES

    @contextmanager
    def used_by(self, user: str) -> Iterator[None]:
        outer, self._user = self._user, user
        with suppress(GameError):  # whatever cannot be read is reported with the game
            yield
        self._user = outer

    @contextmanager
    def reading(self, phrase: WrittenPhrase, names: NamesInScope) -> Iterator[FormulaReader]:
        reader = FormulaReader(phrase.text, names)
        yield reader
        self.uses += [Use(phrase, naming, self._user, self._links) for naming in reader.found]

    def name(self, phrase: WrittenPhrase, meaning: Meaning, span: tuple[int, int] | None = None) -> None:
        """A name that is in no formula. It is all of the phrase, unless `span` says otherwise."""
        start, end = span or (0, len(phrase.text))
        self.uses.append(Use(phrase, Naming(start, end, meaning, "word"), self._user, self._links))

    def piece_name(self, phrase: WrittenPhrase, span: tuple[int, int] | None = None, is_link: bool = False) -> None:
        """As in `spells` and `spells/ember`."""
        if match := _PIECE_NAME.match(phrase.text, *(span or ())):
            self.name(phrase, ("components", match[1]), span=match.span(1))
            if match[2]:
                meaning = "pieces", match[1], unquote(match[2]) if is_link else match[2]
                naming = Naming(*match.span(2), meaning, "link" if is_link else "word")
                self.uses.append(Use(phrase, naming, self._user, self._links))

    def column_cells(self, formula: str, component: str) -> Iterator[WrittenPhrase]:
        """The cells that a formula such as `$name` stands for."""
        column, loaded = _ONE_COLUMN.fullmatch(formula), self.game.components.get(component)
        if column and loaded:
            name = column[1] or column[2]
            for row in (row for row in loaded.rows if name in row.sources and name not in row.formulas):
                if isinstance(text := row.cells.get(name), str):
                    yield WrittenPhrase(text, row.sources[name].place)

    def listed_piece(self, written: Scalar, loops: Loops) -> None:
        """A piece's name as it is written, and the words that a formula in it may stand for."""
        self.piece_name(WrittenPhrase.of(written))
        if match := _BY_FORMULA.fullmatch(written.text):
            for word in listed_words(self.game, written, loops):
                if match[1]:
                    self.name(WrittenPhrase(*word), ("pieces", match[1], word[0]))
                else:
                    self.piece_name(WrittenPhrase(*word))

    def _piece(self, written: Scalar, names: NamesInScope) -> None:
        """A column may hold all of the name, or the id."""
        self.listed_piece(written, self._loops)
        component, _, formula = written.text.rpartition("/")
        for cell in self.column_cells(formula, names.component):
            if component:
                self.name(cell, ("pieces", component, cell.text))
            else:
                self.piece_name(cell)

    def value(self, node: Node, names: NamesInScope, columns: bool = True) -> Meanings:
        if isinstance(node, Scalar):
            self.values[self._user, node.text] = None
            if "$" not in node.text:
                return ()
            with self.reading(WrittenPhrase.of(node), names) as reader:
                return reader.value(columns)
        for inner in node.items if isinstance(node, Seq) else node.entries.values():
            self.value(inner, names, columns)
        return ()

    def condition(self, node: Node, names: NamesInScope) -> None:
        if isinstance(node, Scalar):
            with self.reading(WrittenPhrase.of(node), names) as reader:
                reader.condition()
        else:
            self.value(node, names)

    def looped(self, holder: Map, names: NamesInScope) -> NamesInScope:
        """The names within something that may have `for` and `as`."""
        if (loop := holder.entries.get("for")) is None:
            return names
        if isinstance(loop, Scalar):
            with self.reading(WrittenPhrase.of(loop), names) as reader:
                item, items = reader.loop()
        else:
            item, items = "", self.value(loop, names)
        return names.within({item or _item_name(holder): part_of(items, ITEM), "loop": ()})

    def face(self, node: Node, names: NamesInScope) -> None:
        """Nodes, or a template's name."""
        if isinstance(node, Scalar):
            self.value(node, names)
            self._named(node, names, {})
        else:
            self.nodes(node, names)

    def template(self, written: Node, names: NamesInScope, given: dict[str, Meanings]) -> None:
        entries = written.entries if isinstance(written, Map) else {}
        names = names.within(given)
        if isinstance(inputs := entries.get("inputs"), Map):
            for name, default in inputs.entries.items():
                meanings = self.value(default, names)
                if name in names.local or name not in names.columns:
                    self.name(WrittenPhrase.of_key(inputs, name), ("local",))
                    names = names.within({name: names.local.get(name, meanings)})
                else:  # an input is only the default for a column of its name
                    self.name(WrittenPhrase.of_key(inputs, name), names.column(name))
        if isinstance(let := entries.get("let"), Map):
            for name, value in let.entries.items():
                names = names.within({name: self.value(value, names)})
        self.nodes(entries.get("nodes", written), names)

    def nodes(self, written: Node, names: NamesInScope) -> None:
        for node in items_of(written):
            self._room -= 1
            if isinstance(node, Map) and self._room > 0:
                outer, self._loops = self._loops, within_loop(node, self._loops)
                for version in _in_each_language(node):
                    self._node(version, self.looped(version, names))
                self._loops = outer
            elif isinstance(node, Seq):  # a row of a table
                self.nodes(node, names)
            elif not isinstance(node, Map):
                self.value(node, names)

    def style(self, name: str, names: NamesInScope, within: tuple[str, ...] = ()) -> None:
        links, self._links = self._links, ()  # a copy of a template would still name the same style
        for style in self.game.templates.written_styles([name]) if name not in within else ():
            self.value(style, names)
            for base in self._style_names(style):
                self.style(base, names, (*within, name))
        self._links = links

    def _node(self, node: Map, names: NamesInScope) -> None:
        kind = next((NODE_KINDS[name] for name in node.entries if name in NODE_KINDS), None)
        holder = next((name for name in kind.holders_in(node) if name not in kind.parts), "") if kind else ""
        meanings = {}
        for name, value in node.entries.items():
            if name in _CONDITIONS:
                self.condition(value, names)
            elif name not in ("for", "with", holder, *(kind.parts if kind else ())):
                meanings[name] = self.value(value, names)
        for style in self._style_names(node):
            self.style(style, names)
        if holder in node.entries:
            self.nodes(node.entries[holder], _within_cells(node, names, meanings))
        if "places" in meanings:
            self._routes(node, names, meanings["places"], meanings.get("routes", ()))
        if isinstance(piece := node.entries.get("piece"), Scalar):
            self._piece(piece, names)
        if isinstance(use := node.entries.get("use"), Scalar):
            self._named(use, names, self._given(node.entries.get("with"), names))

    def _routes(self, node: Map, names: NamesInScope, places: Meanings, routes: Meanings) -> None:
        route = part_of(routes, ITEM)
        for naming in naming_columns(places, (*part_of(route, "from"), *part_of(route, "to"))):
            self.uses.append(Use(WrittenPhrase("", None), naming, self._user, self._links))
        ends = tuple(("route", *meaning) for meaning in places)
        inside = names.within({_cell_item(node): route, "loop": (), "route": ends})
        for part in filter(None, map(node.entries.get, NODE_KINDS["places"].parts)):
            self.nodes(part, inside)

    def _given(self, node: Node | None, names: NamesInScope) -> dict[str, Meanings]:
        if isinstance(node, Map):
            return {name: self.value(value, names) for name, value in node.entries.items()}
        if node:
            self.value(node, names)
        return {}

    def _style_names(self, holder: Node) -> list[str]:
        """One that comes from a formula may be any."""
        written = holder.entries.get("style") if isinstance(holder, Map) else None
        words = " ".join(item.text for item in (items_of(written) if written else ()) if isinstance(item, Scalar))
        return list(self.game.templates.style_names) if "$" in words else words.split()

    def _named(self, node: Scalar, names: NamesInScope, given: dict[str, Meanings]) -> None:
        outer = self._links
        for name, also in self._template_names(node, names).items():
            with suppress(GameError):
                written = self.game.templates.template(name, node.pos, Report(), also).written
                place = written.source.place if written else None
                if written and isinstance(place, TextRange) and all(link.template != place for link in outer):
                    self._links = (*outer, Link(WrittenPhrase.of(node), place))
                    self.template(written, names, given)
        self._links = outer

    def _template_names(self, node: Scalar, names: NamesInScope) -> dict[str, Pos | None]:
        """Each with the row that gave it, if a formula has to be worked out for the rows."""
        found: dict[str, Pos | None] = {} if "$" in node.text else {node.text.strip(): None}
        component = self.game.components.get(names.component)
        for row in component.rows if component and not found else ():
            with suppress(GameError):
                scope = Scope(self.game.shared, {"id": row.id, **(component.given if component else {}), **row.cells})
                found.setdefault(as_text(evaluate(compile_value(node), scope)).strip(), row.pos)
        return {name: pos for name, pos in found.items() if name not in ("", "none") and not names_picture(name)}


def _in_each_language(node: Map) -> list[Map]:
    """The node as it is written without its twins, and as each language has it."""
    keys = next((NODE_KINDS[name].keys for name in node.entries if name in NODE_KINDS), {})
    codes = dict.fromkeys(name.partition("_")[2] for name in node.entries if key_of_twin(name, keys))
    return [with_translations(node, keys, code)[0] for code in ("", *codes)]


def _item_name(holder: Map) -> str:
    return written.text if isinstance(written := holder.entries.get("as"), Scalar) else "item"


def _cell_item(node: Map) -> str:
    return "item" if "for" in node.entries else _item_name(node)


def _within_cells(node: Map, names: NamesInScope, meanings: Mapping[str, Meanings]) -> NamesInScope:
    if "track" in meanings:
        return names.within({_cell_item(node): part_of(meanings["track"], ITEM), "loop": ()})
    if "places" in meanings:
        return names.within({_cell_item(node): part_of(meanings["places"], ITEM), "loop": (), "place": ()})
    return names.within({"cell": ()}) if "hexgrid" in node.entries else names
