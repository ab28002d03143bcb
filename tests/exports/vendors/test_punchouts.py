"""Shapes that a vendor does not stock, on blanks with cut lines of our own."""

import json
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from shapely import LineString, Polygon, affinity, unary_union

from cutsheet.commands.prepare import prepare
from cutsheet.core.diagnostics import GameError
from cutsheet.exports.vendors.targets import make_order

PIXEL = 25.4 / 300
FACES = """
    front: [{shape: rect, in: bleed, fill: "#00f"}, {shape: outline, fill: "#f00"}]
    back: [{shape: rect, in: bleed, fill: "#000"}, {shape: outline, fill: "#0f0"}]
"""
ROOMS = "components:\n  rooms:\n    kind: tile\n    shape: polyomino\n    cells: '#.. ###'\n    size: 15mm" + FACES


def strokes(path):
    """The lines of a cut file, in millimetres."""
    root = ElementTree.parse(path).getroot()
    assert root.get("viewBox").split()[2:] == [root.get(side).removesuffix("pt") for side in ("width", "height")]
    lines = (re.findall(r"(-?[\d.]+),(-?[\d.]+)", line.get("points")) for line in root.findall("{*}polyline"))
    return [LineString(np.array(points, float) * 25.4 / 72) for points in lines]


def cut_out(path):
    """The pieces that fall out once the nicks are broken."""
    kerfs = unary_union([line.buffer(0.3) for line in strokes(path)])
    return [Polygon(kerf.exterior).buffer(-0.3) for kerf in getattr(kerfs, "geoms", [kerfs])]


def colours_along(image, shapes):
    points = (shape.exterior.interpolate(share / 60, normalized=True) for shape in shapes for share in range(60))
    return {image.getpixel((point.x / PIXEL, point.y / PIXEL)) for point in points}


@pytest.mark.parametrize(
    ("count", "product", "pixels"),
    [(1, "Small", (975, 1575)), (5, "Medium", (2400, 1350)), (14, "Large", (2475, 3150))],
)
def test_the_cut_lines_follow_the_art_on_both_sides(exported, count, product, pixels):
    folder = exported(f"{ROOMS}    count: {count}", "gamecrafter")
    face, back = (Image.open(folder / f"upload/rooms/blank-1[{side}].png") for side in ("face,1", "back"))
    assert face.size == back.size == pixels and f"Custom{product}Punchout" in (folder / "order.txt").read_text()
    pieces = cut_out(folder / "upload/rooms/blank-1-cut.svg")
    assert [piece.area for piece in pieces] == pytest.approx([4 * 15**2] * count, rel=0.005)
    behind = [affinity.scale(piece, -1, 1, origin=(pixels[0] * PIXEL / 2, 0)) for piece in pieces]
    for image, shapes, inside, bleed in (
        (face, pieces, (255, 0, 0), (0, 0, 255)),
        (back, behind, (0, 255, 0), (0, 0, 0)),
    ):
        assert colours_along(image, [shape.buffer(-0.25) for shape in shapes]) == {inside}
        assert colours_along(image, [shape.buffer(reach) for shape in shapes for reach in (0.25, 2.9)]) == {bleed}


def test_every_piece_is_held_by_nicks(exported):
    lines = strokes(exported(ROOMS, "gamecrafter") / "upload/rooms/blank-1-cut.svg")
    assert len(lines) == 3
    assert sum(line.length for line in lines) == pytest.approx(150 - 3 * 0.5, abs=0.02)


def test_every_copy_is_ordered(exported):
    folder = exported(f"{ROOMS}    count: 70", "gamecrafter")
    faces = (re.fullmatch(r"(.+)\[face,(\d+)]\.png", path.name) for path in (folder / "upload/rooms").iterdir())
    assert sum(int(m[2]) * len(cut_out(folder / f"upload/rooms/{m[1]}-cut.svg")) for m in faces if m) == 70
    assert "70 tiles in all" in (folder / "order.txt").read_text()


def test_a_standee_of_another_size_gets_a_slotted_base(exported):
    text = 'components: {hero: {kind: standee, size: 25mm x 40mm, front: [{shape: rect, in: bleed, fill: "#f00"}]}}'
    folder = exported(text, "gamecrafter") / "upload/hero"
    base, figure = sorted(cut_out(folder / "blank-1-cut.svg"), key=lambda part: part.area)
    assert figure.convex_hull.area == pytest.approx(25 * 45, rel=0.005)
    slots = [part.convex_hull.area - part.area for part in (figure, base)]
    assert slots == pytest.approx([5 * 1.651] * 2, rel=0.1)
    face = Image.open(folder / "blank-1[face,1].png")
    assert colours_along(face, [part.buffer(2.5) for part in (figure, base)]) == {(255, 0, 0)}


