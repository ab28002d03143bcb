"""The addresses by which a saved object names its pictures.

The simulator keeps a picture for as long as its address stays the same, and players keep copies of an object. So a
picture's name has a digest of it, and an address never comes to mean another picture.
"""

from __future__ import annotations

import hashlib
from pathlib import Path, PurePosixPath
from urllib.parse import quote

PICTURES = "pictures"  # the folder that a local object names. Later exports add to it, and remove nothing


class Addresses:
    """`base_url` is where the folder `upload` will be. Without one, the pictures stay in the export's `folder`."""

    def __init__(self, folder: Path, base_url: str | None) -> None:
        self.is_local = not base_url
        # A local address is as the simulator itself writes it: with spaces and accents as they are.
        local = "file:///" + (folder / PICTURES).resolve().as_posix().removeprefix("/")
        self.base = (base_url or local).rstrip("/") + "/"
        self.renamed: dict[str, str] = {}
        self.of: dict[str, str] = {}  # by the name that a file had
        self._kept: set[str] = set()

    def files(self, name: str, content: bytes) -> list[tuple[str, bytes]]:
        """What to write for one of the files in `upload`."""
        path, digest = PurePosixPath(name), hashlib.sha256(content).hexdigest()[:12]
        self.renamed[name] = named = path.with_stem(f"{path.stem}.{digest}").as_posix()
        if not self.is_local:
            hosted = named.removeprefix("upload/")
            self.of[name] = self.base + (hosted if self.base.startswith("file:") else quote(hosted))
            return [(named, content)]
        kept, is_new = digest + path.suffix, digest not in self._kept
        self.of[name] = self.base + kept
        self._kept.add(digest)
        return [(named, content)] + [(f"{PICTURES}/{kept}", content)] * is_new
