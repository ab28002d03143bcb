"""SVG path data, as the `d` of a `shape` node gives it."""

from __future__ import annotations

import re

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Path, Point, Segment
from cutsheet.core.units import MAX_LENGTH

_PATH_TOKEN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?|[^\s,]", re.ASCII)
_PATH_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "Q": 4, "Z": 0}


def parse_path(data: str, origin: Point) -> Path:
    wrong = error(f"cannot read the path {quoted(data)}", remedy="start with M, and use M, L, H, V, C, Q and Z only")
    tokens, segments = _PATH_TOKEN.findall(data)[::-1], list[Segment]()
    command, (x, y), start = "", origin, origin
    if not tokens or tokens[-1] not in "Mm":
        raise wrong
    while tokens:
        command = tokens.pop() if tokens[-1].isalpha() else {"M": "L", "m": "l", "Z": "", "z": ""}.get(command, command)
        kind = command.upper()
        try:
            values = [float(tokens.pop()) for _ in range(_PATH_ARGUMENTS[kind])]
        except (LookupError, ValueError):
            raise wrong from None
        if any(abs(value) > MAX_LENGTH for value in values):
            raise wrong
        base = (x, y) if command.islower() else origin
        values = [value + base[(index + (kind == "V")) % 2] for index, value in enumerate(values)]
        if kind == "Q":
            cx, cy, ex, ey = values
            values = [(x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3, ex, ey]
        values = [*values, y] if kind == "H" else [x, *values] if kind == "V" else values
        segments.append(({"H": "L", "V": "L", "Q": "C"}.get(kind, kind), *values))
        x, y = values[-2:] or start
        start = (x, y) if kind == "M" else start
    return tuple(segments)
