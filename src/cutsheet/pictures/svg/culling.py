"""Takes out of a checked drawing whatever does not show: what is off its page, clipped away or invisible.

Where it cannot tell how far something reaches, it keeps it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Path, Point, Rect, bounds, hull_box, scale, segment_ends, transformed
from cutsheet.core.path_data import NUMBER, path_until_fault
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.svg import reach, values
from cutsheet.pictures.svg.links import prune
from cutsheet.pictures.svg.reach import SIDE, DefinitionView
from cutsheet.pictures.svg.tree import SvgElement, read_back, write
from cutsheet.pictures.svg.walk import LEAVES, LINK, VIEWPORTS, PlacedElement, Style, inherited, is_in_box_units, walk
from cutsheet.visibility.window import EVERYWHERE, Window

_FILTER_PIXEL = 10.0  # the most by which a filter's region is rounded outwards
_MOST_USES = 16  # of a pattern, mask or clip, after which it is kept whole
_SUBPATH = re.compile(r"[Mm][^Mm]*")
_NUMBER = re.compile(NUMBER)
_EFFECTS = ("clip-path", "mask", "filter")
_LIMITS = ("clipPath", "mask")
_DISPUTED = (*VIEWPORTS, "use")  # readers differ on where the effects of these lie


class Culled(NamedTuple):
    text: str
    kept: dict[str, Path]  # by digest, the part that shows of each bitmap that does not show whole, in fractions of it


def culled(text: str, shape: Path, aspects: Mapping[str, float]) -> Culled:
    """What shows of a drawing within a shape, which is given in fractions of it. `aspects` are those of its bitmaps."""
    root = read_back(text)
    page = Rect(0, 0, float(root.attrib["width"]), float(root.attrib["height"]))
    matrix = values.into_frame(root, page).then(scale(SIDE / page.width, SIDE / page.height))
    window = Window.of(transformed(shape, scale(SIDE)))
    if "transform" in root.attrib or "filter" in root.attrib or "filter" in root.links:
        window = EVERYWHERE
    finder = _Finder(aspects, dict(_definition_styles(root, {})))
    placed = walk(root, values.view_box(root) or page, matrix)
    for child in placed.children():
        finder.visit(child, window, is_boxed=any(name in root.links for name in _EFFECTS))
    finder.keep_links(placed, None)
    finder.remove_the_rest(root)
    _number_results(root)
    return Culled(write(root), dict(finder.bitmap_parts()))


def _definition_styles(node: SvgElement, style: Style) -> Iterator[tuple[SvgElement, Style]]:
    """What the content of each mask and pattern inherits. It comes from where they stand, not from what they serve."""
    if len(node):
        style = inherited(style, node)
        if node.tag in ("mask", "pattern"):
            yield node, style
        for child in node.children:
            yield from _definition_styles(child, style)


class _Finder:
    """An element may be drawn many times, and stays if any of those shows.

    It is `boxed` if an effect above it goes by the box round what it holds, so that it must leave its box behind.
    """

    def __init__(self, aspects: Mapping[str, float], styles: Mapping[SvgElement, Style]) -> None:
        self._aspects, self._styles = aspects, styles
        self._views: dict[SvgElement, set[DefinitionView]] = defaultdict(set)  # of each pattern, mask and clip
        self._visited: dict[SvgElement, PlacedElement] = {}
        self._shown: set[SvgElement] = set()
        self._whole: set[SvgElement] = set()  # kept as they are
        self._boxed: set[SvgElement] = set()
        self._subpaths: dict[SvgElement, list[_Subpath]] = {}
        self._windows: dict[str, list[Window]] = defaultdict(list)  # on each bitmap

    def visit(self, placed: PlacedElement, outer: Window | None, is_boxed: bool = False) -> bool:
        """Whether it shows in the window round it."""
        node, window = placed.node, outer and self._window_inside(placed, outer)
        self._visited[node] = placed
        if is_boxed:
            self._boxed.add(node)
        elif window:
            is_boxed = any(reach.goes_by_box(node.links[name]) for name in _EFFECTS if name in node.links)
        is_filtered = window is not None and "filter" in node.links
        if node.tag not in LEAVES:  # a filter may paint where there is nothing
            shows = self._container(placed, window, is_boxed) or is_filtered
        elif outer and is_filtered:
            shows = self._filtered_leaf(placed, outer)
        else:
            shows = self._image(placed, window) if node.tag == "image" else self._shape(placed, window, is_boxed)
        if shows:
            self._shown.add(node)
            self.keep_links(placed, window)
        return shows

    def _window_inside(self, placed: PlacedElement, outer: Window) -> Window | None:
        """The window on an element's own content."""
        node = placed.node
        if values.is_nought(node.get("opacity")) or not placed.matrix.magnification:
            return None
        is_uncertain = "transform-origin" in node.attrib or (node.tag == "use" and reach.is_relative(node.attrib))
        window: Window | None = EVERYWHERE if is_uncertain else outer
        for name in ("clip-path", "mask"):
            if window and name in node.links and node.tag not in _DISPUTED:
                window = window.intersection(self._left_by(node.links[name], placed))
        if window and ("filter" in node.links or node.get("filter", "none") != "none"):
            spread = None if node.tag in _DISPUTED else reach.of_filter(node.links.get("filter"))
            return EVERYWHERE if spread is None else Window(window.box.grown(spread * placed.matrix.stretch))
        return window

    def _left_by(self, limit: SvgElement, placed: PlacedElement) -> Window | None:
        if limit.tag not in _LIMITS or is_in_box_units(limit):
            return EVERYWHERE
        return reach.left_by(placed.limit(limit, self._styles.get(limit, {})))

    def _container(self, placed: PlacedElement, window: Window | None, is_boxed: bool) -> bool:
        if window and (frame := placed.frame()):
            window = _window_in_frame(placed, frame, window)
        showing = [self.visit(child, window, is_boxed) for child in placed.children()]
        if placed.node.tag == "use" and not showing:  # what it refers to is hidden
            placed.node.links.pop("href", None)
        return any(showing)

    def _filtered_leaf(self, leaf: PlacedElement, outer: Window) -> bool:
        region = reach.certain_filter_region(leaf)
        if shows := region is None or outer.meets(region.moved(leaf.matrix).grown(_FILTER_PIXEL)):
            self._keep_whole(leaf.node)
        return shows

    def _shape(self, shape: PlacedElement, window: Window | None, is_boxed: bool) -> bool:
        node, has_markers = shape.node, reach.has_markers(shape)
        if is_boxed and has_markers:  # which some readers count in its box
            self._keep_whole(node)
        if not (window and shape.is_visible and (shape.has_paint("fill") or shape.has_paint("stroke") or has_markers)):
            return False
        margin = reach.of_stroke(shape)
        if margin is None or reach.is_relative(node.attrib):
            self._whole.add(node)
            return True
        if node.tag != "path":  # its curves are quarters of ellipses, whose control points lie within its box
            return len(path := shape.path()) > 1 and window.meets(hull_box(path).grown(margin), shape.matrix)
        shows = self._mark_subpaths(shape, window, margin)
        if shows and (is_boxed or LINK in (shape.style.get("fill"), shape.style.get("stroke"))):
            self._whole.add(node)  # a gradient may fill its box
        return shows

    def _mark_subpaths(self, path: PlacedElement, window: Window, margin: float) -> bool:
        """Whether any of them shows."""
        if path.node not in self._subpaths:
            self._subpaths[path.node] = list(_subpaths(path.node.get("d", "")))
        parts = self._subpaths[path.node]
        for part in parts:
            part.shows = part.shows or part.meets(window, path.matrix, margin)
        return any(part.shows for part in parts)

    def _image(self, image: PlacedElement, window: Window | None) -> bool:
        digest = _bitmap(image.node)
        if window is None or not digest or not image.is_visible:
            return False
        if reach.is_relative(image.node.attrib):
            self._windows[digest].append(EVERYWHERE)
            return True
        if not (box := image.box()) or not window.meets(box, image.matrix):
            return False
        aspect = self._aspects[digest]
        place = scale(aspect / SIDE, 1 / SIDE).then(values.fitting(Rect(0, 0, aspect, 1), box, image.node))
        seen = window.moved(place.then(image.matrix).inverse())
        if seen := Window(box.moved(place.inverse())).intersection(seen):
            self._windows[digest].append(seen)
        return True

    def keep_links(self, placed: PlacedElement, window: Window | None) -> None:
        for name, target in placed.node.links.items():
            if (name, placed.node.tag) == ("href", "use") or target in self._whole:
                continue
            view = _view_of(target, placed, window)
            if not view or len(self._views[target]) > _MOST_USES:
                self._keep_whole(target)
            elif view not in self._views[target]:
                self._views[target].add(view)
                content = placed.definition(view.content, view.matrix, self._styles.get(view.content, {}))
                for child in content.children():
                    if target.tag == "clipPath":
                        self._clip_with(child, view.window)
                    else:
                        self.visit(child, view.window)

    def _clip_with(self, placed: PlacedElement, window: Window) -> None:
        """In a clip, a shape counts whatever its paint."""
        self._visited[placed.node] = placed
        box = reach.certain_box(placed)
        if box is None or window.meets(box, placed.matrix):
            self._keep_whole(placed.node)

    def _keep_whole(self, root: SvgElement) -> None:
        waiting, done = [root], set[SvgElement]()
        while waiting:
            if (node := waiting.pop()) not in done:
                done.add(node)
                waiting += [*node.children, *node.links.values()]
                if digest := _bitmap(node):
                    self._windows[digest].append(EVERYWHERE)
        self._whole |= done

    def remove_the_rest(self, root: SvgElement) -> None:
        for node, placed in self._visited.items():
            if node in self._shown or node in self._whole:
                continue
            node.links = {name: target for name, target in node.links.items() if name == "href"}
            if node not in self._boxed:
                node.set("display", "none")
            elif node.tag in LEAVES:
                _leave_box(placed)
        for node, parts in self._subpaths.items():
            is_loose = node in self._shown and node not in self._whole and node not in self._boxed
            if is_loose and not all(part.shows for part in parts):
                node.set("d", "".join(part.alone for part in parts if part.shows))
        prune(root)

    def bitmap_parts(self) -> Iterator[tuple[str, Path]]:
        whole = Window(WHOLE.moved(scale(SIDE)))
        for digest, windows in self._windows.items():
            if not any(window.holds(whole) for window in windows):
                together = Window.union(dict.fromkeys(windows))
                if together and not together.holds(whole):
                    yield digest, transformed(together.path, scale(1 / SIDE))


