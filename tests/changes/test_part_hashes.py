"""The parts that are found to differ, against the pixels that do."""

import io
import json
import os
import random

import numpy as np
import pytest
from PIL import Image
from support import face_pdf, pieces_of, render, write_game

from cutsheet.changes.splits import split_at
from cutsheet.core.piece import Seams
from cutsheet.impose.board_parts import parts_between
from cutsheet.pictures.ink import low_ink

SEAMS = Seams((80.0, 160.0), (75.0,))
PER_MM = 4
SEEDS = range(int(os.environ.get("PART_SEEDS", "6")))
COLORS = ("red", "navy", "green", "black", "orange")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 150">{}</svg>'


def board(folder, front, back=None, files=None):
    keys = {"kind": "board", "size": "240mm x 150mm", "front": front} | ({"back": back} if back else {})
    [piece] = pieces_of(write_game(folder, json.dumps({"components": {"map": keys}}), files))
    return piece


def found(old, new, low=False):
    before, after = (split_at(piece, SEAMS, low).parts for piece in (old, new))
    return {label for label in after if before[label] != after[label]}


def seen(old, new, margin=0.0, levels=24):
    """The parts in which the pixels differ: on the front up to the seams, and on the back with the flaps."""
    labels = set()
    for side in new.sides:
        before, after = (render(face_pdf(piece, side), PER_MM)[0].astype(int) for piece in (old, new))
        differs = np.abs(before - after).max(axis=2) > levels
        differs = differs[:, ::-1] if side == "back" else differs
        for part in parts_between(new.outline, SEAMS):
            box = (part.window if side == "back" else part.shown).grown(margin)
            left, top, right, bottom = (max(0, round(PER_MM * at)) for at in (box.x, box.y, box.right, box.bottom))
            if differs[top:bottom, left:right].any():
                labels.add(part.label)
    return labels


def place(chance):
    """Half of them lie near a seam."""
    x = chance.choice(SEAMS.x) + chance.uniform(-14, 14) if chance.random() < 0.5 else chance.uniform(20, 220)
    y = SEAMS.y[0] + chance.uniform(-9, 9) if chance.random() < 0.3 else chance.uniform(15, 135)
    return {"x": f"{x:.1f}mm", "y": f"{y:.1f}mm", "at": "top-left", "anchor": "center"}


def plain_node(chance):
    color = chance.choice(COLORS)
    match chance.randrange(3):
        case 0:
            name = "".join(chance.choices("abdeghkmnorstw", k=chance.randint(3, 9)))
            return {"text": name, "size": "16pt", "color": color, **place(chance)}
        case 1:
            size = f"{chance.randint(4, 40)}mm"  # what it hid wholly would still count
            return {"shape": "circle", "width": size, "fill": color, "opacity": 0.7, **place(chance)}
    ends = [{"id": name, "x": chance.randint(5, 235), "y": chance.randint(5, 145)} for name in "ab"]
    route = {"from": "a", "to": "b", "bend": chance.choice((0, 20, -35))}
    return {"places": ends, "routes": [route], "route": {"stroke": color, "stroke-width": "1.5mm"}, "each": []}


def hard_node(chance):
    size = {"width": f"{chance.randint(10, 120)}mm", "height": f"{chance.randint(10, 70)}mm"}
    shape = {"shape": chance.choice(("rect", "hex", "circle", "star")), **size, **place(chance)}
    pen = {"stroke": chance.choice(COLORS), "stroke-width": f"{chance.randint(1, 5)}mm"}
    node = chance.choice(
        [
            shape | pen,
            shape | pen | {"dash": f"{chance.randint(3, 6)}mm"},
            shape | {"fill": {"radial": chance.sample(COLORS, 2)}},
            {"text": "Wide Moor", "size": "40pt", **pen, **place(chance)},
            {**size, **place(chance), "clip": True, "radius": "5mm", "layers": [cover(chance), cover(chance)]},
            {**size, **place(chance), "mask": "dot.svg", "layers": [cover(chance)]},
            plain_node(chance),
        ]
    )
    if "places" in node:
        return node | {"shadow": shadow(chance)}
    effect = chance.choice(
        [{}, {"rotate": chance.randint(5, 175)}, {"opacity": 0.6}, {"mirror": "x"}, {"shadow": shadow(chance)}]
    )
    return node | effect


def cover(chance):
    return {"shape": "circle", "at": "center", "width": f"{chance.randint(30, 150)}mm", "fill": chance.choice(COLORS)}


def shadow(chance):
    return {"color": "black", "blur": f"{chance.randint(0, 6)}mm", "x": f"{chance.randint(-9, 9)}mm"}


def edited(nodes, make, chance):
    nodes, at = list(nodes), chance.randrange(len(nodes))
    node, how = dict(nodes[at]), chance.randrange(5)
    if how == 0:
        del nodes[at]
    elif how == 1:
        nodes.append(make(chance))
    elif how == 2 and "x" in node:
        nodes[at] = node | {"x": f"{float(node['x'][:-2]) + chance.uniform(1, 6):.1f}mm"}
    elif how == 3 and "layers" in node:
        nodes[at] = node | {"layers": [*node["layers"][:-1], cover(chance)]}
    elif how == 3:
        nodes[at] = node | {key: "purple" for key in ("color", "fill", "stroke") if key in node}
    else:
        nodes[at] = make(chance)
    return nodes


