"""Asks about names which suggest that a folder's cards are not each to be printed once."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.grouping import group_by
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Question, answer
from cutsheet.importers.folderfiles import ask_about_twins
from cutsheet.importers.imagefolder import EVERY_DECK, FILE_NAME, CardFolder, natural_order
from cutsheet.importers.labels import Label, read_name
from cutsheet.importers.looks import contact_sheet

_VERSION = re.compile(r"(?:[-_. (]+(?:v\d+|copy(?:[ (]+\d+)?|final|old|new)\)?)+$")


def doubt_names(fronts: Sequence[Label], backs: Mapping[Path, Path], folder: CardFolder) -> None:
    """`backs` are those of single fronts."""
    unsettled = [front for front in fronts if front.file not in folder.as_fronts]
    _doubt_folders(fronts, backs, folder)
    versions = group_by(unsettled, lambda front: (front.key[:-1], _VERSION.sub("", folded(front.name))))
    newest_first = (sorted(same, key=lambda x: natural_order(x.name), reverse=True) for same in versions.values())
    if twins := [[front.file for front in same] for same in newest_first if len({x.key for x in same}) > 1]:
        raise GameError(ask_about_twins(twins, "seem to be versions of one card", folder))
    if not folder.counts:
        _doubt_counts(fronts, folder)


def _doubt_folders(fronts: Sequence[Label], backs: Mapping[Path, Path], folder: CardFolder) -> None:
    """A folder may hold other versions of the cards above it. Any two decks may number their cards alike."""
    named = {x.key: x.file for x in fronts if len(x.name) > 1 and not any(map(str.isdigit, x.name))}
    repeats = {
        file: named[above]
        for key, file in named.items()
        if len(key) > 1 and (above := (*key[:-2], key[-1])) in named and file not in folder.as_fronts
    }
    for inner, files in group_by(repeats, lambda file: file.parent).items():
        name, listed = folder.names[files[0]].rpartition("/")[0], folder.listed(files)
        whole = [file for file in folder.files if inner in file.parents]
        sides = [*files, *(backs[file] for file in files if file in backs)]
        answers = [
            folder.answer(f"Leave out the folder {name}", {"leave-out": folder.shortly(whole, f"{name}/*")}),
            folder.answer(f"Print {listed} too", {"as-fronts": files}),
        ]
        if len(whole) > len(sides):
            answers.append(folder.answer(f"Leave out only {listed}", {"leave-out": sides}))
        message = f"the folder {name} repeats the names of other cards, in {listed}. Is it to be printed?"
        picture = contact_sheet([(repeats[file], file) for file in files], folder.library)
        raise GameError(Question(message, Pos(inner), "move or rename it", answers=tuple(answers), picture=picture))


def _doubt_counts(fronts: Sequence[Label], folder: CardFolder) -> None:
    """`Gold x2` and `Gold x5` are two cards, and their numbers are no copies."""
    names = [read_name(front.file, folder.names[front.file]) for front in fronts]
    cards = group_by((name.counted() for name in names if name.copies is None), lambda name: folded(name.text))
    if counted := [same[0] for same in cards.values() if len(same) == 1 and (same[0].copies or 1) > 1]:
        first, files = counted[0], [name.file for name in counted]
        ways = {
            f"Print {first.copies} copies of {folder.names[first.file]}, and the others as their names say": FILE_NAME,
            "Print one of each card, whatever its name says": "none",
        }
        answers = tuple(answer(words, EVERY_DECK, {"data.count-column": way}) for words, way in ways.items())
        message, remedy = f"are the numbers in {folder.listed(files)} copies?", "give copies as in goblin[3].png"
        picture = contact_sheet([[file] for file in files], folder.library)
        raise GameError(Question(message, Pos(first.file), remedy, answers=answers, picture=picture))
