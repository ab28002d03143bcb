"""Sorts the files of a folder into decks, and gives each card its back. Every file is used, or is asked about."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, closest, error, format_list
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Answer, Question
from cutsheet.definition.former_names import former_slug
from cutsheet.definition.naming import slug
from cutsheet.importers.imagefolder import EVERY_DECK, CardFolder, NamedFile, is_cut, natural_order
from cutsheet.importers.implied import deck_name
from cutsheet.importers.labels import BACK, FRONT, Label
from cutsheet.importers.looks import contact_sheet
from cutsheet.importers.namedoubts import doubt_names
from cutsheet.importers.sides import RENAME, FilePairs
from cutsheet.pictures.names import names_picture

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck


class CardFiles(NamedTuple):
    """One card, or a file of many. `deck` are the folders that hold it, less any word for its side."""

    deck: tuple[str, ...]
    name: str
    copies: int
    front: Path
    back: NamedFile | None


class _Said(NamedTuple):
    """What `fronts`, `backs` and `common-back` say."""

    patterns: list[tuple[str, str]]  # each after its side
    backs: dict[str, NamedFile]  # by component
    ways: dict[str, str]  # by component: `none`, `duplex` or another way for a PDF to hold its own backs


def read_cards(
    folder: CardFolder, files: Sequence[Path], pdfs: Mapping[Path, PdfDeck]
) -> tuple[list[CardFiles], dict[str, str]]:
    """The cards, and the values of `backs` that name no file. `pdfs` are those of the files that hold many cards."""
    said = _what_keys_say(folder, has_pdfs=bool(pdfs))
    pairing, spare = _paired(folder, files, said, pdfs)
    fronts = _fronts(pairing, spare)
    own = {front.file: back.file for front, back in pairing.pairs}
    backs = {front: NamedFile(back) for front, back in own.items()}
    backs |= _shared_backs([front for front in fronts if front.file not in own], spare, said, pdfs)
    used, bare = {back.file for back in backs.values()}, [front for front in fronts if front.file not in backs]
    strays = [file for file in spare if file not in used and file not in own.values()]
    if not said.ways:
        strays += _repeating_pdfs([front.file for front in bare], pdfs, folder)
    if strays and fronts:
        raise GameError(_ask_about_strays(strays, [x for x in bare if x.file not in strays], spare, pdfs, folder))
    doubt_names([front for front in fronts if front.file not in pdfs], own, folder)
    cards = [_card(front, backs.get(front.file), own.get(front.file), pairing) for front in fronts]
    return sorted(cards, key=lambda card: natural_order(card.name)), said.ways


def _paired(
    folder: CardFolder, files: Sequence[Path], said: _Said, pdfs: Mapping[Path, PdfDeck]
) -> tuple[FilePairs, dict[Path, Label]]:
    """The files that pair off, and the backs that are left."""
    way = ""
    for name, value in said.ways.items():  # which speak of one deck's pages if they can, and else of the whole folder
        is_alone = len(pdfs) == 1 and len(files) <= 2
        stems = {file: deck_name(file.stem, folder.stated) for file in pdfs}
        for file in (told := [file for file in pdfs if is_alone or f"{name}-".startswith(f"{stems[file]}-")]):
            pdfs[file].is_told = True
        way = way if told or is_cut(folder.stated[name]) else value
    named = {back.file for back in said.backs.values()}
    pairing = FilePairs(folder, [file for file in files if file not in named], said.patterns, way != "none", pdfs)
    pairing.by_side_words()
    spare = _spare_backs(pairing)
    undecided = set(pairing.names) - pairing.paired - set(spare) - folder.as_fronts
    if not way:
        pairing.by_other_words(undecided, bool(named) or any(back.is_of_any_card for back in spare.values()))
    if way != "none":
        undecided -= {*pairing.paired, *pdfs}
        pairing.by_turns([file for file in files if file in undecided], is_stated=way == "duplex")
    return pairing, spare


def _what_keys_say(folder: CardFolder, has_pdfs: bool) -> _Said:
    said = _Said([], {component: folder.one_file(value) for component, value in folder.given("common-back")}, {})
    for side, key in ((BACK, "backs"), (FRONT, "fronts")):
        for component, value in folder.given(key):
            pattern = _as_pattern(value, folder)
            if side == BACK and _is_way(value, has_pdfs or is_cut(folder.stated[component])):
                said.ways[component] = value
            elif not pattern:
                raise folder.unnamed(key, value)
            elif "*" in pattern:
                said.patterns.append((side, pattern))
            elif side == BACK:
                whose = [v for v in folder.values(component, "fronts") if "*" not in _as_pattern(v, folder)]
                said.backs[slug(folder.one_file(whose[0]).file.stem) if whose else component] = folder.one_file(value)
            else:
                folder.as_fronts.add(folder.one_file(value).file)
    return said


def _is_way(value: str, has_pages: bool) -> bool:
    """Whether it tells where among its cards a deck has its backs, and names no file."""
    if not has_pages:
        return value in ("none", "duplex")
    from cutsheet.importers.pdf.request import BACKS

    return value in BACKS or bool(re.fullmatch(r"(every)?[0-9., -]+", value))


def _as_pattern(value: str, folder: CardFolder) -> str:
    """A value may be a pattern, a file, a folder or just a word of the names. Empty if it is none of them."""
    if "*" in value:
        return value if folder.named(value) or folder.named(f"{value}[*]") else ""
    found = folder.named(value)
    if names_picture(value) or (len(found) == 1 and found[0].stem.lower() == value.lower()):
        return value
    return f"{value.rstrip('/')}/*" if found else f"*{value}*" if folder.named(f"*{value}*") else ""


def _spare_backs(pairing: FilePairs) -> dict[Path, Label]:
    """The files that are named as backs, though no front has their name. One that is for any card may have a pair."""
    decks = {label.key[:-1] for labels in pairing.labels.values() for label in labels if label.side != BACK}
    fronts = {front.file for front, _ in pairing.pairs}
    spare: dict[Path, Label] = {}
    for file, labels in pairing.labels.items():
        for label in labels:
            is_free = file not in pairing.paired or (label.is_of_any_card and file not in fronts)
            # A folder such as `Fall Back` is a deck, unless there is a deck `Fall`.
            is_placed = not label.deck or label.key[:-1] in decks or label.deck == labels[-1].deck
            if _says_back(label) and is_free and is_placed:
                spare.setdefault(file, label)
    if len(spare) == len(pairing.labels):  # with nothing to be the back of, `Fall Back` is a card
        return {file: label for file, label in spare.items() if label.is_stated or label.is_of_any_card}
    return spare


def _says_back(label: Label) -> bool:
    """Even with no front beside it, as `blue-back` and `reverse` do, and `red-reverse` does not."""
    return label.side == BACK and (label.is_plain or (label.is_of_any_card and len(label.word) > 1))


def _fronts(pairing: FilePairs, spare: Mapping[Path, Label]) -> list[Label]:
    """A front with no back keeps its whole name, but a folder of fronts is no deck of its own."""
    fronts = [front for front, _ in pairing.pairs]
    decks = {(), *(label.key[:-1] for label in (*fronts, *spare.values()))}
    for file, labels in pairing.labels.items():
        if file not in pairing.paired and file not in spare:
            whole = labels[-1]
            sided = (x for x in labels if x.side == FRONT and x.name == whole.name and x.key[:-1] in decks)
            fronts.append(next(sided, whole))
    return fronts


def _shared_backs(
    bare: Sequence[Label], spare: Mapping[Path, Label], said: _Said, pdfs: Mapping[Path, PdfDeck]
) -> dict[Path, NamedFile]:
    """For the fronts that have no back of their own. What a key says comes first, and then the nearest."""
    decks = group_by(bare, lambda front: front.key[:-1])
    of_decks = {back.key: NamedFile(back.file) for back in spare.values() if back.is_plain and back.key in decks}
    nearby = group_by((back for back in spare.values() if back.key not in of_decks), lambda back: back.key[:-1])
    common = {deck: _common_back(found, decks.get(deck, []), not deck) for deck, found in nearby.items()}
    for_all = _stated_for_all(bare, said, pdfs)
    backs = {}
    for deck, fronts in decks.items():
        shared = common.get(deck) or of_decks.get(deck) or common.get(())
        suits = _suit_backs(nearby.get(deck, []), fronts, has_common=bool(for_all or shared))
        for front in fronts:
            stated = next((said.backs[title] for title in _titles(front, pdfs) if title in said.backs), None)
            if back := stated or suits.get(front.file) or for_all or _if_it_serves(shared, front.file, pdfs):
                backs[front.file] = back
    return backs


def _stated_for_all(bare: Sequence[Label], said: _Said, pdfs: Mapping[Path, PdfDeck]) -> NamedFile | None:
    """The back that the keys give to no deck in particular."""
    titles = {title for front in bare for title in _titles(front, pdfs)} - {EVERY_DECK}
    return next((back for name, back in said.backs.items() if name not in titles), None)


def _titles(front: Label, pdfs: Mapping[Path, PdfDeck]) -> list[str]:
    """What a key may call its deck."""
    titles = [front.file.stem, front.name] if front.file in pdfs else ["-".join(front.deck)]
    return list(dict.fromkeys(spell(title) for spell in (slug, former_slug) for title in titles))


def _if_it_serves(back: NamedFile | None, front: Path, pdfs: Mapping[Path, PdfDeck]) -> NamedFile | None:
    """A PDF of backs is of no use to a PDF that has its own, nor to an image unless it repeats one design."""
    if back is None or back.file not in pdfs:
        return back
    return back if (not pdfs[front].has_backs if front in pdfs else pdfs[back.file].one_design) else None


def _common_back(spare: Sequence[Label], bare: Sequence[Label], is_top: bool) -> NamedFile | None:
    """One that is named for no card, or else the only back of the deck, unless it is a slip for a front's name."""
    if named := [back for back in spare if back.is_plain and back.is_of_any_card]:
        return NamedFile(named[0].file)
    certain = [back for back in spare if back.is_stated or ("/" in back.pattern and back.is_plain)]
    if len(certain) != 1 or not (bare or is_top):
        return None
    name = certain[0].name
    is_slip = len(bare) > 1 and not name.isdigit() and closest(name, [front.name for front in bare])
    return None if is_slip else NamedFile(certain[0].file)


