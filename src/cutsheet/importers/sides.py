"""Which files of a folder are backs, and whose. Names propose pairs, and the evidence is how plain their words are,
whether the whole deck pairs off, and whether the backs look alike. What stays in doubt is a question."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, plural
from cutsheet.core.grouping import group_by
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Answer, Question, answer
from cutsheet.importers.folderfiles import ask_about_twins, by_preference
from cutsheet.importers.imagefolder import EVERY_DECK, FILE_NAME, CardFolder
from cutsheet.importers.labels import BACK, FRONT, FileName, Label, labels_of, read_name
from cutsheet.importers.looks import SAME, contact_sheet, picture_of, sample, variety

if TYPE_CHECKING:
    from cutsheet.importers.pdf.folder import PdfDeck

RENAME = "name each back like its front, as in goblin[back].png"

_MOST = 2 / 3  # of a deck's files, which must pair off if no word tells their sides
_EXPORTED = 1.0  # the variety of two exports of one drawing
_ALIKE = 3  # times less than their fronts that backs differ from each other, if they are of one design

Pair = tuple[Label, Label]  # a front and its back


class _Proposal(NamedTuple):
    """Pairs whose names differ in the same way."""

    pairs: list[Pair]

    @property
    def fronts(self) -> list[Path]:
        return [front.file for front, _ in self.pairs]

    @property
    def backs(self) -> list[Path]:
        return [back.file for _, back in self.pairs]

    @property
    def turned(self) -> _Proposal:
        return _Proposal([(back, front) for front, back in self.pairs])


class FilePairs:
    """`patterns` are those of the keys, each after its side. `pdfs` are the files that hold many cards."""

    def __init__(
        self,
        folder: CardFolder,
        files: Sequence[Path],
        patterns: Sequence[tuple[str, str]],
        by_words: bool,
        pdfs: Mapping[Path, PdfDeck],
    ) -> None:
        self._folder, self._pdfs = folder, pdfs
        self.names: dict[Path, FileName] = {}
        for file in files:
            name = read_name(file, folder.names[file])
            name = name.counted() if folder.counts == FILE_NAME else name
            name = name._replace(copies=None) if folder.counts == "none" else name
            self.names[file] = name._replace(side=FRONT) if file in folder.as_fronts else name
        self.labels = {file: labels_of(name, patterns, by_words) for file, name in self.names.items()}
        self.pairs: list[Pair] = []
        self.paired: set[Path] = set()
        self._counts = Counter(file.parent for file in files if file not in pdfs)  # of images that are not paired
        # The files whose names are the same but for one word.
        self._series = group_by((label for n in self.names.values() for label in n.less_each_word()), lambda x: x.key)

    def accept(self, pairs: Sequence[Pair]) -> None:
        self.pairs += pairs
        self._counts.subtract(label.file.parent for pair in pairs for label in pair if label.file not in self._pdfs)
        self.paired |= {label.file for pair in pairs for label in pair}

    def by_side_words(self) -> None:
        """Plain words need only a partner. Others need a word on the front too, or else the look of a whole deck."""
        labels = [label for each in self.labels.values() for label in each]
        fronts = {label.key: label for side in ("", FRONT) for label in labels if label.side == side}
        backs = sorted((label for label in labels if label.side == BACK), key=lambda label: not label.is_plain)
        doubtful = []
        for back in backs:
            front = fronts.get(back.key)
            if front and self._could_pair(front, back):
                if back.is_plain or front.word:
                    self.accept([(front, back)])
                else:
                    doubtful.append((front, back))
        self._by_doubtful_words(doubtful)

    def _by_doubtful_words(self, doubtful: Sequence[Pair]) -> None:
        for pairs in group_by(doubtful, lambda pair: pair[1].pattern).values():
            if (proposal := _Proposal([pair for pair in pairs if self._could_pair(*pair)])).pairs:
                is_whole = len(proposal.pairs) > 1 and self._share(proposal) == 1
                own = {*proposal.fronts, *proposal.backs}
                rivals = [back.file for front, back in doubtful if front.file in own and back.file not in own]
                self._settle(proposal, is_whole and self._backs_are_alike(proposal), is_whole, rivals)

    def by_other_words(self, files: Collection[Path], has_common_back: bool) -> None:
        """Among `files`, which have no backs so far. Such names pair off by chance too, so looks must decide."""
        for proposal in self._proposals(files):
            if self.paired.intersection([*proposal.fronts, *proposal.backs]):
                continue
            if proposal.fronts[0] in self._pdfs:
                likely = next((way for way in (proposal, proposal.turned) if self._repeat(way.backs)), None)
                self._settle(likely or proposal, is_sure=False, is_likely=bool(likely) or len(proposal.pairs) > 1)
            elif len(proposal.pairs) > 1 and self._share(proposal) >= _MOST:
                if alike := next(filter(self._backs_are_alike, (proposal, proposal.turned)), None):
                    is_one = variety(sample(alike.backs, self._folder.library)) < SAME
                    self._settle(alike, is_sure=is_one and len(alike.pairs) > 2, is_likely=True)
                elif not _is_chance(proposal, has_common_back):
                    self._doubt_copies(proposal)
                    self._settle(proposal, is_sure=False, is_likely=True)

    def _doubt_copies(self, proposal: _Proposal) -> None:
        """The pairs may be one deck that was exported twice."""
        fronts, backs = (sample(files, self._folder.library) for files in (proposal.fronts, proposal.backs))
        if all(variety(two) < _EXPORTED for two in zip(fronts, backs, strict=True)):
            twins = [by_preference((front.file, back.file), self._folder) for front, back in proposal.pairs]
            raise GameError(ask_about_twins(twins, "look the same", self._folder))

    def by_turns(self, files: Sequence[Path], is_stated: bool) -> None:
        """Fronts and backs may alternate, as the pages of a duplex PDF do when they are saved as images."""
        for run in group_by(files, lambda file: file.parent).values():
            pairs = [(self.labels[a][-1], self.labels[b][-1]) for a, b in zip(run[::2], run[1::2], strict=False)]
            if is_stated:
                self.accept(pairs)
            elif len(run) == 2 * len(pairs) > 2 and self._are_the_same(run[1::2]) and not self._are_the_same(run):
                paired = answer(
                    "Every second image is the back of the one before", EVERY_DECK, {"data.backs": "duplex"}
                )
                apart = self._folder.answer("Every second image is a card too", {"as-fronts": run[1::2]})
                message = "every second image here is the same. Are those the backs?"
                picture = contact_sheet([(a.file, b.file) for a, b in pairs], self._folder.library)
                raise GameError(Question(message, Pos(run[1]), answers=(paired, apart), picture=picture))

    def _are_the_same(self, files: Sequence[Path]) -> bool:
        digests = (picture_of(file, self._folder.library).digest for file in files)
        return all(one == other for one, other in pairwise(digests))

    def _repeat(self, files: Sequence[Path]) -> bool:
        return all(self._pdfs[file].one_design for file in files)

    def _could_pair(self, front: Label, back: Label) -> bool:
        is_free = front.file != back.file and not self.paired.intersection((front.file, back.file))
        is_in_series = len(back.word) == 1 and not back.is_stated and len(self._series.get(back.key, ())) > 2
        takes_it = back.file not in self._pdfs or (front.file in self._pdfs and not self._pdfs[front.file].is_told)
        return is_free and takes_it and not is_in_series

    def _proposals(self, files: Collection[Path]) -> list[_Proposal]:
        """Names that differ in one word, which no third name varies. The most pairs come first."""
        pairs = []
        for labels in self._series.values():
            if len(labels) == 2 and all(label.file in files for label in labels):
                front, back = sorted(labels, key=lambda label: (bool(label.word), label.word[:1] != "f", label.word))
                if front.word != back.word and self._are_of_a_kind(front, back):
                    pairs.append((front, back))
        groups = group_by(pairs, lambda pair: (*(folded(x.pattern) for x in pair), pair[0].file in self._pdfs)).values()
        return [_Proposal(group) for group in sorted(groups, key=lambda g: (-len(g), g[0][1].word.isdigit()))]

    def _are_of_a_kind(self, front: Label, back: Label) -> bool:
        """Two images, or two PDFs that are not just numbered parts of a deck."""
        one, other = self._pdfs.get(front.file), self._pdfs.get(back.file)
        return not back.word.isdigit() and one.could_pair(other) if one and other else one is other

    def _share(self, proposal: _Proposal) -> float:
        """How many of the images in their folders are in these pairs."""
        folders = {file.parent for file in (*proposal.fronts, *proposal.backs)}
        return 2 * len(proposal.pairs) / max(1, sum(self._counts[folder] for folder in folders))

    def _backs_are_alike(self, proposal: _Proposal) -> bool:
        fronts, backs = (variety(sample(files, self._folder.library)) for files in (proposal.fronts, proposal.backs))
        return _ALIKE * backs + SAME < fronts

    def _settle(self, proposal: _Proposal, is_sure: bool, is_likely: bool, rivals: Sequence[Path] = ()) -> None:
        """`rivals` are other files that may be the backs of these fronts."""
        if is_sure:
            self.accept(proposal.pairs)
            return
        folder, (front, back), more = self._folder, proposal.pairs[0], len(proposal.pairs) - 1
        answers = [self._pairing(proposal), *([self._pairing(proposal.turned)] if front.word else [])]
        kept = [*folder.shortly(proposal.backs, back.pattern), *rivals]
        kept += folder.shortly(proposal.fronts, front.pattern) if front.file in self._pdfs else []
        apart = f"{folder.listed([front.file, back.file])} are " + (
            "all fronts, as are the rest" if more else "both fronts"
        )
        answers.insert(len(answers) if is_likely else 0, folder.answer(apart, {"as-fronts": kept}))
        others = f", and likewise {plural(more, 'more pair')}" * bool(more)
        message = f"are {folder.listed([front.file, back.file])} front and back{others}?"
        picture = contact_sheet(list(zip(proposal.fronts, proposal.backs, strict=True)), folder.library)
        raise GameError(Question(message, Pos(back.file), RENAME, answers=tuple(answers), picture=picture))

    def _pairing(self, proposal: _Proposal) -> Answer:
        """Other files that its pattern would take for backs are kept as fronts."""
        (front, back), names, backs = proposal.pairs[0], self._folder.names, set(proposal.backs)
        rest = (name for file, name in self.names.items() if file not in backs and file not in self.paired)
        caught = [name.file for name in rest if name.by_pattern(back.pattern)]
        words = f"{names[back.file]} is the back of {names[front.file]}" + ", and so on" * (len(backs) > 1)
        keys = {"fronts": [front.pattern] * bool(front.word), "backs": [back.pattern]}
        return self._folder.answer(words, {**keys, "as-fronts": caught})


def _is_chance(proposal: _Proposal, has_common_back: bool) -> bool:
    """Whether the names pair off as those of any two series would, such as `hearts-1` and `spades-1`. `a1` and
    `b1` may be two sides, unless the deck has a back already."""
    front, back = proposal.pairs[0]
    if back.word.isdigit():
        return len(proposal.pairs) < 4 and "/" not in back.pattern
    are_counted = all(_is_counter(label.key[-1]) for label, _ in proposal.pairs) and back.pattern.endswith("*")
    return are_counted and (has_common_back or (len(back.word) > 1 and len(front.word) != 1))


def _is_counter(words: Sequence[str]) -> bool:
    return bool(words) and (words[-1].isdigit() or len(words[-1]) == 1)
