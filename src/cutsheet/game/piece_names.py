"""What to call a piece in words that are read beside it, in the language that it is printed in."""

from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.definition.naming import slug
from cutsheet.definition.values import Translated, as_text
from cutsheet.game.model import Game
from cutsheet.layout.face_words import comparable, name_in_print, naming_texts, printed_name
from cutsheet.tables.data import Row
from cutsheet.tables.parts import COLUMNS
from cutsheet.text.markup import plain_words

_NAMING = (*COLUMNS["name"], "nom", "nombre", "nome")


class PieceNames:
    def __init__(self, game: Game, for_players: bool) -> None:
        self._game, self._for_players = game, for_players
        rows = ((component.name, row) for component in game.components.values() for row in component.rows)
        self._rows = group_by(rows, lambda each: (each[0], each[1].pos))  # by place, as a release gives other ids

    def of(self, piece: Piece) -> str:
        """The name that it prints, or else its id. That is in the game's own language, and may be made of something
        unprinted, so a translation and a release get other words from the piece, or none."""
        texts, markup = naming_texts(piece), self._game.theme.markup
        rows = [row for _, row in self._rows.get((piece.component, piece.pos), ())] if piece.pos else []
        rows = [row for row in rows if row.id == piece.id] or rows
        names = dict.fromkeys(name for row in rows for name in names_of(row, markup))
        printed = comparable(" ".join(texts))
        likely = (name for name in names if len(rows) == 1 or comparable(name) in printed)
        if name := printed_name(sorted(likely, key=len, reverse=True), texts):
            return name
        if self._for_players:
            return name_in_print(piece.id, texts)
        if not self._game.is_translated:
            return piece.id
        twins = (
            cell for row in rows[:1] for column in _NAMING if isinstance(cell := row.cells.get(column), Translated)
        )
        unworded = "" if any(map(str.isalpha, piece.id)) else piece.id
        return name_in_print(piece.id, texts) or plain_words(as_text(next(twins, unworded)), markup)


def names_of(row: Row, markup: str) -> list[str]:
    """Its cells that may name it: those of a column such as `name`, or else the twin of the one that gave its id."""
    named = [row.cells[column] for column in _NAMING if column in row.cells]
    twins = (cell for cell in row.cells.values() if isinstance(cell, Translated) and slug(cell.original) == row.id)
    return [plain_words(as_text(cell), markup) for cell in named or twins]