def _tile_view(pattern: SvgElement, placed: PlacedElement, window: Window | None) -> DefinitionView | None:
    """Figma crops a picture by making it a pattern."""
    box, shown = reach.certain_box(placed), None
    if box and window and (margin := reach.of_stroke(placed)) is not None:
        part = Window(box.grown(margin)).intersection(window.moved(placed.matrix.inverse()))
        shown = part and part.box
    return reach.shown_tile(pattern, box, shown)


def _view_of(target: SvgElement, placed: PlacedElement, window: Window | None) -> DefinitionView | None:
    """What shows of a definition that serves an element, if that can be told."""
    if target.tag == "pattern":
        return _tile_view(target, placed, window)
    if target.tag not in _LIMITS or target.links or "transform-origin" in target.attrib:
        return None
    if window is None or placed.node.tag in _DISPUTED:
        return None
    if is_in_box_units(target) and ("transform" in target.attrib or not reach.certain_box(placed)):
        return None
    matrix = placed.limit(target, {}).matrix
    return DefinitionView(target, window, matrix) if matrix.magnification else None


def _window_in_frame(placed: PlacedElement, frame: Rect, outer: Window) -> Window | None:
    node = placed.node
    is_placed_symbol = node.tag == "symbol" and {*Rect._fields, "transform"} & node.attrib.keys()
    is_disputed = is_placed_symbol or node.links.keys() & _EFFECTS
    if is_disputed or reach.is_relative(placed.frame_attributes()) or min(frame.width, frame.height) <= 0:
        return EVERYWHERE
    return outer.intersection(Window(frame).moved(placed.matrix)) if placed.clips_to_frame else outer


