"""Reads the rows of a map's places and routes. Each mistake is told at its cell."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, did_you_mean, error, format_list, quoted, suggest
from cutsheet.core.geometry import Matrix, Point, Rect
from cutsheet.core.grouping import group_by
from cutsheet.core.scene import Stroke
from cutsheet.core.units import Length, format_mm, parse_length
from cutsheet.definition.formatted import as_figures
from cutsheet.definition.naming import column_name, slug
from cutsheet.definition.originals import as_named
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Seq
from cutsheet.layout.course import Course
from cutsheet.tables.named import row_of, table_of

_MOST_PROBLEMS = 20  # of one list: a suggestion takes a look at every place
_MOST_LISTED = 12  # ids in a remedy
_SAME_SPOT = 0.01  # millimetres
_BARE = re.compile(r"[-+]?[0-9.,]*[0-9]")
_THOUSANDS = re.compile(r"[1-9],[0-9]{3}")


def cell_length(value: Any) -> Length:
    """A bare number is millimetres."""
    text = "".join(unicodedata.normalize("NFKC", as_figures(value).replace("″", "in")).split()).replace("−", "-")
    try:
        length = parse_length(f"{text}mm" if _BARE.fullmatch(text) else text)
    except GameError:
        length = None
    if length is None or length.unit == "fr":
        remedy = "write a number of millimetres, such as 40, or a length such as 1.5in or 50%"
        raise error(f"{quoted(as_text(value))} is not a length", remedy=remedy)
    return length


class MapEntry(NamedTuple):
    """One item of a list. It is `written` in the node itself, or is a row of a table, or else all that is known of
    its place is the `pos` of the list."""

    item: Mapping[str, Any]
    number: int
    pos: Pos
    written: Node | None

    def get(self, column: str) -> Any:
        if column in self.item:
            return self.item[column]
        return next((value for name, value in self.item.items() if column_name(str(name)) == column), None)

    def text(self, column: str) -> str:
        """In the game's own language."""
        return as_text(as_named(self.get(column))).strip()

    def mistake(self, column: str, message: str, remedy: str) -> GameError:
        pos, cell = self.pos, f"the column {quoted(column)}"
        if row := row_of(self.item):
            place = row.sources[column].place if column in row.sources else None
            if isinstance(place, Cell):
                pos, cell = place.pos, f"{place.name} ({quoted(column)})"
            else:
                pos = place.start if place else row.pos
        elif isinstance(self.written, Map):
            pos = self.written.entries.get(column, self.written).pos
        else:
            cell += f" of item {self.number}"
        return error(f"{message}, in {cell}", pos, remedy)

    def length(self, column: str, whole: float) -> float:
        text = as_figures(as_named(self.get(column))).strip()
        if _THOUSANDS.fullmatch(text) and float(text.replace(",", "")) <= whole:
            raise self.mistake(column, f"the comma in {text} could mark thousands or decimals", "write it without one")
        try:
            return cell_length(text).of(whole)
        except GameError as failure:
            raise self.mistake(column, failure.problems[0].message, failure.problems[0].remedy) from None


def entries(items: Sequence[Mapping[str, Any]], pos: Pos, written: Node | None) -> list[MapEntry]:
    listed = written.items if isinstance(written, Seq) and len(written.items) == len(items) else None
    return [MapEntry(item, index + 1, pos, listed[index] if listed else None) for index, item in enumerate(items)]


class Site(NamedTuple):
    """A place. It has no `point` if that cannot be read."""

    entry: MapEntry
    point: Point | None
    drawn: Rect | None = None  # round what is drawn on it

    @property
    def name(self) -> Any:
        """As it is printed."""
        return next((self.entry.get(column) for column in ("name", "title", "id") if self.entry.text(column)), "")


class Route(NamedTuple):
    entry: MapEntry
    start: Site
    end: Site
    course: Course
    pens: list[Stroke]  # that it is drawn with


class DrawnMap(NamedTuple):
    """What one `places` node drew in `box`, which `turn` takes to the face."""

    origin: object
    box: Rect
    turn: Matrix
    sites: Sequence[Site]
    routes: Sequence[Route]


