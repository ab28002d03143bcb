"""Seeded edits of random selections, on random faces, on every starter and on both bundled games."""

import os
import random
import shutil
from collections import Counter

import pytest
from arranged import Desk, astray, attempt, random_face
from editing import new_id
from support import ROOT, write_game

from cutsheet.core.geometry import rotate, translate
from cutsheet.editor.arranging.links import links_in
from cutsheet.editor.arranging.names import own_text
from cutsheet.editor.arranging.poses import bounds_of, handles_of, shown_poses
from cutsheet.editor.edits.arranging.selection import arranges, selected
from cutsheet.editor.starters import add_game

ROUNDS = int(os.environ.get("ARRANGING_ROUNDS", "1"))  # for a longer search
STARTERS = ["framed", "full-art", "garden", "icons", "playtest"]
BUNDLED = [("perilous-planet", "timeline"), ("perilous-planet", "eclipse-bar"), ("all-systems-down", "actions")]
ROWS = 3  # that are compared


def unsettled(root):
    """Text that flows round other layers, and what lies in another by a link."""
    linked = (link.layer for link in links_in(root) if link.key in ("avoid", "in"))
    return {inner.id for layer in linked for inner in layer.walk()}


def check_transform(desk, layers, change, name, **details):
    root, before = layers[0].ancestors[-1], desk.corners()
    moved = {inner.id for layer in layers for inner in layer.walk()}
    if (outcome := attempt(desk, name, layers=[layer.id for layer in layers], **details)) == "done":
        repeated = {layer.id for layer in root.walk() if len(layer.boxes) > 1}
        loose = (unsettled(root) - moved) | {i.id for each in root.walk() if each.has("avoid") for i in each.walk()}
        expected = {
            layer: [change.apply(point) for point in points] if layer in moved else points
            for layer, points in before.items()
            if layer not in loose
        }
        firsts = {layer: points[:4] if layer in repeated & moved else points for layer, points in expected.items()}
        found = {layer: points[: len(firsts.get(layer, ()))] for layer, points in desk.corners().items()}
        assert astray(firsts, found) == []
    return outcome


def move(desk, layers, chance):
    by = chance.uniform(-6, 6), chance.uniform(-6, 6)
    return check_transform(desk, layers, translate(*by), "MoveNodes", by=by)


def turn(desk, layers, chance):
    by = chance.choice([15, -90, 140])
    return check_transform(desk, layers, rotate(by, handles_of(layers).center), "TurnNodes", by=by)


def resize(desk, layers, chance):
    layer, edges = layers[0], (-chance.randint(1, 3), 0, chance.randint(0, 3), chance.randint(1, 3))
    old = shown_poses(layer)[0]
    outcome = attempt(desk, "ResizeNodes", layers=[layer.id], edges=edges)
    if outcome == "done" and layer.boxes[0].placed and "layers" not in layer.entries:
        new = shown_poses(desk.layer(layer.id))[0]
        x, y, width, height = old.box
        wanted = [(x + edges[0], y), (x + width + edges[2], y + height + edges[3])]
        found = [new.turn.apply(corner) for corner in new.box.corners[::2]]
        assert astray({0: list(map(old.turn.apply, wanted))}, {0: found}) == []
    return outcome


def keeps_the_look(desk, name, layers, **details):
    before = desk.inks(ROWS)
    if (outcome := attempt(desk, name, layers=[layer.id for layer in layers], **details)) == "done":
        assert astray(before, desk.inks(ROWS)) == []
    return outcome


def group(desk, layers, chance):
    if (outcome := keeps_the_look(desk, "GroupNodes", layers, new=(new := new_id()))) == "done":
        made = desk.opened.layer(new)
        assert [child.mark for child in made.children] == [layer.mark for layer in layers]
        if chance.random() < 0.5:
            return keeps_the_look(desk, "UngroupNodes", [made])
    return outcome


def ungroup(desk, layers, chance):
    groups = [layer for layer in desk.layers if layer.entries.keys() & {"layers", "row", "column"}]
    return keeps_the_look(desk, "UngroupNodes", [chance.choice(groups)]) if groups else "done"


def keeps_the_rest(desk, layers, name, **details):
    """A row or a column may close up."""
    root, before = layers[0].ancestors[-1], desk.corners()
    outcome = attempt(desk, name, layers=[layer.id for layer in layers], **details)
    if outcome == "done" and not any(arranges(outer) for layer in layers for outer in layer.ancestors):
        gone = {inner.id for layer in layers for inner in layer.walk()} if name == "DeleteNodes" else set()
        gone |= {inner.id for layer in root.walk() if layer.has("avoid") for inner in layer.walk()}
        assert astray({key: points for key, points in before.items() if key not in gone}, desk.corners()) == []
    return outcome


