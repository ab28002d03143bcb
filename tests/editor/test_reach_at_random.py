"""Random edits in every starter, beside a second game that shares its templates: just what was named changes."""

import random
import re

import pytest
from reaching import choices, looks

from cutsheet.commands.scaffold.workspace import STYLES, game_files, starters


@pytest.fixture
def twins(tmp_path, starter):
    """As `cutsheet new` lays them out, with templates/ and art/ in common."""
    for name in ("one", "two"):
        for path, content in game_files(name, starter, "{}").items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
    return tmp_path / "components/one/game.yaml"


def shapes_and_pictures(layers):
    """Those that are sure to show in this row."""
    for layer in layers:
        if layer["kind"] in ("shape", "image") and any(min(drawn["box"][2:]) > 0 for drawn in layer["boxes"]):
            yield layer
        yield from shapes_and_pictures(layer["children"])


def named_in(detail):
    """The game, component and side of all that a choice says it changes, and the components whose pictures follow."""
    text, _, following = detail.partition("Pictures of these in")
    sides = set()
    for game, part in zip(("one", "two"), text.split("In the game"), strict=False):
        for names, component in re.findall(r"the ((?:\w+ and )*\w+) of ([\w-]+)", part.partition("hanges")[2]):
            sides |= {(game, component, side) for side in names.split(" and ")}
    sides = {side for side in sides if side[1] != "rulebook"}  # which has no pieces to compare
    return sides, set(re.findall(r"[\w-]+", following))


def go_anywhere(client, rng):
    """Gives a layer of a random side and row."""
    while True:
        names = [each["name"] for each in client.look()["components"] if each["kind"] != "rulebook"]
        side = rng.choice(["front", "front", "back"])
        shown = client.look(component=rng.choice(names), side=side, index=rng.randrange(4))
        if shown["face"] and (layers := list(shapes_and_pictures(shown["face"]["layers"]))):
            return rng.choice(layers)


@pytest.mark.parametrize("starter", starters())
def test_exactly_what_was_named_changes(editing, twins, tmp_path, files, starter):
    rng, written, now = random.Random(starter), files(), looks(tmp_path)
    with editing(twins) as client:
        for step, wish in enumerate(["shared", "card", "component"] * (2 if starter in STYLES else 1)):
            layer, place = go_anywhere(client, rng), client.place
            here = ("one", place["component"], place["side"])
            edit = {"layers": [layer["id"]], "values": {"opacity": f"0.{91 - step}"}}
            client.server.games.named(None).standing = None  # as after a pause
            prompt = client.edit("SetKeys", expect=None, **edit).get("prompt")
            if prompt is None:  # nothing shares it, or only what is built in
                reach, named, following = "component", {here}, {"box"}
            else:
                offered = choices(prompt)
                reach = wish if wish in offered else "component"
                named, following = named_in(offered["component" if reach == "card" else reach])
                client.edit("SetKeys", answers={prompt["topic"]: reach}, **edit)
            before, now = now, looks(tmp_path)
            assert before.keys() == now.keys()
            changed = {key for key in now if now[key] != before[key] and (key[1] not in following or key[1] == here[1])}
            assert {(game, component, side) for game, component, _, side in changed} == named, (place, layer, reach)
            if reach == "card":
                assert {row for _, _, row, _ in changed} == {place["piece"]}
        client.undo_all()
    assert files() == written