class _Mistakes:
    """Carries on after each, until there are too many to read."""

    def __init__(self, report: Report) -> None:
        self._report, self._count = report, 0

    @property
    def are_enough(self) -> bool:
        return self._count >= _MOST_PROBLEMS

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except GameError as failure:
            self._count += 1
            if self._count <= _MOST_PROBLEMS:
                self._report.record(failure)


def read_sites(
    places: Sequence[MapEntry], box: Rect, is_on_piece: Callable[[Point], bool], report: Report
) -> list[Site]:
    """x and y count from the top left corner of the box. A table has told of its own repeated ids."""
    sites, mistakes = [], _Mistakes(report)
    first: dict[str, MapEntry] = {}
    for entry in places:
        with mistakes.catching():
            other = first.setdefault(name := entry.text("id"), entry)
            is_told = other.item is not entry.item and table_of(entry.item) == table_of(other.item) != ""
            if name and other is not entry and not is_told:
                raise entry.mistake("id", f"two places have the id {quoted(name)}", "give each an id of its own")
        sites.append(Site(entry, None))
        with mistakes.catching():
            sites[-1] = Site(entry, point := _point(entry, box))
            if not is_on_piece(point):
                raise _off_the_board(entry, point, box)
    return sites


def _called(entry: MapEntry) -> str:
    name = entry.text("name") or entry.text("id")
    return f"the place {quoted(name)}" if name else "this place"


def _point(entry: MapEntry, box: Rect) -> Point:
    for column, edge in (("x", "left"), ("y", "top")):
        if not entry.text(column):
            how = f"how far it lies from the {edge}, in millimetres"
            remedy = f"write {how}" if entry.get(column) is not None else f"add a column `{column}`, which says {how}"
            raise entry.mistake(column, f"{_called(entry)} has no {column}", remedy)
    return box.x + entry.length("x", box.width), box.y + entry.length("y", box.height)


def _off_the_board(entry: MapEntry, point: Point, box: Rect) -> GameError:
    column = "x" if not box.x <= point[0] <= box.right or box.y <= point[1] <= box.bottom else "y"
    at = f"{entry.text('x')} across and {entry.text('y')} down"
    why = f"the map is {format_mm(box.width)} wide and {format_mm(box.height)} high"
    if box.contains(Rect(*point, 0.0, 0.0)):
        why = "its shape cuts off that part of the map"
    remedy = f"move it onto the board: {why}"
    return entry.mistake(column, f"{_called(entry)} lies off the board, at {at}", remedy)


def loosely(name: str) -> str:
    """Without what people type one way here and another way there: capitals, accents, spaces and punctuation."""
    if name.isascii() and name.isdigit():
        return name.lstrip("0") or "0"  # a spreadsheet makes 7 of 007
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] not in "PZC") or name


class Gazetteer:
    """Finds a place by its id, else by its name, and else by either as people type them."""

    def __init__(self, places: Sequence[MapEntry]) -> None:
        self._places = places

    def find(self, name: str) -> list[MapEntry]:
        """All that fit it equally well."""
        return self._by_id.get(name) or self._by_name.get(name) or self._by_spelling.get(loosely(name)) or []

    def hint(self, name: str) -> str:
        if close := did_you_mean(name, {*self._by_id, *self._by_name}):
            return close
        if len(self._places) > _MOST_LISTED:
            return "write the id or the name of one of the places"
        return suggest(name, {place.text("name") or place.text("id") for place in self._places} - {""}, "places")

    @cached_property
    def _by_id(self) -> dict[str, list[MapEntry]]:
        """An id that was made from a name may have been numbered, so such a place goes by its name alone."""
        named = [place for place in self._places if place.text("id") and has_own_id(place)]
        return {name: alike[:1] for name, alike in group_by(named, lambda place: place.text("id")).items()}

    @cached_property
    def _by_name(self) -> dict[str, list[MapEntry]]:
        return group_by((place for place in self._places if _name(place)), _name)

    @cached_property
    def _by_spelling(self) -> dict[str, list[MapEntry]]:
        ids = group_by(self._places, lambda place: loosely(place.text("id")))
        own = {key: alike for key, alike in ids.items() if all(map(has_own_id, alike))}
        return ids | group_by(self._places, lambda place: loosely(_name(place))) | own


