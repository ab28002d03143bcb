"""Adds a map, and adds, moves, joins and removes its places. All but the first write only cells of tables."""

import math
import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from cutsheet.core.diagnostics import error, plural, quoted
from cutsheet.core.geometry import Point
from cutsheet.core.units import parse_mm, resolution
from cutsheet.definition.values import as_text
from cutsheet.editor.arranging.maps import RowAddress, RowLocator, maps_on, table_named
from cutsheet.editor.edits.arranging.lengths import number_text
from cutsheet.editor.edits.arranging.selection import require_unlocked
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.components import new_file
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.table import CellChange, RemoveRows, SetCells
from cutsheet.editor.homes import home_of, name_for
from cutsheet.editor.messages import Gone, NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import CsvRows, Rows
from cutsheet.editor.rows.base import NAMING
from cutsheet.editor.starters import unused_name
from cutsheet.layout.network import DrawnMap, Gazetteer, Site, has_own_id, loosely
from cutsheet.layout.nodes.places import usual_nodes

_UNIT = re.compile(r"(\s*)(mm|cm|in|pt|px|%|[\"”″])\s*$", re.IGNORECASE)
_DECIMALS = {"in": 3, "%": 3, "cm": 3, "px": 1}  # any other unit has two
_STILL = 0.005  # millimetres
_ROUTE_HEADER = "from,to,bend\n"


def new_map(opened: OpenFace) -> dict[str, Any]:
    """A `places` node, which fills the face. Its tables are made, unless the game has some that no map shows yet."""
    assert opened.side.outline
    game, box = opened.game, opened.side.outline.box()
    is_first = not any(node.kind == "places" for node in game.templates.all_nodes)
    spare = [name for name in game.tables if is_first]
    places = next((name for name in spare if {"x", "y"} <= opened.table(name).titles.keys()), "")
    routes = next((name for name in spare if places and {"from", "to"} <= opened.table(name).titles.keys()), "")
    if not places:
        rows = "".join(f"Place {n},{round(box.width * n / 3)},{round(box.height / 2)}\n" for n in (1, 2))
        places = _add_table(opened, "places", f"name,x,y\n{rows}")
        routes = _add_table(opened, "routes", f"{_ROUTE_HEADER}Place 1,Place 2,\n")
    node = {"places": _formula(places), "routes": _formula(routes or _add_table(opened, "routes", _ROUTE_HEADER))}
    usual = usual_nodes(node)
    return node | {"route": usual["route"], "each": usual["each"]}


def _add_table(opened: OpenFace, wanted: str, text: str) -> str:
    """It reloads `opened`."""
    name = unused_name(wanted, opened.game.tables, "_")
    path = new_file(opened, home_of(opened.game) / f"{name.replace('_', '-')}.csv")
    opened.files.add(path, text.encode("utf-8-sig"))  # by which Excel knows the encoding
    write_value(opened, ["tables", name], name_for(path, [opened.game.path.parent], opened.root))
    opened.reload()
    return name


def _formula(table: str) -> str:
    return f"${{tables.{table}}}" if table.isidentifier() else f"${{tables[{table!r}]}}"


class MapEdit(Edit):
    layer: str

    def _maps(self, opened: OpenFace) -> list[DrawnMap]:
        require_unlocked([layer := opened.layer(self.layer)])
        if not (found := [drawn for each, drawn in maps_on(opened.side) if each is layer]):
            raise Gone("that map")
        return found

    def _sites(self, opened: OpenFace, rows: Sequence[str]) -> list[tuple[RowAddress, Site, DrawnMap]]:
        locator = RowLocator(opened)
        drawn = [(locator.find(site.entry), site, each) for each in self._maps(opened)[::-1] for site in each.sites]
        by_row = {each[0].row: each for each in drawn}
        if not rows or not by_row.keys() >= set(rows):
            raise Gone("that place")
        if "" in rows:
            raise error(locator.why_fixed(RowAddress()))
        return [by_row[row] for row in rows]


