"""What is aligned, lined up, typed or duplicated is where the user meant it to be."""

import pytest
from arranged import astray, written
from editing import new_id
from pytest import approx

from cutsheet.core.diagnostics import GameError
from cutsheet.editor.arranging.poses import bounds_of


def boxes(desk, name):
    mark = desk.layer(name).id
    return [bounds_of(layer) for side in desk.sides() for layer in side.root.walk() if layer.id == mark]


def safe(desk):
    return desk.opened.side.outline.safe_box(desk.opened.side.safe)


@pytest.mark.parametrize(("edge", "share"), [("center", 0.5), ("right", 1)])
def test_a_title_is_aligned_on_every_card_and_a_drag_keeps_that(starter, edge, share):
    desk = starter("full-art")
    line = safe(desk).x + share * safe(desk).width
    desk.on("Name", "AlignNodes", edge=edge)
    assert [box.x + share * box.width for box in boxes(desk, "Name")] == approx([line] * 6, abs=0.02)
    assert len({round(box.width) for box in boxes(desk, "Name")}) > 2
    desk.on("Name", "MoveNodes", by=(-2, 10))
    assert [box.x + share * box.width for box in boxes(desk, "Name")] == approx([line - 2] * 6, abs=0.02)


@pytest.mark.parametrize(
    "node",
    [
        "{name: A, text: $word, at: left, x: 3mm}",
        "{name: A, text: $word, at: center, rotate: 180}",
        "{name: A, shape: rect, width: '${n * 9}mm', height: 4mm}",
        "{name: A, layers: [{text: $word, at: top-left}]}",
        "{in: safe, column: [{name: A, text: $word, at: left}]}",
    ],
)
def test_whatever_varies_is_aligned_by_its_edge(face, node):
    desk = face(f"- {node}")
    desk.on("A", "AlignNodes", edge="right")
    assert [box.right for box in boxes(desk, "A")] == approx([safe(desk).right] * 2, abs=0.02)


@pytest.mark.parametrize("x", [5, 20, 38])
def test_a_new_row_keeps_to_the_safe_zone(face, x):
    nodes = f"""
        - {{name: A, text: $word, in: safe, at: top-left, x: {x}mm, size: 12pt, shrink-to: 5pt, max-lines: 1}}
        - {{name: B, shape: rect, in: safe, x: {x + 10}mm, width: 5mm, height: 5mm}}
    """
    desk = face(nodes, "[{word: Ash}, {word: Grand Lantern Moth of the Moon}]")
    desk.on(["A", "B"], "GroupNodes", new=new_id(), kind="row")
    assert all(safe(desk).x - 0.02 < box.x and box.right < safe(desk).right + 0.02 for box in boxes(desk, "Row"))
    assert desk.problems() == []


def test_a_group_goes_where_it_is_typed(starter):
    desk = starter("full-art")
    desk.on(["Badge", "Power/Health"], "GroupNodes", new=new_id(), agree=["yes"])
    (x, y, *size), old = desk.box("Badge"), float(written(desk, "Group").get("x", "0").removesuffix("mm"))
    desk.on("Group", "PlaceNodes", values={"x": "-30"})
    assert (desk.box("Badge"), written(desk, "Group")["x"]) == (approx((x - 30 - old, y, *size), abs=0.02), "-30mm")
    desk.on("Group", "PlaceNodes", values={"width": "25"})
    assert [desk.box(name)[2] for name in ("Group", "Badge")] == approx([25, 25], abs=0.02)
    centre = bounds_of(desk.layer("Group")).center
    desk.on("Group", "PlaceNodes", values={"rotate": "90"})
    assert (bounds_of(desk.layer("Group")).center, desk.box("Badge")[3]) == (
        approx(centre, abs=0.02),
        approx(25, abs=0.02),
    )


@pytest.mark.parametrize("name", ["Badge", "Name", "Column", "Power/Health"])
@pytest.mark.parametrize("pin", ["center", "top-left"])
def test_a_new_pin_moves_nothing(starter, name, pin):
    desk = starter("full-art")
    before = desk.inks(1)
    desk.on(name, "PlaceNodes", values={"at": pin}, agree=["yes"])
    assert (astray(before, desk.inks(1)), written(desk, name)["at"]) == ([], pin)


def test_a_locked_layer_takes_no_typed_place(face):
    desk = face("- {name: A, shape: rect, width: 5mm, locked: true}")
    with pytest.raises(GameError, match="locked"):
        desk.on("A", "PlaceNodes", values={"x": "3"})


def test_a_duplicate_lies_beside_its_original_under_another_name(face):
    desk = face("- {shape: star, x: 5mm, y: 5mm, width: 10mm, height: 10mm}")
    for name in ("Star", "Star 2"):
        desk.on(name, "DuplicateNodes", new=[new_id()], by=(3, 3))
    assert {name: desk.box(name)[:2] for name in desk.names()} == {"Star": (5, 5), "Star 2": (8, 8), "Star 3": (11, 11)}


def test_a_table_keeps_what_is_not_changed(face):
    desk = face("""
        - table:
            - [Cost, "**$n**"]  # first
            - {row: [{text: Range, bold: true}, {shape: star, width: 3mm}], fill: gold}
            - All across  # last
    """)

    def change(change, place=None, was="", text=""):
        desk.edit("ChangeTableNode", layer=desk.layer("Table").id, change=change, place=place, was=was, text=text)

    change("type", (1, 0), "Range", "Reach: $word, [far]")
    change("add-row", (0, 0), "Cost")
    change("add-cell", (0, 1), "**$n**")
    change("remove-cell", (1, 0))
    assert written(desk, "Table")["table"] == [
        ["Cost", "**$n**", ""],
        [""],
        {"row": [{"text": "Reach: $word, [far]", "bold": "true"}, {"shape": "star", "width": "3mm"}], "fill": "gold"},
        "All across",
    ]
    with pytest.raises(GameError):
        change("remove-row", (1, 0), "Cost")
    change("remove-row", (1, 0))
    text = desk.opened.files.text(desk.layer("Table").written.pos.file)
    assert ('"**$n**", ""]  # first' in text.replace("''", '""'), "across  # last" in text) == (True, True)
    assert desk.problems() == []
