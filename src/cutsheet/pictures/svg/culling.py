"""Takes out of a checked drawing whatever does not show: what is off its page, clipped away or invisible.

Where it cannot tell how far something reaches, it keeps it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Path, Point, Rect, bounds, scale, segment_points, transformed, translate
from cutsheet.core.path_data import path_until_fault
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.svg import reach, values
from cutsheet.pictures.svg.links import is_shown, prune
from cutsheet.pictures.svg.tiles import shown_tile
from cutsheet.pictures.svg.tree import SvgElement, read_back, write
from cutsheet.pictures.svg.validate import SHAPES
from cutsheet.visibility.window import EVERYWHERE, Window

_SIDE = 1000.0  # of the page, and of a bitmap, in the units of windows
_FILTER_PIXEL = 10.0  # the most by which a filter's region is rounded outwards
_MOST_USES = 16  # of a pattern, mask or clip, after which it is kept whole
_SUBPATH = re.compile(r"[Mm][^Mm]*")
_LEAVES = SHAPES | {"image"}
_EFFECTS = ("clip-path", "mask", "filter")


class Culled(NamedTuple):
    text: str
    kept: dict[str, Path]  # by digest, the part that shows of each bitmap that does not show whole, in fractions of it


def culled(text: str, shape: Path, aspects: Mapping[str, float]) -> Culled:
    """What shows of a drawing within a shape, which is given in fractions of it. `aspects` are those of its bitmaps."""
    root = read_back(text)
    pens = dict(reach.pens_of_definitions(root, {}))
    finder = _Finder(aspects, pens)
    page = Rect(0, 0, float(root.attrib["width"]), float(root.attrib["height"]))
    matrix = reach.view_box(root, page).then(scale(_SIDE / page.width, _SIDE / page.height))
    window = Window.of(transformed(shape, scale(_SIDE)))
    if "transform" in root.attrib or "filter" in root.attrib or "filter" in root.links:
        window = EVERYWHERE
    is_boxed = any(name in root.links for name in _EFFECTS)
    for node, pen in pens.items():  # a stroke widens what a mask leaves
        if node.tag == "mask" and pen.get("stroke", "none") not in ("none", "link"):
            node.set("stroke", pen["stroke"])
    for child in filter(is_shown, root.children):
        finder.visit(child, _State(window, matrix, reach.inherited({}, root), is_boxed))
    finder.keep_links(root)
    finder.remove_the_rest(root)
    _number_results(root)
    return Culled(write(root), dict(finder.bitmap_parts()))


class _State(NamedTuple):
    window: Window | None
    matrix: Matrix
    pen: Mapping[str, str]
    is_boxed: bool  # whether an effect above it goes by the box round what it holds


class _Finder:
    """An element may be drawn many times, and stays if any of those shows."""

    def __init__(self, aspects: Mapping[str, float], pens: Mapping[SvgElement, Mapping[str, str]]) -> None:
        self._aspects, self._pens = aspects, pens
        self._uses: dict[SvgElement, set[tuple[Window, Matrix]]] = defaultdict(set)  # of each pattern, mask and clip
        self._visited: dict[SvgElement, None] = {}
        self._shown: set[SvgElement] = set()
        self._whole: set[SvgElement] = set()  # kept as they are
        self._boxed: set[SvgElement] = set()  # must leave their box behind
        self._subpaths: dict[SvgElement, list[_Subpath]] = {}
        self._windows: dict[str, list[Window]] = defaultdict(list)  # on each bitmap

    def visit(self, node: SvgElement, outer: _State, use: SvgElement | None = None) -> bool:
        """Whether it shows."""
        self._visited[node] = None
        if node.get("display") == "none":
            return False
        state = _inside(node, outer)
        if outer.is_boxed:
            self._boxed.add(node)
        if node.tag not in _LEAVES:  # a filter may paint where there is nothing
            shows = self._container(node, state, use) or bool(state.window and "filter" in node.links)
        elif state.window and outer.window and "filter" in node.links:
            region = None if reach.has_markers(state.pen) else reach.filter_region(node)
            if shows := region is None or outer.window.meets(region.moved(state.matrix).grown(_FILTER_PIXEL)):
                self._keep_whole(node)
        else:
            shows = self._image(node, state) if node.tag == "image" else self._shape(node, state)
        if shows:
            self._shown.add(node)
            self.keep_links(node, state)
        return shows

    def _container(self, node: SvgElement, state: _State, use: SvgElement | None) -> bool:
        if node.tag == "use":
            return "href" in node.links and self.visit(node.links["href"], state, node)
        if node.tag in ("svg", "symbol"):
            state = _in_viewport(node, state, use)
        return any([self.visit(child, state) for child in node.children if is_shown(child)])  # noqa: C419

    def _shape(self, node: SvgElement, state: _State) -> bool:
        window, matrix, pen, is_boxed = state
        if is_boxed and reach.has_markers(pen):  # which some readers count in its box
            self._keep_whole(node)
        if window is None or not reach.paints(pen):
            return False
        margin = reach.of_pen(pen)
        if margin is None or reach.is_relative(node):
            self._whole.add(node)
            return True
        if node.tag != "path":
            return (box := reach.box_of(node)) is not None and window.meets(box.grown(margin), matrix)
        if node not in self._subpaths:
            self._subpaths[node] = list(_subpaths(node.get("d", "")))
        showing = [part for part in self._subpaths[node] if part.meets(window, matrix, margin)]
        for part in showing:
            part.shows = True
        if showing and (is_boxed or "link" in (pen.get("fill"), pen.get("stroke"))):  # a gradient may fill its box
            self._whole.add(node)
        return bool(showing)

    def _image(self, node: SvgElement, state: _State) -> bool:
        digest, window = _bitmap(node), state.window
        if window is None or not digest or state.pen.get("visibility", "visible") != "visible":
            return False
        if reach.is_relative(node):
            self._windows[digest].append(EVERYWHERE)
            return True
        if not (box := reach.box_of(node)) or not window.meets(box, state.matrix):
            return False
        aspect = self._aspects[digest]
        place = scale(aspect / _SIDE, 1 / _SIDE).then(reach.fitting(Rect(0, 0, aspect, 1), box, node))
        seen = window.moved(place.then(state.matrix).inverse())
        if seen := Window(box.moved(place.inverse())).intersection(seen):
            self._windows[digest].append(seen)
        return True

    def keep_links(self, node: SvgElement, state: _State | None = None) -> None:
        for name, target in node.links.items():
            if (name, node.tag) == ("href", "use") or target in self._whole:
                continue
            if not (view := _view_of(target, node, state)) or len(self._uses[target]) > _MOST_USES:
                self._keep_whole(target)
            elif view[1:] not in self._uses[target]:
                content, window, matrix = view
                self._uses[target].add((window, matrix))
                for child in filter(is_shown, content.children):
                    if content.tag == "clipPath":
                        self._clip_with(child, window, matrix)
                    else:
                        self.visit(child, _State(window, matrix, self._pens[content], False))

    def _clip_with(self, node: SvgElement, window: Window, matrix: Matrix) -> None:
        """In a clip, a shape counts whatever its paint."""
        self._visited[node] = None
        box = _known_box(node)
        if box is None or window.meets(box, reach.transform(node).then(matrix)):
            self._keep_whole(node)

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
        for node in (node for node in self._visited if node not in self._shown and node not in self._whole):
            node.links = {name: target for name, target in node.links.items() if name == "href"}
            if node not in self._boxed:
                node.set("display", "none")
            elif node.tag in _LEAVES:
                _leave_box(node)
        for node, parts in self._subpaths.items():
            is_loose = node in self._shown and node not in self._whole and node not in self._boxed
            if is_loose and not all(part.shows for part in parts):
                node.set("d", "".join(part.alone for part in parts if part.shows))
        prune(root)

    def bitmap_parts(self) -> Iterator[tuple[str, Path]]:
        whole = Window(WHOLE.moved(scale(_SIDE)))
        for digest, windows in self._windows.items():
            if not any(window.holds(whole) for window in windows):
                together = Window.union(dict.fromkeys(windows))
                if together and not together.holds(whole):
                    yield digest, transformed(together.path, scale(1 / _SIDE))


def _known_box(node: SvgElement) -> Rect | None:
    is_known = node.tag in _LEAVES and not reach.is_relative(node) and "transform-origin" not in node.attrib
    return reach.box_of(node) if is_known else None


def _view_of(target: SvgElement, node: SvgElement, state: _State | None) -> tuple[SvgElement, Window, Matrix] | None:
    """For a pattern, mask or clip that serves a node: its content, the window on that, and the way to the window."""
    window = state and state.window
    if target.tag == "pattern":  # as which Figma crops a picture
        box, shown = _known_box(node), None
        if box and state and window and (margin := reach.of_pen(state.pen)) is not None:
            part = Window(box.grown(margin)).intersection(window.moved(state.matrix.inverse()))
            shown = part and part.box
        return shown_tile(target, box, shown)
    if target.tag not in ("mask", "clipPath") or target.links or "transform-origin" in target.attrib:
        return None
    if not (state and window) or node.tag in ("svg", "symbol", "use"):
        return None
    matrix = state.matrix
    if "objectBoundingBox" in (target.get("clipPathUnits"), target.get("maskContentUnits")):
        if not (box := _known_box(node)) or "transform" in target.attrib:
            return None
        matrix = Matrix(box.width, 0, 0, box.height, box.x, box.y).then(matrix)
    if target.tag == "clipPath" and "transform" in target.attrib:
        matrix = reach.transform(target).then(matrix)
    return (target, window, matrix) if matrix.magnification else None


def _bitmap(node: SvgElement) -> str:
    return node.get("href", "").removeprefix("picture:")


def _inside(node: SvgElement, outer: _State) -> _State:
    """The state in which an element's own content is drawn."""
    window, matrix = outer.window, reach.transform(node).then(outer.matrix)
    if node.tag == "use":
        matrix = translate(*reach.lengths(node, "x", "y")).then(matrix)
    if reach.is_nought(node.get("opacity")) or not matrix.magnification:
        window = None
    elif window and ("transform-origin" in node.attrib or (node.tag == "use" and reach.is_relative(node))):
        window = EVERYWHERE
    is_disputed = node.tag in ("svg", "symbol", "use")  # readers differ on where the effects of these lie
    for name in ("clip-path", "mask"):
        if window and name in node.links and not is_disputed:
            window = window.intersection(reach.left_by(node.links[name], matrix))
    if window and ("filter" in node.links or node.get("filter", "none") != "none"):
        spread = None if is_disputed else reach.of_filter(node.links.get("filter"))
        window = EVERYWHERE if spread is None else Window(window.box.grown(spread * reach.stretch(matrix)))
    is_boxed = bool(window) and any(reach.goes_by_box(node.links[name]) for name in _EFFECTS if name in node.links)
    return _State(window, matrix, reach.inherited(outer.pen, node), outer.is_boxed or is_boxed)