def _name(place: MapEntry) -> str:
    return place.text("name") or place.text("title")


def has_own_id(place: MapEntry) -> bool:
    return getattr(place.item, "has_own_id", True) or not slug(_name(place))


def read_routes(
    routes: Sequence[MapEntry], sites: Sequence[Site], left_out: Sequence[MapEntry], report: Report
) -> list[Route]:
    """A route to a place that a filter has `left_out` is left out with it."""
    gazetteer, mistakes = Gazetteer([*(site.entry for site in sites), *left_out]), _Mistakes(report)
    by_entry, found = {id(site.entry): site for site in sites}, []
    for entry in routes:
        if mistakes.are_enough:
            break
        with mistakes.catching():
            first, second = (_end(entry, column, gazetteer) for column in ("from", "to"))
            if first is second:
                remedy = "name another place at one end, or remove the route"
                raise entry.mistake("to", f"this route leads from {quoted(entry.text('from'))} to itself", remedy)
            start, end = by_entry.get(id(first)), by_entry.get(id(second))
            if start and end and start.point and end.point:
                found.append(Route(entry, start, end, _course(entry, start.point, end.point), []))
    return found


def _end(route: MapEntry, column: str, gazetteer: Gazetteer) -> MapEntry:
    if not (name := route.text(column)):
        remedy = (
            "write a place's id or name" if route.get(column) is not None else "give it the columns `from` and `to`"
        )
        raise route.mistake(column, f"this route has no {quoted(column)}", remedy)
    if len(found := gazetteer.find(name)) > 1:
        ids = format_list((quoted(place.text("id")) for place in found[:_MOST_LISTED]), "or")
        remedy = f"write its id: {ids}" if all(map(has_own_id, found)) else "give each an `id`, and write that"
        raise route.mistake(column, f"{quoted(name)} fits {len(found)} places", remedy)
    if not found:
        raise route.mistake(column, f"there is no place {quoted(name)}", gazetteer.hint(name))
    return found[0]


def _course(route: MapEntry, start: Point, end: Point) -> Course:
    if (distance := math.dist(start, end)) < _SAME_SPOT:
        ends = f"{quoted(route.text('from'))} and {quoted(route.text('to'))}"
        raise route.mistake("to", f"this route has no length, as {ends} lie on the same spot", "move one of them")
    return Course(start, end, route.length("bend", distance) if route.text("bend") else 0.0)


def spread(routes: list[Route], gap: float, side_by_side: bool) -> list[Route]:
    """Routes that would take the same course are bent apart, or else moved apart to run `side_by_side`."""

    def side(course: Course) -> int:
        return 1 if course.start < course.end else -1

    def way(index: int) -> object:
        course = routes[index].course
        return min(course.start, course.end), max(course.start, course.end), round(course.bend * side(course), 1)

    for alike in group_by(in_paint_order(routes), way).values():
        for lane, index in enumerate(alike if len(alike) > 1 else ()):
            course, offset = routes[index].course, gap * ((len(alike) - 1) / 2 - lane)
            left = offset * side(course)
            moved = course.moved_left(left) if side_by_side else course._replace(bend=course.bend + left)
            routes[index] = routes[index]._replace(course=moved)
    return routes


def in_paint_order(drawn: Sequence[Site] | Sequence[Route]) -> list[int]:
    """Their indices, from the top of the map down and then by their cells, so that sorting a table changes nothing."""

    def rank(index: int) -> tuple[object, ...]:
        each = drawn[index]
        sites = (each,) if isinstance(each, Site) else (each.start, each.end)
        points = [site.point[::-1] for site in sites if site.point]
        cells = (cell for name, cell in each.entry.item.items() if column_name(str(name)) not in ("id", "from", "to"))
        return sorted(points), [as_text(as_named(cell)) for cell in cells], points, each.entry.text("id")

    return sorted(range(len(drawn)), key=rank)
