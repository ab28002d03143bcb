import pytest
from arranged import astray, look_alike, pixels, written
from editing import new_id
from pytest import approx

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect
from cutsheet.editor.messages import Prompt

SHAPES = """
    - {name: A, shape: rect, at: center, x: 15mm, y: 4mm, width: 12mm, height: 12mm, fill: red}
    # The first.
    - {name: B, shape: circle, in: safe, at: left, x: 4mm, width: 10mm, fill: teal}  # round
    - {name: C, shape: star, at: center, y: -5mm, width: 14mm, fill: gold}
"""


def grouped(desk, names, **details):
    return desk.on(names, "GroupNodes", new=new_id(), **details).select[0]


@pytest.mark.parametrize("size", [None, "32mm"])
@pytest.mark.parametrize("kind", ["row", "column"])
def test_three_shapes_become_a_tidy_line_on_the_card(face, kind, size):
    desk = face(SHAPES.replace("12mm", size).replace("14mm", size) if size else SHAPES)
    axis = int(kind == "column")
    order = sorted("ABC", key=lambda name: Rect(*desk.box(name)).center[axis])
    made = grouped(desk, ["A", "B", "C"], kind=kind)
    a, b, c = boxes = [Rect(*desk.box(name)) for name in order]
    assert desk.names(made) == order
    assert [b[axis] - a[axis] - a[axis + 2], c[axis] - b[axis] - b[axis + 2]] == approx([2, 2])
    assert [box.center[1 - axis] for box in boxes] == approx([a.center[1 - axis]] * 3)
    assert Rect(3.175, 3.175, 57.15, 82.55).contains(Rect(*desk.box(made)), 0.01)
    assert Rect(*desk.box(made)).center[1] == approx(44, abs=3)
    assert desk.problems() == desk.problems("warning") == []


def test_a_grouped_badge_is_hugged_and_dragged_and_stays_when_ungrouped(face):
    desk = face("""
        - {name: A, shape: circle, in: safe, at: top-right, width: 12mm, fill: gold, id: disc}
        - {name: T, text: $n, in: disc, at: center}
    """)
    x, y, *_ = desk.box("A")
    made = grouped(desk, ["A", "T"])
    assert desk.box(made) == approx((x, y, 12, 12)) == desk.layer(made).boxes[0].box
    desk.on(made, "MoveNodes", by=(-20, 30))
    moved = desk.inks()
    desk.on(made, "UngroupNodes")
    assert (desk.box("A"), astray(moved, desk.inks())) == (approx((x - 20, y + 30, 12, 12)), [])


def test_grouping_and_ungrouping_give_back_the_text(face):
    desk = face(SHAPES + "    - {name: T, text: $word, at: top, y: 5mm}")
    before = desk.session.path.read_text()
    desk.on(grouped(desk, ["A", "B", "C", "T"]), "UngroupNodes")
    assert desk.session.path.read_text() == before


@pytest.mark.parametrize("name", ["full-art", "icons", "framed"])
def test_grouping_a_whole_starter_keeps_every_piece(starter, name):
    desk = starter(name)
    before, warnings = desk.hashes(), desk.problems("warning")
    made = grouped(desk, [layer.id for layer in desk.opened.side.root.children])
    assert (desk.hashes(), desk.problems("warning")) == (before, warnings)
    desk.on(made, "UngroupNodes")
    assert desk.hashes() == before


INSIDE = "[{text: $word, at: top}, {shape: star, at: bottom-left, x: 10%, width: 30%, fill: red}]"


@pytest.mark.parametrize(
    "keys",
    [
        "color: teal, size: 8pt, italic: true",
        "style: loud",
        "if: n > 1",
        "for: 2, x: '${item * 14 - 20}mm'",
        "y: '${n * 4}mm'",
        "opacity: 50%",
        "rotate: 25, mirror: x",
        "padding: 3mm, fill: tan, stroke: navy, radius: 2mm",
        "fill: tan, clip: rect, padding: 1mm, shadow: {x: 1mm, y: 1mm}",
        "in: safe, below: title",
        "hidden: true",
    ],
)
def test_ungrouping_keeps_the_pixels_of_every_row(face, keys):
    title = "- {id: title, text: $word, width: 16mm}\n"
    group = f"- {{name: G, at: center, width: 30mm, height: 24mm, {keys}, layers: {INSIDE}}}"
    desk = face(title + group, more="styles: {loud: {bold: true, color: red}}")
    before = pixels(desk)
    desk.on("G", "UngroupNodes")
    assert "G" not in desk.names()
    assert look_alike(before, pixels(desk))
    assert desk.problems() == desk.problems("warning") == []


