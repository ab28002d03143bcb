"""The guide's checklists: the pieces that a build makes, the old ones that a reprint replaces, and what to fetch."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cutsheet.core.outline.standard import PUNCHED_CORNER
from cutsheet.core.piece import Piece, by_component
from cutsheet.documents.guide.dials import dials_among
from cutsheet.documents.guide.pads import is_mounted, to_fetch
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob, sheets_for_rules
from cutsheet.documents.piece_figures import front_of, piece_group
from cutsheet.documents.tree import Block, Callout, Drawing, Gallery, Line, Paragraph, Table
from cutsheet.documents.writer import bullets, plain, short
from cutsheet.game.kinds.box_keys import TightBox
from cutsheet.game.kinds.kind import Component
from cutsheet.impose.cutouts import STICKER_STOCK
from cutsheet.impose.imposition import Plan
from cutsheet.impose.pages import say_which
from cutsheet.text.styled import Span

MAX_THUMBNAILS = 120  # past these it only names pieces: a whole old deck is quicker thrown away than sorted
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
    reason: str  # `changed`, `removed` or `spare-copies`
    piece: Piece | None = None
    name: str = ""  # words that are printed on it. Players never get its id
    older_than: str = ""  # a version, if only those whose box is older need replace it


def checklist(job: PrintJob, order: Mapping[str, Component], write: GuideWriter) -> list[Block]:
    """`order` has the game's components. Those with a single piece to print share one row of thumbnails, at the end."""
    grouped = by_component(job.pieces)
    components = {name: grouped[name] for name in order if name in grouped}
    if not components:
        return []
    decks = dict([(name, pieces) for name, pieces in components.items() if len(pieces) > 1][:_MAX_COMPONENTS])
    rest = [piece for name, pieces in components.items() if name not in decks for piece in pieces]
    groups = decks | ({"": rest} if rest else {})
    blocks: list[Block] = [write.heading("guide.checklist")]
    for name, most in _shares({name: len(pieces) for name, pieces in groups.items()}).items():
        pieces, title = (
            groups[name],
            write.title(name, 60) or write.messages("guide.others" if decks else "guide.pieces"),
        )
        sheets = write.sheets(job.sheets(*pieces))
        blocks.append(write.heading("guide.group", 2, name=title, copies=job.copies(*pieces), sheets=sheets))
        is_wide = not name or pieces[0].outline.width > 1.2 * pieces[0].outline.height
        shown = (
            _entry(job, piece, _called(piece, bool(name), order[piece.component], write)) for piece in pieces[:most]
        )
        blocks.append(Gallery(tuple(shown), _WIDE_CELL if is_wide else _CELL, _HEIGHT, "caption"))
        if pieces[most:]:
            blocks.append(_unpictured(job, pieces[most:], write))
    return blocks


def _called(piece: Piece, is_in_deck: bool, component: Component, write: GuideWriter) -> str:
    if is_in_deck or piece.kind.has_separate_lid:
        return write.name(piece)
    is_one_of_many = not piece.kind.rolls and sum(row.count > 0 for row in component.rows) > 1
    own = write.name(piece) if is_one_of_many else ""
    return " · ".join(filter(None, (own, write.title(piece.component))))


def _unpictured(job: PrintJob, pieces: Sequence[Piece], write: GuideWriter) -> Paragraph:
    first, last = short(write.name(pieces[0]), 40), short(write.name(pieces[-1]), 40)
    message = "guide.and-more" if first and last else "guide.and-more-unnamed"
    line = write.say(message, copies=job.copies(*pieces), first=first, last=last)
    return Paragraph(plain("☐ ") + line + write.designer("guide.see-manifest"))


def _entry(job: PrintJob, piece: Piece, name: str) -> tuple[Drawing, Line]:
    copies = job.copies(piece)
    name = f"{', '.join(piece.only_parts)} · {name}" if piece.only_parts else name
    caption = plain(f"☐\u00a0{short(name, 28)}") + plain(f" ×\u00a0{copies}" if copies > 1 else "", bold=True)
    return piece_group([piece]) if piece.kind.rolls else front_of(piece), caption


