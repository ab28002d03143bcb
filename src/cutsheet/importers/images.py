"""The components that a folder of finished cards stands for, as the YAML that a user would have written."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, plural, quoted
from cutsheet.core.files import Workspace
from cutsheet.core.grouping import group_by
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Answer, Question, answer, questions_in
from cutsheet.definition.values import slug
from cutsheet.definition.yamltree import Node, from_python
from cutsheet.importers import cardsize
from cutsheet.importers.cardsize import ImageSize
from cutsheet.importers.decks import CardFiles, read_cards
from cutsheet.importers.finished import FROM_FOLDER
from cutsheet.importers.folderfiles import back_beside, printed_files
from cutsheet.importers.imagefolder import EVERY_DECK, CardFolder, NamedFile, files_in, is_image, natural_order
from cutsheet.importers.implied import Stated, component_names, deck, literal
from cutsheet.importers.looks import contact_sheet, picture_of
from cutsheet.importers.sheetgrid import drawn_on, fitting_grid, seen_grid
from cutsheet.pictures.names import PDF_SUFFIX, name_beside
from cutsheet.tables.data import FOLDER_KEYS

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck

_OTHER_GAMES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")
_LOOKED_AT = 3  # images of one size, to tell whether they are sheets


def finished_decks(path: Path, workspace: Workspace, report: Report, stated: Stated) -> dict[str, Any]:
    """The folder is a deck, and so is each folder and each PDF of cards in it."""
    if not path.is_dir() and path.suffix.lower() == PDF_SUFFIX:
        is_said = not {"data.backs", "data.common-back"}.isdisjoint(stated.get(EVERY_DECK, ()))
        back, pdfs = (None, {}) if is_said else back_beside(path, workspace)
        cells = _pdf_cells(CardFiles((), "", 1, path, NamedFile(back) if back else None), pdfs)
        return {EVERY_DECK: _without_size(deck(_row(cells, path), "", "auto"))}
    top, files = (path, list(files_in(path))) if path.is_dir() else (path.parent, [path])
    folder = CardFolder(top, files, workspace, stated)
    printed, pdfs = printed_files(folder)
    cards, ways = read_cards(folder, printed, pdfs)
    _require_cards(path, [file for file in folder.files if file.parent == top], bool(cards), report)
    components, doubts = {}, Report()
    for name, found in _decks(cards, pdfs, stated).items():
        with doubts.catching():
            if found[0].front in pdfs:
                cells = {"backs": ways.get(name, "")} | _pdf_cells(found[0], pdfs)
                cells["leave-out"] = folder.names[found[0].front] if len(cards) > 1 else ""
                made = deck({FROM_FOLDER: [_row(cells, found[0].front)]}, "", "auto")
                components[name] = _without_size(made) | {"count": found[0].copies}
            else:
                components[name] = _image_deck(found, pdfs, folder, name, len(found) < len(cards))
                _warn_of_bare(found, report)
    if doubts.failed:
        raise GameError(*[p for p in doubts.problems if not isinstance(p, Question)] or _first_question(doubts))
    holders = (name for name, keys in stated.items() if any(f"data.{key}" in keys for key in FOLDER_KEYS))
    return components | {name: {"data": {FROM_FOLDER: []}} for name in holders if name not in components}


def _decks(cards: Sequence[CardFiles], pdfs: Mapping[Path, PdfDeck], stated: Stated) -> dict[str, list[CardFiles]]:
    """By the names of their components. An image that is given a `grid` by its own name is a deck, as a PDF is."""

    def title(card: CardFiles) -> str:
        own = [slug(card.front.name), slug(card.front.stem)] if "data.grid" not in stated.get(EVERY_DECK, ()) else []
        if card.front in pdfs:
            named = (name for name in own[1:] if name in stated and name != EVERY_DECK)
            return next(named, "-".join([*card.deck, card.name] if card.name != "card" else card.deck) or EVERY_DECK)
        whole = "-".join(card.deck) or EVERY_DECK
        return next((name for name in own if name != slug(whole) and "data.grid" in stated.get(name, ())), whole)

    groups = group_by(cards, lambda card: (card.front in pdfs, folded(title(card)), card.front in pdfs and card.front))
    decks = sorted(groups.values(), key=lambda found: (found[0].front in pdfs, [*map(natural_order, found[0].deck)]))
    titles = [title(found[0]) for found in decks]
    is_named = len(decks) == 1 and slug(titles[0]) in stated and EVERY_DECK not in stated
    return dict(zip([slug(titles[0])] if is_named else component_names(titles), decks, strict=True))


def _first_question(doubts: Report) -> list[Question]:
    """With the answers of the decks that have the same doubt."""
    first, *others = questions_in(doubts.problems)
    words = [each.words for each in first.answers]
    alike = [first, *(q for q in others if q.message == first.message and [a.words for a in q.answers] == words)]
    answers = (Answer(text, tuple(s for q in alike for s in q.answers[n].settings)) for n, text in enumerate(words))
    return [replace(first, answers=tuple(answers))]


def _require_cards(path: Path, files: Sequence[Path], has_cards: bool, report: Report) -> None:
    others = [file for file in files if file.suffix.lower() in _OTHER_GAMES]
    instead = f"to build {others[0].name}, name that file" if others else ""
    if not has_cards:
        remedy = instead or "put a PNG, JPEG, WebP, TIFF, SVG or PDF file in it, or run `cutsheet new NAME`"
        raise error("this folder has no game.yaml and no card images", Pos(path), remedy)
    if others:
        report.warn(f"the folder's images are the cards, and {quoted(others[0].name)} is not read", Pos(path), instead)


def _warn_of_bare(cards: Sequence[CardFiles], report: Report) -> None:
    if 0 < len(bare := [card for card in cards if not card.back]) < len(cards):
        message = f"this card has no back, though others have ({plural(len(bare), 'card')} in all)"
        report.warn(message, Pos(bare[0].front), "add back.png for all of them")


def _back_name(card: CardFiles, pdfs: Mapping[Path, PdfDeck]) -> str:
    """The picture that is behind one card."""
    if not card.back:
        return ""
    file, part = card.back
    part = part or (pdfs[file].one_design or "" if file in pdfs else "")
    return name_beside(card.front, file) + f"#{part}" * bool(part)


def _row(cells: Mapping[str, str], file: Path) -> Node:
    """The files that it names are looked for beside `file`."""
    pos = Pos(file)
    return from_python({key: literal(text, pos) for key, text in cells.items() if text or key == "back"}, pos)


def _without_size(component: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in component.items() if key != "size"}


def _pdf_cells(card: CardFiles, pdfs: Mapping[Path, PdfDeck]) -> dict[str, str]:
    behind = pdfs.get(card.back.file) if card.back and not card.back.part else None
    if card.back and behind and (behind.count == pdfs[card.front].count or not behind.one_design):
        return {"file": card.front.name, "backs": name_beside(card.front, card.back.file)}
    return {"file": card.front.name, "common-back": _back_name(card, pdfs)}


def _image_deck(
    cards: Sequence[CardFiles], pdfs: Mapping[Path, PdfDeck], folder: CardFolder, name: str, has_others: bool
) -> dict[str, Any]:
    stated, fronts = folder.stated.get(name, {}), [card.front for card in cards]
    sizes = cardsize.sizes_of(fronts, folder.library, folder.workspace)
    repeated = {title for title, same in group_by(cards, lambda card: folded(card.name)).items() if len(same) > 1}
    rows = {
        card.front: {
            "id": folder.names[card.front] if folded(card.name) in repeated else card.name,
            "count": str(card.copies),
            "front": card.front.name,
            "back": _back_name(card, pdfs),
        }
        for card in cards
    }
    if "data.margin" in stated or "".join(str(stated.get("data.grid", "1x1")).lower().split()) != "1x1":
        return _deck_of_sheets(cards, rows, sizes, folder)
    if "data.grid" not in stated:
        _doubt_sheets(sizes, folder, name)
    usual = cardsize.most_common(sizes)
    first, *rivals = cardsize.readings(usual)
    if rivals and "size" not in stated:
        raise GameError(_ask_of_size(sizes, usual, folder, name, has_others))
    others = {} if "size" in stated else cardsize.other_sizes(sizes, usual, folder, name)
    listed = [_row(cells | {"size": others.get(f, first.size) if others else ""}, f) for f, cells in rows.items()]
    bleed = "auto" if others or rivals else cardsize.art_bleed(usual, first)
    made = deck({"rows": listed, FROM_FOLDER: []}, "$size" if others else first.size, bleed)
    return made | {"front": "$front", "back": "$back"}


def _deck_of_sheets(
    cards: Sequence[CardFiles], rows: Mapping[Path, dict[str, str]], sizes: Mapping[Path, ImageSize], folder: CardFolder
) -> dict[str, Any]:
    """Beside larger images, one that is surely a single card stays whole. A back as large as its sheet is a sheet."""
    whole = [file for file, image in sizes.items() if cardsize.is_one_card(image)]
    singles, sheets = [], []
    for card in cards:
        cells, image = rows[card.front], sizes[card.front]
        if card.front in whole and len(whole) < len(cards):
            singles.append(_row(cells | {"size": cardsize.readings(image)[0].size}, card.front))
            continue
        back = picture_of(card.back.file, folder.library) if card.back and is_image(card.back.file) else None
        is_sheet = back is not None and math.dist((back.width, back.height), image[:2]) < 0.02 * image.width
        named = {"file": card.front.name, "backs" if is_sheet else "common-back": cells["back"]}
        sheets.append(_row(named | {"id": cells["id"], "count": cells["count"]}, card.front))
    return _without_size(deck({"rows": singles, FROM_FOLDER: sheets}, "", "auto"))


def _doubt_sheets(sizes: Mapping[Path, ImageSize], folder: CardFolder, name: str) -> None:
    """Only images that could be larger than a card are looked at."""
    for image, files in group_by(sizes, sizes.__getitem__).items():
        if cardsize.is_one_card(image):
            continue
        seen = [(file, seen_grid(picture_of(file, folder.library), image)) for file in files[:_LOOKED_AT]]
        sheets = [(file, grid) for file, grid in seen if grid]
        if 2 * len(sheets) >= len(seen):
            file, grid = max(sheets, key=lambda sheet: sheet[1].columns * sheet[1].rows)
            names = [name] if len(files) == len(sizes) else [slug(each.name) for each in files]
            each = "It" if len(files) == 1 else "Each"
            keys = tuple((f"components.{component}.data.grid", grid.key) for component in names)
            cut = Answer(f"{each} is a sheet of {grid.columns} x {grid.rows} cards", keys)
            whole = answer(f"{each} is one card", name, {"data.grid": "1x1"})
            message = f"{folder.listed(files)} may hold many cards. Is that so?"
            picture = drawn_on(picture_of(file, folder.library), grid)
            remedy = "if the grid is another, give `grid` as columns x rows"
            raise GameError(Question(message, Pos(file), remedy, answers=(cut, whole), picture=picture))


def _ask_of_size(
    sizes: Mapping[Path, ImageSize], usual: ImageSize, folder: CardFolder, name: str, has_others: bool
) -> Question:
    files = [file for file, image in sizes.items() if image == usual]
    answers = [reading.answer(name) for reading in cardsize.readings(usual)]
    more = [folder.answer("These are no cards: leave them out", {"leave-out": files}, name)] * has_others
    if len(files) == len(sizes) and "data.grid" not in folder.stated.get(name, ()) and (grid := fitting_grid(usual)):
        more.insert(0, answer(f"Each is a sheet of {grid.columns} x {grid.rows} cards", name, {"data.grid": grid.key}))
    picture = contact_sheet([[file] for file in files[:6]], folder.library)
    return cardsize.size_question(usual, files[0], [*answers[: 4 - len(more)], *more], picture)