def _bitmap(node: SvgElement) -> str:
    return node.get("href", "").removeprefix("picture:")


class _Subpath:
    """Most start within the window, and so are never read to their end."""

    def __init__(self, data: str, pen: Point) -> None:
        self.alone = data if data[0] == "M" else f"M{values.spell(*pen, places=8)}{data}"
        x, y = [*(float(match[0]) for match in islice(_NUMBER.finditer(data), 2)), 0.0, 0.0][:2]
        self.start = (x, y) if data[0] == "M" else (pen[0] + x, pen[1] + y)
        self.shows = False

    def end(self) -> Point:
        if self.alone.rstrip()[-1] in "Zz":
            return self.start
        return (segment_ends(path_until_fault(self.alone)) or [self.start])[-1]

    def meets(self, window: Window, matrix: Matrix, margin: float) -> bool:
        """Its start is tried, then the ends of its segments, and only then its curves."""
        if window.contains(matrix.apply(self.start)):
            return True
        path = path_until_fault(self.alone)
        ends = segment_ends(path[1:])  # its first move may only be to where the one before it ended
        if window.meets(bounds([self.start, *ends]).grown(margin), matrix):
            return True
        if not path or not window.meets(hull_box(path).grown(margin), matrix):
            return False
        return window.meets(bounds(values.points_on(path) or [self.start]).grown(margin), matrix)


def _subpaths(data: str) -> Iterator[_Subpath]:
    before = None
    for part in _SUBPATH.findall(data):
        before = _Subpath(part, before.end() if before and part[0] == "m" else (0.0, 0.0))
        yield before


def _leave_box(leaf: PlacedElement) -> None:
    """Makes it an unpainted rectangle of the same size."""
    node, box = leaf.node, leaf.box()
    if box is None or reach.is_relative(node.attrib):
        node.attrib.pop("href", None)
        return
    kept = {name: value for name, value in node.items() if name in ("transform", "transform-origin", "opacity")}
    place = dict(zip(Rect._fields, (values.spell(number, places=8) for number in box), strict=True))
    node.tag, node.attrib = "rect", {**kept, **place, "fill": "none", "stroke": "none"}


def _number_results(root: SvgElement) -> None:
    """An editor names the steps of a filter after their layer."""
    names = {node.attrib["result"]: "" for node in root.walk() if "result" in node.attrib}
    names = {name: f"r{number}" for number, name in enumerate(names) if name not in ("SourceGraphic", "SourceAlpha")}
    for node in root.walk() if names else ():
        node.attrib.update({key: names[node.attrib[key]] for key in ("result", "in", "in2") if node.get(key) in names})
