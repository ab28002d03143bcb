"""The components that a folder of finished cards stands for, as the YAML that a user would have written."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, plural, quoted, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.grouping import group_by
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Answer, Question, answer, questions_in
from cutsheet.definition.naming import slug
from cutsheet.definition.yamltree import Node, from_python
from cutsheet.importers import cardsize
from cutsheet.importers.cardsize import ImageSize
from cutsheet.importers.decks import CardFiles, read_cards
from cutsheet.importers.finished import FROM_FOLDER, PASSED_OVER
from cutsheet.importers.folderfiles import back_beside, printed_files
from cutsheet.importers.imagefolder import EVERY_DECK, CardFolder, NamedFile, files_in, is_cut, is_image, natural_order
from cutsheet.importers.implied import Stated, component_names, deck, deck_name, literal
from cutsheet.importers.looks import contact_sheet
from cutsheet.importers.sheetgrid import drawn_on, seen_grid
from cutsheet.pictures.names import PDF_SUFFIX, name_beside, names_picture
from cutsheet.tables.data import FOLDER_KEYS

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck

_OTHER_GAMES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")
_SMALLEST_PAGE = 250.0  # mm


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
    unread = [file for file in folder.files if file.parent == top and file not in workspace.files_read]
    _require_cards(path, unread, bool(cards), report)
    components: dict[str, Any] = {}
    doubts = Report()
    for name, found in _decks(cards, pdfs, stated).items():
        with doubts.catching():
            if found[0].front in pdfs:
                cells = _with_way(_pdf_cells(found[0], pdfs), ways.get(name, ""), found[0].front)
                cells["leave-out"] = folder.names[found[0].front] if len(cards) > 1 else ""
                made = deck({FROM_FOLDER: [_row(cells, found[0].front)]}, "", "auto")
                components[name] = _without_size(made) | {"count": found[0].copies}
            else:
                components[name] = _image_deck(found, pdfs, folder, name, ways.get(name, ""), len(found) < len(cards))
                _warn_of_bare(found, report)
    if doubts.failed:
        raise GameError(*[p for p in doubts.problems if not isinstance(p, Question)] or _first_question(doubts))
    if folder.texts:
        note = f"Not printed, as running text with no cards: {folder.listed(folder.texts)}."
        next(iter(components.values()))["data"][PASSED_OVER] = note
    return components | {
        name: {"data": {FROM_FOLDER: []}} for name in _key_holders(stated, components, ways if pdfs else {}, path)
    }


def _key_holders(stated: Stated, decks: Collection[str], ways: Mapping[str, str], path: Path) -> list[str]:
    """The components that are no decks, and are given only keys for the whole folder."""
    holders = [name for name in stated if name not in decks]
    for name in holders:
        others = [key for key in stated[name] if key.removeprefix("data.") not in (*FOLDER_KEYS, "count-column")]
        others += ["data.backs"] * (ways.get(name, "none") != "none")
        if others and "data.leave-out" not in stated[name]:  # a deck that is left out may keep its keys
            message = f"`{others[0]}` is for a deck, and none is called {quoted(name)}"
            raise error(message, Pos(path), suggest(name, decks, "decks"))
    return holders


def _decks(cards: Sequence[CardFiles], pdfs: Mapping[Path, PdfDeck], stated: Stated) -> dict[str, list[CardFiles]]:
    """By the names of their components. An image that is given a `grid` by its own name is a deck, as a PDF is."""

    def own_name(card: CardFiles) -> str:
        names = {deck_name(card.front.name, stated), deck_name(card.front.stem, stated)}
        names -= {EVERY_DECK, deck_name("-".join(card.deck), stated)}
        return min((n for n in names if n in stated and (card.front in pdfs or is_cut(stated[n]))), default="")

    def title(card: CardFiles) -> str:
        is_named = card.front in pdfs and card.name != "card"
        return own_name(card) or (card.name if is_named else "-".join(card.deck)) or EVERY_DECK

    def place(card: CardFiles) -> object:
        return card.front if card.front in pdfs or own_name(card) else tuple(map(folded, card.deck))

    groups = group_by(cards, place)
    decks = sorted(groups.values(), key=lambda found: (found[0].front in pdfs, [*map(natural_order, found[0].deck)]))
    titles = [title(found[0]) for found in decks]
    is_named = len(decks) == 1 and deck_name(titles[0], stated) in stated and EVERY_DECK not in stated
    return dict(
        zip([deck_name(titles[0], stated)] if is_named else component_names(titles, stated), decks, strict=True)
    )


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
    if card.back and behind and (behind.matches(pdfs[card.front]) or not behind.one_design):
        return {"file": card.front.name, "backs": name_beside(card.front, card.back.file)}
    return {"file": card.front.name, "common-back": _back_name(card, pdfs)} | ({"backs": "none"} if behind else {})


def _with_way(cells: dict[str, str], way: str, file: Path) -> dict[str, str]:
    """`way` is where the keys say that the file has backs of its own."""
    if way and names_picture(other := cells.get("backs", "")):
        message = f"`backs` is {way}, but {other} is named as the backs of this file"
        raise error(message, Pos(file), "remove the key, or name that file in `leave-out` or `as-fronts`")
    return cells | {"backs": way} if way else cells


def _image_deck(
    cards: Sequence[CardFiles], pdfs: Mapping[Path, PdfDeck], folder: CardFolder, name: str, way: str, has_others: bool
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
    if is_cut(stated):
        return _deck_of_sheets(cards, rows, sizes, folder, way)
    if "data.grid" not in stated:
        _doubt_sheets(sizes, folder, name)
    usual = cardsize.most_common(sizes)
    first, *rivals = cardsize.readings(usual)
    if rivals and "size" not in stated:
        raise GameError(_ask_of_size(sizes, usual, folder, name, has_others))
    others = cardsize.other_sizes(sizes, usual, folder, name)
    listed = [_row(cells | {"size": others.get(f, first.size) if others else ""}, f) for f, cells in rows.items()]
    bleed = "auto" if others or rivals else first.art_bleed(usual)
    made = deck({"rows": listed, FROM_FOLDER: []}, "$size" if others else first.size, bleed)
    return made | {"front": "$front", "back": _back_of_all(rows) or "$back"}


def _back_of_all(rows: Mapping[Path, Mapping[str, str]]) -> Node | None:
    """A back that every card has is the deck's own, so that what is wrong with it is said once."""
    (folder, name), *others = {(front.parent, cells["back"]) for front, cells in rows.items()}
    if others or not name or "$" in name or "#" in name:
        return None
    return literal(Path(name).name, Pos(Path(os.path.normpath(folder / name))))


