"""Follows what a drawing shows, within it and into other files, and prunes the rest."""

import binascii
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.core.files import Workspace
from cutsheet.pictures.bitmap import Bitmap, is_bitmap, open_bitmap
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.css import TEXT_PROPERTIES, Cascade
from cutsheet.pictures.svg.tree import MAX_BYTES, Parser, SvgElement
from cutsheet.pictures.svg.validate import RESOURCES, TEXT_TAGS, UNSEEN, applies, is_shown, validate

MAX_LINKED = 500  # different pictures in one drawing
MAX_LINKED_PIXELS = 200_000_000
MAX_PROBLEMS = 10  # told of one drawing; one habit of an editor can be on every line

_URL = re.compile(r"""url\( ?['"]?([^'")]*)['"]? ?\)(.*)""", re.IGNORECASE)
_URL_ATTRIBUTES = ("fill", "stroke", "clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end")
_REFERRERS = ("use", "image", "feImage", "textPath", "linearGradient", "radialGradient", "pattern", "filter")
_PLACING = frozenset({"x", "y", "width", "height", "preserveAspectRatio"})
# A linked drawing inherits nothing from the place where it is shown.
_INITIAL = {
    **dict.fromkeys(("stroke", "stroke-dasharray", "marker-start", "marker-mid", "marker-end"), "none"),
    **dict.fromkeys(("fill-opacity", "stroke-opacity", "stroke-width"), "1"),
    **dict.fromkeys(("font-style", "font-weight", "paint-order"), "normal"),
    **{"fill": "#000000", "fill-rule": "nonzero", "stroke-linecap": "butt", "stroke-linejoin": "miter"},
    **{"font-family": "sans-serif", "font-size": "16", "text-anchor": "start"},
}
_INHERITED = TEXT_PROPERTIES | {*_INITIAL, "color"}


class Linker:
    """Reads a drawing. Linked SVG files join its tree, and linked pixels are gathered in `bitmaps`."""

    def __init__(self, workspace: Workspace, load_bitmap: Callable[[Path, Pos], Bitmap], report: Report) -> None:
        self.bitmaps: dict[SvgElement, Bitmap] = {}
        self.cascade = Cascade()
        self._workspace, self._load_bitmap, self._report = workspace, load_bitmap, report
        self._parser = Parser()
        self._ids: dict[SvgElement, dict[str, SvgElement]] = {}  # for each element, those of its own file
        self._files: dict[Path | str, SvgElement | Bitmap] = {}
        self._pixels = self._failures = 0

    def read(self, data: bytes, path: Path) -> SvgElement:
        """The styled tree, whose links are yet to be followed."""
        root = self._files[path] = self._parse(data, path)
        return root

    def follow(self, root: SvgElement) -> None:
        """Checks and links all that the drawing shows, and removes the rest."""
        needed = needed_by(root, self.link)
        shelf = SvgElement("defs", {}, root.pos)
        shelf.extend([file for file in self._files.values() if isinstance(file, SvgElement) and file is not root])
        root.append(shelf)
        _keep_only(needed, root)

    def _parse(self, data: bytes, path: Path) -> SvgElement:
        root = self._parser.parse(data, path)
        self.cascade.apply(root)
        self._ids |= dict.fromkeys(root.walk(), root.ids())
        return root

    def link(self, node: SvgElement) -> None:
        """Checks one element, and turns the addresses in it into `links`."""
        if node.tag == "switch":
            node[:] = [child for child in node.children if child.tag not in UNSEEN and applies(child)][:1]
            node.tag = "g"
        elif node.tag == "a":
            node.tag = "g"
        with self._report.catching(node.pos):
            self._take_urls(node)
            href = node.attrib.pop("href", "").strip()
            validate(node)
            if href and node.tag in _REFERRERS:
                self._take_href(node, href)
            return
        self._failures += 1
        if self._failures >= MAX_PROBLEMS:
            self._report.raise_errors()

    def _take_urls(self, node: SvgElement) -> None:
        for name in filter(node.attrib.__contains__, _URL_ATTRIBUTES):
            match = _URL.fullmatch(node.attrib[name].strip())
            if not match or (match[2] and name not in ("fill", "stroke")):
                continue
            del node.attrib[name]
            if (target := self._element(node, match[1])) is not None:
                node.links[name] = target
            elif match[2].strip():
                node.set(name, match[2])
            elif name in ("fill", "stroke"):  # viewers pass over any other link that leads nowhere, and so do we
                raise error(f"there is no {quoted(match[1])} to {name} with", node.pos, "choose the paint again")

    def _take_href(self, node: SvgElement, href: str) -> None:
        if node.tag in ("image", "feImage") and not href.startswith("#"):
            self._show(node, self._file(href, node.pos))
        elif (target := self._element(node, href)) is not None and node.tag != "image":
            node.links["href"] = target
        elif node.tag not in RESOURCES:
            raise error(f"<{node.tag}> refers to {quoted(href)}, which is not there", node.pos, "mend or delete it")

    def _element(self, node: SvgElement, address: str) -> SvgElement | None:
        name, _, fragment = address.partition("#")
        home = self._file(name, node.pos) if name else node
        if not isinstance(home, SvgElement):
            return None
        if not fragment:
            return home if name else None
        ids = self._ids[home]
        return ids.get(fragment, ids.get(unquote(fragment)))

    def _file(self, address: str, pos: Pos) -> SvgElement | Bitmap:
        embedded = address[:5].lower() == "data:"
        key = address if embedded else self._workspace.find(_file_name(address), pos)
        if key not in self._files:
            if len(self._files) > MAX_LINKED or self._pixels > MAX_LINKED_PIXELS:
                limits = f"{MAX_LINKED} pictures or {MAX_LINKED_PIXELS // 10**6} megapixels"
                raise error(f"this SVG links more than {limits}", Pos(pos.file), "merge or reduce them")
            file = self._files[key] = self._embedded(key, pos) if isinstance(key, str) else self._linked(key, pos)
            self._pixels += 0 if isinstance(file, SvgElement) else int(file.width * file.height)
        return self._files[key]

    def _linked(self, path: Path, pos: Pos) -> SvgElement | Bitmap:
        if path.suffix.lower() in (".svg", ".svgz"):
            return self._parse(self._workspace.read(path, pos, MAX_BYTES), path)
        return self._load_bitmap(path, pos)

    def _embedded(self, address: str, pos: Pos) -> SvgElement | Bitmap:
        header, _, payload = address.partition(",")
        data = unquote_to_bytes(payload)
        try:
            data = binascii.a2b_base64(data + b"==") if header.lower().endswith("base64") else data
        except binascii.Error:
            raise error("the embedded picture is damaged", pos, "embed it again") from None
        if "svg" in header.lower() and not is_bitmap(data):
            return self._parse(data, pos.file)
        return open_bitmap(data, "the embedded picture", pos)

    def _show(self, node: SvgElement, file: SvgElement | Bitmap) -> None:
        width, height = fix_size(file) if isinstance(file, SvgElement) else (file.width, file.height)
        if node.tag == "image":
            _complete_size(node, width, height)
        if not isinstance(file, SvgElement):
            self.bitmaps[node] = file
            node.set("href", f"picture:{file.digest}")
            return
        if node.tag != "image":
            raise error("an SVG file in a filter cannot be drawn", node.pos, "link a PNG file")
        placing = {name: node.attrib.pop(name) for name in _PLACING.intersection(node.attrib)}
        window = SvgElement("svg", {**_INITIAL, **placing, "viewBox": values.spell(0, 0, width, height)}, node.pos)
        use = SvgElement("use", {}, node.pos)
        use.links["href"] = file
        window.append(use)
        node.tag, node[:] = "g", [window]