def _suit_backs(spare: Sequence[Label], bare: Sequence[Label], has_common: bool) -> dict[Path, NamedFile]:
    """`hero-back` serves `hero-1` and `hero-2`, if that leaves no card of the deck without a back."""
    backs = {back.key[-1]: back.file for back in spare if back.is_plain and not back.is_of_any_card}

    def back_of(front: Label) -> Path | None:
        words = front.key[-1]
        return next((backs[words[:count]] for count in range(len(words), 0, -1) if words[:count] in backs), None)

    suits = group_by(bare, back_of)
    if None in suits and not has_common:
        return {}
    return {front.file: NamedFile(back) for back, suit in suits.items() if back and len(suit) > 1 for front in suit}


def _repeating_pdfs(bare: Sequence[Path], pdfs: Mapping[Path, PdfDeck], folder: CardFolder) -> list[Path]:
    """A PDF that repeats one design may hold the backs of another, whatever it is called."""
    decks = [file for file in bare if file in pdfs and len(bare) > 1 and not pdfs[file].has_backs]
    repeating = [file for file in decks if file not in folder.as_fronts and pdfs[file].one_design]
    return repeating if len(repeating) < len(decks) else []


def _ask_about_strays(
    strays: Sequence[Path],
    bare: Sequence[Label],
    spare: Mapping[Path, Label],
    pdfs: Mapping[Path, PdfDeck],
    folder: CardFolder,
) -> Question:
    them = "it" if len(strays) == 1 else "them"
    decks = list(dict.fromkeys(_titles(front, pdfs)[0] or EVERY_DECK for front in bare))
    if len(strays) == 1 or len(decks) == 1:
        own = slug("-".join(spare[strays[0]].deck)) if strays[0] in spare else ""
        decks = [own if own in decks else EVERY_DECK] * bool(decks)
    decks = [deck for deck in decks if not folder.values(deck, "common-back")]
    answers = [_giving(backs, strays, folder) for backs in _matchings(strays, decks, folder)]
    as_fronts = folder.answer(f"Print {folder.listed(strays)} among the fronts", {"as-fronts": strays})
    leave = folder.answer(f"Leave {folder.listed(strays)} out", {"leave-out": strays})
    chosen = {folder.one_file(value).file for _, value in folder.given("common-back")}
    is_rival = strays[0] in spare and not chosen.isdisjoint(folder.named(spare[strays[0]].pattern))
    answers += [as_fronts, leave] if len(strays) == 1 and not is_rival else [leave, as_fronts]
    seem = "seems to be a back" if len(strays) == 1 else "seem to be backs"
    message = f"{folder.listed(strays)} {seem}, but it is not clear whose. What is to be done with {them}?"
    picture = contact_sheet([[file] for file in (*strays[:8], *(front.file for front in bare[:4]))], folder.library)
    return Question(message, Pos(strays[0]), RENAME, answers=tuple(answers), picture=picture)


