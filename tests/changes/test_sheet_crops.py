"""Old pieces, cut from the PDF that printed them."""

from support import write_game

import cutsheet
from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.old_sheets import crop_pieces


def test_each_piece_is_cut_to_its_own_outline(tmp_path):
    rows = "[{id: large, size: 40mm}, {id: small, size: 20mm}, {id: twin, size: 40mm}]"
    front = "[{text: $id, at: center}]"
    game = f"components: {{discs: {{kind: token, shape: circle, size: $size, data: {rows}, front: {front}}}}}"
    folder = cutsheet.build(write_game(tmp_path, game), out=tmp_path / "out", paper="a4").folder
    build = read_manifest(folder / "manifest.json")
    widths = {piece.id: piece.outline.width for _, piece in crop_pieces(build, build.inventory.looks)}
    assert widths == {"large": 40, "small": 20, "twin": 40}
