"""What the page has open: one side of one row of one component, with the files behind it."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error
from cutsheet.definition.yamltree import Map, Node, Scalar, parse_yaml
from cutsheet.editor.draft import Draft, OpenFiles
from cutsheet.editor.layers import LaidSide, Layer, lay_out_side, side_names
from cutsheet.editor.request import BadRequest, Request
from cutsheet.editor.rows import Rows, open_rows
from cutsheet.editor.store import TEXT_SUFFIXES
from cutsheet.game.kinds import KINDS
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written
from cutsheet.layout.face_cache import LayoutCache


class OpenFace:
    """`place` names a component, a side and a row. For one that the game no longer has, the nearest is taken.

    `root` is the workspace that the editor writes in.
    """

    def __init__(self, draft: Draft, place: Request, cache: LayoutCache, root: Path) -> None:
        if draft.game is None:
            raise GameError(*draft.problems)
        self.draft, self.game, self.root = draft, draft.game, root
        self.files = OpenFiles(draft)
        listed = self.game.settings.components
        self.listed: dict[str, Node] = listed.entries if isinstance(listed, Map) else {}  # those that fail too
        asked = place.get("component", str, "")
        self.name = asked if asked in self.listed else next(iter(self.listed), "")
        component = self.game.components.get(self.name)
        self.loaded = component and replace(component, rows=as_written(component.rows))
        written = self.listed.get(self.name)
        kind = written.entries.get("kind") if isinstance(written, Map) else None
        named_kind = KINDS.get(kind.text) if isinstance(kind, Scalar) else None
        self.kind = self.loaded.kind if self.loaded else named_kind
        rows = self.loaded.rows if self.loaded else ()
        self.index = max(0, min(place.get("row", int, 0), len(rows) - 1))
        if (wanted := place.get("id", str, "")) and rows and rows[self.index].id != wanted:
            copies = enumerate(component.rows if component else (), 1)
            self.index = next((row.numbers.get("number", n) - 1 for n, row in copies if row.id == wanted), self.index)
        self.row = rows[self.index] if rows else None
        self.sides = side_names(self.loaded) if self.loaded else []
        self._side = side if (side := place.get("side", str, "")) in self.sides else next(iter(self.sides), "")
        self._cache = cache
        self.document = self._find_document()
        draft.note_files()

    @cached_property
    def laid(self) -> LaidSide | None:
        """It is laid out only if it is needed, which it is not for a change of cells."""
        laid = lay_out_side(self.game, self.loaded, self.row, self._side, self._cache) if self.loaded else None
        self.draft.note_files()
        return laid

    @property
    def component(self) -> Component:
        if self.loaded is None:
            raise error("this component has a mistake in its own keys", remedy="mend that first")
        return self.loaded

    @property
    def side(self) -> LaidSide:
        if self.laid is None or self.laid.outline is None:
            raise error("this component has no face to design")
        return self.laid

    @cached_property
    def rows(self) -> Rows:
        return open_rows(self.component, self.files)

    @cached_property
    def definitions(self) -> list[Map]:
        """The game's theme files and then the game itself, as written. Later ones win."""
        settings, trees = self.game.settings, list[Node]()
        for name in settings.theme:
            with suppress(GameError):  # reported with the game
                path = self.game.workspace.find(name, settings.pos("theme"))
                trees.append(parse_yaml(self.files.text(path), path))
        return [*(tree for tree in trees if isinstance(tree, Map)), settings.node]

    def layer(self, address: str) -> Layer:
        for layer in self.side.root.walk():
            if address_text(layer.address) == address:
                return layer
        raise BadRequest("layer")

    def _find_document(self) -> Path | None:
        """The Markdown file of a rulebook."""
        if self.loaded and self.loaded.kind.is_document:
            settings = self.loaded.settings
            with suppress(GameError):  # reported with the whole game
                path = self.game.workspace.find(str(settings.given["source"]), settings.pos("source"))
                self.game.workspace.read_text(path)
                return path if path.suffix.lower() in TEXT_SUFFIXES else None
        return None


def address_text(address: tuple[str | int, ...]) -> str:
    return ".".join(map(str, address))
