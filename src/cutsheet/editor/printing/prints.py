"""Downloads of sheets, and how each stands to the print record. That is worked out from the files every time."""

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import Literal

import msgspec

from cutsheet.changes.build_folder import last_build, publish_build
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.record import RecordedTable, note_download, read_tables, record_path, table_in
from cutsheet.changes.record_update import read_update
from cutsheet.changes.snapshot import Snapshot
from cutsheet.commands.printed import describe, record_print
from cutsheet.core.diagnostics import GameError, error
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message, PromptChoice, ask
from cutsheet.editor.printing.downloads import Download, DownloadNote, Downloads, holding
from cutsheet.editor.printing.languages import translated
from cutsheet.editor.printing.printout import Printout
from cutsheet.editor.session import Session
from cutsheet.editor.views.gallery import picture_key
from cutsheet.editor.whole import Latest, Version

_KEPT = 8  # and those that are recorded

Standing = Literal["open", "recorded", "superseded"]


class PrintNote(DownloadNote):
    """`pieces` is the stamp of the game that it shows. The others are stamps of records: the one that it was made
    `over`, and those that printing it `gives`. `marked` is when the user last said that they had. `table` is
    the language under which the record keeps it."""

    is_reprint: bool
    holds: str
    how: list[str]
    pieces: str
    over: str
    gives: list[str]
    marked: float = 0.0
    language: str = ""
    table: str = ""


class PrintView(Message):
    """One that is superseded is older than the recorded print. One is `out_of_date` once the game looks different."""

    download: Download
    is_reprint: bool
    holds: str
    how: list[str]
    standing: Standing
    out_of_date: bool


class Prints:
    """The preview's downloads are made in the same way, but no page lists them."""

    def __init__(self, session: Session, editing: bool) -> None:
        self._session, self._kept = session, _KEPT if editing else 2
        self.downloads = Downloads(session.id, "prints" if editing else "previewed", PrintNote)

    def views(self, latest: Latest) -> list[PrintView]:
        """The newest first."""
        notes = self.downloads.notes()
        shown = {code: _snapshot(latest.good, code) for code in {note.language for note in notes}}
        stale = [(now := shown[note.language]) is not None and now.inventory.stamp != note.pieces for note in notes]
        tables = self._tables(latest.good)
        return [
            PrintView(note.download, note.is_reprint, note.holds, note.how, _standing(note, notes, tables), is_stale)
            for note, is_stale in zip(notes, stale, strict=True)
        ]

    def make(self, printout: Printout, only: str = "") -> Download:
        """Of all its files, or `only` one. Call it within a job and a long turn."""
        edition, update, advance = printout.edition, printout.update, self._session.jobs.advance
        names = [name for name in edition.names if only in ("", name)]
        if not names:
            raise error(f"{only} is no longer among the files to print" if only else "there is nothing to print")
        making = nullcontext({only: edition.file(only, advance)}) if only else edition.files(advance)
        with self.downloads.new() as download, making as files:
            folder = self.downloads.folder(download)
            publish_build(folder, edition.run, update, files, edition.plan, edition.settings, edition.pads)
            note = PrintNote(
                download=holding(download, names, edition.naming.stem, printout.language),
                is_reprint=printout.is_reprint,
                holds=printout.holds,
                how=printout.how,
                pieces=printout.stamp,
                language=printout.language,
                table=(table := foreign_language(edition.game)),
                over=_stamp(table_in(printout.version.tables, table)),
                gives=[_stamp(update.expected)],
            )
            self.downloads.keep(note)
        if not only or only in (edition.sheets or edition.pads or edition.rulebooks):
            note_download(self._session.path, update)
        notes = self.downloads.notes()
        recorded = [_recorded(notes, _stamp(each.table)) for each in self._tables(printout.version)]
        self.downloads.drop(lambda old: old not in recorded and old.download.number <= download.number - self._kept)
        return note.download

    def record(self, download_id: str, tab: str, answers: Mapping[str, str]) -> str:
        """Records that download, and no other, whatever has been edited since."""
        session, note, notes = self._session, self.downloads.find(download_id), self.downloads.notes()
        good = session.whole.latest().good
        if _standing(note, notes, self._tables(good)) == "superseded":
            text = f"Download {note.download.number} is older than the print that is recorded. Record it all the same?"
            detail = "Its pieces are added to those" if note.is_reprint else "It takes the place of the newer print"
            ask(answers, "older", text, PromptChoice("yes", "Record the older one", f"{detail} in the record."))
        folder = self.downloads.folder(note.download)
        if (built := last_build(folder)) is None:
            raise error("the files of that download are no longer kept", remedy="make it again")
        update, now = read_update(read_manifest(built)), _snapshot(good, note.language)
        with ENGINE.long_turn(), session.undoable("the print record", [record_path(path := session.path)], tab):
            done = record_print(path, update, now, folder, ENGINE.give_way)
        gives = list(dict.fromkeys([*note.gives, _stamp(table_in(self._tables(good), note.table))]))
        self.downloads.keep(msgspec.structs.replace(note, gives=gives, marked=time.time()))
        return " ".join([*describe(done), *(f"But Cutsheet {warning.message}." for warning in done.warnings)])

    def _tables(self, version: Version | None) -> list[RecordedTable]:
        """A `version` of the game lets it find the record of a spreadsheet that it has grown from."""
        with suppress(GameError):  # the list of problems tells of a damaged record
            game = version.gallery.snapshot.game if version else None
            return read_tables(game if game and game.path == self._session.path else self._session.path)
        return []


def _snapshot(version: Version | None, language: str) -> Snapshot | None:
    """None if the game cannot be laid out in that language."""
    with ENGINE.long_turn(), suppress(GameError):
        return translated(version.gallery, language).gallery.snapshot if version else None
    return None


def _stamp(table: Inventory | None) -> str:
    """Of its pieces, and of how they were printed."""
    if table is None:
        return ""
    return picture_key(table.stamp, json.dumps([each.as_json() for each in table.prints], sort_keys=True))


def _recorded(notes: Sequence[PrintNote], record: str) -> PrintNote | None:
    """Of several that give this record, the one that the user has marked. `cutsheet printed` takes the newest."""
    giving = [note for note in notes if record and record in note.gives and (note.marked or note.over != record)]
    return max(giving, key=lambda note: (note.marked, note.download.number), default=None)


def _standing(note: PrintNote, notes: Sequence[PrintNote], tables: Sequence[RecordedTable]) -> Standing:
    """Among those in its language. A record that comes from no download here is newer than those that were made
    before it was there."""
    notes, record = [each for each in notes if each.table == note.table], _stamp(table_in(tables, note.table))
    recorded = _recorded(notes, record)
    made_over = [each.download.number for each in notes if each.over == record]
    since = recorded.download.number if recorded else min(made_over, default=float("inf")) if record else 0
    return "recorded" if note == recorded else "superseded" if note.download.number < since else "open"
