import pytest
from arranged import astray, written
from editing import new_id

from cutsheet.editor.arranging.links import links_in


def links(desk):
    return {(link.key, link.name) for link in links_in(desk.opened.side.root)}


@pytest.mark.parametrize("index", [0, 4])
@pytest.mark.parametrize(
    ("name", "edit", "details"),
    [
        ("Cost symbols", "DeleteNodes", {}),
        ("Cost symbols", "MoveNodes", {"by": (-40, 30)}),
        ("Cost symbols", "MoveNodes", {"by": (-25, 0)}),
        ("Badge", "RestackNodes", {"to": "front"}),
        ("Cost symbols", "RestackNodes", {"to": "forward"}),
        ("Badge", "DuplicateNodes", {"new": ["abcdefgh1"]}),
    ],
)
def test_the_rest_of_full_art_stays_put(starter, index, name, edit, details):
    desk = starter("full-art", index=index)
    before = desk.corners()
    del before[desk.layer(name).id]
    desk.on(name, edit, **details)
    assert (astray(before, desk.corners()), desk.problems()) == ([], [])


def test_restacking_keeps_the_links(starter):
    desk = starter("full-art")
    before, inks = links(desk), desk.inks()
    desk.on(["Badge", "Cost symbols"], "RestackNodes", to="front")
    assert (links(desk), astray(inks, desk.inks())) == (before, [])
    assert desk.names()[-2:] == ["Cost symbols", "Badge"]


def test_the_number_goes_with_the_shield_and_outlives_it(starter):
    desk = starter("full-art")
    x, y, *size = desk.box("Power/Health")
    desk.on("Badge", "MoveNodes", by=(-10, -45))
    desk.on("Badge", "DeleteNodes")
    assert desk.box("Power/Health") == pytest.approx((x - 10, y - 45, *size), abs=0.01)
    assert (links(desk), desk.problems()) == ({("left-of", "cost")}, [])


BELOW = """
    - {id: title, text: $word, in: safe, width: 16mm, size: 10pt}
    - {name: Body, text: Deal three., in: safe, below: title, y: 2mm}
"""


def test_what_is_below_a_moved_title_stays_on_every_row(face):
    desk = face(BELOW)
    body = {key: points for key, points in desk.inks().items() if key[1] == desk.layer("Body").mark}
    assert len({points[0] for points in body.values()}) == 2
    desk.on("Title", "MoveNodes", by=(20, 30))
    assert (astray(body, desk.inks()), links(desk)) == ([], {("below", "title")})


def test_unlinking_leaves_it_where_it_is(face):
    desk = face(BELOW)
    before = desk.corners()
    desk.edit("UnlinkNode", layer=desk.layer("Body").id, agree=["yes"])
    assert (astray(before, desk.corners()), links(desk)) == ([], set())
    assert "mountain-ash" in desk.asked[0].text  # whose title is taller


def test_copies_are_linked_to_each_other(face):
    desk = face(BELOW)
    desk.on(["Title", "Body"], "DuplicateNodes", new=(new := [new_id(), new_id()]))
    assert (written(desk, new[0])["id"], written(desk, new[1])["below"]) == ("title-2", "title-2")
    assert written(desk, "Body")["below"] == "title"
