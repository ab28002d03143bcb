"""Zips whose bytes depend on nothing but their files."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping

_UNIX, _READABLE = 3, 0o100644


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Every member has the earliest date that a zip can hold."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files, key=lambda name: (name.count("/"), not name.startswith("start-here"), name)):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, _READABLE << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()
