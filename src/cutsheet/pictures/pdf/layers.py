"""Takes what hidden layers paint out of a content stream, and leaves all else where it was."""

from collections.abc import Callable, Iterator
from typing import Any

from cutsheet.render.pdf.syntax import PATH_PAINTERS, operations, written, written_operation

# What each operator that paints still does in a hidden layer: it may end a path, or go to the next line.
_UNPAINTED = dict.fromkeys(PATH_PAINTERS, b"n") | dict.fromkeys(("Do", "sh", "BI", "Tj", "TJ"), b"")
_UNPAINTED |= {"'": b"T*", '"': b"T*"}
_SHOWING = ("Tj", "TJ", "'", '"')
_NEW_LINE = ("BT", "Td", "TD", "Tm", "T*", "'", '"')


def without_layers(content: bytes, is_hidden: Callable[[str], bool]) -> bytes:
    """`is_hidden` is given the name of a layer. Hidden text that others follow on its line must keep its room, so it
    stays, in the mode that paints nothing. Pruning leaves that out of every file."""
    kept: list[bytes] = []
    rooms: dict[int, bytes] = {}  # the hidden text of this line, by its place among those
    for operator, operands, hides, mode in _in_layers(content, is_hidden):
        if operator in _NEW_LINE:
            rooms.clear()
        if not (hides and operator in _UNPAINTED):
            while rooms and operator in _SHOWING:
                place, room = rooms.popitem()
                kept[place] += room
            kept.append(written_operation(operator, operands))
            continue
        sets_spacing = operator == '"' and len(operands) == 3  # of words and letters
        kept.append(written(operands[0], "Tw", operands[1], "Tc T*").encode() if sets_spacing else _UNPAINTED[operator])
        if operator in _SHOWING and operands:
            show = "TJ" if operator == "TJ" else "Tj"
            rooms[len(kept) - 1] = written(" 3 Tr", operands[-1], show, mode, "Tr").encode("latin-1")
    return b"\n".join(filter(None, kept))


def _in_layers(content: bytes, is_hidden: Callable[[str], bool]) -> Iterator[tuple[str, list[Any], bool, Any]]:
    """Each operation, with whether it lies in a hidden layer, and the mode in which text is painted there."""
    marks: list[bool] = []  # whether each open stretch of marked content is a hidden layer
    modes: list[Any] = [0]  # those that are saved, and the present one
    for operator, operands in operations(content):
        if operator in ("BDC", "BMC"):
            marks.append(operands[:1] == ["/OC"] and str(operands[-1]).startswith("/") and is_hidden(operands[-1]))
        elif operator == "EMC":
            del marks[-1:]
        elif operator == "q":
            modes.append(modes[-1])
        elif operator == "Q" and len(modes) > 1:
            modes.pop()
        elif operator == "Tr" and operands:
            modes[-1] = operands[-1]
        yield operator, operands, any(marks), modes[-1]
