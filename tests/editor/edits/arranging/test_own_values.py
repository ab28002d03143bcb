"""Arranging keeps the cards right that are not on show, and those that have values of their own."""

import random

import pytest
from arranged import astray, attempt, written
from editing import new_id
from pytest import approx

from cutsheet.editor.arranging.poses import bounds_of
from cutsheet.editor.messages import Prompt

ROWS = "[{name: Anvil, n: 1}, {name: Great Bellows, n: 2}, {name: Tongs, n: 3}, {name: Ore, n: 4}]"
NODES = """
    - {name: Title, text: $name, at: center, y: -20mm, size: 12pt}
    - {name: Tile, shape: rect, at: center, x: 5mm, width: 9mm, height: 9mm}
    - {name: Disc, shape: circle, at: center, x: -20mm, y: -30mm, width: 10mm, height: 10mm}
    - {name: Cost, text: $n, at: center, x: -20mm, y: -30mm}
"""
PANEL = """
    - name: Panel
      in: safe
      at: bottom
      column: [{name: Rule, text: $name}, {name: Note, text: Hot}]
"""
MORE = "  stalls:\n    kind: card\n    data: [{name: A, n: 1}, {name: B, n: 2}]\n    front: [{text: $name}]\n"


@pytest.fixture
def desk(face):
    """The title has a place of its own on the second card, the badge on the third, and the tile on the last."""
    desk = face(NODES.rstrip() + PANEL, ROWS, MORE)
    desk.on(["Disc", "Cost"], "GroupNodes", new=new_id())
    for index, name in enumerate(["Title", "Group", "Tile"], 1):
        desk.at(index=index).on(name, "MoveNodes", by=(4, 12), reach="card")
    return desk


def changed(before, desk):
    return {row for row, _ in astray(before, desk.inks())}


def test_aligning_for_one_card_spares_the_others(desk):
    before = desk.inks()
    desk.on("Title", "AlignNodes", edge="left", agree=["card"])
    assert (changed(before, desk), [asked.text[:8] for asked in desk.asked]) == ({0}, ["Aligning"])


@pytest.mark.parametrize("answer", ["card", "component"])
def test_aligning_a_card_with_its_own_place_asks(desk, answer):
    before = desk.inks()
    desk.at(index=1).on("Title", "AlignNodes", edge="right", agree=[answer])
    assert changed(before, desk) == ({1} if answer == "card" else {0, 1, 2, 3})
    assert all(x < 63.5 for points in desk.inks().values() for x, _ in points)


def test_a_card_keeps_its_own_place_when_all_are_aligned(desk):
    before = desk.inks()
    desk.on("Title", "AlignNodes", edge="right", agree=["component"])
    assert changed(before, desk) == {0, 2, 3}


@pytest.mark.parametrize("reach", [None, "card"])
@pytest.mark.parametrize("index", [0, 3])
def test_a_new_pin_moves_nothing_on_any_card(desk, index, reach):
    before = desk.inks()
    desk.at(index=index).on("Tile", "PlaceNodes", values={"at": "bottom-right"}, reach=reach)
    assert (changed(before, desk), "bottom-right" in written(desk, "Tile")["at"]) == (set(), reach is None)


def test_a_pin_that_would_shift_other_words_names_their_cards(desk):
    with pytest.raises(Prompt, match="on 'Tongs' and 'Ore'"):
        desk.on("Title", "PlaceNodes", values={"at": "top-left"})


@pytest.mark.parametrize("index", [0, 1, 2])
@pytest.mark.parametrize("is_cost_hidden", [False, True])
def test_ungrouping_keeps_places_and_hiding(desk, index, is_cost_hidden):
    desk.at(index=1).on("Group", "SetKeys", values={"hidden": "true"}, reach="card")
    if is_cost_hidden:
        desk.at(index=3).on("Cost", "SetKeys", values={"hidden": "true"}, reach="card")
    before = desk.inks()
    desk.at(index=index).on("Group", "UngroupNodes")
    assert changed(before, desk) == set()


@pytest.mark.parametrize("index", [0, 2])
@pytest.mark.parametrize(("name", "parent"), [("Disc", ""), ("Cost", ""), ("Tile", "Group")])
def test_regrouping_moves_nothing(desk, index, name, parent):
    before = desk.inks()
    desk.at(index=index).on(name, "MoveNodesInto", parent=parent and desk.layer(parent).id)
    assert changed(before, desk) == set()


@pytest.mark.parametrize("index", [0, 2])
def test_a_group_is_made_alike_as_a_whole(desk, index):
    shown = desk.at(index=index)
    wanted, y = [shown.box(name)[1] for name in ("Disc", "Cost")], ("-30mm", "", "-18mm")[index]
    shown.on("Group", "SetKeys", values={"y": y}, reach="component", alike=True)
    for row in range(4):
        assert [desk.at(index=row).box(name)[1] for name in ("Disc", "Cost")] == approx(wanted, abs=0.02)


