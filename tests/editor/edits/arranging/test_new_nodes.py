import pytest
from arranged import Desk, written
from editing import new_id
from pytest import approx
from support import write_game

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect
from cutsheet.editor.arranging.poses import ink_of
from cutsheet.editor.messages import Prompt
from cutsheet.layout.nodes import NODE_KINDS

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0H4V2H0Z"/></svg>'


def added(desk, kind, **details):
    return desk.edit("AddNode", new=new_id(), kind=kind, **details).select[0]


def test_a_new_star_is_free_and_squeezes_nothing(starter):
    desk = starter("garden")
    before = desk.corners()
    star = added(desk, "shape", value="star")
    desk.on(star, "MoveNodes", by=(18, -30))
    assert desk.opened.side.root.children[-1].id == star
    assert {key: points for key, points in desk.corners().items() if key != star} == before


@pytest.mark.parametrize("kind", NODE_KINDS)
def test_every_kind_starts_on_the_card_without_a_problem(starter, kind):
    desk = starter("icons")
    desk.edit("AddComponent", starter="tiles")
    new = added(desk, kind, at=(63, 0))
    assert Rect(0, 0, 63.5, 88.9).holds(Rect(*desk.box(new)).center)
    assert desk.problems(most=1) == []
    assert bool(ink_of(desk.layer(new))) == (kind != "image")  # which has yet to be chosen


def test_new_text_shows_on_a_dark_ground(face):
    desk = face("- {shape: rect, in: bleed, fill: navy}\n- {shape: rect, height: 30mm, fill: white}")
    assert [written(desk, added(desk, "text", at=(30, y))).get("color") for y in (10, 60)] == [None, "white"]


def test_a_side_without_nodes_gets_a_list(tmp_path):
    game = write_game(tmp_path, "components: {cards: {kind: card, front: wide.svg}}", {"wide.svg": SVG})
    back = Desk(game, side="back")
    picture = added(back, "image", value="wide.svg")
    assert back.box(picture)[2:] == approx((32, 16))
    front = back.at(side="front")
    with pytest.raises(Prompt, match="finished picture"):
        added(front, "text")
    added(front, "text", agree=["yes"])
    assert front.names() == ["Picture: wide", "New text"]


def test_a_name_is_kept_as_it_is_typed(face):
    desk = face("- {text: $word}")
    before, layer = desk.hashes(), desk.layer("Word").id
    desk.edit("RenameNode", layer=layer, name=" {Cost} in $gold: ${1 ")
    assert (desk.names(), desk.hashes(), desk.problems()) == (["{Cost} in $gold: ${1"], before, [])
    desk.edit("RenameNode", layer=layer, name="")
    assert desk.names() == ["Word"]


def test_a_second_deletion_is_refused(face):
    desk = face("- {name: G, layers: [{name: A, shape: rect}]}\n- {name: B, shape: star}")
    ids = desk.ids("A", "G")
    desk.edit("DeleteNodes", layers=ids)
    with pytest.raises(GameError, match="no longer there"):
        desk.edit("DeleteNodes", layers=ids)
    assert desk.names() == ["B"]


@pytest.mark.parametrize("name", ["cards", "tokens", "tiles", "die", "board", "standees", "box"])
def test_every_side_of_every_component_takes_a_node_and_moves_it(starter, name):
    desk = starter("playtest")
    component = desk.edit("AddComponent", starter=name).place.component
    for side in desk.at(component).opened.sides[:3]:
        here = desk.at(component, side)
        if here.opened.laid.outline:
            new = added(here, "shape", value="star", agree=["component", "yes"])
            x, y, *size = here.box(new)
            here.on(new, "MoveNodes", by=(1, -1))
            assert (here.box(new), here.problems()) == (approx((x + 1, y - 1, *size)), [])