def _matchings(backs: Sequence[Path], decks: Sequence[str], folder: CardFolder) -> list[dict[str, Path]]:
    """Up to two ways to give decks a back each, by how alike their names are."""
    pairs = sorted(product(decks, backs), key=lambda pair: -_shared_letters(pair[0], folder.names[pair[1]]))
    first: dict[str, Path] = {}
    second: dict[str, Path] = {}
    for deck, back in pairs:
        if (way := next((w for w in (first, second) if deck not in w and back not in w.values()), None)) is not None:
            way[deck] = back
    return [way for way in (first, second) if way]


def _shared_letters(deck: str, name: str) -> int:
    """The longest run, if it is more than chance."""
    size = SequenceMatcher(None, deck, name.lower()).find_longest_match().size
    return size if size > 2 and deck != EVERY_DECK else 0


def _giving(backs: Mapping[str, Path], strays: Sequence[Path], folder: CardFolder) -> Answer:
    """The answer that gives decks these backs, and leaves out the other strays."""
    rest = [file for file in strays if file not in backs.values()]
    whose = {EVERY_DECK: "every card that has none"}
    words = format_list(f"{folder.names[back]} is the back of {whose.get(deck, deck)}" for deck, back in backs.items())
    leave = folder.answer(words + f"; leave out {folder.listed(rest)}" * bool(rest), {"leave-out": rest})
    given = ((f"components.{deck}.data.common-back", folder.names[back]) for deck, back in backs.items())
    return Answer(leave.words, (*given, *leave.settings))


def _card(front: Label, back: NamedFile | None, own: Path | None, pairing: FilePairs) -> CardFiles:
    counts = [copies for file in (front.file, own) if file and (copies := pairing.names[file].copies) is not None]
    if own and len(set(counts)) > 1:
        message = f"this back asks for {counts[1]} copies and its front for {counts[0]}"
        raise error(message, Pos(own), "give the number of copies once, in the front's name")
    return CardFiles(front.deck, front.name or "card", counts[0] if counts else 1, front.file, back)
