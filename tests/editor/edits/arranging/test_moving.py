import pytest
from arranged import astray, written
from pytest import approx

from cutsheet.core.diagnostics import GameError
from cutsheet.editor.edits.arranging.lengths import changed_angle, changed_length
from cutsheet.editor.messages import Prompt

THREE = """
    - {name: A, shape: rect, x: 5mm, y: 5mm, width: 10mm, height: 10mm}
    - {name: B, shape: circle, in: safe, at: center, x: -8mm, width: 8mm}
    - {name: C, shape: rect, at: bottom-right, x: -10%, y: -0.5in, width: 20%, height: 1cm}
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (None, "12.54mm"),
        ("1cm", "1.254cm"),
        ("20%", "25.08%"),
        ("${n}mm", "${n + 2.54}mm"),
        ("${n * 2 - 1}in", "${n * 2 - 0.9}in"),
        ("${n - 2.54}mm", "${n}mm"),
        ("-${n + 1}mm", "${-(n + 1) + 2.54}mm"),
        ("${1 if n else 2 + 3}mm", "${(1 if n else 2 + 3) + 2.54}mm"),
        ("$share%", "${share + 5.08}%"),
        ("$across", "12.54mm"),
    ],
)
def test_a_length_keeps_its_unit_and_its_formula(old, new):
    assert changed_length(old, 10, 12.54, 50) == new


def test_an_angle_keeps_its_formula():
    assert [changed_angle(old, 170, 20) for old in ("170", "$a")] == ["-170", "${(a or 0) + 20}"]


def test_a_move_changes_only_offsets_in_their_units(face):
    desk = face(THREE)
    desk.on(["A", "C"], "MoveNodes", by=(6.35, -2.54))
    assert [written(desk, name).get(key) for name in "AC" for key in "xy"] == ["11.35mm", "2.46mm", None, "-0.6in"]


def test_a_node_that_fills_its_box_keeps_its_size(face):
    desk = face("- {name: A, shape: rect, in: safe}")
    x, y, *size = desk.box("A")
    desk.on("A", "MoveNodes", by=(4, 0))
    assert (desk.box("A"), written(desk, "A")["width"]) == (approx((x + 4, y, *size)), "100%")


def test_a_formula_moves_on_every_row_and_in_every_repeat(face):
    desk = face('- {name: A, for: 3, shape: circle, x: "${item * 9 + n}mm", width: 5mm}')
    before = desk.inks()
    desk.on("A", "MoveNodes", by=(2, 3))
    assert astray({key: [(x + 2, y + 3) for x, y in points] for key, points in before.items()}, desk.inks()) == []


def test_a_formula_that_cannot_be_added_to_is_not_lost_unasked(face):
    desk = face("- {name: A, shape: circle, x: $across, width: 5mm}", "[{across: 10%}, {across: 2cm}]")
    with pytest.raises(Prompt):
        desk.on("A", "MoveNodes", by=(2, 0))
    desk.on("A", "MoveNodes", by=(2, 0), agree=["card"])
    assert (desk.box("A")[0], desk.at(index=1).box("A")[0], len(desk.asked)) == (approx(8.35), 20, 1)


def test_a_move_for_one_card_leaves_the_others(face):
    desk = face(THREE)
    for _ in range(2):
        desk.on("A", "MoveNodes", by=(2, 1), reach="card")
    assert (desk.box("A")[:2], desk.at(index=1).box("A")[:2]) == ((9, 7), (5, 5))


def test_a_group_takes_along_what_is_placed_in_other_boxes_on_any_row(face):
    desk = face("""
        - name: G
          layers:
            - {name: A, shape: circle, in: safe, at: center, width: 12mm}
            - {name: B, if: n > 1, shape: star, in: trim, at: center, width: 8mm}
    """)
    before = desk.inks()
    desk.on(["G", "A"], "MoveNodes", by=(5, 7))
    assert astray({key: [(x + 5, y + 7) for x, y in points] for key, points in before.items()}, desk.inks()) == []


def test_text_that_is_dragged_to_the_edge_still_fits_on_every_card(face):
    desk = face("- {name: T, text: $word, at: top-left, size: 12pt, max-lines: 1}")
    before = desk.inks()
    desk.on("T", "MoveNodes", by=(45, 0))
    assert astray({key: [(x + 45, y) for x, y in points] for key, points in before.items()}, desk.inks()) == []


def test_a_resized_group_scales_its_nodes_and_their_type(face):
    desk = face("""
        - name: G
          layers:
            - {name: A, shape: circle, at: center, width: 12mm, stroke: red, stroke-width: 1mm}
            - {name: T, text: $n, in: safe, at: center, size: 10pt}
    """)
    x, y, _, _ = desk.box("G")
    desk.on("G", "ResizeNodes", edges=(0, 0, 12, 12))
    assert desk.box("G") == approx((x, y, 24, 24)) == desk.box("A")
    assert (written(desk, "T")["size"], written(desk, "A")["stroke-width"]) == ("20pt", "2mm")
    assert desk.layer("T").boxes[0].box.center == approx((x + 12, y + 12))


def test_several_are_scaled_within_their_joint_box(face):
    desk = face(
        THREE.replace("B, shape: circle, in: safe, at: center, x: -8mm", "B, shape: rect, x: 17mm, height: 5mm")
    )
    desk.on(["A", "B"], "ResizeNodes", edges=(0, 0, 20, 0))
    assert (desk.box("A"), desk.box("B")) == (approx((5, 5, 20, 10)), approx((29, 0, 16, 5)))


def test_text_that_is_made_narrower_grows_taller(face):
    desk = face("- {name: T, text: one two three four, at: top-left}")
    _, _, width, height = desk.box("T")
    desk.on("T", "ResizeNodes", edges=(0, 0, -width / 3, 0))
    assert (desk.box("T")[3], desk.problems()) == (approx(2 * height), [])


def test_aligning_and_distributing(face):
    desk = face(THREE)
    desk.on(["A", "B", "C"], "DistributeNodes", axis="down")
    a, b, c = map(desk.box, "ABC")
    assert (a[1], b[1] - a[1] - a[3]) == approx((5, c[1] - b[1] - b[3]), abs=0.01)
    desk.on(["A", "B", "C"], "AlignNodes", edge="right")
    assert [x + width for x, _, width, _ in map(desk.box, "ABC")] == approx([57.15] * 3)
    desk.on("A", "AlignNodes", edge="top")
    assert desk.box("A")[1] == approx(3.175)


@pytest.mark.parametrize(
    ("edit", "details"),
    [
        ("MoveNodes", {"by": (1, 1)}),
        ("ResizeNodes", {"edges": (0, 0, 1, 1)}),
        ("TurnNodes", {"by": 5}),
        ("DeleteNodes", {}),
    ],
)
def test_a_locked_layer_is_refused(face, edit, details):
    desk = face("- {name: G, layers: [{name: A, shape: rect}]}")
    desk.on("G", "SetNodeFlag", flag="locked", on=True)
    with pytest.raises(GameError, match="'A' is locked"):
        desk.on("A", edit, **details)
    desk.on("G", "SetNodeFlag", flag="locked", on=False)
    desk.on("A", edit, **details)


def test_the_parts_of_the_board_starter_move_in_every_space(starter):
    desk = starter("playtest")
    desk.edit("AddComponent", starter="board")
    board = desk.at("board")
    before = board.corners()
    board.on("Item", "MoveNodes", by=(1, -2))
    board.on("Track", "MoveNodes", by=(0, -20))
    item = board.layer("Item").id
    assert astray({item: [(x + 1, y - 22) for x, y in before[item]]}, board.corners()) == []
