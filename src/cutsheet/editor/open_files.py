"""A draft's files, opened for reading and for one edit."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, error, short_path
from cutsheet.core.encoding import NeedsUnicode, decode_text, encode_like, encode_unicode
from cutsheet.definition.sources import Source, TextRange
from cutsheet.editor.draft import Draft
from cutsheet.editor.identities import Identities, MarkedFile
from cutsheet.editor.messages import PromptChoice, ask
from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.splice.yaml_syntax import Steps, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.store import Rewrite
from cutsheet.game.locate import is_yaml
from cutsheet.game.model import Game
from cutsheet.tables.memory import TableMemory

TABLE_TEXTS = (".csv", ".tsv", ".tab")


class OpenFiles:
    """Nothing is written until its `rewrites` are stored."""

    def __init__(self, draft: Draft, identities: Identities) -> None:
        self._draft, self._contents, self._identities = draft, draft.contents, identities
        self.answers: Mapping[str, str] = {}  # the user's, to the offer of another encoding
        self.retyped: dict[str, dict[str, set[str]]] = {}  # new texts that may change ids, by component and row
        self._texts: dict[Path, str] = {}
        self._opened: dict[Path, YamlText | CsvText] = {}
        self._replaced: dict[Path, str] = {}
        self._added: dict[Path, bytes] = {}
        self._on_disk: dict[Path, bytes | None] = {}  # of the files whose changes the draft has loaded already

    @property
    def game(self) -> Game:
        if self._draft.game is None:
            raise GameError(*self._draft.problems)
        return self._draft.game

    def table_memory(self, component: str) -> TableMemory:
        """For one more reading of its rows, which goes on from the draft's."""
        memory = TableMemory(self._draft.memory)
        memory.begin(component)
        return memory

    def text(self, path: Path) -> str:
        """As the draft has it."""
        if path not in self._contents:
            raise error(f"the editor cannot change {short_path(path)}", remedy="save it as YAML or CSV")
        if path not in self._texts:
            self._texts[path] = decode_text(self._contents[path], path)
        return self._texts[path]

    def holds(self, path: Path) -> bool:
        return path in self._contents

    def added(self, path: Path) -> bytes:
        return self._added.get(path, b"")

    def replace(self, path: Path, text: str) -> None:
        self._replaced[path] = text

    def add(self, path: Path, content: bytes) -> None:
        """A new file."""
        self._added[path] = content

    def copy(self, source: Path, target: Path) -> None:
        """A new file, whose nodes or rows have the identities of those in `source`. Reload before changing it."""
        if is_yaml(source) or source.suffix.lower() in TABLE_TEXTS:
            copy = self._opened[target] = (self.yaml(source) if is_yaml(source) else self.csv(source)).reopened()
            copy.path = target
            self.add(target, self._encoded(copy.text, source))
        else:
            self.add(target, self.game.workspace.read(source))

    def yaml(self, path: Path) -> YamlText:
        return self._open(YamlText, path)

    def csv(self, path: Path) -> CsvText:
        return self._open(CsvText, path)

    def find(self, source: Source) -> tuple[YamlText, Steps]:
        """The file that a value is written in, and the way that led to it when the draft was loaded."""
        if isinstance(source.place, TextRange):
            file = self.yaml(source.place.start.file)
            if (steps := file.locate(source.place.start)) is not None:
                return file, steps
        if any(step.kind == "override" for step in source.via):
            raise error("this value was given when the editor was started", remedy="start the editor without it")
        remedy = "to change it, start a game with a YAML file: choose New game"
        raise error("no YAML file holds this, as the game is only a spreadsheet or pictures", remedy=remedy)

    def spelling(self, source: Source) -> str:
        """A value as a user would type it into a box."""
        file, steps = self.find(source)
        return spelling(file.at(steps).data)

    def data(self, source: Source) -> Any:
        """A value as dicts, lists and text, or None if no file holds it."""
        with suppress(GameError):
            file, steps = self.find(source)
            return file.at(steps).data
        return None

    def rewrites(self) -> dict[Path, Rewrite]:
        contents = {path: self._contents[path] for path in self._on_disk}
        for path, text in ({path: file.text for path, file in self._opened.items()} | self._replaced).items():
            if path not in self._added and text != self.text(path):
                contents[path] = self._encoded(text, path)
        files = {path: Rewrite(self._on_disk.get(path, self._contents[path]), data) for path, data in contents.items()}
        return files | {path: Rewrite(None, content) for path, content in self._added.items()}

    def reload(self, draft: Draft) -> Draft:
        """Loads the game with the changes so far. Sources from before no longer hold, but marks do."""
        changes = self.rewrites()
        changed = {path: file.after or b"" for path, file in changes.items()}
        draft = Draft(draft.path, draft.options, draft, draft.contents | changed)
        self._contents, self._on_disk = draft.contents, {path: file.before for path, file in changes.items()}
        self._opened = {path: file.reopened() for path, file in self._opened.items() if path not in self._replaced}
        self._draft, self._texts, self._replaced, self._added = draft, {}, {}, {}
        return draft

    def keep_marks(self) -> None:
        """Call once the rewrites are stored."""
        for path, file in self._opened.items():
            if path not in self._replaced:
                self._identities.remember(file)

    def _encoded(self, text: str, path: Path) -> bytes:
        try:
            return encode_like(text, self._contents[path], path)
        except NeedsUnicode as failure:
            detail = "That encoding has every letter and sign. Excel and other programs read it, and no text changes."
            choice = PromptChoice("utf-8", f"Save {path.name} as UTF-8", detail)
            ask(self.answers, f"encoding {path.name}", f"{failure.problems[0].message}.", choice)
            return encode_unicode(text, path)

    def _open(self, kind: type[MarkedFile], path: Path) -> MarkedFile:
        if not isinstance(opened := self._opened.get(path), kind):
            opened = self._opened[path] = self._identities.open(kind, self.text(path), path)
        return opened


def spelling(data: Any) -> str:
    return str(data) if isinstance(data, str) else inline(data)
