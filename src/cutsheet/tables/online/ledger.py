"""What each file was when it was last pulled, so that a local edit can be told from an old copy."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

from cutsheet.core.diagnostics import Pos, error

LEDGER = ".cutsheet-pulled.json"  # beside the files that it lists
NEXT = "/next"  # follows a name while its file is being replaced, so that a kill leaves either version vouched for
_FORMAT = 1


def digest(content: bytes) -> str:
    """Line ends do not count in a text file, as git may change them."""
    return hashlib.sha256(content if content.startswith(b"PK") else content.replace(b"\r\n", b"\n")).hexdigest()


def read_ledger(folder: Path) -> dict[str, str]:
    """The digests by file name. A damaged ledger counts as empty, and so vouches for no file."""
    try:
        content = json.loads((folder / LEDGER).read_bytes()) if (folder / LEDGER).is_file() else {}
        if content.get("format", _FORMAT) > _FORMAT:
            raise error("a newer Cutsheet wrote this file", Pos(folder / LEDGER), "upgrade Cutsheet")
        return dict(content["files"])
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def ledger_bytes(digests: dict[str, str]) -> bytes:
    return json.dumps({"format": _FORMAT, "files": digests}, indent=2, sort_keys=True).encode() + b"\n"
