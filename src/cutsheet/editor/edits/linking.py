"""Places layers against another, and changes the name by which they know it."""

import itertools

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.naming import slug
from cutsheet.editor.arranging.links import links_in, names_in
from cutsheet.editor.arranging.names import named
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.reach import Reach
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.views.schema import label_of


class LinkLayers(Edit):
    """Makes the layers' `key` name the layer `target`, which gets an `id` if it has none."""

    layers: list[str]
    key: str
    target: str
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        target = opened.layer(self.target)
        if not (name := _id_of(opened, target)):
            taken = {_id_of(opened, layer) for layer in opened.side.root.walk()}
            stem = slug(target.kind.kind if target.kind else "layer")
            name = next(each for number in itertools.count(1) if (each := f"{stem}-{number}") not in taken)
            set_keys(opened, {self.target: {"id": name}})
            opened.reload()
        before = {problem.message for problem in opened.side.problems}
        set_keys(opened, {layer: {self.key: name} for layer in self.layers}, reach=self.reach)
        opened.reload()
        if not all(opened.layer(layer).boxes for layer in self.layers):
            for problem in (each for each in opened.side.problems if each.message not in before):
                raise error(problem.message, remedy="choose another layer")
        return Outcome(f"the change of {label_of(self.key)}")


class RenameLink(Edit):
    """Changes a layer's `id`, and the links that name it. With no name, the `id` is removed."""

    layer: str
    name: str | None

    def apply(self, opened: OpenFace) -> Outcome:
        layer, root, name = opened.layer(self.layer), opened.side.root, self.name
        links = [link for link in links_in(root) if link.target is layer]
        if links and not name:
            linked = named([link.layer for link in links])
            raise error(f"this name is needed, as it is how {linked} keeps its place", remedy="unlink that first")
        taken = {"bleed", "trim", "safe", "outline"} | {
            _id_of(opened, each) for each in root.walk() if each is not layer
        }
        if name and (name in taken or name.split() != [name]):
            raise error(f"{quoted(name)} cannot be its link name", remedy="type one word that no other layer has")
        changes: dict[str, dict[str, str | None]] = {layer.id: {"id": name}}
        for link in links:
            names = (str(name) if each == link.name else each for each in names_in(link.layer, link.key))
            changes.setdefault(link.layer.id, {})[link.key] = " ".join(names)
        set_keys(opened, changes)
        return Outcome(f"the change of {label_of('id')}")


def _id_of(opened: OpenFace, layer: Layer) -> str:
    return opened.files.spelling(layer.entries["id"].source) if "id" in layer.entries else ""
