"""Translations of columns and keys: `name_fr` is the French for `name`, and can take its place."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from cutsheet.definition.values import Flag, as_text, column_name, translated
from cutsheet.pictures.names import looks_like_picture

ENDING = r"_[a-z]{2,3}(?:[_-][A-Za-z0-9]{2,4})*"  # _fr, _pt_br, _zh-Hant
_TRANSLATION = re.compile(f"(.+?){ENDING}")


def endings(language: str) -> list[str]:
    """The endings that a language takes, with the best last: `_pt`, then `_pt_br`."""
    words = column_name(language).split("_") if language else []
    return ["_" + "_".join(words[:length]) for length in range(1, len(words) + 1)]


def original_of(name: str) -> str:
    """`title` for `title_fr`. It is empty for a name with no such ending."""
    match = _TRANSLATION.fullmatch(name)
    return match[1] if match else ""


def same_language(one: str, other: str) -> bool:
    """Whether they differ in their region at most."""
    return endings(one)[:1] == endings(other)[:1]


class Translator:
    """With the language `fr`, `name_fr` stands in for `name`, unless it is empty. So too within a mapping."""

    def __init__(self, language: str, icons: Collection[str] = ()) -> None:
        self.language = language
        self._endings = endings(language)
        self._icons = icons
        self.used = False  # whether any column was in the language

    @property
    def recipe(self) -> object:
        """All that its translations depend on."""
        return (self.language, list(self._icons)) if self.language else None

    def pairs(self, names: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each name that is in the language, with the name that it translates. A region's come last, and so win."""
        return ((name, name.removesuffix(end)) for end in self._endings for name in names if name.endswith(end))

    def cells(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        result = {name: self.cells(cell) if isinstance(cell, dict) else cell for name, cell in cells.items()}
        for name, stem in self.pairs(cells):
            self.used = True
            if cells[name] != "" or stem not in result:
                result[stem] = self._standing_for(cells[name], cells.get(stem, ""))
        return result

    def lacking(self, names: Mapping[str, Any], cells: Mapping[str, Any]) -> Iterable[str]:
        """Those of `names` that have a value, and columns for its translation that are empty."""
        for name, value in names.items():
            translations = [cells[name + ending] for ending in self._endings if name + ending in cells]
            if value != "" and translations and all(text == "" for text in translations):
                yield name

    def _standing_for(self, cell: Any, original: Any) -> Any:
        """A translation that names a picture or an icon of its own does not fall back on the original's."""
        words = isinstance(cell, str) and not isinstance(cell, Flag) and isinstance(original, str) and original != ""
        if not words or cell in self._icons or looks_like_picture(cell):
            return cell
        return translated(cell, as_text(original))
