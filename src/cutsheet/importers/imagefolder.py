"""Reads a folder of finished card images by their names: which are fronts, how many of each, and their backs."""

import difflib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Report, error, format_list, plural, quoted, readable_name
from cutsheet.core.files import FOLDER_ANSWERS
from cutsheet.core.output import LEDGER
from cutsheet.core.output.names import folded
from cutsheet.definition.values import column_name
from cutsheet.pictures.names import IMAGE_SUFFIXES
from cutsheet.tables.guesses import KeyLocation

_TAG = re.compile(r"(.*?)\s*\[\s*(?:(face|front|back)\s*(?:,\s*([^\]]*?))?|x?([0-9]+))\s*\]\s*", re.IGNORECASE)
_MAX_DEPTH = 6  # of folders that are looked into
_MAX_NAMED = 30  # files in one message

DeckFolder = tuple[str, ...]  # the folders that hold it, without the words that tell the side
FRONT, BACK = "front", "back"

_WORDS = {
    FRONT: "front[ _-]?sides?|fronts?|faces?|obverses?|rectos?|vorderseiten?|vorne|fronte|frente|anverso"
    "|side[ _-]?[a1]|f",
    BACK: "back[ _-]?sides?|backs?|rears?|reverses?|versos?|r(?:ü|ue?)ckseiten?|hinten|dos|dorso|retro|reverso"
    "|side[ _-]?[b2]|b",
}
_GAP = r"[-_. ()]"
# A word ends at a separator, at a change between letters and digits, or where camelCase starts the next.
_EDGE = rf"(?:^|$|(?<={_GAP})|(?={_GAP})|(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Za-z]))"
_SIDE_WORD = re.compile(rf"{_EDGE}(?i:(?P<front>{_WORDS[FRONT]})|(?P<back>{_WORDS[BACK]})){_EDGE}")
_COMMON_BACK = re.compile(r"(?:(?:cards?|deck|common|default)_?)?(?:backs?|back_?side|rear|verso|r(?:ü|ue?)ckseite)")
# Fronts that are not the usual ones have their backs here, as some other print-and-play tools expect.
_OWN_BACKS = re.compile(r"(?:double|two)_?(?:sided|faced)")


class Sided(NamedTuple):
    side: str
    rest: str  # the name without the word
    word: str


class CardFiles(NamedTuple):
    name: str
    copies: int
    front: Path
    back: Path | None


class Naming(NamedTuple):
    """What the keys of `data` say, in place of guesses. The patterns have a `*` for the card's name."""

    fronts: str = ""
    backs: str = ""  # or `none`
    common_back: Path | None = None


class ImageFile(NamedTuple):
    path: Path
    deck: DeckFolder
    name: str
    side: str  # empty if neither its name nor its folder says
    copies: int | None = None
    tagged: bool = False


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES and not path.is_dir()


