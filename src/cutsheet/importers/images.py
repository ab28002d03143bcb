"""The components that a folder of finished cards stands for, as the YAML that a user would have written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, quoted
from cutsheet.core.files import Workspace
from cutsheet.definition.yamltree import from_python
from cutsheet.importers.cardsize import recognise_size
from cutsheet.importers.imagefolder import (
    BACK,
    CardFiles,
    DeckFolder,
    ImageFile,
    Naming,
    files_in,
    is_image,
    names_of,
    read_deck,
    sort_into_decks,
)
from cutsheet.importers.implied import Stated, component_names, deck, literal
from cutsheet.pictures.names import PDF_SUFFIX, name_beside, split_name
from cutsheet.tables.guesses import KeyLocation

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck

_OTHER_PICTURES = (".psd", ".ai", ".eps", ".xcf", ".heic", ".avif", ".jxl", ".jfif", ".afphoto", ".kra", ".tga")
_MASTERS = (PDF_SUFFIX, ".svgz")
_OTHER_GAMES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")


def finished_decks(path: Path, workspace: Workspace, report: Report, stated: Stated) -> dict[str, Any]:
    """The folder is a deck, and so is each folder and each PDF of cards in it. Those share its common back unless they
    have their own."""
    if not path.is_dir() and path.suffix.lower() == PDF_SUFFIX:
        return {"cards": _pdf_deck(path, None, None)}
    top = path if path.is_dir() else path.parent
    files = list(files_in(path)) if path.is_dir() else [path]
    naming = _naming(stated, top, files, workspace)
    images, pdfs = _pictures(files, workspace, report)
    by_deck = sort_into_decks(images, top, naming)
    decks = {key: by_deck[key] for key in sorted(by_deck, key=len) if len(key) < 2}
    if "*" in naming.backs and not any(image.side == BACK for found in by_deck.values() for image in found):
        report.warn(f"no image is named like {quoted(naming.backs)}", Pos(path), "correct `backs`, or remove it")
    # A deck's name depends on which others have cards, and its messages need that name.
    keys = [key for key, found in decks.items() if any(image.side != BACK for image in found)]
    titles = component_names([*(key[0] if key else "cards" for key in keys), *(pdf.title for pdf in pdfs)])
    names = dict(zip(keys, titles, strict=False))
    components: dict[str, Any] = {}
    backs: dict[DeckFolder, Path | None] = {}
    used: set[Path | None] = set()
    for key, found in decks.items():
        settings = KeyLocation(names.get(key, titles[0]), bare=True)
        cards, backs[key] = read_deck(found, backs.get(()), naming, settings, report)
        used |= {file for card in cards for file in (card.front, card.back)}
        if cards:
            has_size = "size" in stated.get(names[key], {})
            components[names[key]] = _image_deck(cards, workspace, settings, has_size, report)
    for name, pdf in zip(titles[len(keys) :], pdfs, strict=False):
        back = None if pdf.backs else backs.get(pdf.fronts.parent.relative_to(top).parts) or backs.get(())
        components[name] = _pdf_deck(pdf.fronts, pdf.backs, back)
        used.add(back)
    if not naming.backs:
        _doubt_two_folders(decks, names, report)
    _require_cards(path, [file for file in files if file.parent == top], bool(components), report)
    if unused := [image for image in images if image not in used]:
        remedy = "name a back like its front, and keep each deck in a folder directly inside this one"
        report.warn(f"no card shows {names_of(unused, top)}", Pos(unused[0]), remedy)
    return components


def _pictures(files: Sequence[Path], workspace: Workspace, report: Report) -> tuple[list[Path], list[PdfDeck]]:
    """The files that are one side of one card, and the PDFs that hold more."""
    for file in files:
        if file.suffix.lower() in _OTHER_PICTURES:
            report.warn("this file is left out, as its format is not read", Pos(file), "export it as PNG or SVG")
    singles: list[Path] = []
    decks: list[PdfDeck] = []
    if pdfs := [file for file in files if file.suffix.lower() == PDF_SUFFIX]:
        from cutsheet.importers.pdf.folder import sort_pdfs

        singles, decks = sort_pdfs(pdfs, workspace, report)
    images = [file for file in files if is_image(file) or file in singles]
    # The file that an image was exported from is often kept beside it.
    exported = {file.with_suffix("") for file in images if file.suffix.lower() not in _MASTERS}
    for master in (masters := [f for f in images if f.suffix.lower() in _MASTERS and f.with_suffix("") in exported]):
        report.warn("this file is left out, as an image has the same name", Pos(master), "remove or rename one")
    return [file for file in images if file not in masters], decks


def _pdf_deck(fronts: Path, backs: Path | None, common_back: Path | None) -> dict[str, Any]:
    files = {"file": fronts, "backs": backs, "common-back": common_back}
    data = {key: literal(name_beside(fronts, file), Pos(fronts)) for key, file in files.items() if file}
    return {key: value for key, value in deck(data, "", "auto").items() if key != "size"}


def _naming(stated: Stated, top: Path, files: Sequence[Path], workspace: Workspace) -> Naming:
    """These keys hold for the whole folder, whichever deck is given them, as they decide what the decks are."""
    given = {key: str(value) for keys in stated.values() for key, value in keys.items()}
    fronts, backs, common = (given.get(f"data.{key}", "") for key in ("fronts", "backs", "common-back"))
    backs = backs if "*" in backs or backs == "none" else ""  # any other is for a PDF
    if len(named := [file for file in files if file.name == common]) == 1:  # in whichever folder
        return Naming(fronts, backs, named[0])
    return Naming(fronts, backs, workspace.find(split_name(common)[0], Pos(top / "game")) if common else None)


def _doubt_two_folders(
    decks: Mapping[DeckFolder, list[ImageFile]], names: Mapping[DeckFolder, str], report: Report
) -> None:
    """Folders such as `A` and `B`, or `print1` and `print2`, may be two sides if their images have the same names."""
    if len(decks) != 2 or len(names) != 2 or () in decks:
        return
    ((one,), fronts), ((other,), backs) = decks.items()
    is_series = one[:-1] == other[:-1] and (one[-1] + other[-1]).lower() in ("ab", "12")
    if is_series and {image.name for image in fronts} == {image.name for image in backs if image.side != BACK}:
        paired, apart = KeyLocation("cards", bare=True), KeyLocation(names[one,], bare=True)
        keys = f"{paired.give('data.fronts', f'{one}/*')} and {paired.give('data.backs', f'{other}/*')}"
        message = f"this folder and {quoted(one)} are printed as two decks, though their images have the same names"
        remedy = f"if they are fronts and backs, {keys}; if not, {apart.give('data.backs', 'none')}"
        report.warn(message, Pos(backs[0].path.parent), remedy)


def _require_cards(path: Path, files: Sequence[Path], has_cards: bool, report: Report) -> None:
    others = [file for file in files if file.suffix.lower() in _OTHER_GAMES]
    instead = f"to build {others[0].name}, name that file" if others else ""
    if not has_cards:
        remedy = instead or "put a PNG, JPEG, WebP, TIFF, SVG or PDF file in it, or run `cutsheet new NAME`"
        raise GameError(*report.problems, Problem("this folder has no game.yaml and no card images", Pos(path), remedy))
    if others:
        report.warn(f"the folder's images are the cards, and {quoted(others[0].name)} is not read", Pos(path), instead)


def _image_deck(
    cards: list[CardFiles], workspace: Workspace, settings: KeyLocation, has_size: bool, report: Report
) -> dict[str, Any]:
    found = recognise_size([card.front for card in cards], workspace, settings, Report() if has_size else report)
    rows = []
    for card in cards:
        pos = Pos(card.front)  # files that a row names are looked for beside it
        back = name_beside(card.front, card.back) if card.back else ""
        cells = {"id": card.name, "count": str(card.copies), "front": card.front.name, "back": back}
        if found.others:
            cells["size"] = found.others.get(card.front, found.size)
        rows.append(from_python({name: literal(text, pos) for name, text in cells.items()}, pos))
    size = "$size" if found.others else found.size
    return deck({"rows": rows}, size, found.art_bleed) | {"front": "$front", "back": "$back"}