def _deck_of_sheets(
    cards: Sequence[CardFiles],
    rows: Mapping[Path, dict[str, str]],
    sizes: Mapping[Path, ImageSize],
    folder: CardFolder,
    way: str,
) -> dict[str, Any]:
    """Beside larger images, one that is surely a single card stays whole."""
    whole = [file for file, image in sizes.items() if cardsize.is_one_card(image)]
    singles, sheets = [], []
    for card in cards:
        cells, image = rows[card.front], sizes[card.front]
        if card.front in whole and len(whole) < len(cards):
            singles.append(_row(cells | {"size": cardsize.readings(image)[0].size}, card.front))
            continue
        is_sheet = card.back is not None and _is_sheet_of_backs(card.back.file, image, folder)
        named = _with_way(
            {"file": card.front.name, "backs" if is_sheet else "common-back": cells["back"]}, way, card.front
        )
        sheets.append(_row(named | {"id": cells["id"], "count": cells["count"]}, card.front))
    return _without_size(deck({"rows": singles, FROM_FOLDER: sheets}, "", "auto"))


def _is_sheet_of_backs(file: Path, fronts: ImageSize, folder: CardFolder) -> bool:
    if not is_image(file) or any(folder.one_file(value).file == file for _, value in folder.given("common-back")):
        return False
    image = cardsize.sizes_of([file], folder.library, folder.workspace)[file]
    if not image.has_shape(fronts[:2], 0.02):
        return False
    return abs(image.width / fronts.width - 1) < 0.02 or bool(seen_grid(file, image, folder.library).cells)


def _doubt_sheets(sizes: Mapping[Path, ImageSize], folder: CardFolder, name: str) -> None:
    """Of each size that could be larger than a card, only the first image is looked at."""
    for image, files in group_by(sizes, sizes.__getitem__).items():
        if cardsize.is_one_card(image):
            continue
        seen, ways = seen_grid(files[0], image, folder.library), {}
        each = "Each of " * (len(files) > 1) + folder.listed(files)
        if seen.has_margins and (max(image.at(image.dpi)) > _SMALLEST_PAGE if image.dpi else image.paper_width):
            ways[f"{each} is a page of cards: find them"] = "pages", "1"
        if seen.cells:
            ways["{} is a sheet of {} x {} cards".format(each, *seen.counts)] = "grid", "{}x{}".format(*seen.counts)
        if ways:
            names = [name] if len(files) == len(sizes) else [slug(file.name) for file in files]
            answers = [Answer(w, tuple((f"components.{n}.data.{k}", v) for n in names)) for w, (k, v) in ways.items()]
            answers.append(answer(f"{each} is one card", name, {"data.grid": "1x1"}))
            message = f"is there one card in {folder.listed(files)}, or are there many?"
            remedy, drawn = "give `grid` as columns x rows", drawn_on(files[0], seen, folder.library)
            raise GameError(Question(message, Pos(files[0]), remedy, answers=tuple(answers), picture=drawn))


def _ask_of_size(
    sizes: Mapping[Path, ImageSize], usual: ImageSize, folder: CardFolder, name: str, has_others: bool
) -> Question:
    files = [file for file, image in sizes.items() if image == usual]
    answers = [reading.answer(name, usual) for reading in cardsize.readings(usual)]
    if has_others:
        answers[3:] = [folder.answer(f"Leave out the images of {usual.describe()}", {"leave-out": files}, name)]
    picture = contact_sheet([[file] for file in files[:6]], folder.library)
    which = "Each is" if len(files) == len(sizes) else "Most are"
    return cardsize.size_question(which, usual, files[0], answers, picture)
