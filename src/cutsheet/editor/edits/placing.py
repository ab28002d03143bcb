"""A place, a size, an angle or a pin that is typed has the effect that a drag would have."""

from collections.abc import Sequence

from cutsheet.core.geometry import Matrix, rotate, translate
from cutsheet.core.units import Length
from cutsheet.editor.arranging.names import named
from cutsheet.editor.arranging.poses import frame_of, handles_of, hugs_its_nodes
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.placing import LENGTHS, OFFSETS, fills, parent_box
from cutsheet.editor.edits.arranging.scaling import resize
from cutsheet.editor.edits.arranging.selection import require_unlocked
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import SetKeys, checked, is_formula
from cutsheet.editor.edits.per_card import binding_of
from cutsheet.editor.edits.reach import Reach
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.messages import BadRequest, Outcome
from cutsheet.editor.open_face import OpenFace

_PINS = ("at", "anchor")


class PlaceNodes(Edit):
    """Like `SetKeys`, for one of these keys. All that a group holds goes along with it, a new pin or box moves nothing,
    and a locked layer refuses."""

    layers: list[str]
    values: dict[str, str | None]
    reach: Reach | None = None
    was: dict[str, str] = {}

    def apply(self, opened: OpenFace) -> Outcome:
        if len(self.values) != 1 or not self.values.keys() <= {*OFFSETS, *LENGTHS, *_PINS, "in", "rotate"}:
            raise BadRequest("key")
        ((key, text),) = self.values.items()
        layers = list(map(opened.layer, self.layers))
        require_unlocked(layers)
        drawn = [layer for layer in layers if layer.boxes and not is_formula(text)]
        if key in _PINS:
            return self._pin(opened, [layer for layer in drawn if layer.boxes[0].placed])
        if key == "in" and (held := list(filter(_is_offset, drawn))):
            return self._pin(opened, held)
        if key == "in":
            return self._set(opened, self.layers)
        if key in LENGTHS:
            return self._resize(opened, list(filter(hugs_its_nodes, drawn)) if text else [], key, text or "")
        groups = [layer for layer in drawn if layer.children and set(layers).isdisjoint(layer.ancestors)]
        return self._carry(opened, groups, key)

    def _set(self, opened: OpenFace, ids: Sequence[str], reach: Reach | None = None) -> Outcome:
        return SetKeys(layers=list(ids), values=self.values, reach=reach or self.reach, was=self.was).apply(opened)

    def _pin(self, opened: OpenFace, layers: Sequence[Layer]) -> Outcome:
        own = [binding_of(opened, layer, key) for layer in layers for key in self.values]
        is_own = own and all(
            each and each.has_fallback and opened.rows.get(opened.place.row, each.column) for each in own
        )
        arrangement = Arrangement(opened, layers, self.reach or ("card" if is_own else None), keeps_look=True)
        for layer in layers:
            arrangement.hold_attached(layer)
            arrangement.goals[layer.id] = arrangement.goals[layer.id]._replace(keeps_pin=True)
        outcome = self._set(opened, self.layers, arrangement.reach)
        arrangement.may_harm = True
        arrangement.reload()
        if "at" in self.values:  # it is pinned by the same point of its own
            anchor = self.values["at"] if arrangement.is_for_card else None
            arrangement.change({layer.id: {"anchor": anchor} for layer in layers if "anchor" in layer.entries})
        arrangement.finish("Pin")
        return outcome

    def _resize(self, opened: OpenFace, groups: Sequence[Layer], key: str, text: str) -> Outcome:
        """A group's length is that of the box round its layers."""
        axis, lengths = LENGTHS.index(key), {group.id: _length(opened, group, key, text) for group in groups}
        scaled = {name: length for name, length in lengths.items() if length.unit != "fr"}
        if not scaled:
            return self._set(opened, self.layers)
        if others := [name for name in self.layers if name not in scaled]:
            self._set(opened, others)
            opened.reload()
        for name, length in scaled.items():
            group, edges = opened.layer(name), [0.0] * 4
            placed = group.boxes[0].placed
            assert placed
            growth = length.of(placed.parent[axis + 2]) - handles_of([group]).box[axis + 2]
            edges[axis], edges[axis + 2] = -growth * placed.anchor[axis], growth * (1 - placed.anchor[axis])
            resize(Arrangement(opened, [group], self.reach), [group], edges)
        return Outcome(f"the resizing of {named(groups)}")

    def _carry(self, opened: OpenFace, groups: Sequence[Layer], key: str) -> Outcome:
        if not groups:
            return self._set(opened, self.layers)
        arrangement = Arrangement(opened, groups, self.reach)
        outcome = self._set(opened, self.layers)
        arrangement.reload()
        for group in groups:
            arrangement.transform(group, _change(group, opened.layer(group.id), key))
            arrangement.goals[group.id] = arrangement.goals[group.id]._replace(keeps_pin=True)
            if not hugs_its_nodes(group):  # its own box is what the user sees, and that is where it was told to be
                del arrangement.goals[group.id]
        arrangement.settle()
        return outcome


def _is_offset(layer: Layer) -> bool:
    """Whether it is placed by an offset, which would mean nothing in another box."""
    return bool(layer.boxes[0].placed) and layer.has(*OFFSETS) and not (fills(layer, 0) or fills(layer, 1))


def _length(opened: OpenFace, layer: Layer, key: str, text: str) -> Length:
    assert layer.kind and layer.written
    spec = layer.kind.keys[key]
    length: Length = spec.parse(checked(opened, spec, text, layer.written.pos))
    return length


def _change(old: Layer, new: Layer, key: str) -> Matrix:
    """What the new value of an offset or of the angle does on the face."""
    frame, before, after = frame_of(old.boxes[0]), value_of(old, key), value_of(new, key)
    if key == "rotate":
        is_mirrored = frame.a * frame.d < frame.b * frame.c
        return rotate((after - before) * (-1 if is_mirrored else 1), handles_of([old]).center)
    axis = OFFSETS.index(key)
    by = after.of(parent_box(old)[axis + 2]) - before.of(parent_box(old)[axis + 2])
    return translate(by * frame.c, by * frame.d) if axis else translate(by * frame.a, by * frame.b)