def stop_on(report: Report) -> None:
    """Raises its problems, each message once."""
    if report.problems:
        first = {problem.message: problem for problem in report.problems[::-1]}
        raise GameError(*list(first.values())[::-1][:MAX_PROBLEMS])


def needed_by(root: SvgElement, visit: Callable[[SvgElement], None] | None = None) -> set[SvgElement]:
    """The elements that are shown or referred to. Each is visited before its links and children are looked at."""
    needed, waiting = {root}, [root]
    while waiting:
        node = waiting.pop()
        if visit:
            visit(node)
        found = [*node.links.values(), *filter(is_shown, node.children)]
        waiting += [other for other in dict.fromkeys(found) if other not in needed][::-1]
        needed.update(found)
    return needed


def prune(root: SvgElement) -> None:
    _keep_only(needed_by(root), root)


def _keep_only(needed: set[SvgElement], node: SvgElement) -> bool:
    """Whether anything is left of it. One that only holds a needed element keeps what that inherits."""
    for child in node.children if node.tag in TEXT_TAGS else ():
        if child not in needed:  # the words after it still count
            child.text, child.tag, child.attrib, child[:] = "", "tspan", {}, []
            needed.add(child)
    node[:] = [child for child in node.children if _keep_only(needed, child)]
    if node not in needed and len(node):
        node.tag, node.attrib = "defs", _passed_down(node)
        validate(node)
    return node in needed or len(node) > 0


def _passed_down(node: SvgElement) -> dict[str, str]:
    kept = {name: value for name, value in node.items() if name in _INHERITED and "(" not in value}
    if "(" in node.get("color", "") and any("currentColor" in inner.attrib.values() for inner in node.walk()):
        kept["color"] = node.attrib["color"]
    return kept


def _file_name(address: str) -> str:
    """Inkscape writes links as file: addresses, with their spaces escaped."""
    return unquote(re.sub(r"^file:(?://)?(?:/(?=[A-Za-z]:))?", "", address.partition("#")[0]))


def _complete_size(node: SvgElement, width: float, height: float) -> None:
    """Give the element whichever of its width and height it lacks, from a natural size."""
    across, down = (values.length(node.get(name, "")) for name in ("width", "height"))
    if "width" not in node.attrib:
        node.set("width", values.spell(down * width / height if down else width))
    if "height" not in node.attrib:
        node.set("height", values.spell(across * height / width if across else height))


def fix_size(root: SvgElement) -> tuple[float, float]:
    """Give a root element a viewBox, and a width and height in user units, which are returned."""
    box = values.view_box(root)
    for name in ("x", "y", *(side for side in ("width", "height") if values.length(root.get(side, "")) is None)):
        root.attrib.pop(name, None)
    if box:
        _complete_size(root, box.width, box.height)
    width, height = (values.length(root.get(side, "")) or 0.0 for side in ("width", "height"))
    if not (1e-3 <= min(width, height) <= max(width, height) <= min(1e7, 1e4 * min(width, height))):
        raise error("this SVG has no usable size", root.pos, 'give it a viewBox, such as viewBox="0 0 100 100"')
    root.set("viewBox", values.spell(*(box or (0, 0, width, height)), places=8))
    root.attrib.update(width=values.spell(width), height=values.spell(height))
    return width, height
