"""Opens a zipped workbook, and refuses one that would unpack to more than any game needs."""

import io
import zipfile
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.files import MEGABYTE
from cutsheet.core.quiet import without_warnings
from cutsheet.tables.spreadsheets.ods import read_ods
from cutsheet.tables.spreadsheets.worksheet import Budget, Worksheet

MAX_UNPACKED = 60 * MEGABYTE  # not counting pictures, which are never read
MAX_TAGS = 1_500_000
MAX_PARTS = 10_000

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_SAVE_AGAIN = "open it in a spreadsheet program, and save it again as .xlsx, .ods or .csv"


def read_workbook(data: bytes, path: Path) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, without_warnings:  # of what openpyxl would not save
            _check_size(archive, path)
            if _has_password(archive):
                raise error("this workbook has a password", Pos(path), "save a copy with no password, and use that")
            if "content.xml" in archive.namelist():
                return read_ods(archive, Budget(path))
            from cutsheet.tables.spreadsheets.xlsx import read_xlsx

            return read_xlsx(data, archive, Budget(path))
    except GameError:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl fail in many ways on a damaged file
        raise error("this is not an XLSX or ODS workbook, or it is damaged", Pos(path), _SAVE_AGAIN) from None


def _has_password(archive: zipfile.ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"  # of an ODS file. An XLSX file with a password is no zip file at all
    return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    too_large = error("this workbook is too large when unpacked", Pos(path), "move the rows to print into a new file")
    if len(archive.infolist()) > MAX_PARTS:
        raise too_large
    size = tags = values = 0
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # no spreadsheet writes the others, and zipfile cannot bound them
        with archive.open(part) as stream:
            head = stream.read(4)
            if head.startswith(_PICTURES) and not part.filename.endswith((".xml", ".rels")):
                continue
            size += part.file_size
            if size > MAX_UNPACKED:
                raise too_large
            content = head + stream.read(part.file_size)
        tags += content.count(b"<")
        if tags > MAX_TAGS:
            raise too_large
        values += content.count(b"<v>") + content.count(b"<is>")  # far quicker than parsing up to the limit
        Budget(path).check(values)
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise error("this workbook declares XML entities, as no spreadsheet does", Pos(path), _SAVE_AGAIN)
