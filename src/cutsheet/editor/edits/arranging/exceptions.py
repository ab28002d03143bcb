"""The cards that have values of their own in the layers that are arranged. A card's own place is measured from the
layer's pin, in its parent, so it has to be written anew when either changes."""

from collections.abc import Collection, Iterable

from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.editor.arranging.links import waits_for
from cutsheet.editor.arranging.poses import pose_of
from cutsheet.editor.edits.arranging.other_rows import OtherRows
from cutsheet.editor.edits.arranging.placing import MEASURES, PLACING_KEYS, Correction, Goal, follows_content
from cutsheet.editor.edits.arranging.selection import is_arranged
from cutsheet.editor.edits.per_card import CardValue, exception_columns
from cutsheet.editor.layers import Layer
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.text_element import TextElement


class OwnValues:
    """Make one before the change. Rows are known by their places. With `keeps_look`, a card gets whatever values it
    needs to stay as it was. Without, only those that it has are converted, and only for a new pin."""

    def __init__(self, opened: OpenFace, before: OtherRows, layers: Iterable[Layer], keeps_look: bool) -> None:
        self._opened, self._before, self._keeps_look = opened, before, keeps_look
        self._addresses = {layer.id: layer.address for layer in opened.side.root.walk()}
        self.old_ids: dict[str, str] = {}  # of the layers whose ids have changed
        self.shifts: dict[str, Matrix] = {}  # of the layers that move on every card, by their old ids
        self.keys: dict[int, dict[str, set[str]]] = {}  # by row, and by a layer's old id
        for layer in layers:
            for key, column in exception_columns(layer).items():
                for place, row in enumerate(opened.component.rows):
                    if row.cells.get(column, "") != "":
                        self.keys.setdefault(place, {}).setdefault(layer.id, set()).add(key)
        placing = {*PLACING_KEYS, *MEASURES}
        self._placed = {row for row, own in self.keys.items() if any(keys & placing for keys in own.values())}
        self.usual = next((row for row in range(len(opened.component.rows)) if row not in self.keys), before.shown)

    def row_to_measure(self, ids: Collection[str]) -> int:
        """One that has the layers in their usual places. A text that leaves a column keeps its width, so it is the
        row on which that is greatest."""

        def merit(row: int) -> tuple[int, float]:
            drawn = [layer for name, layer in self._before.layers(row).items() if name in ids and layer.boxes]
            texts = (layer for layer in drawn if layer.is_a(TextElement) and is_arranged(layer))
            return len(drawn), round(sum(text.boxes[0].box.width for text in texts), 1)

        usual = (row for row in (*self._before.sample, self.usual) if row not in self._placed)
        return max(usual, key=merit, default=self._before.shown)

    def corrections(self, now: OtherRows, ids: Collection[str]) -> dict[int, list[CardValue]]:
        """One step towards their old places, for these layers. It is by row."""
        old_ids, found = {name: self.old_ids.get(name, name) for name in ids}, {}
        rows = self.keys.keys() - (set() if self._keeps_look else {now.shown})
        if not self._keeps_look:  # which spares a plain move the layout of other rows
            was, shown = self._before.layers(now.shown), now.layers(now.shown)
            old_ids = {new: old for new, old in old_ids.items() if _is_repinned(was.get(old), shown.get(new))}
        for row in rows if old_ids else ():
            layers = now.layers(row)
            drawn = (layers[name] for name in old_ids if name in layers and layers[name].boxes)
            astray = {layer: keys for layer in drawn if (keys := self._needs(row, layer, old_ids[layer.id]))}
            if ready := [layer for layer in astray if not waits_for(layer, astray)] or list(astray):
                name = self._opened.rows.ids[row]
                found[row] = [CardValue(each.id, *pair, name) for each in ready for pair in astray[each].items()]
        return found

    def _needs(self, row: int, layer: Layer, old_id: str) -> dict[str, str]:
        address = self._addresses.get(old_id)
        if (
            old := next((each for each in self._before.side(row).root.walk() if each.address == address), None)
        ) is None:
            return {}
        own = self.keys[row]
        if not old.boxes:
            was_hidden = any("hidden" in own.get(outer.id, ()) for outer in (old, *old.ancestors))
            return {"hidden": "true"} if self._keeps_look and was_hidden else {}
        pose = pose_of(old.boxes[0])
        if self._keeps_look:
            pose, wanted = pose.under(self.shifts.get(old_id, IDENTITY)), set(MEASURES if row in self._placed else ())
        else:
            wanted = own.get(old_id, set()) & {*MEASURES} if _is_repinned(old, layer) else set()
        goal = Goal(pose, (not follows_content(layer, 0), not follows_content(layer, 1)), keeps_pin=True)
        keys = Correction(self._opened, layer, goal, (), adds=False).keys() if wanted else {}
        return {key: text for key, text in keys.items() if text and key in wanted}


def _is_repinned(old: Layer | None, now: Layer | None) -> bool:
    was, placed = (layer.boxes[0].placed if layer and layer.boxes else None for layer in (old, now))
    return bool(was and placed and (was.at, was.anchor) != (placed.at, placed.anchor))