def before_and_after(folder, seed, make, count):
    chance, files = random.Random(seed), {"dot.svg": SVG.format('<circle cx="120" cy="75" r="70"/>')}
    sides = [[make(chance) for _ in range(count)] for _ in range(2)]
    old = board(folder, *sides, files)
    for _ in range(3):
        which = chance.randrange(2)
        sides[which] = edited(sides[which], make, chance)
        new = board(folder, *sides, files)
        yield old, new
        old = new


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ordinary_edit_finds_just_the_parts_that_look_different(tmp_path, seed):
    for old, new in before_and_after(tmp_path, seed, plain_node, 4):
        assert seen(old, new, -0.25) <= found(old, new) <= seen(old, new, 1.0, levels=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_part_that_looks_different_is_ever_missed(tmp_path, seed):
    for old, new in before_and_after(tmp_path, seed, hard_node, 4):
        assert seen(old, new, -0.25) <= found(old, new)
        if seed % 3 == 0:
            assert seen(low_ink(old), low_ink(new), -0.25) <= found(old, new, low=True)


@pytest.mark.parametrize("route", [{}, {"opacity": 0.5}, {"dash": "2mm"}])
@pytest.mark.parametrize(
    ("town", "parts"),
    [({}, {"A1"}), ({"opacity": 0.5}, {"A1", "B1", "A2", "B2"}), ({"fill": "#ffd70080"}, {"A1", "B1", "A2", "B2"})],
)
def test_a_route_that_ends_under_a_town_on_a_seam_counts_only_where_it_shows(tmp_path, route, town, parts):
    def with_ely_at(x):
        places = [{"id": "ely", "x": x, "y": 20}, {"id": "soham", "x": 80, "y": 75}]
        keys = {"routes": [{"from": "ely", "to": "soham"}], "route": {"stroke-width": "2mm", **route}}
        each = [{"shape": "circle", "fill": "gold", **town}]
        return board(tmp_path, [{"places": places, **keys, "place-size": "22mm", "each": each}])

    old, new = with_ely_at(20), with_ely_at(40)
    assert seen(old, new, -0.25) <= found(old, new) == parts


def test_a_flap_counts_only_from_behind(tmp_path):
    def dot(x, color):
        return [{"shape": "rect", "x": f"{x}mm", "y": "20mm", "width": "4mm", "height": "4mm", "fill": color}]

    old = board(tmp_path, dot(83, "red"), dot(153, "red"))
    assert found(old, board(tmp_path, dot(83, "blue"), dot(153, "red"))) == {"B1"}
    assert found(old, board(tmp_path, dot(83, "red"), dot(153, "blue"))) == {"A1", "B1"}


def test_a_blur_reaches_over_a_seam(tmp_path):
    def tower(color):
        box = {"shape": "rect", "x": "58mm", "y": "10mm", "width": "20mm", "height": "20mm", "fill": "red"}
        return board(tmp_path, [box | {"shadow": {"color": color, "blur": "6mm", "x": "0mm", "y": "0mm"}}])

    old, new = tower("black"), tower("yellow")
    assert found(old, new) == seen(old, new) == {"A1", "B1"}


def test_a_band_that_grows_leaves_the_parts_that_it_crossed_already(tmp_path):
    old, new = (
        board(tmp_path, [{"shape": "rect", "width": width, "height": "30mm", "fill": "red", "stroke": "black"}])
        for width in ("170mm", "200mm")
    )
    assert found(old, new) == seen(old, new) == {"C1"}


def painted(x):
    image = Image.new("RGB", (480, 300), "tan")
    image.paste("navy", (2 * x, 200, 2 * x + 20, 220))
    image.save(data := io.BytesIO(), "png")
    return "map.png", data.getvalue()


def drawn(x):
    return "map.svg", SVG.format(f'<path d="M0 0H240V150H0Z" fill="tan"/><circle cx="{x}" cy="110" r="5"/>')


@pytest.mark.parametrize("picture", [painted, drawn])
def test_an_edit_within_a_picture_of_the_whole_map_finds_its_parts(tmp_path, picture):
    old, new = (
        board(tmp_path / str(x), [{"image": name}], files={name: content})
        for x in (20, 110)
        for name, content in [picture(x)]
    )
    assert found(old, new) == seen(old, new) == {"A2", "B2"}


def test_the_encoding_is_pinned(tmp_path):
    """Print records and releases hold these."""
    box = {"y": "60mm", "x": "50mm", "width": "60mm", "height": "30mm"}
    front = [
        {"shape": "rect", "in": "bleed", "fill": {"radial": ["white", "tan"]}},
        {"shape": "hex", **box, "stroke": "red", "stroke-width": "2mm", "dash": "3mm", "opacity": 0.5},
        {"text": "Sandgate", "size": "20pt", "x": "150mm", "y": "20mm", "shadow": {"color": "black", "blur": "1mm"}},
        {"text": "Rye", "x": "10mm", "y": "120mm"},
        {**box, "clip": True, "radius": "4mm", "layers": [{"image": "dot.svg"}]},
    ]
    back = [{"shape": "circle", "at": "center", "width": "100mm", "fill": "navy"}]
    piece = board(tmp_path, front, back, {"dot.svg": SVG.format('<circle cx="120" cy="75" r="70"/>')})
    assert split_at(piece, SEAMS).as_json() == {
        "shape": "95109640ff9fb8788af7",
        "x": [80.0, 160.0],
        "y": [75.0],
        "parts": {
            "A1": "eac427fbb63bc3a8aee1",
            "B1": "b8a7d07bac02f8c60f78",
            "C1": "9a0ca1fd3ee9d031cbb5",
            "A2": "22823dd1f6859dbaf0d1",
            "B2": "bed87ef9ecb84ebd1f23",
            "C2": "e61a38deafbba0d7917b",
        },
    }
