"""A save's script runs in Lua 5.2, which the simulator's follows, against a mock of the simulator."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from support import require, write_game

import cutsheet

GAME = """
components:
  cards: {kind: card, data: {for: {n: 1..72}}, size: 20mm x 30mm, front: [{text: $n, at: center}]}
  land: {kind: tile, shape: hex, size: 30mm, data: {for: {n: 1..6}}, front: [{text: L$n, at: center}]}
  rings:
    kind: token
    shape: ring
    size: 30mm
    data: [{ink: red}, {ink: blue}, {ink: green}]
    front: [{shape: rect, in: bleed, fill: $ink}]
    back: []
  map: {kind: board, size: 100mm, front: []}
setup:
  hands: 2
  pieces:
    - {piece: cards, where: n == 72, shuffle: false, side: back, x: 50, y: 50}
    - {piece: cards, x: 50, y: 50}
    - {piece: cards, where: n <= 5, count: 2, hand: each}
    - {piece: land, count: 1, shuffle: true, x: 200, y: 50, rotate: 60}
    - {piece: land, shuffle: true, x: 300, y: 50}
    - {piece: rings, count: 1, shuffle: true, side: front, x: 200, y: 150}
    - {piece: rings, count: 2, shuffle: true, side: back, arrange: row, x: 300, y: 150}
    - {piece: map, x: 500, y: 300}
"""


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("script")
    made = cutsheet.export(write_game(folder / "duel", GAME), "tts", out=folder / "out")
    return json.loads((made.folder / "upload/duel.save.json").read_text())


def as_lua(value):
    """The simulator gives the keys of `States` and `CustomDeck` as numbers."""
    if isinstance(value, dict):
        return "{" + ",".join(f"[{k if k.isdigit() else json.dumps(k)}]={as_lua(v)}" for k, v in value.items()) + "}"
    return "{" + ",".join(map(as_lua, value)) + "}" if isinstance(value, list) else json.dumps(value)


def numbered(value):
    return {str(number): each for number, each in enumerate(value, 1)} if isinstance(value, list) else value


def played(save, moves, seed=1):
    """What then lies on the table, by GUID."""
    mock = Path(__file__).with_name("simulator.lua").read_text()
    start = f"OBJECTS = {as_lua(save['ObjectStates'])}; math.randomseed({seed})"
    script = "\n".join([start, mock, save["LuaScript"], moves, "print(json(OBJECTS))"])
    done = subprocess.run([require("lua5.2"), "-"], input=script, text=True, capture_output=True, check=False)
    assert not done.stderr
    return {thing["GUID"]: thing for thing in json.loads(done.stdout) if thing}


def named(things, name):
    return [thing for thing in things if thing["Name"] == name]


def pieces(things):
    return [piece for thing in things for piece in thing.get("ContainedObjects", [thing]) if "FogColor" not in piece]


def look(piece):
    """Its words, and all its pictures."""
    if "CardID" in piece:
        sheet, slot = divmod(piece["CardID"], 100)
        return piece["Description"], numbered(piece["CustomDeck"])[str(sheet)]["FaceURL"], slot
    states = [piece, *numbered(piece.get("States", {})).values()]
    return frozenset((state["Description"], state["CustomImage"]["ImageURL"]) for state in states)


@pytest.fixture(scope="module")
def loads(save):
    return [played(save, "onLoad('')", seed) for seed in range(1, 13)]


def test_each_load_has_the_same_pieces_and_everything_lies_as_it_did(save, loads):
    before = save["ObjectStates"]
    for table in loads:
        assert Counter(map(look, pieces(table.values()))) == Counter(map(look, pieces(before)))
        assert len(table) == len(before)
        for thing in before:
            assert all(table[thing["GUID"]].get(key) == thing.get(key) for key in ("Name", "Transform", "Locked"))
        (deck,) = named(table.values(), "DeckCustom")
        assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
        assert set(numbered(deck["CustomDeck"])) == {"1", "2"}


def test_each_load_deals_anew_and_keeps_to_the_setup(loads):
    decks = [[int(card["Description"]) for card in pieces(named(table.values(), "DeckCustom"))] for table in loads]
    hands = [tuple(int(card["Description"]) for card in named(table.values(), "CardCustom")) for table in loads]
    assert len(set(map(tuple, decks))) == len(loads) and {deck[-1] for deck in decks} == {72}
    assert len(set(hands)) > 6 and {card for hand in hands for card in hand} == {1, 2, 3, 4, 5}
    laid = [next(t for t in table.values() if t["Description"].startswith("L")) for table in loads]
    assert len({tile["Description"] for tile in laid}) > 2 and all(tile["Tags"] for tile in laid)


def test_a_shaped_token_shows_the_side_that_its_place_has_up(save, loads):
    up, *down = named(save["ObjectStates"], "Custom_Token")
    (back,) = {ring["CustomImage"]["ImageURL"] for ring in down}
    fronts = {table[up["GUID"]]["CustomImage"]["ImageURL"] for table in loads}
    assert len(fronts) == 3 and back not in fronts
    assert {table[ring["GUID"]]["CustomImage"]["ImageURL"] for table in loads for ring in down} == {back}


def test_a_game_that_was_saved_in_play_is_not_dealt_again(save):
    assert played(save, "onLoad(onSave())") == played(save, "")


def test_q_and_e_turn_a_piece_by_its_step_and_leave_the_rest_to_the_simulator(save):
    board, tile = named(save["ObjectStates"], "Custom_Tile")
    (deck,), card = named(save["ObjectStates"], "DeckCustom"), named(save["ObjectStates"], "CardCustom")[0]

    def turn(action, thing):
        after = played(save, f"press('{action}', '{thing['GUID']}')")[thing["GUID"]]["Transform"]
        return tuple((after[axis] - thing["Transform"][axis]) % 360 for axis in ("rotY", "rotZ"))

    assert [turn("RotateIncrementalRight", each) for each in (tile, card, deck)] == [(60, 0), (90, 0), (90, 0)]
    assert turn("RotateIncrementalLeft", tile) == (300, 0) and turn("RotateIncrementalLeft", board) == (0, 0)
    assert turn("FlipOver", tile) == (0, 180)
