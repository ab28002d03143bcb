"""Each remedy is taken out of its message and followed, and must then work."""

import itertools
import json
import random
import re

import pytest
import yaml
from support import write_game

import cutsheet
from cutsheet.exports.vendors.targets import MAX_IMAGE_PIXELS

ART = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0H4L0 4z" fill="tan"/></svg>'
ON_ART = [{"image": "art.svg", "in": "bleed"}, {"shape": "rect", "x": "6mm", "y": "6mm", "width": "2mm", "fill": "red"}]
PLAIN = [{"shape": "rect", "in": "bleed", "fill": "tan"}]
CARDS = {"kind": "card", "count": 30, "front": [], "back": []}


@pytest.fixture
def written(tmp_path):
    folders = (tmp_path / str(number) for number in itertools.count())

    def write(keys, **others):
        files = {"art.svg": ART, "r.md": "# Duel\n\nDraw.\n"}
        return write_game(next(folders), json.dumps({"components": {"c": keys, **others}}), files)

    return write


def followed(keys, remedy):
    """The component as each remedy would have it. One that names several products is followed for each."""
    for advice in remedy.split("; or "):
        changed = {key: value for key, value in keys.items() if f"no `{key}`" not in advice}
        for given in re.findall(r"`([a-z-]+: [^`]+)`", advice):
            changed |= yaml.safe_load(given)
        if most := re.search(r"components of at most (\d+)", advice):
            changed["count"] = int(most[1])
        if meant := re.search(r"did you mean '(\w+)'", advice):
            changed["product"] = dict.fromkeys(keys["product"], meant[1])
        assert changed != keys, f"nothing to do in: {advice}"
        names = re.findall(r"\b[A-Z][a-z]*[A-Za-z0-9.]*[A-Za-z0-9]\b", advice) if "as with" in advice else []
        yield from [changed | {"product": dict.fromkeys(changed["product"], name)} for name in set(names)] or [changed]


def errors(path, to):
    return [problem for problem in cutsheet.check(path, to=to).problems if problem.severity == "error"]


def pin(product):
    return {"product": {"gamecrafter": product}}


BOARD = {"kind": "board", "size": "130mm x 105mm", "front": ON_ART}


@pytest.mark.parametrize(
    "keys",
    [
        BOARD,
        BOARD | pin("QuarterBoard"),
        BOARD | pin("CustomSmallPunchout"),
        BOARD | pin("QuarterBord"),
        {"kind": "token", "shape": "ring", "size": "1in", "hole": "0.4in", "front": ON_ART},
        {"kind": "die", "sides": 10},
        {"kind": "die", "sides": 8} | pin("DiceSticker"),
    ],
)
def test_following_any_remedy_gives_an_export(written, tmp_path, keys):
    (problem,) = errors(written(keys), "gamecrafter")
    for changed in followed(keys, problem.remedy):
        assert (cutsheet.export(written(changed), "gamecrafter", out=tmp_path).folder / "order.txt").is_file()