class MovePlaces(MapEdit):
    """Their x and y keep the unit that they have."""

    rows: list[str]
    by: tuple[Number, Number]

    def apply(self, opened: OpenFace) -> Outcome:
        sites, locator = self._sites(opened, self.rows), RowLocator(opened)
        changes: dict[str, list[CellChange]] = {}
        for found, site, drawn in sites:
            if reason := locator.why_fixed(found):
                raise error(reason)
            if site.point is None:
                raise Gone("that place")
            x, y = drawn.turn.apply(site.point)
            point = _on_map(opened, drawn, (x + self.by[0], y + self.by[1]), may_be_off=not _is_on(opened, (x, y)))
            texts = _spelled(opened, opened.table(found.table), found.row, drawn, point)
            moved = (column for axis, column in enumerate("xy") if abs(point[axis] - site.point[axis]) > _STILL)
            changes.setdefault(found.table, []).extend(CellChange(found.row, name, texts[name]) for name in moved)
        for table, cells in changes.items():
            SetCells(cells, table=table).apply(opened)
        return Outcome(f"the move of {_named([site for _, site, _ in sites])}")


class AddPlace(MapEdit):
    """`at` is on the face. Its x and y have the unit of the place before it."""

    new: NewId
    at: tuple[Number, Number]

    def apply(self, opened: OpenFace) -> Outcome:
        drawn = self._maps(opened)[0]
        if not (table := table_named(opened, opened.layer(self.layer), "places")):
            raise error("this map's places are in none of the game's tables", remedy="add the place in the game's file")
        rows, point = opened.table(table), _on_map(opened, drawn, self.at)
        if any(site.point and math.dist(site.point, point) < _STILL for site in drawn.sites):
            raise error("there is a place there already")
        cells = _new_names(rows) | _spelled(opened, rows, rows.ids[-1] if rows.ids else "", drawn, point)
        note = _append(opened, table, self.new, cells)
        opened.reload()
        locator = RowLocator(opened)
        if note or any(locator.find(site.entry).row == self.new for each in self._maps(opened) for site in each.sites):
            return Outcome("the new place", note=note)
        return Outcome("the new place", note="The map shows only some places. Fill in the new one's row to see it.")


class JoinPlaces(MapEdit):
    """A new route between two places. A map with no routes gets a table for them."""

    new: NewId
    ends: tuple[str, str]

    def apply(self, opened: OpenFace) -> Outcome:
        (_, start, drawn), (_, end, _) = self._sites(opened, self.ends)
        if start is end:
            raise error("a route joins two different places")
        gazetteer, layer = Gazetteer([site.entry for site in drawn.sites]), opened.layer(self.layer)
        cells = {"from": _called(start, gazetteer), "to": _called(end, gazetteer)}
        if "routes" not in layer.entries:
            table = _add_table(opened, "routes", _ROUTE_HEADER)
            set_keys(opened, {self.layer: {"routes": _formula(table)}}, trusted=True)
            opened.reload()
        elif not (table := table_named(opened, layer, "routes")):
            raise error("this map's routes are in none of the game's tables", remedy="add the route in the game's file")
        note = _append(opened, table, self.new, cells)
        return Outcome(f"the route from {_named([start])} to {_named([end])}", note=note)


class RemovePlaces(MapEdit):
    """Their routes go with them."""

    rows: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        sites, locator = self._sites(opened, self.rows), RowLocator(opened)
        items = {id(site.entry.item) for _, site, _ in sites}
        routes = (route for drawn in self._maps(opened) for route in drawn.routes)
        ends = ((route.entry, {id(route.start.entry.item), id(route.end.entry.item)}) for route in routes)
        cut = {locator.find(entry) for entry, own in ends if own & items}
        going = {found for found, _, _ in sites} | cut
        if RowAddress() in going:
            raise error("its routes are in none of the game's tables", remedy="remove it in the game's file")
        of_places = {found.table for found, _, _ in sites}  # they go last, once no route names them
        for table in sorted({found.table for found in going}, key=lambda table: (table in of_places, table)):
            RemoveRows([found.row for found in going if found.table == table], table=table).apply(opened)
            opened.reload()
        note = f"{plural(len(cut), 'route')} went with {'it' if len(sites) == 1 else 'them'}." if cut else ""
        return Outcome(f"the removal of {_named([site for _, site, _ in sites])}", note=note)


