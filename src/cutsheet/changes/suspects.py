"""Which of a piece's inputs can have changed it. `causes` asks these questions, and nothing here is recorded."""

from collections.abc import Collection, Mapping
from functools import cache

from cutsheet.changes.inputs import TITLE, Inputs, with_sources
from cutsheet.changes.written import WORD, WrittenInput
from cutsheet.core.files import BUNDLED
from cutsheet.core.piece import Piece
from cutsheet.definition.expressions import (
    columns_among,
    compile_value,
    condition,
    references,
    references_in,
    rules_among,
)
from cutsheet.definition.nodes import Template
from cutsheet.game.layout import GameLayout
from cutsheet.layout.resources import Resources
from cutsheet.tables.data import Row, spelled_out
from cutsheet.text.conventions import is_character

_NUMBERING = ("number", "design", "count", "copy", "serial")  # facts of a piece that other rows or counts can change


class Suspects(Inputs):
    def __init__(self, layout: GameLayout) -> None:
        super().__init__(layout)
        self._choosing = cache(self._rules_choosing_rows)
        self._renamed = cache(lambda written, columns: written.digest_with(dict(columns)))

    def template_words(self, piece: Piece, but: Collection[str] = ()) -> frozenset[str]:
        """All those in its component's keys, its templates and the formulas of its row, `but` for some inputs."""
        formulas = (WORD.findall(formula) for row in self.rows_of(piece) for formula in row.formulas.values())
        written = (each.words for name, each in self._written_for(piece).items() if name not in but)
        return frozenset().union(*written, *formulas)

    def only_renaming(self, piece: Piece, then: Mapping[str, str], columns: Mapping[str, str]) -> set[str]:
        """Its keys and templates that differ from `then` just in calling those `columns` by their new names."""
        back = frozenset((new, old) for old, new in columns.items())
        written = self._written_for(piece).items()
        return {name for name, each in written if each.digest != then.get(name) == self._renamed(each, back)}

    def _written_for(self, piece: Piece) -> dict[str, WrittenInput]:
        fetches = (fetch for read in self._all_reads(piece) for fetch in read.fetches)
        used = {f"template {f.arguments[0]}": f.found.value for f in fetches if isinstance(f.found.value, Template)}
        return self._settings(piece.component) | {name: self._template(each) for name, each in used.items()}

    def text_of_book(self, name: str) -> str:
        """Its Markdown; nothing if the game has that book no more."""
        if (book := self._game.components.get(name)) is None or not book.kind.is_document:
            return ""
        workspace = self._game.workspace
        return workspace.read_text(workspace.find(str(book.settings.given["source"]), book.settings.pos("source")))

    def pieces_shown(self, piece: Piece) -> list[str]:
        fetches = (fetch for read in self._all_reads(piece) for fetch in read.fetches)
        named = (fetch.arguments[:2] for fetch in fetches if fetch.method is Resources.side_of_piece)
        return list(dict.fromkeys(self._layout.piece(name, pos).name for name, pos in named))

    def built_in(self, piece: Piece) -> set[str]:
        """The inputs that are templates which came with Cutsheet."""
        fetches = (fetch for read in self._all_reads(piece) for fetch in read.fetches)
        used = {f"template {f.arguments[0]}": f.found.value for f in fetches if isinstance(f.found.value, Template)}
        faces = self._game.components[piece.component].faces
        used |= {f"{side} template": face.template for side, face in faces.items() if face.template}
        folders = BUNDLED / "templates", BUNDLED / "templates" / "builtin"
        return {name for name, each in used.items() if each.written and each.written.pos.file.parent in folders}

    def rules_removing(self, component: str, piece_id: str) -> frozenset[str]:
        """Those that can have taken a piece out of the game, by its row's count or with the row itself."""
        row_id = piece_id.partition("-copy-")[0]  # of a numbered copy
        if row := self._rows.get((component, row_id)):
            return self._game.components[component].rules | _rules_behind(row, [row.count_column])
        return frozenset(self._choosing(component))

    def shows_unrecorded(self, piece: Piece) -> bool:
        """Whether it shows its own number, or a fact of the whole game. No input tells when those change."""
        for name, _, paths in (lookup for read in self._all_reads(piece) for lookup in read.scope.trace.lookups):
            if name in ("game", "components") or (name == "piece" and any(p and p[0] in _NUMBERING for p in paths)):
                return True
        return False

    def newly_recorded(self, piece: Piece) -> set[str]:
        """The inputs that an earlier Cutsheet did not note: the styles and colours of spans, headers, the title, and
        the pictures that stand for signs, which it took from the font."""
        of_spans = self.design([piece]).keys() - self._design([piece], frozenset()).keys()
        icons = (fetch for read in self._all_reads(piece) for fetch in read.fetches if fetch.method is Resources.icon)
        return (
            of_spans
            | {TITLE}
            | {f"picture {icon.found.value.name}" for icon in icons if is_character(icon.arguments[0])}
        )

    def _rules_choosing_rows(self, name: str) -> set[str]:
        """Those that `for`, `where` and the like name, or reach through a formula that every row has."""
        component = self._game.components[name]
        if (data := component.settings.node.entries.get("data")) is None:
            return set(component.rules)
        keys = {key: node for key, node in spelled_out(data).entries.items() if key not in ("rows", "columns")}
        read = references([condition(node) if key == "where" else compile_value(node) for key, node in keys.items()])
        by_row = [_rules_behind(row, columns_among(read)) for row in component.rows]
        return rules_among(read) | (set.intersection(*by_row) if by_row else set())


def _rules_behind(row: Row, columns: Collection[str]) -> set[str]:
    """Those that the results in these columns depend on."""
    formulas = (row.formulas.get(column, "") for column in with_sources(row, columns))
    return rules_among(reference for formula in formulas for reference in references_in(formula))
