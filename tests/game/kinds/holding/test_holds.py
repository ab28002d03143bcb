"""What a box holds: the size that it is made, measured on its folded net, and when one is too small."""

import math
import random
import re

import numpy as np
import pytest
from game.kinds.folding import fold, regions
from support import pieces_of, write_game

import cutsheet
from cutsheet.game.kinds.holding.packing import Load, pack
from cutsheet.game.kinds.holding.room import misfit
from cutsheet.game.kinds.holding.things import Thing
from cutsheet.game.kinds.kind import Inside

PARTS = {
    "map": "kind: board, size: 420mm x 380mm, folds: {x: 50%, y: 50%}, stock: 2mm greyboard, front: []",
    "flat": "kind: board, size: 420mm x 380mm, front: []",
    "screen": "kind: board, size: 400mm x 150mm, folds: [25%, 75%], stock: 3mm greyboard, front: []",
    "strip": "kind: board, size: 600mm x 100mm, folds: [200mm, 400mm], stock: 3mm greyboard, front: []",
    "disc": "kind: board, shape: circle, size: 200mm, stock: 4mm greyboard, front: []",
    "deck": "kind: card, count: 60, front: []",
    "minis": "kind: card, size: 44mm x 68mm, count: 40, front: []",
    "hexes": "kind: tile, shape: hex, size: 50mm, count: 30, stock: 1.5mm greyboard, front: []",
    "coins": "kind: token, shape: circle, size: 18mm, count: 80, stock: 2mm chipboard, front: []",
    "dice": "kind: die, size: 16mm, count: 5",
    "d12": "kind: die, size: 10mm, sides: 12",
    "heroes": "kind: standee, count: 4, front: []",
    "rules": "kind: rulebook, source: rules.md, size: 148mm x 210mm",
    "pad": "kind: page, size: 148mm x 210mm, count: 100, front: []",
    "tuck": "kind: box, holds: deck",
}


def game(folder, holds, keys=""):
    names = [*holds, *(["deck"] if "tuck" in holds else [])]
    lines = [f"  box: {{kind: box, style: two-piece, holds: [{', '.join(holds)}], {keys}}}"]
    lines += [f"  {name}: {{{PARTS[name]}}}" for name in dict.fromkeys(names) if name in PARTS]
    return write_game(folder, "\n".join(["components:", *lines]), {"rules.md": "# Rules\n\nPlay."})


def inside(path):
    """The width, height and depth within the base, once it is folded."""
    found = regions(pieces_of(path)[1])
    parts = sorted(found, key=lambda part: -sum(part.intersection(other).length > 1 for other in found))
    return np.ptp(np.concatenate(fold(parts, [np.pi / 2] * len(parts))), axis=0) - [0.3, 0.3, 0.15]


def problems(path):
    return [each for each in cutsheet.check(path, only=["box"], paper="a0").problems if "box" in each.message]


@pytest.mark.parametrize(
    ("holds", "size"),
    [
        (["map"], (214, 194, 4 * 2.15 + 1.5)),
        (["screen"], (204, 154, 8)),
        (["strip"], (204, 104, 3 * 3.15 + 1.5)),
        (["map", "rules", "deck", "minis", "dice"], (214, 194, 8.6 + 2 + 60 * 0.33 + 1.5)),
        (["deck", "minis"], (65, 90.4, 100 * 0.33 + 1.5)),
        (["tuck"], (65 + 1.2 + 1.5, 90.4 + 1.2 + 1.5, 21.3 + 1.2 + 1.5)),
        (["tuck", "deck"], (65 + 1.2 + 1.5, 90.4 + 1.2 + 1.5, 21.3 + 1.2 + 1.5)),
        (["pad"], (152, 214, 100 * 0.1 + 1.5)),
        (["d12"], (29.6, 29.6, 29.6)),
    ],
)
def test_a_box_is_made_to_fit(tmp_path, holds, size):
    path = game(tmp_path, holds)
    assert inside(path) == pytest.approx(size, abs=0.02)
    assert problems(path) == []


@pytest.mark.parametrize(
    ("size", "paper", "told"),
    [
        ("302 x 214", "a4", []),
        ("302 x 214", "letter", ["215.9mm x 279.4mm"]),
        ("285 x 220", "letter", []),
        ("285 x 220", "a4", ["210mm x 297mm"]),
        ("270 x 200", "a4", ["210mm x 297mm"]),
    ],
)
def test_a_page_with_no_size_is_as_large_as_the_paper_in_use(tmp_path, size, paper, told):
    box = f"box: {{kind: box, style: two-piece, holds: [pad], size: {size} x 8mm}}"
    path = write_game(tmp_path, f"components:\n  pad: {{kind: page, front: []}}\n  {box}")
    built = cutsheet.build(path, paper=paper, out=tmp_path / "out").warnings
    for found in (built, cutsheet.check(path, paper=paper).problems):
        assert [re.search(r"\((.*) x 0.1mm", each.message)[1] for each in found] == told


def test_dice_lie_beside_a_deck(tmp_path):
    width, height, depth = inside(game(tmp_path, ["deck", "dice"]))
    assert depth == pytest.approx(60 * 0.33 + 1.5, abs=0.01)
    assert 65 * 90.4 + 5 * 16 * 16 < width * height < 1.6 * 65 * 90.4


