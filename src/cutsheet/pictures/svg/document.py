"""From the bytes of an SVG file to a checked drawing in one canonical spelling."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cutsheet.core.diagnostics import Pos, Problem, Report
from cutsheet.core.files import Workspace
from cutsheet.core.font import Font
from cutsheet.core.geometry import IDENTITY
from cutsheet.pictures.bitmap import Bitmap
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.css import TEXT_PROPERTIES
from cutsheet.pictures.svg.links import Linker, fix_size, prune, stop_on
from cutsheet.pictures.svg.parts import crop, isolate
from cutsheet.pictures.svg.tree import SvgElement, write
from cutsheet.pictures.svg.validate import check_cost, is_shown, validate_vector
from cutsheet.pictures.svg.walk import Style, inherited


@dataclass(frozen=True, slots=True, eq=False)
class SvgDocument:
    text: str  # SVG without text, styles or links; each bitmap is `picture:` and its digest
    width: float  # millimetres
    height: float
    bitmaps: tuple[tuple[Bitmap, float], ...]  # each with its width as a share of the drawing's, or 0 if unknown
    has_filters: bool
    vector_problems: tuple[Problem, ...]  # what only pixels can show
    has_true_size: bool  # whether its width is given in units of length, and not in pixels
    texts: tuple[tuple[str, Pos], ...] = ()  # what it said before its letters became outlines


def read_svg(
    data: bytes,
    path: Path,
    workspace: Workspace,
    fonts: Sequence[Font],
    load_bitmap: Callable[[Path, Pos], Bitmap],
    part: str = "",
    pos: Pos | None = None,
) -> SvgDocument:
    """The whole drawing, or only the `part` with that id. It is named at `pos`."""
    report, pos = Report(), pos or Pos(path)
    linker = Linker(workspace, load_bitmap, report)
    root = linker.read(data, path)
    frame = isolate(root, part, pos) if part else None
    linker.follow(root)
    stop_on(report)
    has_true_size = values.has_true_size(root)
    width, height = fix_size(root)
    check_cost(root)
    if texts := tuple(("".join(text.itertext()), text.pos) for text in root.walk("text")):
        from cutsheet.pictures.svg.text import Outliner

        _copy_used_text(root)
        Outliner(fonts, linker.cascade.own_fonts, values.page(root), report).outline(root, {})
        stop_on(report)
        prune(root)
    if part:
        width, height = crop(root, frame, part, pos)
    _finish_root(root)
    has_filters = False
    for node in root.walk():
        has_filters |= "filter" in node.links or node.get("filter", "none") != "none"
        for name in TEXT_PROPERTIES.intersection(node.attrib) - {"font-size"}:  # lengths in ems still need that
            del node.attrib[name]
        if node.tag == "radialGradient":
            with report.catching():
                validate_vector(node)
    page = values.page(root)
    bitmaps = _bitmap_shares(root, linker.bitmaps, max(1 / page.width, height / width / page.height))
    size = width * values.PX, height * values.PX
    return SvgDocument(write(root), *size, bitmaps, has_filters, report.problems, has_true_size, texts)


def _copy_used_text(root: SvgElement) -> None:
    """Text takes its font from the `use` that shows it, so each `use` of text gets a copy of its own."""
    shelves: list[SvgElement] = []
    known: dict[SvgElement, bool] = {}

    def is_use(node: SvgElement) -> bool:
        return node.tag == "use" and "href" in node.links

    def copy_of(node: SvgElement) -> SvgElement:
        copy = node.bare_copy()
        copy.extend([copy_of(child) for child in node.children if is_shown(child)])
        return copy

    def has_text(node: SvgElement) -> bool:
        if node not in known:
            parts = [node.links["href"]] if is_use(node) else filter(is_shown, node.children)
            known[node] = node.tag == "text" or any(map(has_text, parts))
        return known[node]

    def visit(node: SvgElement, style: Style) -> None:
        style = inherited(style, node, TEXT_PROPERTIES)
        if is_use(node) and has_text(node):
            copy = node.links["href"] = copy_of(node.links["href"])
            shelves.append(SvgElement("defs", {"font-size": "16", **style}, node.pos))
            shelves[-1].append(copy)
            visit(copy, style)
        for child in filter(is_shown, node.children):
            visit(child, style)

    visit(root, {})
    root.extend(shelves)
    if shelves:
        prune(root)


def _finish_root(root: SvgElement) -> None:
    """Paint the background that CSS gives the root, and keep blend modes from reaching what lies under the picture."""
    if (background := root.attrib.pop("background-color", "none")) != "none":
        place = {name: values.spell(length) for name, length in values.page(root)._asdict().items()}
        root.insert(0, SvgElement("rect", {**place, "fill": background, "stroke": "none"}, root.pos))
    if any(node.get("mix-blend-mode", "normal") != "normal" for node in root.walk()):
        group = SvgElement("g", {"isolation": "isolate"}, root.pos)
        group.extend(root.children)
        root[:] = [group]


def _bitmap_shares(
    root: SvgElement, bitmaps: dict[SvgElement, Bitmap], zoom: float
) -> tuple[tuple[Bitmap, float], ...]:
    """How large each bitmap is shown. That is known only if it stands in plain groups that nothing refers to."""
    if not bitmaps:
        return ()
    targets = {target for node in root.walk() for target in node.links.values()}

    def shown(node: SvgElement, zoom: float) -> Iterator[tuple[Bitmap, float]]:
        plain = node is root or (node.tag in ("g", "image") and node not in targets)
        zoom = zoom * (values.transform(node.get("transform", "")) or IDENTITY).stretch if plain else 0.0
        if bitmap := bitmaps.get(node):
            across, down = (values.length(node.get(side, "")) or 0.0 for side in ("width", "height"))
            yield bitmap, zoom * max(across, down * bitmap.width / bitmap.height) if across and down else 0.0
        for child in node.children:
            yield from shown(child, zoom)

    shares: dict[str, list[float]] = defaultdict(list)
    for bitmap, share in shown(root, zoom):
        shares[bitmap.digest].append(share)
    largest = {digest: max(each) for digest, each in shares.items() if all(each)}
    distinct = {bitmap.digest: bitmap for bitmap in bitmaps.values()}
    return tuple((bitmap, largest.get(digest, 0.0)) for digest, bitmap in distinct.items())
