"""Deletes the nodes of a face."""

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.reach import own_lists
from cutsheet.editor.messages import Outcome
from cutsheet.editor.open_face import OpenFace


class DeleteNodes(Edit):
    layers: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        own_lists(opened, [layer.parent.id for layer in map(opened.layer, self.layers) if layer.parent], "Deleting")
        for layer in map(opened.layer, self.layers):
            if layer.parent and layer.parent.holder:
                file, _ = opened.files.find(layer.parent.holder.source)
                if steps := file.steps_to(layer.mark):
                    file.remove(steps)
        return Outcome("the deletion")
