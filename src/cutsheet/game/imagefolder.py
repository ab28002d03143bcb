"""Reads a folder of finished card images by their names: which are fronts, how many of each, and their backs."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from cutsheet.definition.templates import IMAGE_SUFFIXES
from cutsheet.definition.values import column_name
from cutsheet.diagnostics import Pos, Report, error, plural, quoted

_SIDES = {"face": "front", "front": "front", "back": "back"}
SIDE_FOLDERS = _SIDES | {f"{name}s": side for name, side in _SIDES.items()}

_TAG = re.compile(r"(.*?)\s*\[\s*(?:(face|front|back)\s*(?:,\s*([^\]]*?))?|x?([0-9]+))\s*\]\s*", re.IGNORECASE)
_SIDE_WORD = re.compile(r"(.+?)[-_. ]+(face|front|back)|(front|back)[-_. ]+(.+)", re.IGNORECASE)
_COMMON_BACK = re.compile(r"(?:(?:cards?|deck|common|default)_?)?backs?")
_OTHER_PICTURES = (".pdf", ".psd", ".ai", ".eps", ".xcf", ".heic", ".avif", ".jxl", ".jfif")


class Card(NamedTuple):
    name: str
    copies: int
    front: Path
    back: Path | None

    @property
    def back_name(self) -> str:
        """The back's file, as seen from the front's."""
        return Path(os.path.relpath(self.back, self.front.parent)).as_posix() if self.back else ""


class Deck(NamedTuple):
    cards: list[Card]
    back: Path | None  # the common one


class _Image(NamedTuple):
    path: Path
    name: str
    side: str  # empty if neither its name nor its folder says
    copies: int | None


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES and not path.is_dir()


def listing(folder: Path) -> list[Path]:
    """What a folder holds but for hidden files, in natural order: `card2` comes before `card10`."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__MACOSX"))]
    except OSError as failure:
        raise error(f"cannot read this folder: {failure.strerror}", Pos(folder), "check its permissions") from None
    return sorted(entries, key=lambda entry: (_natural(entry.stem), entry.name))


def read_deck(entries: list[Path], report: Report, back: Path | None = None) -> Deck:
    """`back` is the common back, unless there is one among the entries."""
    files = [(entry, "") for entry in entries]
    for entry in entries:
        if entry.is_dir() and (side := SIDE_FOLDERS.get(entry.name.lower())):
            files += [(file, side) for file in listing(entry)]
    for file, _ in files:
        if file.suffix.lower() in _OTHER_PICTURES:
            report.warn("this file is left out, as its format is not read", Pos(file), "export it as PNG or SVG")
    images = _pair_by_words([_named(file, side) for file, side in files if is_image(file)], report)
    fronts, backs = (_by_name([i for i in images if (i.side or "front") == side], side) for side in ("front", "back"))
    spare = [image.path for key, image in backs.items() if key not in fronts]
    if len(spare) > 1:
        common = [path for path in spare if _COMMON_BACK.fullmatch(column_name(path.stem))][:1] or spare[:1]
        stray = next(path for path in spare if path not in common)
        message = f"this back has no front of its name, and {quoted(common[0].name)} has none either"
        raise error(message, Pos(stray), "name it like its front, as in goblin[back].png; only one can be common")
    back = spare[0] if spare else back
    cards = [_card(front, backs.get(key), back) for key, front in fronts.items()]
    if backs and (bare := [card for card in cards if card.back is None]):
        message = f"this card has no back, though others have ({plural(len(bare), 'card')} in all)"
        report.warn(message, Pos(bare[0].front), "add back.png for all of them")
    return Deck(sorted(cards, key=lambda card: _natural(card.name)), back)


def _card(front: _Image, back: _Image | None, common: Path | None) -> Card:
    counts = [image.copies for image in (front, back) if image and image.copies is not None]
    name = os.fsencode(front.name).decode("utf-8", "replace")  # a file's name need not be valid text
    return Card(name, counts[0] if counts else 1, front.path, back.path if back else common)


def _natural(name: str) -> list[tuple[str, int]]:
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())]


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _named(path: Path, side: str) -> _Image:
    """`goblin[face,3]`, `goblin[3]`, `goblin[back]` or `back`."""
    if not (tag := _TAG.fullmatch(path.stem)):
        return _Image(path, path.stem, side or "back" * bool(_COMMON_BACK.fullmatch(column_name(path.stem))), None)
    copies = tag[3] or tag[4]
    if copies and not re.fullmatch("[0-9]+", copies):
        raise error(f"{quoted(copies)} is not a number of copies", Pos(path), "name it like goblin[face,3].png")
    return _Image(path, tag[1] or "card", _SIDES.get((tag[2] or "").lower(), side), int(copies) if copies else None)


def _pair_by_words(images: list[_Image], report: Report) -> list[_Image]:
    """`goblin-back` is a back only beside `goblin` or `goblin-front`, as a card may be called Fall Back."""
    split = {}
    for image in images:
        if words := _SIDE_WORD.fullmatch(image.name):
            side = _SIDES[(words[2] or words[3]).lower()]
            if image.side in ("", side):
                split[image] = image._replace(name=words[1] or words[4], side=side)
    present = {(_key(image.name), image.side or "front") for image in (*images, *split.values())}
    paired = []
    for image in images:
        guess = split.get(image)
        if guess and (_key(guess.name), "back" if guess.side == "front" else "front") in present:
            image = guess
        elif guess and guess.side == "back" and not image.side:
            remedy = f"if it is the back of all, call it back{image.path.suffix}; if not, end its name with [face]"
            report.warn("this is printed as a front, as no front has the rest of its name", Pos(image.path), remedy)
        paired.append(image)
    return paired


def _by_name(images: list[_Image], side: str) -> dict[str, _Image]:
    named: dict[str, _Image] = {}
    for image in images:
        if (other := named.setdefault(_key(image.name), image)) is not image:
            message = f"this and {quoted(other.path.name)} are both the {side} of {quoted(image.name)}"
            raise error(message, Pos(image.path), "remove or rename one")
    return named
