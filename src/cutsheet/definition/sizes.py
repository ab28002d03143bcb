"""The sizes of pieces, by name or by their lengths."""

from __future__ import annotations

import re
from typing import Any

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.units import parse_size
from cutsheet.definition.types import Type, text_of

SIZES = {
    "poker": "2.5in x 3.5in",
    "bridge": "2.25in x 3.5in",
    "euro-poker": "63mm x 88mm",
    "euro": "59mm x 92mm",
    "us-game": "56mm x 87mm",
    "tarot": "2.75in x 4.75in",
    "jumbo": "3.5in x 5.5in",
    "square": "3.5in",
    "small-square": "2.5in",
    "domino": "1.75in x 3.5in",
    "business": "2in x 3.5in",
    "mini": "1.75in x 2.5in",
    "mini-american": "41mm x 63mm",
    "mini-euro": "44mm x 67mm",
    "micro": "1.25in x 1.75in",
    "a4": "210mm x 297mm",
    "a5": "148mm x 210mm",
    "a6": "105mm x 148mm",
    "letter": "8.5in x 11in",
    "half-letter": "5.5in x 8.5in",
}


def _size(value: Any) -> tuple[float, float]:
    text = (" x ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)).strip().lower()
    name = text.removesuffix("landscape").strip()
    if name[:1].isalpha() and name not in SIZES:
        raise error(f"unknown size {quoted(name)}", remedy=suggest(name, SIZES, "sizes") + " (or write 63mm x 88mm)")
    width, height = parse_size(SIZES.get(name, name))
    return (width, height) if name == text else (max(width, height), min(width, height))


def _box_size(value: Any) -> tuple[float, float, float]:
    text = " x ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)
    parts = [part.strip() for part in re.split(r"(?<!p)[x×]", text.lower())]
    if len(parts) != 3:
        remedy = "write width x height x depth, such as 95mm x 70mm x 30mm"
        raise error(f"{quoted(text)} is not the size of a box", remedy=remedy)
    (width, depth), (height, _) = (parse_size(f"{part} x {parts[2]}") for part in parts[:2])
    return width, height, depth


BOX_SIZE = Type("size with a depth", _box_size, {"type": ["string", "array"]})
SIZE = Type("size", _size, {"anyOf": [{"enum": list(SIZES)}, {"type": "string"}]})
