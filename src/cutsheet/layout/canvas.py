"""What the nodes of one face share while it is laid out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from unicodedata import normalize

from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, flatten, transformed
from cutsheet.core.outline import Outline, contours
from cutsheet.core.piece import KeptWhole
from cutsheet.core.scene import Group, Item
from cutsheet.core.units import BLEED
from cutsheet.definition.expressions import Scope, Trace
from cutsheet.definition.nodes import Node, Setting
from cutsheet.definition.sources import UNWRITTEN, Cell, Source, Via
from cutsheet.definition.values import as_text
from cutsheet.layout.reads import Fetch
from cutsheet.layout.resources import Found, Resources
from cutsheet.layout.trials import Fitting, ShrinkGroup, Shrunk

if TYPE_CHECKING:
    from cutsheet.layout.network import DrawnMap

_P = ParamSpec("_P")
_T = TypeVar("_T")

_TOUCHING = 0.01  # millimetres


class Surroundings(NamedTuple):
    """What a node has from the nodes that it stands in."""

    type_values: Mapping[str, Any] = {}  # type keys that containers hand down, by attribute
    type_sources: Mapping[str, Source] = {}  # of the same, by key
    partials: tuple[Via, ...] = ()  # innermost first
    depth: int = 0
    hidden: bool = False
    shrinking: ShrinkGroup | None = None
    avoided: Mapping[str, Pos] = {}  # names, and where each is written
    avoid_gap: float = 1.0


class Origin(NamedTuple):
    """Where one drawn node comes from. A node in a loop or a partial is drawn many times."""

    node: Node
    settings: Mapping[str, Setting]  # with those of its styles
    surroundings: Surroundings
    inherits: Sequence[str] = ()  # the type keys that it takes from its containers
    values: Mapping[str, Any] = {}  # of its keys as worked out for this row, by attribute

    def source_of(self, name: str) -> Source:
        """Where the value of one of its keys is written."""
        if name in self.settings:
            return self.settings[name].source.through(*self.surroundings.partials)
        return self.surroundings.type_sources.get(name, UNWRITTEN) if name in self.inherits else UNWRITTEN


class NodePlacement(NamedTuple):
    """How a node's own keys placed it: `at` a point of `parent`, by its `anchor`, with `room` to the far edges."""

    parent: Rect
    at: Point  # in fractions of the parent
    anchor: Point  # in fractions of its size
    room: Point


class NodeBox(NamedTuple):
    """The box that a node was drawn in. `turn` takes it to the face, where the node or a container is rotated."""

    origin: Origin
    box: Rect
    turn: Matrix
    placed: NodePlacement | None  # None where its container chose the box
    items: list[Item]  # what it drew there, even if it is hidden


class FaceData(NamedTuple):
    """A row as templates see it. `facts` holds `piece` and `row`, and `sources` says where its cells are written."""

    cells: Mapping[str, Any] = {}
    facts: Mapping[str, Any] = {}
    pos: Pos | None = None
    sources: Mapping[str, Source] = {}

    def scope(self, resources: Resources) -> Scope:
        return Scope(resources.shared, self.cells, facts=self.facts, ink="full")


