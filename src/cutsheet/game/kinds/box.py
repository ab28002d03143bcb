"""`kind: box`. Each `style` is a kind of its own, with the same name and the same keys."""

from __future__ import annotations

from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, Reader
from cutsheet.game.kinds.tuck_box import TuckBox
from cutsheet.game.kinds.two_piece_box import TwoPieceBox


class _Box(TuckBox):
    """A tuck box, unless its `style` says otherwise."""

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        return (_TWO_PIECE if settings.style == "two-piece" else self).component(name, settings, faces, reader)


_TWO_PIECE = TwoPieceBox()
BOX = _Box()
