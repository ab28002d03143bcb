"""Makes a layer that a track repeats show in some of its spaces only, or differ there."""

import re

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.expressions import condition_source
from cutsheet.editor.arranging.names import named
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.pasting import DuplicateNodes
from cutsheet.editor.layers import Layer, source_of, value_of
from cutsheet.editor.messages import NewId, Outcome
from cutsheet.editor.open_face import OpenFace

_ONE = r"loop\.first|loop\.last|loop\.index == \d+|\d+ <= loop\.index <= \d+"
_CHOSEN = re.compile(rf"(?:^| and )(?:not )?\((?:{_ONE})(?: or (?:{_ONE}))*\)")  # as this edit writes it


class ChooseSpaces(Edit):
    """`spaces` is like "1, 5-7, last", or empty for all. With `new`, a copy takes the layer's place in those."""

    layer: str
    spaces: str
    new: NewId | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        layer = opened.layer(self.layer)
        chosen, label = _condition(self.spaces, _spaces_around(layer)), f"the choice of spaces for {named([layer])}"
        written = opened.files.spelling(source_of(layer, "if")) if "if" in layer.entries else ""
        old = condition_source(written).strip() if written else ""
        old = f"({old})" if old and not _CHOSEN.search(old) else old
        if self.new is None:
            set_keys(opened, {layer.id: {"if": _both(_CHOSEN.sub("", old), chosen) or None}}, trusted=True)
            return Outcome(label)
        if not chosen:
            raise error("name the spaces that are to differ")
        DuplicateNodes([layer.id], [self.new]).apply(opened)
        own, copy = opened.layer(self.layer).id, opened.layer(self.new).id
        set_keys(opened, {own: {"if": _both(old, f"not {chosen}")}, copy: {"if": _both(old, chosen)}}, trusted=True)
        return Outcome(label, [copy])


def _both(*conditions: str) -> str:
    return " and ".join(filter(None, conditions))


def _spaces_around(layer: Layer) -> int:
    """How many its track has. A nearer loop would hide their numbers."""
    for inner, outer in zip([layer, *layer.ancestors], layer.ancestors, strict=False):
        if "for" in inner.entries:
            break
        if "track" in outer.entries:
            return len(value_of(outer, "track") or ())
    raise error(f"{named([layer])} is not repeated by a track alone")


def _condition(spaces: str, count: int) -> str:
    parts = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", spaces.lower().replace(" and ", ","))):
        numbers = sorted(map(int, word.split("-"))) if re.fullmatch(r"[0-9]{1,6}(-[0-9]{1,6})?", word) else []
        if word in ("first", "last"):
            parts.append(f"loop.{word}")
        elif not numbers or numbers[0] < 1 or numbers[-1] > count:
            raise error(f"this track has no space {quoted(word)}", remedy=f"give numbers from 1 to {count}")
        else:
            parts.append(f"{numbers[0]} <= loop.index <= {numbers[1]}" if numbers[1:] else f"loop.index == {word}")
    return f"({' or '.join(parts)})" if parts else ""
