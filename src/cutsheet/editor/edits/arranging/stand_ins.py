"""A side with no design of its own may print another side, or a built-in face. Its first layer goes on top of that."""

from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.yaml_anchors import untied

_TITLE = {
    "text": "${game.title}",
    "in": "safe",
    "size": "14pt",
    "shrink-to": "4pt",
    "bold": "true",
    "align": "center",
    "valign": "center",
}


def write_stand_in(opened: OpenFace) -> None:
    """Gives the open side what it prints as its own design. It reloads `opened`."""
    component, side = opened.component, opened.side
    file, steps = opened.files.find(component.settings.node.source)
    if not side.repeats:
        for panel in opened.sides:  # a box loses the title on all of them once one has a design
            file.set((*steps, panel), [dict(_TITLE)])
    elif written := component.settings.node.entries.get(side.repeats):
        file.set((*steps, side.name), untied(*opened.files.find(written.source)))
    else:
        file.set((*steps, side.name), component.faces[side.repeats].name)
    opened.reached.reach = opened.reached.reach or "component"  # a template that both name is not changed for both
    opened.reload()


def drop_idle_side(opened: OpenFace) -> None:
    """After a deletion: a side that says no more than its absence would is removed. So it follows the other again."""
    component, side = opened.component, opened.side.name
    entries, other = component.settings.node.entries, component.kind.repeats.get(side)
    file, steps = opened.files.find(component.settings.node.source)
    if side == "front" or side not in file.at(steps).steps or (own := file.at((*steps, side))).kind != "list":
        return
    if other:
        is_idle = other in entries and own.data == opened.files.data(entries[other].source)
    else:
        is_idle = not own.data and len(component.faces) > 1
    if is_idle and own.start == own.body:  # or it has an anchor
        file.remove((*steps, side))
