"""Which files of a folder are printed. None that is a picture is passed over without good evidence or an answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.files import Workspace
from cutsheet.core.grouping import group_by
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Question
from cutsheet.definition.naming import slug
from cutsheet.importers.imagefolder import EVERY_DECK, CardFolder, is_image, listing, relative_name
from cutsheet.importers.implied import deck_name
from cutsheet.importers.labels import BACK, SCALE, labels_of, read_name
from cutsheet.importers.looks import are_one_picture, contact_sheet, picture_of
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import BITMAP_SUFFIXES, PDF_SUFFIX
from cutsheet.tables.guesses import KeyLocation

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck

_UNREAD = (".psd", ".ai", ".eps", ".xcf", ".heic", ".avif", ".jxl", ".jfif", ".afphoto", ".kra", ".tga")


def printed_files(folder: CardFolder) -> tuple[list[Path], dict[Path, PdfDeck]]:
    """The images and PDFs, and those PDFs that hold more than one card."""
    pdfs = _pdfs_of_cards(folder)
    decks = {file: pdf for file, pdf in pdfs.items() if not pdf.is_one_card}
    files = [file for file in folder.files if is_image(file) or file in pdfs]
    exported = {file.with_suffix("") for file in files}
    if unread := [f for f in folder.files if f.suffix.lower() in _UNREAD and f.with_suffix("") not in exported]:
        raise GameError(_ask_about_unread(unread, folder))
    masters = _masters([file for file in files if file not in decks and file not in folder.as_fronts], folder)
    return [file for file in files if file not in masters], decks


def _pdfs_of_cards(folder: CardFolder) -> dict[Path, PdfDeck]:
    """All but those of running text, unless a key speaks of one or there is nothing else to print."""
    pdfs = {file: _opened(file, folder) for file in folder.files if file.suffix.lower() == PDF_SUFFIX}
    if len(pdfs) == 1 and not any(map(is_image, folder.files)):
        return pdfs
    unnamed = (file for file in pdfs if deck_name(file.stem, folder.stated) not in folder.stated)
    folder.texts = [file for file in unnamed if pdfs[file].is_running_text]
    return {file: pdf for file, pdf in pdfs.items() if file not in folder.texts}


def _masters(files: Sequence[Path], folder: CardFolder) -> set[Path]:
    """The files that others of the same name were exported from."""

    def card(file: Path) -> tuple[str, bool]:
        name = read_name(file, folder.names[file])
        return re.sub(SCALE, "", folded(name.text)), name.side == BACK

    twins = [by_preference(same, folder) for same in group_by(files, card).values() if len(same) > 1]
    if doubtful := [same for same in twins if not _are_exports(same, folder.library)]:
        raise GameError(ask_about_twins(doubtful, "are named for the same card, but differ", folder))
    return {file for same in twins for file in same[1:]}


def _opened(file: Path, folder: CardFolder) -> PdfDeck:
    from cutsheet.importers.pdf.folder import PdfDeck

    try:
        return PdfDeck(file, folder.library)
    except GameError as failure:
        problem, settings = failure.problems[0], KeyLocation(slug(file.stem) or EVERY_DECK, bare=True)
        remedy = f"{problem.remedy}; or to leave it out, {settings.give('data.leave-out', folder.names[file])}"
        raise GameError(replace(problem, remedy=remedy)) from None


def by_preference(files: Sequence[Path], folder: CardFolder) -> list[Path]:
    """A bitmap comes before the drawing that it was made from, then one without loss, and then the finest."""

    def preference(file: Path) -> tuple[bool, bool, float]:
        suffix, width = file.suffix.lower(), picture_of(file, folder.library).width
        return suffix not in BITMAP_SUFFIXES, suffix in (".jpg", ".jpeg", PDF_SUFFIX), -width

    return sorted(files, key=preference)


def _are_exports(files: Sequence[Path], library: PictureLibrary) -> bool:
    is_one_name = len({re.sub(SCALE, "", file.stem) for file in files}) == 1
    return is_one_name and are_one_picture([picture_of(file, library) for file in files])


def ask_about_twins(twins: Sequence[Sequence[Path]], why: str, folder: CardFolder) -> Question:
    (first, second, *_), answers = twins[0], []
    for kept in (0, 1):
        others = [file for same in twins for file in same if file != same[kept]]
        left_out = folder.shortly(others, folder.names[others[0]].rpartition("/")[0])
        answers.append(folder.answer(f"Only {folder.listed(same[kept] for same in twins)}", {"leave-out": left_out}))
    every = [file for same in twins for file in same]
    both = folder.answer(f"All of them, as fronts: {folder.listed(every)}", {"as-fronts": every})
    message = f"{folder.listed([first, second])} {why}. Which is to be printed?"
    picture = contact_sheet(twins, folder.library)
    return Question(message, Pos(second), "remove or rename one", answers=(*answers, both), picture=picture)


def _ask_about_unread(files: Sequence[Path], folder: CardFolder) -> Question:
    kinds = sorted({f"*{file.suffix.lower()}" for file in files})
    these = folder.answer(f"Yes, leave out {folder.listed(files)}", {"leave-out": files})
    every = folder.answer(f"Yes, leave out every {' and '.join(kinds)}, now and later", {"leave-out": kinds})
    message = f"the format of {folder.listed(files)} cannot be read. Are the cards complete without?"
    return Question(message, Pos(files[0]), "export each card as PNG or SVG", answers=(these, every))


def back_beside(file: Path, workspace: Workspace) -> tuple[Path | None, dict[Path, PdfDeck]]:
    """The PDF that plainly holds the backs of this one, and both of them. `heroes-backs.pdf` does for `heroes.pdf`.
    `backs.pdf` does only if the two are the folder's only PDFs."""
    with suppress(GameError):  # what is wrong with its neighbours is no fault of this file
        others = [other for other in listing(file.parent) if other.suffix.lower() == PDF_SUFFIX and other != file]
        own, *labels = (labels_of(read_name(f, relative_name(f, file.parent)), ()) for f in (file, *others))
        keys = {label.key for label in own if label.side != BACK}
        for back in (label for each in labels for label in each if label.side == BACK and label.is_plain):
            if back.key in keys or (back.is_of_any_card and len(others) == 1):
                from cutsheet.importers.pdf.folder import PdfDeck

                pdfs = {each: PdfDeck(each, PictureLibrary(workspace)) for each in (file, back.file)}
                if pdfs[file].has_paper_of(pdfs[back.file]) and not pdfs[file].has_backs:
                    return back.file, pdfs
    return None, {}
