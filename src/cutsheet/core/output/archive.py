"""Files as one zip."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from cutsheet.core.files import MEGABYTE

_SAMPLES, _SAMPLE = 32, 8192
_UNIX, _READABLE = 3, 0o100644


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Its bytes depend on nothing but the files and their order: every member has the earliest date there is."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, _READABLE << 16
            archive.writestr(member, content, zipfile.ZIP_STORED if _is_packed(content) else zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _is_packed(content: bytes) -> bool:
    """Whether samples of a large file shrink by less than a fifth. Deflating its pictures again would take seconds."""
    if len(content) < MEGABYTE:
        return False
    starts = (len(content) * index // _SAMPLES for index in range(_SAMPLES))
    return sum(len(zlib.compress(content[at : at + _SAMPLE], 1)) for at in starts) > 0.8 * _SAMPLES * _SAMPLE
