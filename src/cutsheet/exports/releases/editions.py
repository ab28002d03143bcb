"""Where the editions of a release differ: in the boards that an update needs, and in what is said of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper


class PaperAndInk(NamedTuple):
    paper: Paper
    ink: str

    @classmethod
    def of(cls, options: PrintOptions) -> "PaperAndInk":
        return cls(options.paper, options.ink)


def without_unchanged(run: PrintRun, whole: Snapshot, options: PrintOptions) -> PrintRun:
    """An update of the `whole` game, less any board whose edit does not show in this edition, as in low ink."""
    assert run.baseline
    assert run.changes is not None
    edits = {c.name: c.edit for c in run.changes.changed if c.edit and c.count == c.discard == c.edit[1].count}
    if not any(whole.by_name[name].kind.splits for name in edits):
        return run
    same = whole.same_looks(run.baseline.printed_with(options).inventory)
    kept = {name for name, (old, new) in edits.items() if same.get(old.hash) == new.hash}
    changes = replace(run.changes, changed=tuple(c for c in run.changes.changed if c.name not in kept))
    return replace(run, pieces=[piece for piece in run.pieces if piece.name not in kept], changes=changes)


def told_apart(notes: Mapping[PaperAndInk, Sequence[str]]) -> list[str]:
    """For the designer."""
    return [f"{names}: {note}" if names else note for names, note in by_edition(notes, ENGLISH)]


def by_edition(said: Mapping[PaperAndInk, Sequence[str]], say: Messages) -> Iterator[tuple[str, str]]:
    """Each thing that is said, once, after the names of its editions. Those are empty if it holds for all."""
    papers, inks = (list(dict.fromkeys(choices)) for choices in zip(*said, strict=True))
    for words in dict.fromkeys(words for own in said.values() for words in own):
        editions = [edition for edition, own in said.items() if words in own]
        own_papers, own_inks = (list(dict.fromkeys(choices)) for choices in zip(*editions, strict=True))
        is_grid = set(editions) == set(product(own_papers, own_inks))
        with_paper, with_ink = not is_grid or own_papers != papers, not is_grid or own_inks != inks
        names = (
            " · ".join([say.listed(paper.titles, "or")] * with_paper + [say(f"release.ink-{ink}")] * with_ink)
            for paper, ink in editions
        )
        yield ", ".join(dict.fromkeys(names)), words
