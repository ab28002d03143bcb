"""Where a large board is joined, for the canvas to show."""

from contextlib import suppress

from cutsheet.changes.hashing import outline_hash
from cutsheet.changes.inventory import Inventory, Split
from cutsheet.changes.record import table_for
from cutsheet.changes.splits import allows, seams_on_paper
from cutsheet.core.diagnostics import GameError
from cutsheet.core.piece import Piece
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.form import WrongFields, keywords_from
from cutsheet.editor.printing.settings import PrintChoices
from cutsheet.editor.session import Session
from cutsheet.editor.whole import Version
from cutsheet.impose.options import PrintOptions


class SeamsView(Message):
    """From the top left corner of the front. `basis` says what they hold for, such as "on A4"."""

    x: tuple[float, ...] = ()
    y: tuple[float, ...] = ()
    basis: str = ""


def seams_view(session: Session, choices: PrintChoices, name: str) -> SeamsView:
    """There are none for a piece that is printed whole, or that cannot be printed. The Print view says why."""
    version = session.whole.latest().good
    if version is None or (piece := _board(version, name)) is None:
        return SeamsView()
    table = table_for(version.gallery.snapshot.game, version.tables)
    if split := table and _as_printed(piece, table):
        return SeamsView(split.x, split.y, "as printed")
    with ENGINE.long_turn(), suppress(GameError, WrongFields):
        options = PrintOptions(**keywords_from(session.printing, choices.options))
        if seams := seams_on_paper(piece, options, version.gallery.snapshot.pieces):
            return SeamsView(seams.x or (), seams.y or (), f"on {options.paper.title}")
    return SeamsView()


def _board(version: Version, name: str) -> Piece | None:
    """Numbered copies go by their row's name and a number."""
    boards = {piece.name: piece for piece in version.gallery.snapshot.pieces if piece.kind.splits}
    return boards.get(name) or boards.get(f"{name}-1")


def _as_printed(piece: Piece, table: Inventory) -> Split | None:
    """Unless no new part could be joined to that board."""
    splits = (split for entry in table.pieces if entry.name == piece.name for split in table.splits.get(entry.hash, ()))
    return next((s for s in splits if s and s.shape == outline_hash(piece.outline) and allows(piece, s)), None)
