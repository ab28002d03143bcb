"""Inventories as JSON. A build's manifest, a release's and the print record share this form and its one reader."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from cutsheet.changes.inputs import DRAWN_BY
from cutsheet.changes.inventory import Entry, Inventory, PrintedCopies, Split, Splits, shared, unlisted_copies
from cutsheet.changes.owned_boxes import read_boxes
from cutsheet.changes.words import Wording
from cutsheet.core.diagnostics import Pos, error, quoted, short_path, system_name
from cutsheet.core.files import MAX_FILE_BYTES
from cutsheet.core.geometry import Path as Segments
from cutsheet.core.geometry import polygon, rounded
from cutsheet.core.outline import SHAPES, Outline
from cutsheet.core.progress import paced
from cutsheet.impose.imposition import MOST_PARTS
from cutsheet.impose.options import KEPT

FORMAT = 1
MANIFEST, RECORD = "manifest.json", "printed.json"
EDITION_SPLITS = "edition_splits"  # a section of a release's manifest
LOW_INK_SHEETS = "low_ink_sheets"  # another, which describes that edition as the manifest itself does the one in colour

_HASH = re.compile(r"[0-9a-f]{8,64}")
_REMEDY = "restore it from version control, or delete it and make it again with `build` and `printed`"
_encode = json.JSONEncoder(ensure_ascii=False).encode
_BY_SIZE = ("rect", "hex", "circle", "ring")  # stored as their lengths; any other shape is stored as its line
_PLACES = 6
_NUMBERS = {"M": 2, "L": 2, "C": 6, "Z": 0}  # in each sort of segment
_Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Manifest:
    """`content` is the whole of its JSON, in today's form. `read_file` gives a file that came with it, by name, or
    raises OSError."""

    path: Path
    inventory: Inventory
    content: Mapping[str, Any]
    read_file: Callable[[str], bytes]

    @property
    def version(self) -> str:
        """That of a release. It is empty for anything else."""
        return str(self.content.get("version", ""))

    @property
    def wordings(self) -> dict[str, Wording]:
        """By hash. Only a release has them."""
        words, is_checked, found = self.section("words"), not self.content.get("unchecked_words"), {}
        for entry in self.inventory.pieces:
            match words.get(entry.name):
                case [name, text]:
                    found[entry.hash] = Wording(str(name), str(text), is_checked)
        return found

    def outlines(self) -> dict[str, Outline]:
        """By the name of each piece, as far as they can be read."""
        stored, found = self.section("outlines"), {}
        for entry in self.inventory.pieces:
            with suppress(ValueError, TypeError, LookupError, AttributeError):
                found[entry.name] = read_outline(stored.get(entry.name) or stored[entry.component])
        return found

    def edition_splits(self, edition: str) -> dict[str, Split]:
        """Those of the edition of a release that `edition_name` names."""
        return shared(read_splits(self.section(EDITION_SPLITS).get(edition, {}), self.path))

    def section(self, key: str) -> Mapping[str, Any]:
        """Empty if it is missing or damaged."""
        section = self.content.get(key)
        return section if isinstance(section, dict) else {}


def edition_name(paper: str, ink: str) -> str:
    return f"{paper}, {ink} ink"


def write_manifest(game: str, inventory: Inventory, **sections: object) -> bytes:
    """A piece to a line, so that the file is small and its history reads well."""
    content = {"format": FORMAT, "game": game, **as_json(inventory), **sections}
    lines = ",\n".join(f" {_encode(key)}: {_block(value)}" for key, value in content.items())
    return f"{{\n{lines}\n}}\n".encode(errors="backslashreplace")


def as_json(inventory: Inventory) -> dict[str, object]:
    pieces = [entry.as_json() for entry in inventory.pieces]
    listed = {"pieces": pieces, "rulebooks": dict(inventory.rulebooks), "inputs": dict(inventory.inputs)}
    optional = {"cells": dict(inventory.cells), "prints": _write_prints(inventory.prints, inventory.looks)}
    optional["splits"] = write_splits(inventory.splits)
    optional["boxes"] = inventory.boxes.as_json() if inventory.boxes else {}
    return {**listed, **{key: value for key, value in optional.items() if value}}


def _block(value: object) -> str:
    if value and isinstance(value, list):
        return "[\n  " + ",\n  ".join(map(_encode, value)) + "\n ]"
    if value and isinstance(value, dict):
        return "{\n  " + ",\n  ".join(f"{_encode(key)}: {_encode(item)}" for key, item in value.items()) + "\n }"
    return _encode(value)


def read_manifest(path: Path) -> Manifest:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise error(f"{short_path(path)} is not a manifest", remedy="name a build's manifest.json")
        return parse_manifest(path.read_bytes(), path, partial(file_in, path.parent))
    except OSError as failure:
        raise error(f"cannot read {short_path(path)}: {failure.strerror}", remedy="check its permissions") from None


def parse_manifest(data: bytes, path: Path, read_file: Callable[[str], bytes], files: Collection[str] = ()) -> Manifest:
    """`files` names those of the release that it is in."""
    content = _parse_json(data, path)
    number = content.get("format") if isinstance(content, dict) else None
    if type(number) is not int or number < 1:
        raise error("this is not a Cutsheet manifest or print record", Pos(path), "name a build's manifest.json")
    if number > FORMAT:
        raise error(f"this file is in format {number}, and this Cutsheet reads {FORMAT}", Pos(path), "upgrade Cutsheet")
    _migrate(content, files)
    manifest = Manifest(path, read_inventory(content, path), content, read_file)
    if manifest.version and manifest.section("options").get("layout") == "fronts":  # players have no backs
        prints = (PrintedCopies({"layout": "fronts"}, manifest.inventory.looks),)
        return replace(manifest, inventory=replace(manifest.inventory, prints=prints))
    return manifest


def file_in(folder: Path, name: str) -> bytes:
    """Raises OSError."""
    path = folder / system_name(name)
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise FileNotFoundError(f"{name} is missing or too large")
    return path.read_bytes()


def read_inventory(content: Any, path: Path) -> Inventory:
    """What `as_json` gave. `path` is the file that holds it."""
    try:
        if not isinstance(content["pieces"], list):
            raise TypeError
        inputs = {name: _texts(used) for name, used in content.get("inputs", {}).items()}
        books, cells = (_texts(content.get(key, {})) for key in ("rulebooks", "cells"))
        inventory = Inventory(tuple(map(_entry, paced(content["pieces"]))), inputs, books, cells)
    except (KeyError, TypeError, AttributeError):
        message = "this file is damaged: `pieces` must be a list of {component, id, count, hash}"
        raise error(message, Pos(path), _REMEDY) from None
    for name, times in Counter(entry.name for entry in inventory.pieces).most_common(1):
        if times > 1:
            raise error(f"this file lists {quoted(name)} twice", Pos(path), "keep the line that matches your table")
    try:
        prints = _read_prints(content.get("prints", ()), inventory.looks)
    except (TypeError, AttributeError):
        raise error("this file is damaged: its `prints` cannot be read", Pos(path), _REMEDY) from None
    try:
        boxes = read_boxes(content["boxes"]) if "boxes" in content else None
    except (KeyError, TypeError, AttributeError, ValueError):
        raise error("this file is damaged: its `boxes` cannot be read", Pos(path), _REMEDY) from None
    return replace(inventory, prints=prints, splits=read_splits(content.get("splits", {}), path), boxes=boxes)


def write_splits(splits: Mapping[str, Splits]) -> dict[str, object]:
    listed = {name: [split.as_json() if split else None for split in splits[name]] for name in sorted(splits)}
    return {name: own[0] if len(own) == 1 else own for name, own in listed.items()}


def read_splits(content: Any, path: Path) -> dict[str, Splits]:
    """What `write_splits` gave. `path` is the file that holds it."""
    try:
        listed = {name: own if isinstance(own, list) else [own] for name, own in content.items()}
        return {name: tuple(None if each is None else _split(each) for each in own) for name, own in listed.items()}
    except (KeyError, TypeError, AttributeError, ValueError):
        raise error("this file is damaged: its `splits` cannot be read", Pos(path), _REMEDY) from None


def _split(content: Any) -> Split:
    x, y = (tuple(map(float, content[axis])) for axis in "xy")
    if not all(low < high for seams in (x, y) for low, high in pairwise((0, *seams, math.inf))):
        raise ValueError(content)
    if (len(x) + 1) * (len(y) + 1) > MOST_PARTS:
        raise ValueError(content)
    low_ink, backs = content.get("ink") == "low", content.get("layout") != "fronts"
    besides_photos = _texts(content.get("besides_photos", {})) or None
    return Split(str(content["shape"]), x, y, _texts(content["parts"]), low_ink, backs, besides_photos)


def read_print(content: Any) -> PrintedCopies:
    """What `PrintedCopies.as_json` gave. Raises TypeError or AttributeError if it is damaged."""
    settings = {name: content[name] for name in KEPT if content.get(name) is not None}
    copies, fronts = dict(content.get("copies", {}).items()), dict(content.get("fronts", {}).items())
    typed = [(value, KEPT[name].stored_as) for name, value in settings.items()]
    typed += [(length, float) for length in settings.get("offset", ())]
    typed += [(count, int) for count in copies.values()] + [(front, str) for front in fronts.values()]
    fits = (isinstance(value, int | float if kind is float else kind) for value, kind in typed)
    if not all(fits) or len(settings.get("offset", (0, 0))) != 2:
        raise TypeError
    return PrintedCopies(settings, copies, fronts)


def _write_prints(prints: Sequence[PrintedCopies], table: Counter[str]) -> list[dict[str, object]]:
    """The first print needs no list of copies if it holds all that the others do not."""
    if prints and not unlisted_copies(table, prints):
        prints = [replace(prints[0], copies={}), *prints[1:]]
    return [each.as_json() for each in prints]


def _read_prints(content: Any, table: Counter[str]) -> tuple[PrintedCopies, ...]:
    """What `_write_prints` gave. Raises as `read_print` does."""
    prints = list(map(read_print, content))
    if prints and not prints[0].copies:
        prints[0] = replace(prints[0], copies=unlisted_copies(table, prints))
    return tuple(prints)


def _parse_json(data: bytes, path: Path) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as failure:
        pos = Pos(path, getattr(failure, "lineno", 0))
        if b"\n<<<<<<<" in data:
            raise error("this file has a merge conflict", pos, "keep the side that matches your table") from None
        raise error("this file is damaged: it is not JSON", pos, _REMEDY) from None


def _entry(item: Any) -> Entry:
    entry = Entry(*(item[key] for key in ("component", "id", "count", "hash")))
    if list(map(type, entry)) != [str, str, int, str] or entry.count < 0 or not _HASH.fullmatch(entry.hash):
        raise TypeError
    return entry


def _texts(mapping: Any) -> dict[str, str]:
    return {key: str(value) for key, value in mapping.items()}


def write_outline(outline: Outline) -> dict[str, Any]:
    """For manifests and proofs. This is a released format, whatever becomes of the classes."""
    lengths = {"width": outline.width, "height": outline.height, "hole": outline.hole, "radius": outline.radius}
    size = {key: _rounded(length) for key, length in lengths.items() if length}
    if outline.name in _BY_SIZE:
        return {"shape": outline.name, **size}
    if outline.corners:
        return {"shape": "polygon", **size, "points": [list(map(_rounded, corner)) for corner in outline.corners]}
    return {"shape": "path", **size, "path": list(map(list, rounded(outline.cut, _PLACES)))}


def read_outline(content: Mapping[str, Any]) -> Outline:
    """Raises ValueError, TypeError or LookupError if it is damaged."""
    width, height, hole, radius = (float(content.get(key, 0)) for key in ("width", "height", "hole", "radius"))
    if not (width > 0 and height > 0 and width + height < math.inf):
        raise ValueError(content)
    if content["shape"] in _BY_SIZE:
        return SHAPES[content["shape"]].sized(width, height, hole, radius)
    path = _path(polygon(content["points"]) if content["shape"] == "polygon" else content["path"])
    return Outline(path, (width, height))


def _path(segments: Any) -> Segments:
    path = rounded(segments, _PLACES)
    if len(path) < 4 or path[0][0] != "M" or any(len(segment) != 1 + _NUMBERS[segment[0]] for segment in path):
        raise ValueError(segments)
    return path


def _rounded(length: float) -> float:
    return round(length, _PLACES) + 0.0


def _migrate(content: _Json, files: Collection[str]) -> None:
    """Brings what Cutsheet 0.1.0 and 0.2.0 stored to today's form, in place.

    All of them wrote `format: 1`, so each step knows an old file by what it lacks. What cannot be had back stays
    unknown: the cells and designs of 0.1.0, and how the pieces in a record of either were printed.
    """
    for step in (_add_drawn_by, _add_print_settings, _complete_reprint, partial(_complete_release, files=files)):
        with suppress(LookupError, TypeError, AttributeError):  # the file has no such part, or its reader will object
            step(content)


def _add_drawn_by(content: _Json) -> None:
    for inputs in content["inputs"].values():
        inputs.setdefault(DRAWN_BY, "earlier")


def _add_print_settings(content: _Json) -> None:
    """A build had only its `options`, in which a profile's values cannot be told from the user's."""
    if "reprinted" in content and "reprint" not in content:
        content["print"] = {}  # 0.1.0 kept just the result of a reprint: a whole table, not all of it printed this way
    elif "print" not in content:
        content["print"] = {key: content["options"].get(key) for key in ("paper", "layout", "ink", "printer")}


def _complete_reprint(content: _Json) -> None:
    content["reprint"] = {"asked": [], "same_fronts": {}, **content["reprint"]}
    _add_drawn_by(content["reprint"]["built"])


def _complete_release(content: _Json, files: Collection[str]) -> None:
    """0.2.0 released all the text that was laid out, whether or not it could be seen. It named a piece by any of that
    or by its id, so no name of its can be told to players."""
    if "version" not in content or "cutsheet" in content:
        return
    content |= {"cutsheet": "", "unchecked_words": True}
    for name in files:
        if name.startswith("update-from-"):
            content["since"] = name.partition("/")[0].removeprefix("update-from-")
    for words in content["words"].values():
        if isinstance(words, list):
            words[:1] = [""]
