"""Arranges a game's layers as the page would, but without a server, and measures the result."""

import math
import random

import msgspec
import numpy as np
from editing import new_id
from support import render

from cutsheet.changes.hashing import scene_hash
from cutsheet.core.diagnostics import GameError
from cutsheet.core.scene import Page
from cutsheet.editor.arranging.names import layer_name
from cutsheet.editor.arranging.poses import bounds_of, ink_of
from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.edits.arranging.clipping import copy_layers
from cutsheet.editor.edits.arranging.selection import selected
from cutsheet.editor.edits.base import Sender
from cutsheet.editor.edits.offered import ANY_ACTION
from cutsheet.editor.messages import Place, Prompt
from cutsheet.editor.session import Session
from cutsheet.layout.container import Container
from cutsheet.render.pdf.writer import write_pdf


class Desk:
    """One side of one row. `asked` has the questions of the latest edit."""

    def __init__(self, path, component="", side="", index=0, session=None):
        self.session = session or Session(path, LoadOptions(), {})
        self.place = self.session.open(Place(component, side, index=index)).place
        self.asked = []

    def at(self, component="", side="", index=0):
        return Desk(None, component, side, index, self.session)

    @property
    def opened(self):
        return self.session.open(self.place)

    @property
    def layers(self):
        return list(self.opened.side.root.walk())[1:]

    def layer(self, name):
        return next(layer for layer in self.layers if name in (layer_name(layer), layer.id))

    def ids(self, *names):
        return [self.layer(name).id for name in names]

    def names(self, parent=None):
        return [layer_name(layer) for layer in (self.layer(parent) if parent else self.opened.side.root).children]

    def box(self, name):
        return tuple(bounds_of(self.layer(name)))

    def edit(self, name, /, agree=(), **details):
        """It takes the choices whose keys are in `agree`, and raises any other question."""
        action, answers, self.asked = msgspec.convert({"edit": name, **details}, ANY_ACTION), {}, []
        while True:
            try:
                return action.perform(self.session, Sender("tab", self.place, answers))
            except Prompt as prompt:
                keys = [choice.key for choice in prompt.view.choices if choice.key in agree]
                if not keys:
                    raise
                answers[prompt.view.topic] = keys[0]
                self.asked.append(prompt.view)

    def on(self, names, name, /, **details):
        return self.edit(name, layers=self.ids(*([names] if isinstance(names, str) else names)), **details)

    def copy(self, *names):
        opened = self.opened
        return copy_layers(opened, selected(opened, self.ids(*names)))

    def paste(self, text, **details):
        return self.edit("PasteNodes", text=text, new=new_id(), **details)

    def undo_all(self):
        while self.session.store.done:
            self.edit("Undo")

    def sides(self, most=24):
        opened = self.opened
        return [opened.lay_out(row) for row in opened.component.rows[:most]]

    def problems(self, severity="error", most=24):
        found = [*self.opened.draft.problems, *(problem for side in self.sides(most) for problem in side.problems)]
        return [problem.message for problem in found if problem.severity == severity]

    def corners(self):
        """Of each node that holds no others, on this row."""
        leaves = (layer for layer in self.layers if not layer.is_a(Container))
        return {
            layer.id: [drawn.turn.apply(corner) for drawn in layer.boxes for corner in drawn.box.corners]
            for layer in leaves
        }

    def inks(self, most=24):
        return {
            (row, layer.mark): [corner for box in ink_of(layer) for corner in box.corners]
            for row, side in enumerate(self.sides(most))
            for layer in side.root.walk()
            if layer.kind and not layer.is_a(Container)
        }

    def hashes(self):
        return [scene_hash(side.face.scene, stamps=True) for side in self.sides()]


def astray(expected, found, within=0.03):
    """The keys whose points are not where they are expected."""

    def is_near(ours, theirs):
        return len(ours) == len(theirs) and all(math.dist(*pair) < within for pair in zip(ours, theirs, strict=True))

    return [key for key, points in expected.items() if not is_near(points, found.get(key, []))]


def random_face(seed):
    """Nodes that are placed in every way, as JSON, which is YAML too."""
    chance, names = random.Random(seed), []

    def length(low, high):
        mm = chance.randint(low, high)
        return chance.choice([f"{mm}mm", f"{mm}mm", f"{mm * 2}%", f"{mm / 10}cm", f"{mm * 3}pt", f"${{n + {mm}}}mm"])

    def placing():
        keys = {"width": length(6, 16), "height": length(6, 16)}
        options = {
            "at": chance.choice(["center", "top", "bottom-right", "left"]),
            "x": length(-5, 9),
            "y": length(-5, 9),
            "in": chance.choice(["safe", "bleed", *names[-1:]]),
            "rotate": chance.choice(["30", "-90", "200"]),
            "mirror": chance.choice(["x", "y"]),
            chance.choice(["below", "right-of", "above"]): chance.choice(names or [None]),
        }
        keys |= {key: value for key, value in options.items() if value and chance.random() < 0.35}
        return keys

    def node(depth):
        kind, keys = chance.choice(["shape", "shape", "text", *["layers", "row", "track"] * (depth < 2)]), placing()
        if kind == "shape":
            keys |= {"shape": chance.choice(["rect", "star", "circle"]), "fill": chance.choice(["red", "teal", "gold"])}
        elif kind == "text":
            keys = {key: value for key, value in keys.items() if key not in ("width", "height")}
            keys |= {"text": "$word", "size": "5pt", "width": "20mm", "height": "5mm"}
        elif kind == "layers":
            keys |= {"layers": [node(depth + 1) for _ in range(chance.randint(1, 3))]}
        elif kind == "row":
            keys |= {"row": [{"shape": "rect", "fill": color} for color in ("navy", "pink")]}
        else:
            keys |= {"track": "2", "each": [{"shape": "circle", "at": "center", "width": "3mm"}]}
        if chance.random() < 0.4:
            names.append(f"n{len(names)}")
            keys["id"] = names[-1]
        return keys

    nodes = "".join(f"      - {msgspec.json.encode(node(0)).decode()}\n" for _ in range(5))
    rows = "[{word: Ash, n: 1}, {word: Rowan, n: 2}]"
    return f"components:\n  cards:\n    kind: card\n    data: {rows}\n    front:\n{nodes}"


def attempt(desk, name, **details):
    """Gives what came of it: `done`, or why not. It agrees to the question of reach, and to no other."""
    try:
        desk.edit(name, agree=("component",), **details)
    except Prompt as prompt:
        return f"asked: {prompt}"
    except GameError as failure:
        return f"refused: {failure}"
    return "done"


def written(desk, name):
    """A node's keys as they are in its file."""
    return desk.opened.files.data(desk.layer(name).written.source)


def pixels(desk):
    """Of the open side, on every row."""
    side = desk.opened.side
    pages = [Page(side.outline.width, side.outline.height, each.face.scene) for each in desk.sides()]
    return np.array(render(write_pdf(pages), per_mm=3), dtype=int)


def look_alike(before, after):
    """Letters are smoothed a little differently within a translucent group."""
    difference = np.abs(before - after).max(axis=-1)
    return difference.max() < 80 and (difference > 24).mean() < 0.001
