"""The files that the simulator loads: a save, and a saved object to bring into another game.

The simulator keeps a picture for as long as its address stays the same, and players keep copies of an object. So a
picture's name has a digest of it, and an address never comes to mean another picture.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.output import safe_name
from cutsheet.core.scene import Color, Group, Page, Shape
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.shipment import Shipment
from cutsheet.exports.vendors.tts.images import DPI
from cutsheet.exports.vendors.tts.table import SetTable, nested
from cutsheet.exports.vendors.tts.things import Things
from cutsheet.game.model import Game
from cutsheet.game.setup.tabletop import Tabletop

PICTURES = "pictures"  # the folder that a local object names. Later exports add to it, and remove nothing

_STEPS = (
    "Copy the .save.json file from `upload` into Tabletop Simulator's folder Saves.",
    "Start a game, choose Games, then Save & Load, and click it.",
    "To bring the pieces into another game instead, copy the .object.json file into Saves/Saved Objects.",
    "After a new export, copy the file again. An earlier copy goes on showing the earlier pieces.",
)
_LOCAL = (
    f"The game names the images in the folder `{PICTURES}` on this computer, so only you see them. "
    "To share it, export with --base-url and the web address at which you will put the contents of `upload`."
)
_STATES = "A token of a shape of its own has its back as its second state: point at it, and press 2."
_FELT = Page(16, 10, Group((Shape(rectangle(Rect(-1, -1, 18, 12)), Color(0.16, 0.3, 0.26)),)))


class SavedObject:
    """`base_url` is where the folder `upload` will be. Without one, the pictures stay in the export's `folder`."""

    def __init__(
        self, lines: Sequence[OrderLine], tabletop: Tabletop, game: Game, folder: Path, base_url: str | None
    ) -> None:
        # A local address is as the simulator itself writes it: with spaces and accents as they are.
        local = "file:///" + (folder / PICTURES).resolve().as_posix().removeprefix("/")
        self._is_local, self._base = not base_url, (base_url or local).rstrip("/") + "/"
        self._addresses: dict[PurePosixPath, str] = {}  # by the path that a file had
        self._kept: set[str] = set()  # the files in PICTURES
        first = _LOCAL if self._is_local else f"Put the contents of `upload` at {self._base}"
        self.shipment = Shipment([first, *_STEPS], DPI)
        table, stem = SetTable(tabletop, Things(lines, self.shipment)), f"upload/{safe_name(game.name, 'game')}"
        felt = f"{stem}.table.png"
        saved = {"SaveName": game.title, **dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note"), "")}
        room = {"GameMode": game.title, "Table": "Table_Custom", "TableURL": PurePosixPath(felt), "Sky": "Sky_Museum"}
        play = {"SnapPoints": table.snap_points, "LuaScript": table.script, "LuaScriptState": ""}
        self._files = {
            f"{stem}.object.json": saved | {"ObjectStates": table.loose},
            f"{stem}.save.json": saved | room | play | {"ObjectStates": [*table.things, *table.hands]},
        }
        self.shipment.images[felt] = _FELT
        self.shipment.ready |= dict.fromkeys(self._files, b"")
        if any("States" in thing for thing in nested(table.things)):
            self.shipment.steps.append(_STATES)

    def addressed(self, files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        """The shipment's files as they are drawn, under their final names. The saves come after their pictures."""
        for name, content in files:
            if name in self._files:
                yield (
                    name,
                    json.dumps(self._files[name], indent=1, default=self._addresses.__getitem__).encode() + b"\n",
                )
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
            self._addresses[path] = self._base + kept
            if kept not in self._kept:
                self._kept.add(kept)
                yield f"{PICTURES}/{kept}", content
        else:
            hosted = renamed.removeprefix("upload/")
            self._addresses[path] = self._base + (hosted if self._base.startswith("file:") else quote(hosted))
