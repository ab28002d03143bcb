"""A piece's name and text in plain words, for players to search by. Both are what its front prints, and no more."""

from __future__ import annotations

from dataclasses import replace

from cutsheet.core.piece import Face
from cutsheet.definition.values import as_text
from cutsheet.exports.vendors.order import Caption, OrderItem, OrderLine
from cutsheet.layout.printed import printed_name, printed_texts
from cutsheet.tables.data import Row
from cutsheet.tables.parts import COLUMNS
from cutsheet.text.markup import plain_words


def captioned(line: OrderLine, markup: str) -> OrderLine:
    """The line for players' eyes. An id may be made of a name that is not printed, so its pieces go by number."""
    entries = []
    for number, entry in enumerate(line.entries, 1):
        words = _caption(line, entry, markup)
        entries.append(replace(entry, id=words.name or str(number), stem=str(number), caption=words))
    return replace(line, entries=tuple(entries))


def _caption(line: OrderLine, entry: OrderItem, markup: str) -> Caption:
    """Each face of a die is its front."""
    fronts = entry.sides if line.component.kind.rolls else entry.sides[:1]
    zones = (side.zones[0] for side in fronts if not line.component.kind.is_document)
    texts = [text for zone in zones for text in printed_texts(Face(zone.name, zone.outline, zone.scene), stamps=True)]
    row = line.rows.get(entry.id)
    return Caption(printed_name(_names(row, markup), texts) if row else "", "\n".join(texts))


def _names(row: Row, markup: str) -> list[str]:
    cells = (row.cells.get(column) for column in COLUMNS["name"])
    return [*(plain_words(as_text(cell), markup) for cell in cells), row.id]