def listing(folder: Path) -> list[Path]:
    """What a folder holds but for hidden files, in natural order: `card2` comes before `card10`."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__MACOSX"))]
    except OSError as failure:
        raise error(f"cannot read this folder: {failure.strerror}", Pos(folder), "check its permissions") from None
    entries = [entry for entry in entries if entry.name != FOLDER_ANSWERS]
    return sorted(entries, key=lambda entry: (_natural(entry.stem), entry.name))


def files_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    """The files in a folder and in its folders, but for those that Cutsheet writes to."""
    for entry in listing(folder):
        if not entry.is_dir():
            yield entry
        elif not _is_output(entry) and depth < (2 if entry.is_symlink() else _MAX_DEPTH):
            yield from files_in(entry, depth + 1)


def _is_output(folder: Path) -> bool:
    return folder.name.lower() == "build" or os.path.isfile(folder / LEDGER)  # noqa: PTH113 - Path.is_file can raise


def names_of(files: Iterable[Path], top: Path) -> str:
    """Files for a message, as seen from the folder `top`."""
    names = [readable_name(Path(os.path.relpath(file, top)).as_posix()) for file in files]
    return format_list([*names[:_MAX_NAMED], *[f"{len(names) - _MAX_NAMED} more"] * (len(names) > _MAX_NAMED)])


def sort_into_decks(files: Sequence[Path], top: Path, naming: Naming) -> dict[DeckFolder, list[ImageFile]]:
    """The images by deck. `elves-front` and `elves-back` are one deck, but `Fall Back` alone is a deck of its own."""
    folders = {file.parent.relative_to(top).parts for file in files}
    read = {parts: _folders(parts) for parts in folders}
    present = {(tuple(map(folded, deck)), side or FRONT) for deck, side in read.values()}
    decks: dict[DeckFolder, list[ImageFile]] = {}
    titles: dict[DeckFolder, DeckFolder] = {}
    for file in files:
        deck, side = read[parts := file.parent.relative_to(top).parts]
        has_partner = (tuple(map(folded, deck)), BACK if side == FRONT else FRONT) in present
        is_plain = all(part.lower().removesuffix("s") in ("front", "face", "back") or part in deck for part in parts)
        if naming.backs == "none" or not (has_partner or is_plain):
            deck, side = parts, ""
        image = _by_pattern(_tagged(file, deck, side, naming), parts, naming)
        decks.setdefault(titles.setdefault(tuple(map(folded, image.deck)), image.deck), []).append(image)
    return decks


def _folders(parts: tuple[str, ...]) -> tuple[DeckFolder, str]:
    """The deck and the side that the folders round a file tell."""
    for index, part in reversed(list(enumerate(parts))):
        if sided := _side_of_folder(part):
            rest = () if folded(sided.rest) in ("", "card", "cards") else (sided.rest,)
            return (*parts[:index], *rest, *parts[index + 1 :]), sided.side
    return parts, ""


def _tagged(path: Path, deck: DeckFolder, side: str, naming: Naming) -> ImageFile:
    """`goblin[face,3]`, `goblin[3]`, `goblin[back]` or `back`."""
    if not (tag := _TAG.fullmatch(path.stem)):
        is_back = path == naming.common_back or (naming.backs != "none" and _is_common_back(path.stem))
        return ImageFile(path, deck, path.stem, side or BACK * is_back)
    copies, word = tag[3] or tag[4], (tag[2] or "").lower()
    if copies and not re.fullmatch("[0-9]{1,9}", copies):
        raise error(f"{quoted(copies)} is not a number of copies", Pos(path), "name it like goblin[face,3].png")
    side = {"": side, BACK: BACK}.get(word, FRONT)
    return ImageFile(path, deck, tag[1] or "card", side, int(copies) if copies else None, bool(word))


def _by_pattern(image: ImageFile, folders: tuple[str, ...], naming: Naming) -> ImageFile:
    for side, pattern in ((BACK, naming.backs), (FRONT, naming.fronts)):
        before, star, after = (re.escape(part) for part in pattern.partition("*"))
        suffix = f"(?:{re.escape(image.path.suffix)})?"
        whole = "/".join([*folders, image.name + image.path.suffix])
        if star and (match := re.fullmatch(f"(?:(.*)/)?{before}([^/]+?){after}{suffix}", whole, re.IGNORECASE)):
            deck = tuple(filter(None, (match[1] or "").split("/"))) if "/" in pattern else image.deck
            return image._replace(deck=deck, name=match[2], side=side)
    return image


def read_deck(
    images: list[ImageFile], back: Path | None, naming: Naming, settings: KeyLocation, report: Report
) -> tuple[list[CardFiles], Path | None]:
    """The cards, and their common back. That is `back`, unless there is one among the images."""
    if not naming.backs:
        images = _pair_by_words(images, settings, report)
    fronts, backs = (_by_name([i for i in images if (i.side or FRONT) == side], side) for side in (FRONT, BACK))
    bare = [image.name for key, image in fronts.items() if key not in backs]
    spare = [image for key, image in backs.items() if key not in fronts]
    back = naming.common_back or _common_back(spare, bare, settings, report) or back
    cards = [_card(front, backs.get(key), back, report) for key, front in fronts.items()]
    if backs and bare and back is None:
        message = f"this card has no back, though others have ({plural(len(bare), 'card')} in all)"
        report.warn(message, Pos(next(c.front for c in cards if c.back is None)), "add back.png for all of them")
    if not naming.backs and len(bare) == len(fronts) and (endings := _two_endings(bare)):
        keys = f"{settings.give('data.fronts', endings[0])} and {settings.give('data.backs', endings[1])}"
        message = f"{endings[0]} and {endings[1]} are all printed as fronts, though they come in pairs"
        remedy = f"if they are fronts and backs, {keys}; if not, {settings.give('data.backs', 'none')}"
        report.warn(message, Pos(cards[0].front), remedy)
    return sorted(cards, key=lambda card: _natural(card.name)), back


def _common_back(spare: list[ImageFile], bare: list[str], settings: KeyLocation, report: Report) -> Path | None:
    """The one back that has no front of its name. `bare` are the names of the fronts that have no back of theirs."""
    named = [image for image in spare if _is_common_back(image.path.stem)]
    if len(spare) > 1:
        common = (named or spare)[0]
        if stray := next((image for image in spare if image.tagged and image is not common), None):
            message = f"this back has no front of its name, and {quoted(common.path.name)} has none either"
            raise error(
                message, Pos(stray.path), "name it like its front, as in goblin[back].png; only one can be common"
            )
    if named or len(spare) != 1:
        return named[0].path if named else None
    (image,) = spare
    if len(bare) > 1 and len(close := difflib.get_close_matches(image.name, bare, 2, 0.65)) == 1:
        remedy = f"if it is the back of {quoted(close[0])}, name it so; if not, "
        message = "this is printed as the back of every card that has none, as no front has its name"
        report.warn(message, Pos(image.path), remedy + settings.give("data.common-back", image.path.name))
    return image.path


def _card(front: ImageFile, back: ImageFile | None, common: Path | None, report: Report) -> CardFiles:
    counts = [image.copies for image in (front, back) if image and image.copies is not None]
    if back and len(set(counts)) > 1:
        message = f"this back asks for {counts[1]} and its front for {counts[0]}, so {counts[0]} are printed"
        report.warn(message, Pos(back.path), "give the number of copies once, in the front's name")
    return CardFiles(readable_name(front.name), counts[0] if counts else 1, front.path, back.path if back else common)


def _natural(name: str) -> list[tuple[str, int]]:
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())]


def _pair_by_words(images: list[ImageFile], settings: KeyLocation, report: Report) -> list[ImageFile]:
    """`goblin-back` is a back only beside `goblin` or `goblin-front`, as a card may be called Fall Back."""
    words = {image: sided for image in images if (sided := side_in(image.name)) and image.side in ("", sided.side)}
    lettered = [sided for sided in words.values() if len(sided.word) == 1]
    if 2 * len(lettered) < len(images) or {sided.side for sided in lettered} != {FRONT, BACK} or _runs_on(images):
        words = {image: sided for image, sided in words.items() if len(sided.word) > 1}
    if not any(sided.side == FRONT for sided in words.values()):  # `red-reverse` may be a card beside `red`
        words = {image: sided for image, sided in words.items() if not sided.word.startswith("reverse") or image.side}
    split = {image: image._replace(name=s.rest or "card", side=s.side) for image, s in words.items()}
    split = {image: guess for image, guess in split.items() if words[image].rest or not image.side}
    present = {(folded(image.name), image.side or FRONT) for image in (*images, *split.values())}
    paired = []
    for image in images:
        guess = split.get(image)
        if guess and (folded(guess.name), BACK if guess.side == FRONT else FRONT) in present:
            image = guess
        elif guess and guess.side == BACK and not image.side and _says_back(words[image].word, words[image].rest):
            remedy = f"if it is the back of all, {settings.give('data.common-back', image.path.name)}"
            message = "this is printed as a front, as no front has the rest of its name"
            report.warn(message, Pos(image.path), f"{remedy}; if not, end its name with [face]")
        paired.append(image)
    return paired


def _runs_on(images: list[ImageFile]) -> bool:
    """Whether `b` and `f` are just two letters of a series, such as `tile-a` to `tile-f`."""
    return any(re.search(r"(?:^|[^a-z])[ac-e]$", image.name, re.IGNORECASE) for image in images)


def _says_back(word: str, rest: str) -> bool:
    """Whether a name with no partner is still likely to be meant as a back. `red-reverse` is not."""
    return not rest or word.startswith(("back", "rear"))


def _by_name(images: list[ImageFile], side: str) -> dict[str, ImageFile]:
    named: dict[str, ImageFile] = {}
    for image in images:
        if (other := named.setdefault(folded(image.name), image)) is not image:
            message = f"this and {quoted(other.path.name)} are both the {side} of {quoted(image.name)}"
            raise error(message, Pos(image.path), "remove or rename one")
    return named


def side_in(name: str) -> Sided | None:
    """`goblin-back`, `Front 01` or `card_rear_7`. A word at the end counts first, and then one at the start."""
    name = unicodedata.normalize("NFC", name)

    def split(word: re.Match[str]) -> tuple[str, str]:
        return re.sub(f"{_GAP}+$", "", name[: word.start()]), re.sub(f"^{_GAP}+", "", name[word.end() :])

    words = sorted(_SIDE_WORD.finditer(name), key=lambda word: (bool(split(word)[1]), bool(split(word)[0])))
    if not words:
        return None
    return Sided(words[0].lastgroup or "", "-".join(filter(None, split(words[0]))), words[0][0].lower())


def _side_of_folder(name: str) -> Sided | None:
    return Sided(BACK, "", name) if _OWN_BACKS.fullmatch(column_name(name)) else side_in(name)


def _is_common_back(name: str) -> bool:
    return bool(_COMMON_BACK.fullmatch(column_name(name)))


def _two_endings(names: Sequence[str]) -> tuple[str, str] | None:
    """The patterns, such as `*-a` and `*-b`, if the names come in pairs that differ only so. They may be two sides."""
    rests: dict[str, set[str]] = {}
    for name in names:
        match = re.fullmatch(r"(.+?)([-_. ]+[^\W\d_]+|(?<=[0-9])[^\W\d_])?", name)
        assert match
        rests.setdefault(match[2] or "", set()).add(match[1])
    if len(rests) != 2 or len(names) < 4:
        return None
    first, second = sorted(rests, key=lambda end: (bool(end) and not re.search(r"(?i)^[\W_]*f", end), end))
    return (f"*{first}", f"*{second}") if rests[first] == rests[second] else None
