"""The saved object's file, and the addresses by which it names its pictures.

The simulator keeps a picture for as long as its address stays the same, and players keep copies of an object. So a
picture's name has a digest of it, and an address never comes to mean another picture.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from cutsheet.core.output import safe_name
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.shipment import Shipment
from cutsheet.exports.vendors.tts.images import DPI
from cutsheet.exports.vendors.tts.objects import nested, table_objects
from cutsheet.game.model import Game

PICTURES = "pictures"  # the folder that a local object names. Later exports add to it, and remove nothing

_STEPS = (
    "Copy the .json file from `upload` into Tabletop Simulator's folder Saves/Saved Objects.",
    "In a game, choose Objects, then Saved Objects, and click it.",
    "After a new export, copy the file again. An earlier copy goes on showing the earlier pieces.",
)
_LOCAL = (
    f"The object names the images in the folder `{PICTURES}` on this computer, so only you see them. "
    "To share it, export with --base-url and the web address at which you will put the contents of `upload`."
)
_STATES = "A token of a shape of its own has its back as its second state: point at it, and press 2."
_ADDRESSES = ("FaceURL", "BackURL", "ImageURL", "ImageSecondaryURL", "PDFUrl")  # keys


class SavedObject:
    """`base_url` is where the folder `upload` will be. Without one, the pictures stay in the export's `folder`."""

    def __init__(self, lines: Sequence[OrderLine], game: Game, folder: Path, base_url: str | None) -> None:
        # A local address is as the simulator itself writes it: with spaces and accents as they are.
        local = "file:///" + (folder / PICTURES).resolve().as_posix().removeprefix("/")
        self._is_local, self._base = not base_url, (base_url or local).rstrip("/") + "/"
        self._addresses: dict[str, str] = {}  # by the name that a file had
        self._kept: set[str] = set()  # the files in PICTURES
        self._title, self._name = game.title, f"upload/{safe_name(game.name, 'game')}.object.json"
        first = _LOCAL if self._is_local else f"Put the contents of `upload` at {self._base}"
        self.shipment = Shipment([first, *_STEPS], DPI, ready={self._name: b""})
        self._things = table_objects(lines, self.shipment)
        if any("States" in thing for thing in nested(self._things)):
            self.shipment.steps.append(_STATES)

    def addressed(self, files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        """The shipment's files as they are drawn, under their final names. The object comes after its pictures."""
        for name, content in files:
            if name == self._name:
                saved = {"SaveName": self._title, **dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note"), "")}
                saved_things = saved | {"ObjectStates": self._with_addresses(self._things)}
                yield name, json.dumps(saved_things, indent=1).encode() + b"\n"
            elif name.startswith("upload/"):
                yield from self._named_by_digest(name, content)
            else:
                yield name, content

    def _named_by_digest(self, name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
        path, digest = PurePosixPath(name), hashlib.sha256(content).hexdigest()[:12]
        renamed = self.shipment.renamed[name] = path.with_stem(f"{path.stem}.{digest}").as_posix()
        yield renamed, content
        if self._is_local:
            kept = digest + path.suffix
            self._addresses[name] = self._base + kept
            if kept not in self._kept:
                self._kept.add(kept)
                yield f"{PICTURES}/{kept}", content
        else:
            hosted = renamed.removeprefix("upload/")
            self._addresses[name] = self._base + (hosted if self._base.startswith("file:") else quote(hosted))

    def _with_addresses(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._with_addresses(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {
            key: self._addresses[item] if key in _ADDRESSES and item else self._with_addresses(item)
            for key, item in value.items()
        }
