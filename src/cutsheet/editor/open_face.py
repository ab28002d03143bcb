"""What a page has open, or what an edit was made on: one side of one row of one component, with its files."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.definition.theme import read_themes
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.editor.book_texts import text_file
from cutsheet.editor.draft import Draft
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.layers import LaidSide, Layer, lay_out_side, side_names
from cutsheet.editor.messages import Gone, Place, PromptChoice, ask
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.owners import table_owner
from cutsheet.editor.reached import Reached
from cutsheet.editor.rows import Rows, RowSource, rows_from, source_of_rows
from cutsheet.game.kinds import KINDS
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.tables.data import Row


class OpenFace:
    """For a place that the game no longer has, the nearest is opened. That is only to be shown: `component`, `side`,
    `layer` and `own_row`, which edits use, then raise `Gone`.

    `root` is the workspace that the editor writes in, and `answers` are the user's to this edit's prompts.
    """

    def __init__(
        self, draft: Draft, files: OpenFiles, place: Place, cache: LayoutCache, root: Path, answers: Mapping[str, str]
    ) -> None:
        self.files, self.asked, self.root, self.answers = files, place, root, answers
        self.layouts, files.answers = cache, answers
        self.reached = Reached()
        self._open(draft)

    def reload(self) -> None:
        """Goes on from the game as the changes so far make it, though none is saved yet. So an edit can work in steps,
        and measure what it has done. Ask again for layers and rows, by their ids."""
        self._open(self.files.reload(self.draft))

    def ask(self, topic: str, text: str, *choices: PromptChoice) -> str:
        return ask(self.answers, topic, text, *choices)

    def confirm_overwrite(self, what: str, was: str | None, now: str, new: str) -> None:
        """Asks if a value that the user saw as `was`, and has typed over, has been changed by someone else since."""
        if was is not None and now not in (was, new):
            text = f"{what} was changed elsewhere while you typed. It now reads {quoted(now, 200)}."
            self.ask(f"overwrite {what}", text, PromptChoice("mine", "Replace it with mine", quoted(new, 200)))

    @property
    def place(self) -> Place:
        """Where it is open."""
        piece = self.row.id if self.row else ""
        table = self.asked.table if self.asked.table in self.game.tables else ""
        row = self.rows.ids[self.index] if self.row else ""
        return Place(self.name, self._side, row, piece, self.index, table, self.language)

    @cached_property
    def rows(self) -> Rows:
        """They are there even if the component cannot be loaded, as one of them may be the cause."""
        return rows_from(RowSource(self.game, self.name, self.loaded, self.files))

    def source_of(self, owner: str) -> RowSource:
        """Where the rows of any component or table are written."""
        return source_of_rows(self.game, owner, self.files)

    def table(self, name: str) -> Rows:
        """One of the game's `tables`. With no name, the component's own rows."""
        if not name:
            self.require_component()
            return self.rows
        if name not in self.game.tables:
            raise Gone(f"the table {quoted(name)}")
        if name not in self._tables:
            self._tables[name] = rows_from(self.source_of(table_owner(name)))
        return self._tables[name]

    @cached_property
    def index(self) -> int:
        """Of the row that is shown."""
        rows, asked = self.loaded.rows if self.loaded else (), self.asked
        if rows and asked.row in self.rows.ids:
            return self.rows.ids.index(asked.row)
        copies = enumerate(self.game.components[self.name].rows if rows and asked.piece else (), 1)
        named = (row.numbers.get("number", number) - 1 for number, row in copies if row.id == asked.piece)
        return next(named, max(0, min(asked.index, len(rows) - 1)))

    @property
    def row(self) -> Row | None:
        return self.loaded.rows[self.index] if self.loaded and self.loaded.rows else None

    @property
    def own_row(self) -> str:
        """The id of the row, for an edit that is meant for it alone."""
        if not self.component.rows or self.asked.row not in self.rows.ids:
            raise Gone("that row")
        return self.asked.row

    @cached_property
    def laid(self) -> LaidSide | None:
        """It is laid out only if it is needed, which it is not for a change of cells."""
        if self.loaded is None:
            return None
        laid = self.lay_out(self.row)
        self.draft.note_files(laid.problems)
        return laid

    def lay_out(self, row: Row | None) -> LaidSide:
        """The open side, for any of the component's rows."""
        return lay_out_side(self.game, self._loaded(), row, self._side, self.layouts, self.files)

    @property
    def component(self) -> Component:
        self.require_component()
        return self._loaded()

    def require_component(self) -> None:
        if self.asked.component not in ("", self.name):
            raise Gone(f"the component {quoted(self.asked.component)}")

    @property
    def side(self) -> LaidSide:
        self.require_component()
        if self.asked.side not in ("", self._side):
            raise Gone("that side")
        if self.laid is None or self.laid.outline is None:
            raise error("this component has no face to design")
        return self.laid

    def layer(self, layer_id: str) -> Layer:
        """The face itself has the empty id. A page knows a node that it has just made by its mark alone."""
        layers, later_id = list(self.side.root.walk()), self.reached.later_id(layer_id)
        found = [layer for layer in layers if layer.id == layer_id] or [each for each in layers if each.id == later_id]
        if len(found := found or [layer for layer in layers if layer.mark == layer_id]) != 1:
            raise Gone("that layer")
        return found[0]

    @cached_property
    def definitions(self) -> list[Map]:
        """The game's themes and then the game itself, as written. Later ones win."""
        settings, trees = self.game.settings, list[Node]()
        for name in settings.theme:
            with suppress(GameError):  # reported with the game
                trees += read_themes(name, settings.pos("theme"), self.game.workspace)
        return [*(tree for tree in trees if isinstance(tree, Map)), settings.written]

    def _open(self, draft: Draft) -> None:
        if draft.game is None:
            raise GameError(*draft.problems)
        for worked_out in ("rows", "index", "laid", "definitions"):
            vars(self).pop(worked_out, None)
        self.draft, self.game = draft, draft.game
        self._tables: dict[str, Rows] = {}
        listed = self.game.settings.components
        self.listed: dict[str, Node] = listed.entries if isinstance(listed, Map) else {}  # those that fail too
        self.name = self.asked.component if self.asked.component in self.listed else next(iter(self.listed), "")
        component = self.game.components.get(self.name)
        has_copies = component and component.rows and "copy" in component.rows[0].numbers
        self.loaded = replace(component, rows=as_written(component.rows)) if component and has_copies else component
        written = self.listed.get(self.name)
        kind = written.entries.get("kind") if isinstance(written, Map) else None
        named_kind = KINDS.get(kind.text) if isinstance(kind, Scalar) else None
        self.kind = self.loaded.kind if self.loaded else named_kind
        self.sides = side_names(self.loaded) if self.loaded else []
        self._side = self.asked.side if self.asked.side in self.sides else next(iter(self.sides), "")
        self._open_book()
        draft.note_files()

    def _loaded(self) -> Component:
        if self.loaded is None:
            raise error("this component has a mistake in its own settings", remedy="mend that first")
        return self.loaded

    def _open_book(self) -> None:
        """A rulebook's `document` is its Markdown file. In a language that has none yet, it is the original's."""
        self.language, self.is_untranslated = "", False
        self.document: Path | None = None
        if self.loaded and self.loaded.kind.is_document:
            edited_in, *others = offered_languages(self.game)
            self.language = self.asked.language if self.asked.language in others else ""
            code, own = self.language or edited_in, self.game.own_language
            original, found = (text_file(self.game, self.loaded, each) for each in (own, code))
            self.document = found or original
            self.is_untranslated = code != own and self.document == original