def test_a_shaped_card_is_cut_from_cardstock(exported):
    folder = exported("components: {tabs: {kind: card, shape: octagon, size: 60mm, front: []}}", "gamecrafter")
    assert "CustomSmallCardstock" in (folder / "order.txt").read_text()


def discs(**components):
    """Each is given as its colour, and any other keys."""
    plain = {"kind": "token", "shape": "octagon", "size": "40mm"}
    made = {
        name: plain | {"front": [{"shape": "rect", "in": "bleed", "fill": color}]} | keys
        for name, (color, keys) in components.items()
    }
    return json.dumps({"components": made})


def punched(folder):
    """The colour of each piece that the export's blanks give."""
    colours = []
    for face in sorted(folder.glob("upload/**/*[[]face,*.png")):
        stem, count = re.fullmatch(r"(.+)\[face,(\d+)]", face.stem).groups()
        if (cuts := face.with_name(f"{stem}-cut.svg")).exists():
            middles = (piece.centroid for piece in cut_out(cuts))
            colours += [bytes(Image.open(face).getpixel((p.x / PIXEL, p.y / PIXEL))).hex() for p in middles] * int(
                count
            )
    return sorted(colours)


MEDIUM = {"product": {"gamecrafter": "CustomMediumPunchout"}}


@pytest.mark.parametrize(
    ("dial", "cover", "folders"),
    [
        (MEDIUM, MEDIUM, ["dial+cover"]),
        ({}, {"kind": "tile"}, ["dial+cover"]),
        ({}, MEDIUM, ["dial+cover"]),
        ({}, {"kind": "card"}, ["cover", "dial"]),
        ({"product": {"gamecrafter": "CustomSmallPunchout"}}, MEDIUM, ["cover", "dial"]),
    ],
)
def test_components_of_one_material_share_a_blank(exported, dial, cover, folders):
    folder = exported(discs(dial=("#f00", dial), cover=("#00f", cover)), "gamecrafter")
    assert sorted(path.parent.name for path in folder.rglob("*-cut.svg")) == folders
    assert punched(folder) == ["0000ff", "ff0000"]
    assert ("It has 1 of dial and 1 of cover" in (folder / "order.txt").read_text()) == (len(folders) == 1)


def test_only_never_leaves_a_shared_blank_stale_or_short(exported):
    game = {"dial": ("#f00", {}), "cover": ("#00f", {}), "chit": ("#000", {"shape": "circle", "size": "1in"})}
    exported(discs(**game), "gamecrafter")
    assert punched(exported(discs(**game), "gamecrafter", only=["chit"])) == ["0000ff", "ff0000"]
    game["dial"] = "#0f0", {"count": 2}
    assert punched(exported(discs(**game), "gamecrafter", only=["dial"])) == ["0000ff", "00ff00", "00ff00"]
    game["dial"] = game["chit"]
    assert punched(exported(discs(**game), "gamecrafter", only=["dial"])) == ["0000ff"]
    exported(discs(**game | {"gone": ("#ff0", {})}), "gamecrafter")
    assert punched(exported(discs(**game), "gamecrafter", only=["chit"])) == ["0000ff"]


@pytest.mark.parametrize("seed", range(6))
def test_sharing_loses_no_piece_and_never_costs_a_blank(game, seed):
    rng = random.Random(seed)
    components = {
        f"c{number}": (
            "red",
            {"size": f"{rng.randint(15, 90)}mm", "count": rng.randint(1, 7)} | rng.choice([{}, {}, MEDIUM]),
        )
        for number in range(rng.randint(2, 5))
    }
    path = game(discs(**components))

    def blanks(*only):
        prepared = prepare(path, only)
        lines = make_order(prepared.layout, prepared.components, "gamecrafter").lines
        return [entry for line in lines for entry in line.entries for _ in range(entry.count)]

    together = blanks()
    assert len(together) <= sum(len(blanks(name)) for name in components)
    cut = sorted(zone.piece.component for blank in together for zone in blank.sides[0].zones)
    assert cut == [name for name, (_, keys) in components.items() for _ in range(keys["count"])]


def test_a_piece_too_large_for_any_blank_is_named(exported):
    with pytest.raises(GameError, match=r"game.yaml:\d(?s:.*)too large for a CustomLargePunchout"):
        exported(ROOMS.replace("15mm", "100mm"), "gamecrafter")
