"""Text that a formula makes of cells keeps what they carry: their formatting, and the originals of translations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.values import Translated, as_shown, as_text, translated, untranslated
from cutsheet.text.formatting import formatted_like, styles_of, with_styles
from cutsheet.text.styled import StyledText, joined


def end_to_end(values: Sequence[Any]) -> str:
    texts = list(map(as_shown, values))
    if not any(isinstance(value, Translated) for value in values):
        return joined(texts)
    originals = [as_text(untranslated(value)) for value in values]
    for index in range(1, len(values)):
        if type(before := values[index - 1]) is str and before.endswith("{") and not before.endswith("\\{"):
            texts[index] = originals[index]  # in `{$type}` the cell names an icon or a style
    return translated(joined(texts), "".join(originals))


def like_its_inputs(result: str, inputs: Mapping[str, Any], work_out: Callable[[dict[str, Any]], Any]) -> str:
    """The `result` of an expression, which `work_out` gives for any other inputs."""
    shown = (as_shown(value) for value in inputs.values() if isinstance(value, str | int | float))
    if cells := [text for text in shown if isinstance(text, StyledText)]:
        result = formatted_like(result, cells)
    originals = {name: value.original for name, value in inputs.items() if isinstance(value, Translated)}
    try:
        return translated(result, work_out({**inputs, **originals})) if originals else result
    except GameError:  # it works for the translations alone
        return result


def formatted_parts(cell: StyledText, parts: Sequence[Any]) -> Iterator[Any]:
    """The parts of a cell that holds formulas. The text between those gets the formatting that it has in the cell."""
    formats, at = styles_of(cell), 0
    for part in parts:
        if not isinstance(part, str):
            at = cell.index("}", cell.index(part.source, at) + len(part.source)) + 1
            yield part
        elif cell.startswith(part, at):
            yield with_styles(part, formats[at : at + len(part)])
            at += len(part)
        else:
            yield part
