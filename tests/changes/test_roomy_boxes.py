"""A box that is made to fit stays on the table for as long as it holds everything."""

import json
import shutil

import pytest
from support import write_game

GAME = """
components:
  cards: {kind: card, size: poker, count: 40, front: [{text: A}]}
  crate: {kind: box, style: two-piece, holds: [cards], front: [{text: Marsh, at: center}], back: [{text: Rear}]}
"""


@pytest.fixture
def designer(fresh):
    shutil.rmtree(fresh.folder)
    write_game(fresh.folder, GAME)
    return fresh


def box_on_record(designer):
    record = json.loads((designer.folder / "printed.json").read_text("utf-8"))
    return [piece for piece in record["pieces"] if piece["component"] == "crate"], record["inputs"]["crate"]


def test_it_is_printed_again_only_when_the_deck_outgrows_it(designer):
    designer.print()
    box = box_on_record(designer)
    designer.edit("game.yaml", "count: 40", "count: 30")
    assert designer.diff() == {"removed": {"cards": 10}}
    designer.print("--changed")
    designer.edit("game.yaml", "count: 30", "count: 39")
    assert designer.diff() == {"added": {"cards": 9}}
    designer.print("--changed")
    assert box_on_record(designer) == box
    designer.edit("game.yaml", "count: 39", "count: 44")  # 14.52mm of cards, in a box 14.7mm deep
    assert designer.diff() == {"added": {"cards": 5}}
    designer.print("--changed")
    assert box_on_record(designer) == box
    designer.edit("game.yaml", "count: 44", "count: 45")
    assert designer.diff()["changed"] == {"lid": 1, "base": 1}


def test_the_flaps_of_a_tuck_box_leave_less_room_to_grow(designer):
    designer.edit("game.yaml", "style: two-piece, ", "")
    designer.print()
    designer.edit("game.yaml", "count: 40", "count: 42")
    assert designer.diff() == {"added": {"cards": 2}}
    designer.edit("game.yaml", "count: 42", "count: 43")
    assert designer.diff()["changed"] == {"crate": 1}


@pytest.mark.parametrize(("layout", "is_kept"), [("duplex", True), ("glue", False)])
def test_cards_are_spread_over_a_board_as_thick_as_they_were_made(designer, layout, is_kept):
    designer.edit("game.yaml", "holds: [cards]", "holds: [cards, map]")
    designer.edit(
        "game.yaml", "[{text: A}]}", "[{text: A}], back: [{text: B}]}\n  map: {kind: board, size: 180mm, front: []}"
    )
    designer.print("--layout", layout)
    designer.edit("game.yaml", "count: 40", "count: 160")
    assert ("changed" not in designer.diff()) == is_kept


def test_a_count_that_is_printed_on_it_is_named_as_the_cause(designer):
    designer.edit("game.yaml", "Rear", '"${components.cards.count} cards"')
    designer.print()
    designer.edit("game.yaml", "count: 40", "count: 41")
    assert "components.cards.count: 40 -> 41" in designer.run("diff")


def test_a_new_lid_of_a_smaller_size_gets_a_base_to_suit_it(designer):
    designer.print()
    designer.edit("game.yaml", "count: 40", "count: 30")
    designer.print("--changed")
    designer.edit("game.yaml", "Marsh", "Moor")
    assert designer.diff() == {"changed": {"lid": 1, "base": 1}}


def test_a_box_that_is_made_smaller_on_purpose_is_printed(designer):
    designer.edit("game.yaml", "holds:", "sleeves: true, holds:")
    designer.print()
    designer.edit("game.yaml", "sleeves: true, ", "")
    assert designer.diff() == {"changed": {"lid": 1, "base": 1}}


def test_it_stays_when_other_things_than_cards_leave_it(designer):
    designer.edit("game.yaml", "holds: [cards]", "holds: [cards, dice]")
    designer.edit("game.yaml", "  crate:", "  dice: {kind: die, count: 5}\n  crate:")
    designer.print()
    designer.edit("game.yaml", "count: 5", "count: 1")
    assert designer.diff() == {"removed": {"dice": 4}}


@pytest.mark.parametrize(
    ("edit", "reprinted"),
    [
        (("Marsh", "Marsh"), set()),
        (("Marsh", "Fen"), {"lid", "base", "pack"}),
        (("count: 2,", "count: 9,"), {"pack"}),  # the old crate has room for them beside a new pack
    ],
)
def test_a_box_in_a_box_stays_only_if_it_goes_in(designer, edit, reprinted):
    more = "  pack: {kind: box, holds: [cards]}\n  aids: {kind: card, size: poker, count: 2, front: []}\n  crate:"
    designer.edit("game.yaml", "  crate:", more)
    designer.edit("game.yaml", "two-piece, holds: [cards]", "two-piece, holds: [pack, aids]")
    designer.edit("game.yaml", "count: 40", "count: 80")
    designer.print()
    designer.edit("game.yaml", "count: 80", "count: 30")
    designer.edit("game.yaml", *edit)
    assert set(designer.diff().get("changed", ())) == reprinted


@pytest.mark.parametrize("size", range(41, 45))
def test_it_stays_although_its_size_is_no_round_number(designer, size):
    designer.edit("game.yaml", "kind: card, size: poker", f"kind: tile, shape: hex, size: {size}mm")
    designer.print()
    designer.edit("game.yaml", "count: 40", "count: 30")
    assert designer.diff() == {"removed": {"cards": 10}}


def print_as_0_2_0(designer):
    """Its record had no sizes, no settings and no version."""
    designer.print()
    record = json.loads((path := designer.folder / "printed.json").read_text("utf-8"))
    inputs = {
        name: {key: value for key, value in used.items() if key not in ("inside", "cutsheet")}
        for name, used in record["inputs"].items()
    }
    path.write_text(json.dumps({"format": 1, "pieces": record["pieces"], "inputs": inputs}), "utf-8")


@pytest.mark.parametrize("reprint", [["--changed"], ["--only", "cards"]])
def test_a_box_from_0_2_0_stays_until_the_deck_outgrows_it(designer, reprint):
    print_as_0_2_0(designer)
    designer.edit("game.yaml", "count: 40", "count: 30")
    assert designer.diff() == {"removed": {"cards": 10}}
    designer.print(*reprint)
    designer.edit("game.yaml", "count: 30", "count: 39")
    assert designer.diff() == {"added": {"cards": 9}}
    designer.edit("game.yaml", "count: 39", "count: 60")
    assert designer.run("diff").count("and was 65mm x 90.4mm x 14.7mm") == 2


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("count: 40", "count: 90"), "to fit what it holds, its inside is"),
        (("size: poker", "size: tarot"), "did not note the size of the old one"),
        (("style: two-piece", "stock: 2mm greyboard, style: two-piece"), "did not note the size of the old one"),
    ],
)
def test_a_box_from_0_2_0_of_another_size_is_not_said_to_serve(designer, edit, cause):
    print_as_0_2_0(designer)
    designer.edit("game.yaml", *edit)
    said = designer.run("diff")
    assert said.count(cause) == 2
    assert "no edit was found" not in said