BOX = {"kind": "box", "holds": "cards", "front": ON_ART, "side": ON_ART}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (BOARD | {"size": "420mm x 380mm"}, "has no product"),
        (BOARD | {"size": "420mm x 380mm"} | pin("CustomLargePunchout"), "too large"),
        (BOARD | {"size": "9in x 18in", "back": PLAIN}, "the back of 'c' is left out"),
        (BOX | {"style": "two-piece", "lid-depth": "9mm", "stock": "2mm board"}, "was designed at"),
        (BOX | pin("PokerTuckBox108"), "was designed at"),
        (BOX | pin("BridgeTuckBox54"), "too small"),
        (BOX | pin("DeckBox"), "it is a tuck box"),
        (BOX | {"capacity": 54, "front": PLAIN, "side": PLAIN} | pin("PokerTuckBox36"), "holds 36 cards"),
        (BOX | {"capacity": 200}, "a box for 200 cards"),
        (BOX | {"sleeves": True}, "without sleeves"),
        ({"kind": "box", "style": "two-piece", "size": "400mm x 300mm x 50mm", "front": ON_ART}, "has no box"),
        ({"kind": "box", "size": "50mm x 50mm x 50mm", "front": ON_ART}, "has no product"),
        ({"kind": "rulebook", "source": "r.md", "size": "150mm", "cover": ON_ART}, "has no product"),
        ({"kind": "tile", "shape": "polyomino", "cells": "#. ##", "size": "150mm", "front": ON_ART}, "too large"),
        ({"kind": "standee", "size": "200mm x 300mm", "front": ON_ART}, "too large"),
        ({"kind": "standee", "size": "20mm x 300mm", "front": ON_ART} | pin("CustomSmallPunchout"), "too large"),
        (BOARD | {"size": "300mm x 301mm"} | pin("CustomLargePunchout"), "too large"),
    ],
)
def test_following_any_remedy_passes_the_preflight(written, keys, words):
    (problem,) = errors(written(keys, cards=CARDS), "gamecrafter")
    assert words in problem.message
    for changed in followed(keys, problem.remedy):
        assert errors(written(changed, cards=CARDS), "gamecrafter") == [], changed


PINS = {
    "gamecrafter": ["PokerDeck", "HexDeck", "LargeRing", "TriangleTile", "BiFoldBoard", "CustomSmallPunchout", "Nope"],
    "mpc": ["Poker", "Big", "Hex2.2"],
    "drivethrucards": ["USPoker", "Mini"],
}


@pytest.mark.parametrize("seed", range(40))
def test_advice_works_for_any_kind_shape_size_and_vendor(written, seed):
    rng = random.Random(seed)
    to = rng.choice([*PINS, "gamecrafter", "gamecrafter"])
    kind = rng.choice(["card", "tile", "token", "board", "standee"]) if to == "gamecrafter" else "card"
    shape = rng.choice(["rect", "rect", "hex", "pointy-hex", "circle", "ring", "triangle", "octagon"])
    width, height = (round(20 * 16 ** rng.random()) for _ in "xy")
    keys = {"kind": kind, "size": f"{width}mm x {height}mm", "front": rng.choice([ON_ART, PLAIN])}
    if kind != "standee" and shape != "rect":
        keys |= {"shape": shape, "size": f"{width}mm"} | ({"hole": f"{width // 3}mm"} if shape == "ring" else {})
    keys |= rng.choice([{}, {"back": PLAIN}]) | rng.choice([{}, {"product": {to: rng.choice(PINS[to])}}])
    keys |= {"count": rng.choice([1, 100, 700])} if to == "mpc" else {}
    for problem in errors(written(keys), to):
        for first, second in re.findall(r"\(([\d.]+)mm(?: x ([\d.]+)mm)?", problem.remedy):
            own = sorted(map(float, re.findall(r"\d+", keys["size"])))
            made = sorted(map(float, (first, second or first)))
            assert all(0.49 < made[end] / own[end] < 2.01 for end in (0, -1)), problem.remedy
        for changed in followed(keys, problem.remedy):
            assert errors(written(changed), to) == [], (problem, changed)


def warnings(path, words):
    return [problem for problem in cutsheet.check(path, to="gamecrafter").problems if words in problem.message]


def test_a_warnings_numbers_are_those_to_write_in_the_design(written):
    text = {"text": "Hull", "in": "safe", "size": "6pt"}
    keys = {"kind": "tile", "size": "100mm", "front": [ON_ART[0], text]} | pin("SmallSquareTile")
    (unsafe,), (small,) = (warnings(written(keys), words) for words in ("safe zone", "too small"))
    text["size"] = re.search(r"at least ([\d.]+pt)", small.remedy)[1]
    keys["safe"] = re.search(r"`safe: (.+?)`", unsafe.remedy)[1]
    (left,) = warnings(written(keys), "")
    assert "printed at 51% of its size" in left.message