@pytest.mark.parametrize("seed", range(12))
def test_the_size_that_a_box_is_made_and_the_size_that_is_advised_both_hold_it_all(tmp_path, seed):
    rng = random.Random(seed)
    holds = rng.sample(sorted(set(PARTS) - {"flat"}), rng.randint(2, 7))
    made = inside(game(tmp_path, holds))
    assert made[2] <= max(made[:2])
    assert problems(game(tmp_path, holds, "size: {:.2f} x {:.2f} x {:.2f}mm".format(*made))) == []
    (problem,) = problems(game(tmp_path, holds, "size: {:.0f} x {:.0f} x 8mm".format(*np.maximum(made / 2, 15))))
    assert (problem.severity, problem.pos.line) == ("error", 2)
    assert any(f"'{name}'" in problem.message for name in holds)
    advised = re.search(r"make its `size` ([^,]+),", problem.remedy)[1]
    assert problems(game(tmp_path, holds, f"size: {advised}")) == []


@pytest.mark.parametrize(
    ("holds", "size"),
    [
        (["deck"], "89 x 63.5 x 19.8mm"),  # turned, with no room to spare
        (["deck"], "20 x 89 x 64mm"),  # on edge
        (["deck"], "128 x 89 x 10mm"),  # in two piles
        (["map"], "420 x 190 x 8mm"),  # folded only once
        (["map", "deck"], "210 x 190 x 12mm"),  # spread in piles of ten
        (["map", "dice"], "190 x 226 x 16mm"),  # beside the board
        (["hexes"], "58 x 50 x 49.5mm"),
    ],
)
def test_a_box_that_can_be_packed_is_not_too_small(tmp_path, holds, size):
    assert problems(game(tmp_path, holds, f"size: {size}")) == []


@pytest.mark.parametrize(
    ("holds", "size"),
    [
        (["rules"], "150 x 110 x 10mm"),  # folded in half
        (["map"], "200 x 195 x 100mm"),  # tilted
        (["disc", "dice"], "200 x 200 x 17mm"),  # in the corners
    ],
)
def test_a_box_that_takes_care_to_pack_gets_only_a_warning(tmp_path, holds, size):
    assert [each.severity for each in problems(game(tmp_path, holds, f"size: {size}"))] == ["warning"]


@pytest.mark.parametrize(
    ("holds", "size", "words"),
    [
        (["deck"], "65 x 90 x 15mm", ["'deck' (60 of 63.5mm x 88.9mm x 0.33mm)", "65mm x 91mm x 22mm", "`thickness`"]),
        (["map"], "200 x 200 x 40mm", ["'map' (210mm x 190mm x 8.6mm)", "200mm x 214mm x 40mm"]),
        (["flat"], "220 x 200 x 40mm", ["'flat' (420mm x 380mm", "`folds: {x: 50%, y: 50%}`"]),
        (["map", "dice"], "212 x 192 x 20mm", ["'dice'", "as well as 'map'"]),
        (["tuck"], "64 x 89 x 30mm", ["'tuck'"]),
    ],
)
def test_a_box_that_is_too_small_says_for_what(tmp_path, holds, size, words):
    (problem,) = problems(path := game(tmp_path, holds, f"size: {size}"))
    assert (problem.severity, problem.pos.line) == ("error", 2)
    assert [word for word in words if word not in str(problem)] == []
    with pytest.raises(cutsheet.GameError, match="too small"):
        cutsheet.build(path, out=tmp_path / "out")


def test_a_board_without_folds_lies_flat(tmp_path):
    path = game(tmp_path, ["flat"])
    assert inside(path) == pytest.approx([424, 384, 8], abs=0.01)
    (problem,) = problems(path)
    assert problem.severity == "warning" and "`folds`" in problem.remedy


@pytest.mark.parametrize(("holds", "words"), [(["box"], "inside itself"), (["dekc", "deck"], "did you mean 'deck'")])
def test_names_that_a_box_cannot_hold(tmp_path, holds, words):
    for keys in ("", "size: 90 x 90 x 90mm"):
        (problem,) = problems(game(tmp_path, holds, keys))
        assert words in str(problem) and problem.pos.line == 2


def cut_up(rng, room, count):
    """Cuboids that fill the room."""
    cells = [room]
    while len(cells) < count:
        cell = cells.pop(cells.index(max(cells, key=math.prod)))
        axis, share = rng.choices(range(3), cell)[0], rng.uniform(0.25, 0.75)
        cells += [tuple(side * (s if i == axis else 1) for i, side in enumerate(cell)) for s in (share, 1 - share)]
    return cells


@pytest.mark.parametrize("seed", range(24))
def test_a_box_that_was_cut_into_things_is_never_too_small_for_them(seed):
    rng = random.Random(seed)
    room, things = Inside(rng.randint(60, 300), rng.randint(60, 300), rng.randint(20, 80)), []
    for index, cell in enumerate(cut_up(rng, room, rng.randint(2, 10))):
        thin, *sides = sorted(cell)
        cards = rng.choice([1, int(thin / 0.33)])
        forms = ((*sides, thin / cards),)
        things.append(Thing(str(index), "piled", cards, forms, forms, forms, math.prod(forms[0])))
    left = misfit(tuple(things), room)
    assert not (left and left.is_sure)
    assert pack([Load(thing.name, thing.forms, thing.copies) for thing in things], (*room[:2], room.depth - 1)).left