def _in_viewport(node: SvgElement, state: _State, use: SvgElement | None) -> _State:
    size = {name: value for name, value in (use.items() if use is not None else ()) if name in ("width", "height")}
    frame = SvgElement("rect", {"width": "100%", "height": "100%", **node.attrib, **size}, node.pos)
    is_placed_symbol = node.tag == "symbol" and {*Rect._fields, "transform"} & node.attrib.keys()
    is_disputed = is_placed_symbol or node.links.keys() & _EFFECTS
    if is_disputed or reach.is_relative(frame) or not (box := reach.box_of(frame)):
        return state._replace(window=state.window and EVERYWHERE)
    window = state.window
    if window and node.get("overflow") not in ("visible", "auto"):
        window = window.intersection(Window(box).moved(state.matrix))
    return state._replace(window=window, matrix=reach.view_box(node, box).then(state.matrix))


class _Subpath:
    """Most start within the window, and so are never read to their end."""

    def __init__(self, data: str, pen: Point) -> None:
        self.alone = data if data[0] == "M" else f"M{values.spell(*pen, places=8)}{data}"
        x, y = [*values.numbers(data[:200]), 0.0, 0.0][:2]
        self.start = (x, y) if data[0] == "M" else (pen[0] + x, pen[1] + y)
        self.shows = False

    def end(self) -> Point:
        if self.alone.rstrip()[-1] in "Zz":
            return self.start
        segments = path_until_fault(self.alone)
        return segment_points(segments[-1])[-1] if segments else self.start

    def meets(self, window: Window, matrix: Matrix, margin: float) -> bool:
        if self.shows or window.meets(Rect(*self.start, 0, 0), matrix):
            return True
        segments = path_until_fault(self.alone)
        points = [point for line in values.polylines(segments) for point in line] or [self.start]
        return window.meets(bounds(points).grown(margin), matrix)


def _subpaths(data: str) -> Iterator[_Subpath]:
    before = None
    for part in _SUBPATH.findall(data):
        yield (before := _Subpath(part, before.end() if before and part[0] == "m" else (0.0, 0.0)))


def _leave_box(node: SvgElement) -> None:
    """Makes it an unpainted rectangle of the same size."""
    box = reach.box_of(node)
    if box is None or reach.is_relative(node):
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