def test_folds_are_named_only_where_the_product_lacks_them(written):
    board = {"kind": "board", "size": "18in x 9in", "front": PLAIN, "folds": "50%"}
    assert warnings(written(board), "folds") == []
    assert warnings(written(board | {"folds": "30%"}), "folds")


def test_a_box_is_for_its_cards_as_they_are_ordered(written, tmp_path):
    path = written({"kind": "box", "holds": "cards"}, cards=CARDS | pin("TarotDeck"))
    assert "TarotTuckBox40" in (cutsheet.export(path, "gamecrafter", out=tmp_path).folder / "order.txt").read_text()


def test_an_image_too_large_names_a_resolution_that_is_not(written):
    (problem,) = errors(written(BOARD | {"size": "1900mm"}), "png")
    dpi = int(re.search(r"--dpi (\d+)", problem.remedy)[1])
    assert 0.9 < ((1900 / 25.4 + 0.25) * dpi) ** 2 / MAX_IMAGE_PIXELS < 1


def test_advice_keeps_to_the_shape_and_states_the_scale(written):
    (problem,) = errors(written({"kind": "tile", "shape": "hex", "size": "50mm", "front": PLAIN}), "gamecrafter")
    assert set(re.findall(r"mm (\w+), at", problem.remedy)) == {"hex"}
    (problem,) = errors(written(BOARD | {"size": "300mm x 200mm"}), "gamecrafter")
    assert "PostcardMat (152.4mm x 101.6mm, at 51% of its size)" in problem.remedy


def test_advice_to_design_anew_is_for_the_nearest_shape_and_says_what_that_takes(written):
    (problem,) = errors(written(BOARD | {"size": "300mm x 176mm"}), "gamecrafter")
    assert re.search(r"`size: 406.4mm x 203.2mm` for AccordionBoard, .*moving its art and labels", problem.remedy)


@pytest.mark.parametrize(
    ("keys", "nearest"),
    [
        (BOARD | {"size": "420mm x 297mm"}, "QuadFoldMat"),
        (BOARD | {"size": "279mm x 216mm"}, "LargeSquareBoard"),
        ({"kind": "card", "size": "41mm x 63mm", "front": PLAIN}, "MiniDeck"),
        ({"kind": "rulebook", "source": "r.md", "size": "a5"}, "LargeBooklet"),
    ],
)
def test_advice_begins_with_the_product_that_is_nearest_in_size_and_proportions(written, keys, nearest):
    (problem,) = errors(written(keys), "gamecrafter")
    assert re.search(r"(?:fitted to|for) ([A-Z]\w+)", problem.remedy)[1] == nearest


def test_the_order_sheet_says_how_much_a_pin_scales_a_design(written, tmp_path):
    result = cutsheet.export(
        written({"kind": "tile", "size": "4in", "front": PLAIN} | pin("SmallSquareTile")), "gamecrafter", out=tmp_path
    )
    assert "50% of its size" in " ".join((result.folder / "order.txt").read_text().split())


def test_no_size_is_advised_at_which_the_text_would_not_fit(written):
    words = {"text": "Wheelbarrow", "size": "27pt", "in": "safe"}
    (problem,) = errors(written(CARDS | {"front": [words]} | pin("DominoDeck")), "gamecrafter")
    assert "PokerDeck" in problem.remedy and "design it at" not in problem.remedy


@pytest.mark.parametrize(("at", "size"), [("bottom", "19.05mm x 42.545mm"), ("top", "28.6mm x 63.8mm")])
def test_text_on_a_standee_is_told_how_far_to_move(written, at, size):
    text = {"text": "Ann", "at": at, "in": "safe", "size": "14pt"}
    keys = {"kind": "standee", "size": size, "front": [ON_ART[0], text]} | pin("MediumStandee")
    length, way = re.search(r"move it (\d+mm) (up|down)", warnings(written(keys), "safe zone")[0].remedy).groups()
    text["y"] = "-" * (way == "up") + length
    assert warnings(written(keys), "safe zone") == []
