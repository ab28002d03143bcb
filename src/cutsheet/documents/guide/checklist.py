"""Thumbnails to tick off: the pieces that a build makes, and the old ones that a reprint replaces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cutsheet.diagnostics import plural
from cutsheet.documents.guide.print_job import PrintJob
from cutsheet.documents.guide.wording import listed, paragraph, say, sheet_names, short
from cutsheet.documents.piece_figures import front_of, piece_group
from cutsheet.documents.tree import Block, Drawing, Gallery, Heading, Line, Table
from cutsheet.piece import Piece

MAX_THUMBNAILS = 120
MAX_NAMED = 400  # old pieces that are listed without a picture
_MAX_COMPONENTS = 40
_CELL, _WIDE_CELL, _HEIGHT = 17.0, 28.0, 19.0
_OLD_CELL, _OLD_HEIGHT = 28.0, 32.0  # larger, since an old piece may differ from the new by one number


@dataclass(frozen=True, slots=True)
class Discard:
    """Copies of an old piece to throw away. `piece` is how it looked, where that is known."""

    component: str
    id: str
    count: int
    reason: str  # such as `changed` or `removed`
    piece: Piece | None = None


def checklist(job: PrintJob, order: Sequence[str]) -> list[Block]:
    """`order` names the game's components. Those of a single piece share one row of thumbnails, at the end."""
    components = {name: job.components[name] for name in order if name in job.components}
    if not components:
        return []
    decks = dict([(name, pieces) for name, pieces in components.items() if len(pieces) > 1][:_MAX_COMPONENTS])
    rest = [piece for name, pieces in components.items() if name not in decks for piece in pieces]
    groups = {**decks, **({"": rest} if rest else {})}
    blocks: list[Block] = [Heading(say("Checklist"))]
    for name, most in _shares({name: len(pieces) for name, pieces in groups.items()}).items():
        pieces, title = groups[name], short(name, 60) or ("Other pieces" if decks else "Pieces")
        blocks.append(
            Heading(say("{} ({}, on {})", title, f"{job.copies(*pieces):,}", sheet_names(job.sheets(*pieces))), 2)
        )
        is_wide = not name or pieces[0].outline.width > 1.2 * pieces[0].outline.height
        cell = _WIDE_CELL if is_wide else _CELL
        blocks.append(
            Gallery(tuple(_entry(job, piece, bool(name)) for piece in pieces[:most]), cell, _HEIGHT, "caption")
        )
        if left := pieces[most:]:
            sentence = "☐ And {} more, from {} to {}. manifest.json lists them all."
            blocks.append(
                paragraph(
                    sentence,
                    f"{job.copies(*left):,}",
                    short(left[0].id, 40),
                    short(left[-1].id, 40),
                )
            )
    return blocks


def _entry(job: PrintJob, piece: Piece, in_deck: bool) -> tuple[Drawing, Line]:
    name, copies = short(piece.id if in_deck else piece.component, 28), job.copies(piece)
    caption = say("☐\u00a0{}", name) + (say(" **×\u00a0{}**", copies) if copies > 1 else ())
    return piece_group([piece]) if piece.kind.rolls else front_of(piece), caption


def _shares(sizes: Mapping[str, int]) -> dict[str, int]:
    """How many thumbnails each group gets: small groups are shown whole, and large ones share what is left."""
    shares, left = dict(sizes), MAX_THUMBNAILS
    for index, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        shares[name] = min(sizes[name], left // (len(sizes) - index))
        left -= shares[name]
    return shares


def discarding(discards: Sequence[Discard], rulebooks: Sequence[str]) -> list[Block]:
    """`rulebooks` names the files of those that have changed."""
    blocks: list[Block] = [Heading(say("Throw away"))]
    if rulebooks:
        blocks.append(paragraph("The rules have changed: replace your copy of {}.", listed(rulebooks)))
    if not discards:
        return [*blocks, paragraph("Keep every piece that you have.")]
    total = sum(old.count for old in discards)
    blocks.append(paragraph("Take **{}** out first, so that old and new do not mix.", plural(total, "old piece")))
    pictured: list[tuple[Drawing, Line]] = []
    named = []
    for old in discards:
        if old.piece and len(pictured) < MAX_THUMBNAILS:
            caption = say("☐\u00a0{} **×\u00a0{}**", short(old.id, 40), old.count)
            caption += say("\n{}: {}", short(old.component, 40), old.reason)
            pictured.append((front_of(old.piece), caption))
        else:
            named.append(old)
    if pictured:
        blocks.append(Gallery(tuple(pictured), _OLD_CELL, _OLD_HEIGHT, "caption"))
    if named:
        blocks.append(_named(named[:MAX_NAMED]))
    if left := named[MAX_NAMED:]:
        sentence = "And {} more, from the {}. **cutsheet diff** lists them all."
        blocks.append(paragraph(sentence, f"{sum(old.count for old in left):,}", listed(old.component for old in left)))
    return blocks


def _named(discards: Sequence[Discard]) -> Table:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for old in discards:
        groups[old.component, old.reason].append(short(old.id, 40) + f" (×\u00a0{old.count})" * (old.count > 1))
    rows = [
        (say("{}", short(name, 40)), say("{}", why), say("{}", ", ".join(ids))) for (name, why), ids in groups.items()
    ]
    return Table((say("Component"), say("Why"), say("Pieces")), tuple(rows))