def _shares(sizes: Mapping[str, int]) -> dict[str, int]:
    """How many thumbnails each group gets: small groups are shown whole, and large ones share what is left."""
    shares, left = dict(sizes), MAX_THUMBNAILS
    for index, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        shares[name] = min(sizes[name], left // (len(sizes) - index))
        left -= shares[name]
    return shares


def discarding(discards: Sequence[Discard], rulebooks: Sequence[str], copies: int, write: GuideWriter) -> list[Block]:
    """`rulebooks` names the files of those that have changed. The counts are for all `copies` of the game."""
    blocks: list[Block] = [write.heading("guide.discard")]
    if rulebooks:
        blocks.append(write.paragraph("guide.discard-rules", files=write.listed(rulebooks)))
    if not discards:
        return [*blocks, write.paragraph("guide.discard-none")]
    if for_all := [old for old in discards if not old.older_than]:
        blocks += _old_pieces(for_all, copies, write)
    if older := [old for old in discards if old.older_than]:
        names = write.listed(_name(old, write) or write.title(old.component) for old in older)
        blocks.append(write.paragraph("guide.if-older-box", names=names, since=older[0].older_than))
    return blocks


def _old_pieces(discards: Sequence[Discard], copies: int, write: GuideWriter) -> list[Block]:
    names = "guide.discard-count", "guide.discard-copies" if copies > 1 else ""
    blocks: list[Block] = [Paragraph(write.sentences(*names, count=sum(old.count for old in discards), copies=copies))]
    pictured: list[tuple[Drawing, Line]] = []
    named = []
    for old in discards:
        if old.piece and len(pictured) < MAX_THUMBNAILS:
            name = _name(old, write) or write.title(old.component, 40)
            caption = plain(f"☐\u00a0{name} ") + plain(f"×\u00a0{old.count}", bold=True) + (Span("\n"),)
            caption += write.say("guide.discard-caption", component=write.title(old.component), reason=_why(old, write))
            pictured.append((front_of(old.piece), caption))
        else:
            named.append(old)
    if pictured:
        blocks.append(Gallery(tuple(pictured), _OLD_CELL, _OLD_HEIGHT, "caption"))
    listed = len(named) if write.for_players else MAX_NAMED  # a player has no other way to find the rest
    if named:
        blocks.append(_named(named[:listed], write))
    if left := named[listed:]:
        components = write.titles(old.component for old in left)
        blocks.append(write.paragraph("guide.discard-more", copies=sum(o.count for o in left), components=components))
    return blocks


def _name(old: Discard, write: GuideWriter) -> str:
    return short(old.name if write.for_players else old.name or old.id, 40)


def _why(old: Discard, write: GuideWriter) -> str:
    return write.messages(f"guide.reason-{old.reason}")


def _named(discards: Sequence[Discard], write: GuideWriter) -> Table:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    nameless = Counter[tuple[str, str]]()
    for old in discards:
        group = old.component, _why(old, write)
        if name := _name(old, write):
            groups[group].append(f"{name} (×\u00a0{old.count})" if old.count > 1 else name)
        else:
            nameless[group] += old.count
    for group, count in nameless.items():
        groups[group].append(write.messages("common.pieces", count=count))
    rows = [(plain(write.title(name)), plain(why), plain(", ".join(ids))) for (name, why), ids in groups.items()]
    return Table(tuple(map(write.say, ("guide.column-component", "guide.column-why", "guide.pieces"))), tuple(rows))


def materials(job: PrintJob, rulebooks: Mapping[str, int], pads: Collection[Plan], write: GuideWriter) -> list[Block]:
    """What to fetch: paper and tools."""
    lines = [_stock(job, stock, write) for stock in job.plan.stocks]
    lines += [_whole_board(job, piece, write) for piece in job.mounted_whole]
    lines += [to_fetch(pad, write) for pad in pads]
    if sheets := sheets_for_rules(rulebooks.values()):
        name = "guide.need-rules" if max(rulebooks.values()) > 1 else "guide.need-rules-one-side"
        lines.append(write.say(name, count=sheets))
    return [write.heading("guide.need"), bullets([*lines, *_tools(job, pads, write), *_finishing(job, write)])]


def tight_boxes(boxes: Iterable[TightBox], write: GuideWriter) -> Iterator[Block]:
    for each in boxes:
        line = write.say("guide.tight-box", contents=write.titles(each.contents), box=write.title(each.box))
        yield Callout((Paragraph(line + write.designer("guide.larger-box", key=each.key)),))


def _stock(job: PrintJob, stock: str, write: GuideWriter) -> Line:
    sheets, count = job.plan.stocks[stock], write.messages
    values = {
        "sheets": count("common.sheets", count=job.fed(stock)),
        "paper": write.paper(job.options.paper),
        "stock": write.stock(job.printed_on(stock)),
        "contents": write.contents(sheets),
        "board": write.stock(stock),
    }
    if sheets[0].forme.precut:
        return write.say("guide.need-precut", **values)
    if stock in job.backings:
        return write.say("guide.need-mounted", boards=count("common.sheets", count=len(job.backings[stock])), **values)
    if stock in job.mounted:
        return write.say("guide.need-stock", **values)
    if stock == "cardstock":
        is_doubled = job.folded or not all(sheet.is_mounted for sheet in job.paired)
        return write.say("guide.need-thin-card" if is_doubled else "guide.need-card", **values)
    return write.say("guide.need-labels" if stock == STICKER_STOCK else "guide.need-stock", **values)


def _whole_board(job: PrintJob, piece: Piece, write: GuideWriter) -> Line:
    name = say_which(piece, write.title(piece.component, 60), write.messages) if piece.assembly else write.board(piece)
    boards, size = write.messages("common.sheets", count=job.copies(piece)), write.size(*job.mounted_whole[piece])
    return write.say("guide.need-large-board", boards=boards, board=write.stock(piece.stock), size=size, name=name)


def _tools(job: PrintJob, pads: Iterable[Plan], write: GuideWriter) -> Iterator[Line]:
    is_scored = any(slot.dieline.scores for forme in job.formes for slot in forme.slots)
    has_holes = any(slot.dieline.outline.holes or slot.dieline.slits for f in job.formes for slot in f.outlined)
    needed = {
        "guide.need-knife": job.ruler_cuts or has_holes or job.parts or job.hinged,
        "guide.need-scissors": job.scissor_pieces,
        "guide.need-scorer": is_scored or job.folded,
        "guide.need-spray": job.folded or job.paired or job.mounted or any(map(is_mounted, pads)),
        "guide.need-pins": job.paired,
        "guide.need-glue": job.assemblies or job.parts,
        "guide.need-tape": job.hinged,
    }
    yield from (write.say(name) for name, is_needed in needed.items() if is_needed)


def _finishing(job: PrintJob, write: GuideWriter) -> Iterator[Line]:
    """Split pins, blank dice, sleeves and a corner punch."""
    for dials in dials_among(job.pieces):
        count, size = dials.pins * job.options.copies, write.messages.number(dials.hole)
        yield write.say("guide.need-split-pins", count=count, size=size)
    for sides in sorted({len(die.faces) for die in job.stickered}):
        count = job.copies(*(die for die in job.stickered if len(die.faces) == sides))
        yield write.say("guide.need-dice", count=count, sides=sides, size=job.options.sticker_size)
    if job.options.layout == "fronts" and (cards := job.cards):
        sizes = write.listed(write.size(card.outline.width, card.outline.height) for card in cards)
        yield write.say("guide.need-sleeves", count=job.copies(*cards), sizes=sizes)
    outlines = {slot.dieline.outline for forme in job.formes for slot in forme.slots if slot.straight}
    if radii := sorted({outline.radius for outline in outlines if 0 < outline.radius <= PUNCHED_CORNER}):
        yield write.say("guide.need-punch", sizes=write.listed(f"{write.messages.number(r)} mm" for r in radii))