def delete(desk, layers, chance):
    return keeps_the_rest(desk, layers[:1], "DeleteNodes")


def restack(desk, layers, chance):
    return keeps_the_rest(desk, layers, "RestackNodes", to=chance.choice(["forward", "backward", "front", "back"]))


def duplicate(desk, layers, chance):
    return keeps_the_rest(desk, layers, "DuplicateNodes", new=[new_id() for _ in layers])


def set_free(desk, layers, chance):
    layer = layers[0]
    outcome = attempt(desk, "MoveNodesInto", layers=[layer.id], parent="")
    if outcome == "done" and len(layer.boxes) == 1:
        assert tuple(bounds_of(desk.opened.side.root.children[-1])) == pytest.approx(bounds_of(layer), abs=0.03)
    return outcome


def line_up(desk, layers, chance):
    ids = [layer.id for layer in layers]
    return attempt(desk, "GroupNodes", layers=ids, new=new_id(), kind=chance.choice(["row", "column"]))


def paste(desk, layers, chance):
    before = desk.corners()
    outcome = attempt(desk, "PasteNodes", text=desk.copy(*(layer.id for layer in layers)), new=new_id())
    assert astray(before, desk.corners()) == []
    return outcome


GESTURES = [move, move, turn, resize, group, group, ungroup, delete, restack, duplicate, set_free, line_up, paste]


def play(desk, seed, gestures, files):
    chance, start, outcomes = random.Random(seed), files(), Counter()
    for gesture in gestures:
        opened = desk.opened
        layers = [layer for layer in opened.side.root.walk() if layer.boxes and own_text(layer, "shape") != "outline"]
        layers = [layer for layer in layers if "." not in layer.id] or layers
        if not layers:
            break
        chosen = selected(opened, [layer.id for layer in chance.sample(layers, min(chance.randint(1, 3), len(layers)))])
        marks, errors, before = {layer.mark for layer in desk.layers}, desk.problems(most=ROWS), files()
        outcome = gesture(desk, chosen, chance)
        outcomes[outcome.partition(":")[0]] += 1
        print(gesture.__name__, [layer.address for layer in chosen], outcome)  # shown if it fails
        assert len(desk.asked) <= 1
        if outcome == "done" and gesture is not resize:
            assert len(desk.problems(most=ROWS)) <= len(errors)
        elif gesture not in (group, resize):
            assert files() == before
        if gesture not in (delete, ungroup):
            assert marks <= {layer.mark for layer in desk.layers}
    desk.undo_all()
    assert files() == start
    return outcomes


@pytest.mark.parametrize("seed", range(5 * ROUNDS))
def test_random_faces(tmp_path, files, seed):
    desk = Desk(write_game(tmp_path / "components/random", random_face(seed)))
    outcomes = play(desk, seed, random.Random(seed).sample(GESTURES, len(GESTURES)), files)
    assert outcomes["done"] >= 7


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("starter", STARTERS)
def test_starters(tmp_path, files, starter, seed):
    (tmp_path / "components").mkdir()
    desk = Desk(add_game(tmp_path, "Mine", starter))
    assert play(desk, seed, random.Random(f"{starter}{seed}").sample(GESTURES, 7), files)["done"]


MAP = """\
tables:
  places: [{name: Rye, x: 30, y: 30}, {name: Hythe Harbour, x: 90, y: 40}, {name: Deal, x: 60, y: 70}]
  routes: [{from: Rye, to: Deal}]
components:
  map:
    kind: board
    size: 130mm x 100mm
    front:
      - {track: 20, direction: around, depth: 10mm, each: [{text: $item, at: center}]}
      - places: ${tables.places}
        routes: ${tables.routes}
        on-route: [{text: "${item.to}"}]
        each: [{shape: circle, fill: red}, {text: "${item.name}", at: bottom, anchor: top}, {shape: star, width: 3mm}]
"""


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_a_map(tmp_path, files, seed):
    desk = Desk(write_game(tmp_path / "components/map", MAP))
    assert play(desk, seed, random.Random(seed).sample(GESTURES, 9), files)["done"]


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize(("game", "component"), BUNDLED)
def test_bundled_games(tmp_path, files, game, component, seed):
    for folder in ("components", "templates"):
        shutil.copytree(ROOT / folder / game, tmp_path / folder / game)
    desk = Desk(tmp_path / "components" / game / "game.yaml", component)
    assert play(desk, seed, [move, *random.Random(f"{component}{seed}").sample(GESTURES, 3)], files)["done"]