class Canvas:
    """A background that gets `bleeds_from` past the trim is extended to the widest bleed."""

    def __init__(
        self,
        resources: Resources,
        outline: Outline,
        safe: float,
        bleeds_from: float,
        data: FaceData,
        trace: Trace,
        fitting: Fitting,
    ) -> None:
        self.outline = outline
        self.safe = safe
        self.bleeds_from = bleeds_from
        self.trace = trace
        self.fitting = fitting
        self.report = Report()
        self.named_boxes = {"bleed": outline.box(BLEED), "trim": outline.box(), "safe": outline.safe_box(safe)}
        self.node_boxes: list[NodeBox] = []
        self.maps: list[DrawnMap] = []
        self.drawn: dict[str, list[Group]] = {}  # what the nodes with each `id` drew, as it lies on the face
        self.left_out: list[Node] = []  # by an `if`, or a `for` over nothing
        self.failed: list[Node] = []  # left out for a mistake
        self.unknown_names: list[tuple[str, Problem]] = []  # of nodes, each with the error that says so
        self.shrunk: list[Shrunk] = []
        self.breaks: tuple[set[float], set[float]] = (set(), set())  # x and y at which a board is best split
        self.kept_whole: list[KeptWhole] = []  # on the face
        self.turn = IDENTITY
        self.turned = False  # within a rotated node, boxes no longer line up with the trim
        self.space: tuple[Rect, Matrix, Path] | None = None  # a track's that is no rectangle: box, `turn` and shape
        self.fetches: list[Fetch] = []
        self.used_row_pos: Pos | None = None
        self._resources = resources
        self._data = data
        self._true_outline = outline  # even while a mirrored node is drawn

    @property
    def safe_line(self) -> Path:
        return self._true_outline.path(-self.safe)

    @property
    def dpi(self) -> float:
        """The game's `px` to the inch."""
        return self._resources.templates.dpi

    def is_on_piece(self, point: Point) -> bool:
        """Whether a point of the node that is being drawn lies within the cut."""
        return contours.contains(self._just_past_the_cut, self.turn.apply(point))

    @cached_property
    def _just_past_the_cut(self) -> list[list[Point]]:
        return flatten(self._true_outline.parallel(_TOUCHING))

    def cut_line(self, offset: float = 0.0) -> Path:
        """As the node that is being drawn sees it."""
        return transformed(self._true_outline.path(offset), self.turn.inverse())

    def shape_of(self, box: Rect) -> Path | None:
        """That of the track's space which this box stands for, if it does."""
        if self.space is None:
            return None
        own, turn, shape = self.space
        return shape if turn == self.turn and own.contains(box) and box.contains(own) else None

    def fetch(
        self, method: Callable[Concatenate[Resources, _P], Found[_T]], *arguments: _P.args, **keywords: _P.kwargs
    ) -> _T:
        """Calls a method of `Resources`, and notes the answer. Nodes have no other way to the game's files."""
        assert not keywords
        found = method(self._resources, *arguments, **keywords)
        self.fetches.append(Fetch(method, arguments, found))
        if found.problems:
            self.report.add(*found.problems)
        return found.value

    def note_drawn(self, name: str, items: Sequence[Item]) -> None:
        """Keeps what the node with that `id` drew, for text that flows round it."""
        self.drawn.setdefault(name, []).append(Group(tuple(items), self.turn))

    def unknown_name(self, name: str, failure: GameError) -> GameError:
        """Notes that the error is for want of a node with that `id`."""
        self.unknown_names += [(name, problem) for problem in failure.problems]
        return failure

    def keep_whole(self, box: Rect, name: str) -> None:
        """Keeps the seams of a split piece off that box, where they can be. Text needs no such call."""
        self.kept_whole.append(KeptWhole(box.moved(self.turn), name))

    def row_pos(self) -> Pos | None:
        """Where the row stands, for a file that the row names. Asking makes the face depend on it."""
        self.used_row_pos = self._data.pos
        return self._data.pos

    def cell_with(self, excerpt: str, text: str) -> tuple[Pos, str] | None:
        """The place of the cell that gave a text this excerpt, and words that name the cell at the end of a message."""
        cells = {column: as_text(value) for column, value in self._data.cells.items() if column in self._data.sources}
        holders = [column for column, cell in cells.items() if excerpt in cell or excerpt in normalize("NFC", cell)]
        if not holders or not (row := self.row_pos()):
            return None
        column = max(holders, key=lambda column: (cells[column] in text, len(cells[column])))
        place = self._data.sources[column].place
        if isinstance(place, Cell):
            return place.pos, f", in {place.name} ({quoted(column)})"
        return place.start if place else row, f", in the column {quoted(column)}"

    def places(self, pos: Pos, fixed: bool) -> tuple[Pos, ...]:
        """Where to look for a file that is named at `pos`. Unless the name is `fixed`, beside the row comes first."""
        return (row, pos) if not fixed and (row := self.row_pos()) else (pos,)

    @contextmanager
    def unprinted(self) -> Iterator[Report]:
        """What is laid out meanwhile leaves only its boxes. Its problems go to the report that this gives."""
        before = self.report, self.shrunk, self.breaks, self.kept_whole
        self.report, self.shrunk, self.breaks, self.kept_whole = Report(), [], (set(), set()), []
        try:
            yield self.report
        finally:
            self.report, self.shrunk, self.breaks, self.kept_whole = before

    @contextmanager
    def turning(self, turn: Matrix) -> Iterator[None]:
        before = self.turn, self.turned
        self.turn, self.turned = turn.then(self.turn), True
        try:
            yield
        finally:
            self.turn, self.turned = before

    @contextmanager
    def mirroring(self, flip: Matrix) -> Iterator[None]:
        """What is drawn meanwhile will be flipped. It sees the outline flipped too, so that it fits the real one."""
        before = self.turn, self.outline
        self.turn, self.outline = flip.then(self.turn), self.outline.flipped(flip.a < 0, flip.d < 0)
        try:
            yield
        finally:
            self.turn, self.outline = before

    def extended_into_bleed(self, box: Rect, reaches: float, to: float) -> Rect:
        """The box, with each edge that lies `reaches` or more outside the trim moved out to at least `to`."""
        near, far = self.outline.box(reaches).grown(-_TOUCHING), self.named_boxes["trim"].grown(to)
        if self.turn is not IDENTITY:  # a mirrored node sees the trim flipped
            near, far = (edge.moved(self.turn.inverse()) for edge in (near, far))
        left = min(box.x, far.x) if box.x <= near.x < box.right else box.x
        top = min(box.y, far.y) if box.y <= near.y < box.bottom else box.y
        right = max(box.right, far.right) if box.x < near.right <= box.right else box.right
        bottom = max(box.bottom, far.bottom) if box.y < near.bottom <= box.bottom else box.bottom
        unchanged = (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom)
        return box if unchanged else Rect(left, top, right - left, bottom - top)