@pytest.mark.parametrize(
    ("group", "words"),
    [
        ("{name: G, clip: circle, layers: [{shape: rect}]}", "cut off"),
        ("{name: G, opacity: 0.5, layers: [{shape: rect}, {shape: star, fill: red}]}", "show through"),
        (
            "{name: G, width: 16mm, column: [{text: $word}, {text: Next}]}",
            "would move or change size, on 'mountain-ash'",
        ),
    ],
)
def test_it_asks_where_the_look_cannot_be_kept(face, group, words):
    desk = face(f"- {group}")
    desk.on("G", "UngroupNodes", agree=["yes"])
    assert [words in asked.text for asked in desk.asked] == [True]


def test_a_group_keeps_what_covers_what(face):
    desk = face("""
        - {name: A, shape: rect, width: 20mm, height: 20mm, fill: red}
        - {name: B, shape: rect, x: 10mm, width: 20mm, height: 20mm, fill: teal}
        - {name: C, shape: rect, y: 40mm, width: 20mm, height: 20mm}
        - {name: D, shape: rect, x: 15mm, width: 20mm, height: 20mm, fill: gold}
    """)
    with pytest.raises(Prompt, match="'A' would come in front of 'B'"):
        grouped(desk, ["A", "D"])
    grouped(desk, ["A", "C"])
    assert desk.names() == ["Group", "B", "D"]


def test_neighbours_in_a_column_are_grouped_without_a_move(starter):
    desk = starter("garden")
    before = desk.hashes()
    desk.on(grouped(desk, ["Text", "Flavor"]), "UngroupNodes")
    assert desk.hashes() == before


def test_a_node_leaves_its_column_as_it_looks_and_goes_back(starter):
    desk = starter("garden")
    column, box = desk.layer("Name").parent.id, desk.box("Name")
    ink = {key: points for key, points in desk.inks().items() if key[1] == desk.layer("Name").mark}
    desk.on("Name", "MoveNodesInto", parent="")
    assert (desk.names()[-1], desk.box("Name"), astray(ink, desk.inks())) == ("Name", approx(box, abs=0.01), [])
    desk.on("Name", "MoveNodesInto", parent=column, before=desk.layer("Text").id)
    assert not written(desk, "Name").keys() & {"x", "y", "at", "in"}
    assert desk.box("Name") == approx(box, abs=0.01)


def test_restacking_is_by_one_within_each_group(face):
    desk = face(SHAPES + "    - {name: G, layers: [{name: D, shape: rect}, {name: E, shape: rect}]}")
    desk.on(["A", "B", "D"], "RestackNodes", to="forward")
    assert (desk.names(), desk.names("G")) == (["C", "A", "B", "G"], ["E", "D"])
    desk.on(["B", "G"], "RestackNodes", to="back")
    desk.on(["B", "A"], "RestackNodes", to="backward")
    assert desk.names() == ["B", "G", "A", "C"]
    assert "# The first.\n      - {name: B" in desk.session.path.read_text()


def test_nothing_goes_inside_itself_or_a_shape(face):
    desk = face("- {name: G, layers: {name: H, layers: {name: A, shape: rect}}}\n- {name: B, shape: star}")
    for names, parent, words in (("G", "H", "inside itself"), ("G", "B", "cannot hold")):
        with pytest.raises(GameError, match=words):
            desk.on(names, "MoveNodesInto", parent=desk.layer(parent).id)
    desk.on(["A", "B"], "MoveNodesInto", parent=desk.layer("G").id)
    assert desk.names("G") == ["H", "A", "B"]