def _named(sites: Sequence[Site]) -> str:
    return quoted(as_text(sites[0].name)) if len(sites) == 1 else plural(len(sites), "place")


def _new_names(rows: Rows) -> dict[str, str]:
    """The cells that name a new place. Among ids that are numbers, it gets a number."""
    columns = [column for column in NAMING if rows.can_set(column)] or ["name"]
    taken = {loosely(rows.get(row, column)) for row in rows.listed for column in columns if column in rows.titles}
    number = next(number for number in count(len(rows.ids) + 1) if not {f"place{number}", f"{number}"} & taken)
    is_numbered = bool(rows.rows) and all(isinstance(row.cells.get("id"), int) for row in rows.rows)
    own_id = str(number) if is_numbered else f"place-{number}"
    return {column: own_id if column == "id" else f"Place {number}" for column in columns}


def _called(site: Site, gazetteer: Gazetteer) -> str:
    """An id that was made from its name stands in no cell, so the name is used."""
    names = [site.entry.text(column) for column in ("name", "title", "id")]
    for name in filter(None, names[::-1] if has_own_id(site.entry) else names):
        if [id(each) for each in gazetteer.find(name)] == [id(site.entry)]:
            return name
    raise error(f"another place is called {_named([site])} too", remedy="give one of them another name first")


def _append(opened: OpenFace, table: str, new: str, cells: dict[str, str]) -> str:
    """With any of these columns that the table lacks. Gives a note for the user, or nothing."""
    changes = [CellChange(new, column, text) for column, text in cells.items()]
    return SetCells(changes, [new], list(cells), table=table).apply(opened).note


def _is_on(opened: OpenFace, point: Point) -> bool:
    return opened.side.outline is not None and opened.side.outline.contains(point, _STILL)


def _on_map(opened: OpenFace, drawn: DrawnMap, point: Point, may_be_off: bool = False) -> Point:
    """A point of the face, as the map's own nodes see it."""
    if not (may_be_off or _is_on(opened, point)):
        raise error("a place must lie on the board")
    return drawn.turn.inverse().apply(point)


def _spelled(opened: OpenFace, rows: Rows, like: str, drawn: DrawnMap, point: Point) -> dict[str, str]:
    """The x and y for that point, written as those of the row `like` are."""
    texts, has_commas = {}, _has_decimal_commas(rows)
    for axis, column in enumerate("xy"):
        old = rows.get(like, column) if like and column in rows.titles else ""
        found = _UNIT.search(old) if "${" not in old else None
        unit = re.sub('["”″]', "in", found[2].lower()) if found else "mm"
        with resolution(opened.game.templates.dpi):
            per = drawn.box[axis + 2] / 100 if unit == "%" else parse_mm(f"1{unit}")
        decimals = _DECIMALS.get(unit, 2)
        number = number_text(round((point[axis] - drawn.box[axis]) / (per or 1), decimals), decimals)
        is_comma = "," in old or ("." not in old and has_commas)
        texts[column] = (number.replace(".", ",") if is_comma else number) + (found[0].rstrip() if found else "")
    return texts


def _has_decimal_commas(rows: Rows) -> bool:
    """A spreadsheet that parts cells with semicolons would read 4.5 as a date."""
    cells = "".join(rows.get(row, column) for row in rows.ids[:200] for column in "xy" if column in rows.titles)
    return "," in cells or ("." not in cells and isinstance(rows, CsvRows) and rows.text.separator == ";")
