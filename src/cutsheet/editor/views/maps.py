"""The places and routes of a face's maps, for the canvas to drag. All points are on the face."""

from collections.abc import Sequence

from cutsheet.core.geometry import Point, Rect
from cutsheet.core.grouping import group_by
from cutsheet.definition.values import as_text
from cutsheet.editor.arranging.maps import RowLocator, maps_on, table_named
from cutsheet.editor.layers import LaidSide, Layer, value_of
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.network import DrawnMap, Route, Site


class SiteView(Message, gc=False):
    """`box` is round what is drawn on it, and `fixed` says why it cannot be dragged."""

    table: str
    row: str
    name: str
    at: Point
    box: tuple[float, float, float, float]
    fixed: str


class RouteView(Message, gc=False):
    """`ends` count the map's places. `pens` are the colour and the width of each of its lines. `detail` tells it
    from other routes between the same places."""

    table: str
    row: str
    ends: tuple[int, int]
    bend: float
    pens: list[tuple[str, float]]
    detail: str


class MapView(Message):
    """`table` is the one that a new place goes into, and `size` that of a place."""

    layer: str
    table: str
    route_columns: list[str]
    size: float
    places: list[SiteView]
    routes: list[RouteView]


def map_views(opened: OpenFace, side: LaidSide) -> list[MapView]:
    locator = RowLocator(opened)
    return [_map_view(opened, locator, layer, drawn) for layer, drawn in maps_on(side)] if side.face.maps else []


def _details(twins: Sequence[Route]) -> list[str]:
    """By the first column in which they all differ, or else by their order."""
    for column in (name for name in twins[0].entry.item if name not in ("id", "from", "to")):
        cells = [route.entry.text(column) for route in twins]
        if len(set(cells)) == len(cells):
            return [f"{column} {cell}" if cell else f"no {column}" for cell in cells]
    return [f"{number} of {len(twins)}" for number in range(1, len(twins) + 1)]


def _map_view(opened: OpenFace, locator: RowLocator, layer: Layer, drawn: DrawnMap) -> MapView:
    turn, sites = drawn.turn, [(site, site.point) for site in drawn.sites if site.point]
    numbers = {id(site.entry): number for number, (site, _) in enumerate(sites)}
    alike = group_by(drawn.routes, lambda route: frozenset((id(route.start.entry), id(route.end.entry))))
    details = {
        id(route): told
        for twins in alike.values()
        if twins[1:]
        for route, told in zip(twins, _details(twins), strict=True)
    }
    side = -1 if turn.a * turn.d < turn.b * turn.c else 1

    def site_view(site: Site, point: Point) -> SiteView:
        found, box = locator.find(site.entry), (site.drawn or Rect(*point, 0, 0)).moved(turn)
        return SiteView(*found, as_text(site.name), turn.apply(point), box, locator.why_fixed(found))

    def route_view(route: Route) -> RouteView:
        ends = numbers[id(route.start.entry)], numbers[id(route.end.entry)]
        pens = [(getattr(pen.color, "hex", "black"), pen.width) for pen in route.pens]
        return RouteView(*locator.find(route.entry), ends, route.course.bend * side, pens, details.get(id(route), ""))

    routes = table_named(opened, layer, "routes")
    return MapView(
        layer=layer.id,
        table=table_named(opened, layer, "places"),
        route_columns=list(opened.table(routes).titles) if routes else [],
        size=value_of(layer, "place-size"),
        places=[site_view(*each) for each in sites],
        routes=list(map(route_view, drawn.routes)),
    )
