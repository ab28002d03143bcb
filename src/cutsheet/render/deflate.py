"""Quick deflate for pixels, which gives the same bytes in every run."""

import importlib
import zlib
from collections.abc import Iterable
from typing import Any

_LEAD = 16  # bytes in the first block


def deflate(parts: Iterable[bytes]) -> bytes:
    """If isal's main loop is the one to start a stream, the result depends on the packer's address in memory: about
    one image in ten thousand packs differently. A first block that is too short for that loop avoids it."""
    packer, rest = _library().compressobj(1), iter(parts)
    first = memoryview(next(rest))
    start = [packer.compress(first[:_LEAD]), packer.flush(zlib.Z_SYNC_FLUSH), packer.compress(first[_LEAD:])]
    return b"".join([*start, *map(packer.compress, rest), packer.flush()])


def inflate(data: bytes) -> bytes:
    return bytes(_library().decompress(data))


def _library() -> Any:
    try:
        return importlib.import_module("isal.isal_zlib")
    except ImportError:  # no wheel for Windows on ARM
        return zlib