def test_a_duplicate_lies_beside_the_usual_place_on_every_card(desk):
    x, y = desk.box("Tile")[:2]
    desk.on("Tile", "DuplicateNodes", new=[new_id()], by=(3, 3))
    assert [desk.at(index=row).box("Tile 2")[:2] for row in range(4)] == [approx((x + 3, y + 3))] * 4


def test_a_text_with_exceptions_is_pasted_whole_onto_a_smaller_piece(face):
    tiles = "  tiles: {kind: tile, shape: hex, size: 50mm, front: [{shape: rect}]}\n"
    desk = face("\n    - {name: Note, text: Hot, at: bottom, y: -50.5mm, size: 12pt}\n", ROWS, tiles)
    desk.at(index=1).on("Note", "MoveNodes", by=(4, 12), reach="card")
    tile = desk.at("tiles")
    tile.paste(desk.copy("Note"))
    _, y, _, height = tile.box("Note")
    assert height == approx(desk.box("Note")[3], abs=0.02) and 0 < y < 50 - height


def test_a_group_is_pasted_whole_into_another_deck(desk):
    stalls = desk.at("stalls")
    stalls.paste(desk.at(index=2).copy("Group"))
    for name in ("Disc", "Cost"):
        assert stalls.box(name) == approx(desk.box(name), abs=0.02)


@pytest.mark.parametrize("is_new", [False, True])
def test_a_column_lines_a_layer_up_on_every_card(desk, is_new):
    if is_new:
        desk.on(["Title", "Tile"], "GroupNodes", new=new_id(), kind="column")
    else:
        desk.on("Title", "MoveNodesInto", parent=desk.layer("Panel").id)
    assert [desk.at(index=row).box("Title")[1] for row in range(4)] == approx([desk.box("Title")[1]] * 4)


def test_a_text_that_leaves_a_column_has_room_on_every_card(desk):
    widest = desk.at(index=1).box("Rule")
    desk.on("Rule", "MoveNodesInto", parent="", agree=["yes"])
    assert (desk.at(index=1).box("Rule"), len(desk.asked)) == (approx(widest, abs=0.02), 1)


@pytest.mark.parametrize("seed", range(4))
def test_random_regrouping_keeps_every_card(face, seed):
    desk, chance, done = face(NODES, ROWS), random.Random(seed), 0
    for _ in range(6):
        shown = desk.at(index=chance.randrange(4))
        one = chance.choice([layer.id for layer in shown.layers if layer.boxes])
        if chance.random() < 0.2:
            shown.edit("SetKeys", layers=[one], values={"hidden": "true"}, reach="card")
        else:
            shown.edit("MoveNodes", layers=[one], by=(chance.randint(-3, 3), chance.randint(1, 5)), reach="card")
        before, ids = desk.inks(), chance.sample([layer.id for layer in desk.layers], 2)
        groups = [layer.id for layer in desk.layers if layer.children]
        edits = [
            ("GroupNodes", {"layers": ids, "new": new_id()}),
            ("PlaceNodes", {"layers": ids[:1], "values": {"at": chance.choice(["top", "bottom"])}}),
            *(("UngroupNodes", {"layers": [group]}) for group in groups[:1]),
            *(("MoveNodesInto", {"layers": ids[:1], "parent": chance.choice(["", group])}) for group in groups[:1]),
        ]
        name, details = chance.choice(edits)
        done += attempt(desk.at(index=chance.randrange(4)), name, **details) == "done"
        assert changed(before, desk) == set(), (name, details)
    assert done >= 3


def test_a_new_text_from_a_column_wraps_at_the_safe_zone(face):
    desk = face("- {shape: rect, fill: white}", f"[{{word: Ash}}, {{word: {'a b ' * 40}}}]")
    desk.edit("AddNode", new=(new := new_id()), kind="text", value="$word")
    side = desk.opened.side
    safe, (x, _, width, _) = side.outline.safe_box(side.safe), desk.at(index=1).box(new)
    assert safe.x - 0.01 < x < x + width < safe.right + 0.01


@pytest.mark.parametrize("box", [None, "safe"])
def test_another_box_moves_nothing(desk, box):
    before = desk.inks()
    desk.on("Cost", "PlaceNodes", values={"in": box})
    assert (changed(before, desk), written(desk, "Cost").get("in")) == (set(), box)


@pytest.mark.parametrize("is_new", [False, True])
def test_a_group_goes_whole_into_a_column(desk, is_new):
    if is_new:
        desk.at(index=2).on(["Group", "Tile"], "GroupNodes", new=new_id(), kind="column")
    else:
        desk.on("Group", "MoveNodesInto", parent=desk.layer("Panel").id)
    for card in (desk.at(index=row) for row in range(4)):
        assert bounds_of(card.layer("Cost")).center == approx(bounds_of(card.layer("Disc")).center, abs=0.02)
