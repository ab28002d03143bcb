"""What the page is told of layers."""

import pytest
from support import write_game

from cutsheet.editor.starters import add_game

FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">'
    '<path d="M2 2H58V78H2Z" fill="none" stroke="red" stroke-width="4"/></svg>'
)


def test_layers_have_names_and_links_that_no_row_changes(editing, tmp_path):
    (tmp_path / "components").mkdir()
    with editing(add_game(tmp_path, "Mine", "full-art")) as client:
        first, other = (client.look(index=index)["face"]["layers"] for index in (0, 5))
    names = {layer["id"]: layer["name"] for layer in first}
    assert list(names.values()) == [layer["name"] for layer in other]
    assert {"Picture: art", "Cost symbols", "Name", "Badge", "Column"} < set(names.values())
    links = [(layer["name"], link["key"], names[link["target"]]) for layer in first for link in layer["links"]]
    assert links == [("Name", "left-of", "Cost symbols"), ("Power/Health", "in", "Badge"), ("Column", "avoid", "Badge")]


def test_a_formula_is_named_after_what_it_reads(editing, tmp_path):
    names = {
        "text: $item.name": "Name",
        "text: \"${number}${'.' if number in (6, 9) else ''}\"": "Number",
        "text: \"${'Free' if not gold_cost else gold_cost} each\"": "Gold cost each",
        "text: \"${row.get('power', '1')}/${game.title | upper}\"": "Power/Title",
        "text: $$US": "$US",
        "image: $art.png": "Picture: art",
        "image: heroes/$id.png": "Picture: heroes",
        "image: old.map.png": "Picture: old.map",
    }
    nodes = "".join(f"      - {node}\n" for node in names)
    with editing(write_game(tmp_path, f"components:\n  cards:\n    kind: card\n    front:\n{nodes}")) as client:
        assert [layer["name"] for layer in client.look()["face"]["layers"]] == list(names.values())


@pytest.mark.parametrize(
    ("node", "hits"),
    [
        ("{shape: rect, in: safe, stroke: red}", "#."),
        ("{shape: rect, in: safe, stroke: red, fill: red 0%}", "#."),
        ("{shape: rect, in: safe, fill: red}", "##"),
        ("{shape: ring, in: safe, fill: red}", "#."),
        ("{image: frame.svg, in: safe, fit: stretch}", "#."),
        ("{image: frame.svg, in: safe, slice: 2mm}", "#."),
        ("{in: safe, stroke: red, layers: [{shape: rect}]}", "#."),
        ("{in: safe, layers: [{shape: rect}]}", ".."),
        ("{text: A title, in: safe}", ".."),
    ],
)
def test_a_click_goes_through_an_unfilled_frame(editing, tmp_path, node, hits):
    """`hits` are at the middle of its left edge, and at its centre."""
    game = write_game(tmp_path, f"components: {{cards: {{kind: card, front: [{node}]}}}}", {"frame.svg": FRAME})
    with editing(game) as client:
        cover = client.layer(0)["cover"]
    row = cover[len(cover) // 2]
    assert row[0] + row[len(row) // 2] == hits


def test_a_track_has_one_box_and_its_nodes_one_for_each_space(editing, tmp_path):
    with editing(
        write_game(tmp_path, "components: {b: {kind: card, front: {track: 4, each: {text: $item}}}}")
    ) as client:
        assert [len(client.layer(*address)["boxes"]) for address in ((0,), (0, 0))] == [1, 4]
