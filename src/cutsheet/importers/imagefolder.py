"""A folder of finished cards: its files, and what the keys say of them."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, error, format_list, quoted, readable_name, suggest
from cutsheet.core.files import FOLDER_ANSWERS, Workspace
from cutsheet.core.output import LEDGER
from cutsheet.core.output.names import folded
from cutsheet.core.questions import Answer, answer, unmatched
from cutsheet.definition.yamltree import Scalar, from_setting, items_of
from cutsheet.importers.implied import Stated
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES, names_picture, split_name

_MAX_DEPTH = 6  # of folders that are looked into
_MAX_NAMED = 6  # files in one message

FILE_NAME = "file-name"
EVERY_DECK = "cards"  # the component that takes the keys of the whole folder, even if no deck has that name


class NamedFile(NamedTuple):
    """A file, or a `part` of it such as a page."""

    file: Path
    part: str = ""


class CardFolder:
    """`top` is the folder. The keys that name files hold for all of it, whichever deck is given them."""

    def __init__(self, top: Path, files: Sequence[Path], workspace: Workspace, stated: Stated) -> None:
        self.top, self.workspace, self.stated, self.library = top, workspace, stated, PictureLibrary(workspace)
        self.names = {file: relative_name(file, top) for file in files}
        self._by_name = {folded(name): file for file, name in self.names.items()}
        self.as_fronts, left_out = self._all_named("as-fronts"), self._all_named("leave-out")
        self.files = [file for file in files if file not in left_out]
        self.counts = next((value for _, value in self.given("count-column")), "")  # where copies are read from
        if self.counts not in ("", "none", FILE_NAME):
            raise error("a folder has no columns", Pos(top), f"give `count-column` as {FILE_NAME} or none")
        self.texts: list[Path] = []  # the PDFs that are passed over as running text

    def values(self, component: str, key: str) -> list[str]:
        """What a component is given for a key of its `data`, which may be a list."""
        value = self.stated.get(component, {}).get(f"data.{key}", [])
        if isinstance(value, str) and not (value.startswith("[") and value.endswith("]")):
            return [value] if value.strip() else []
        try:
            items = items_of(from_setting(value, Pos(self.top)))
        except GameError:
            remedy = "put any name that has a * or a bracket in quotes, as in [a.png, '*.jpg']"
            raise error(f"`{key}` is not a list of files", Pos(self.top), remedy) from None
        return [item.text for item in items if isinstance(item, Scalar)]

    def given(self, key: str) -> list[tuple[str, str]]:
        """Each value of that key, after the component that has it."""
        return [(component, value) for component in self.stated for value in self.values(component, key)]

    def named(self, value: str) -> list[Path]:
        """The files that a value means: one by its name, those in a folder, or those that fit a pattern."""
        value = value.replace("\\", "/").removeprefix("./").rstrip("/")
        if file := self._by_name.get(folded(value)):
            return [file]
        fits = re.compile(rf"(?:.*/)?{re.escape(folded(value))}(?:\.\w+|/.+)?".replace(r"\*", ".*"))
        return [file for name, file in self._by_name.items() if fits.fullmatch(name)]

    def one_file(self, value: str) -> NamedFile:
        """The one file that a value names. It may lie outside the folder."""
        name, part = split_name(value)
        if len(found := self.named(name)) == 1:
            return NamedFile(found[0], part)
        try:
            return NamedFile(self.workspace.find(name, Pos(self.top / "game")), part)
        except GameError as failure:
            raise failure.retold(pos=Pos(self.top)) from None

    def _all_named(self, key: str) -> set[Path]:
        found = {value: self.named(value) for _, value in self.given(key)}
        for value, files in found.items():
            if not files and (names_picture(value) or "." not in value):  # no other file could be printed
                problem = self.unnamed(key, value).problems[0]
                raise GameError(*(unmatched(problem, name, key, value) for name, v in self.given(key) if v == value))
        return {file for files in found.values() for file in files}

    def unnamed(self, key: str, value: str) -> GameError:
        hint = suggest(value, self.names.values(), "files")
        return error(f"no file is named like {quoted(value)}, which `{key}` asks for", Pos(self.top), hint)

    def answer(self, words: str, keys: Mapping[str, Iterable[str | Path]], component: str = EVERY_DECK) -> Answer:
        """An answer that adds files or patterns to these keys, and keeps what they have."""
        lists = {
            key: [*self.values(component, key), *(self.names[v] if isinstance(v, Path) else v for v in values)]
            for key, values in keys.items()
        }
        return answer(words, component, {f"data.{key}": _written(values) for key, values in lists.items() if values})

    def shortly(self, files: Sequence[Path], pattern: str) -> Sequence[str | Path]:
        """The pattern, if it means just those files and they are many."""
        return [pattern] if len(files) > 2 and set(self.named(pattern)) == set(files) else files

    def listed(self, files: Iterable[Path]) -> str:
        """Files for a message."""
        names = [self.names[file] for file in files]
        return format_list([*names[:_MAX_NAMED], *[f"{len(names) - _MAX_NAMED} more"] * (len(names) > _MAX_NAMED)])


def is_cut(keys: Mapping[str, object]) -> bool:
    """Whether a component's keys say that its images are sheets of cards."""
    is_placed = any(f"data.{key}" in keys for key in ("margin", "pages", "x-cuts"))
    return is_placed or str(keys.get("data.grid", "1x1")).strip() != "1x1"


def _written(values: Sequence[str]) -> str:
    """As `--set` takes one value, or a list."""
    if len(values) == 1 and not values[0].startswith("["):
        return values[0]
    words = (value if re.fullmatch(r"\w[\w./ -]*", value) else "'" + value.replace("'", "''") + "'" for value in values)
    return f"[{', '.join(words)}]"


def relative_name(file: Path, top: Path) -> str:
    return unicodedata.normalize("NFC", readable_name(Path(os.path.relpath(file, top)).as_posix()))


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES and not path.is_dir()


def listing(folder: Path) -> list[Path]:
    """What a folder holds but for hidden files, in natural order: `card2` comes before `card10`."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__MACOSX"))]
    except OSError as failure:
        raise error(f"cannot read this folder: {failure.strerror}", Pos(folder), "check its permissions") from None
    entries = [entry for entry in entries if entry.name != FOLDER_ANSWERS]
    return sorted(entries, key=lambda entry: (natural_order(entry.stem), entry.name))


def natural_order(name: str) -> list[tuple[str, int]]:
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())]


def files_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    """The files in a folder and in its folders, but for those that Cutsheet writes to."""
    for entry in listing(folder):
        if not entry.is_dir():
            yield entry
        elif not _is_output(entry) and depth < (2 if entry.is_symlink() else _MAX_DEPTH):
            yield from files_in(entry, depth + 1)


def _is_output(folder: Path) -> bool:
    return folder.name.lower() == "build" or os.path.isfile(folder / LEDGER)  # noqa: PTH113 - Path.is_file can raise
