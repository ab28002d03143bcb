"""A component, and what every kind of component must be able to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cutsheet.core.diagnostics import GameError, Pos, Report, quoted
from cutsheet.core.messages import Messages
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.units import BLEED
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.languages import with_original
from cutsheet.definition.nodes import FaceSource
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme
from cutsheet.definition.types import FACE, TEXT, Type, choice, map_of, text_of
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.numbering import as_written
from cutsheet.layout.face import LaidFace
from cutsheet.tables.data import Row
from cutsheet.tables.rows import RowReader

HOME, VENDOR, TABLE = OUTPUTS = ("home", "vendor", "table")
_OUTPUT = choice(*OUTPUTS, vendors=VENDOR)
_OUTPUTS_JSON = {"anyOf": [{"type": "array", "items": _OUTPUT.json}, {"enum": list(OUTPUTS)}, {"type": "string"}]}


def _outputs(value: Any) -> frozenset[str]:
    words = value if isinstance(value, list) else text_of(value).replace(",", " ").split()
    return frozenset() if words == ["none"] else frozenset(map(_OUTPUT.parse, words))


class ComponentKeys(Record):
    kind = required(TEXT, "What it is.", shown=rare("Kind", control="none"))
    title = translatable(
        key(
            TEXT,
            "Its name in the guide, on labels and in the editor. `title_fr` is its translation.",
            "",
            shown=usual("Title", tip="What players call it, in the guide and on the sheets' labels."),
        )
    )
    product = key(
        map_of(TEXT),
        "Its product at each vendor, such as `{gamecrafter: PokerDeck}`.",
        {},
        shown=rare("Vendors' products", "print", tip="The product to order at each vendor.", control="products"),
    )
    outputs = key(
        Type("list of `home`, `vendor`, `table`", _outputs, _OUTPUTS_JSON, control="ticks"),
        "What it is for: printing at `home`, a `vendor`, and a virtual `table`. The plain formats take everything.",
        frozenset(OUTPUTS),
        shown=usual(
            "Made for",
            "print",
            tip="Where this component goes. PNG, SVG and PDF exports take it anyway.",
            choices={HOME: "Printing at home", VENDOR: "Vendors", TABLE: "Virtual tables"},
        ),
    )


_Keys = TypeVar("_Keys", bound=ComponentKeys)


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    kind: Kind[Any]
    pos: Pos
    settings: ComponentKeys  # `kind.settings(component)` gives them with the kind's own keys
    faces: Mapping[str, FaceSource]  # by key, such as `front` and `back`
    rows: tuple[Row, ...]  # never empty but for a filter; a die has one for each face
    outline: Outline | None = None  # its first row's; a square for a die; None for a box or a rulebook
    safe: float = 0.0
    count: int = 1  # copies of each row; of a die, the number of dice
    stock: str = "paper"
    given: Mapping[str, Any] = field(default_factory=dict)  # its `with`
    art_bleed: float | None = None
    rules: frozenset[str] = frozenset()  # what its own keys read
    bleed: float | None = None  # at home, if it has its own

    @property
    def title(self) -> str:
        """What players call it, in the language that is being built."""
        return " ".join(self.settings.title.split()) or self.name

    @property
    def outputs(self) -> frozenset[str]:
        return self.settings.outputs

    def is_for(self, output: str) -> bool:
        """Whether it goes to that one of the `OUTPUTS`. An empty one stands for any."""
        return output in self.outputs if output else bool(self.outputs)

    def why_not_for(self, output: str) -> str:
        """Empty if it is for that one of the `OUTPUTS`."""
        return "" if output in self.outputs else f"`outputs` does not list `{output}`"

    @property
    def copies(self) -> int:
        return self.count if self.kind.rolls else sum(row.count for row in self.rows)

    @property
    def facts(self) -> dict[str, Any]:
        """What expressions see as `components.NAME`."""
        rows = [{**row.cells, "id": row.id_value, "count": row.count} for row in as_written(self.rows)]
        size = {"width": self.outline.width, "height": self.outline.height} if self.outline else {}
        designs = sum(1 for row in rows if row["count"])
        title = with_original(self.title, self.settings.written, "title") if self.settings.translated else self.title
        return {"title": title, "count": self.copies, "designs": designs, "rows": rows, **size}

    def printed_rows(self) -> Iterator[tuple[int, Row, Outline, float]]:
        """Each row that has copies, with its number from 1, its outline and its safe margin."""
        assert self.outline
        for number, row in enumerate(self.rows, 1):
            if row.count:
                yield (number, row, row.outline, row.safe) if row.outline else (number, row, self.outline, self.safe)


class Reader(NamedTuple):
    """What a kind needs to read one component."""

    scope: Scope
    templates: Templates
    rows: RowReader
    report: Report


class Contents(NamedTuple):
    """What packaging has room for: so many cards, of which the largest has this outline, upright."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    largest: Outline


class Inside(NamedTuple):
    """The room in a box. Its front is `width` by `height`."""

    width: float
    height: float
    depth: float

    def takes(self, other: Inside) -> bool:
        """Whether it is at least as large each way."""
        return all(need <= has + 0.01 for need, has in zip(other, self, strict=True))


class FaceMaker(Protocol):
    """What a kind needs to make pieces."""

    report: Report
    title: str
    theme: Theme
    messages: Messages
    components: Mapping[str, Component]

    def face(
        self,
        component: Component,
        side: str,
        outline: Outline,
        safe: float,
        row: Row,
        number: int = 1,
        bleeds_from: float = BLEED,
    ) -> LaidFace:
        """The face that the component's key `side` gives one row. Templates see `number` as `piece.number`."""


class Kind(PieceKind, ABC, Generic[_Keys]):
    """`table` has its keys. `PieceKind` lists what it can tell the later stages."""

    table: type[_Keys]
    repeats: Mapping[str, str] = {}  # for a side that has no face, the side that is printed there too

    @abstractmethod
    def read(self, name: str, node: Map, reader: Reader) -> Component:
        """It raises GameError, which has no problems if they are in the report already."""

    @abstractmethod
    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        """One for each different thing to cut out."""

    def settings(self, component: Component) -> _Keys:
        assert isinstance(component.settings, self.table)
        return component.settings

    def contents(
        self, component: Component, components: Mapping[str, Component], output: str = HOME
    ) -> Contents | None:
        """None unless it is packaging that goes by a number of cards."""
        return None

    def inside(self, component: Component, components: Mapping[str, Component], output: str = HOME) -> Inside | None:
        """None unless it is packaging."""
        return None

    def outside(
        self, component: Component, components: Mapping[str, Component], output: str
    ) -> tuple[float, float, float] | None:
        """The room that it takes when it is shut. None unless it is packaging."""
        return None

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        """The outline that a vendor's product must match, or None if it can be made to fit any."""
        return piece.outline if piece else None

    def read_keys(self, name: str, node: Map, reader: Reader) -> tuple[_Keys, dict[str, FaceSource]]:
        """The component's settings, and its faces by key."""
        settings = self.table.read(
            node, f"the component {quoted(name)}", reader.scope, reader.report, reader.rows.language
        )
        sides = (side for side, spec in self.table.keys.items() if spec.type is FACE and side in settings)
        faces = {side: reader.templates.face(node.entries[side], reader.report) for side in sides}
        if not settings.complete:
            raise GameError()  # reported with the keys
        return settings, faces
