"""Sorts any row's columns into the parts that the built-in templates show. Templates read them as `piece.parts`."""

from __future__ import annotations

import itertools
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, named, quoted
from cutsheet.core.scene import Color
from cutsheet.definition.colors import ColorName
from cutsheet.definition.languages import is_twin
from cutsheet.definition.originals import as_named, has_other_name
from cutsheet.definition.theme import Theme
from cutsheet.definition.values import as_shown, as_text, translated
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.data import Row
from cutsheet.tables.memory import TableMemory
from cutsheet.text.string_operations import separated, stripped
from cutsheet.text.styled import joined

# The columns that each part comes from. Where a part takes one column, it takes the earliest here.
COLUMNS = {
    "name": ("name", "title", "card_name", "label", "card", "heading"),
    "text": ("text", "effect", "description", "rules", "rules_text", "card_text", "ability", "body"),
    "flavor": ("flavor", "flavour", "flavor_text", "flavour_text", "quote"),
    "type": ("type", "kind", "category", "subtype", "suit"),
    "cost": ("cost", "price"),
    "value": ("value", "number", "rank", "points", "score"),
    "pips": ("pips", "dots"),
    "icon": ("icon", "symbol"),
    "image": ("image", "art", "picture", "illustration"),
    "color": ("color", "colour"),
}
_ROLES = {column: role for role, columns in COLUMNS.items() for column in columns}
_NOT_WORDS = ("color", "icon", "image", "cost", "pips")
PART_COLUMNS = frozenset(_ROLES)
# Headers in several languages, which tell the readers of spreadsheets what a column is for.
NAMING = frozenset(
    """name title label card word phrase prompt question front term nom titre carte mot recto titel karte kartenname
    wort begriff frage nombre título titulo carta palabra pregunta nome titolo parola domanda naam nazwa namn navn nimi
    название имя 名前 名称 이름""".split()  # noqa: SIM905
)
DESCRIBING = frozenset(
    """text effect description ability rules answer back definition image art picture texte effet réponse verso wirkung
    effekt beschreibung antwort texto efecto respuesta descripción testo effetto risposta descrizione efeito descrição
    tekst opis текст описание 效果 効果""".split()  # noqa: SIM905
)
_SINGLE = ("name", "cost", "value", "pips", "icon", "image", "color")
_SETTINGS = (
    "back_title",
    "back_color",
    "back_ink",
    "pip_color",
    "show_reminders",
)  # inputs of built-in templates, not content
_CARD = {*COLUMNS, "other"}
_EMBLEM = {"name", "value", "pips", "icon", "image", "color"}
_SHOWN = {
    "playtest-card": _CARD,
    "illustrated-card": _CARD,
    "tile": _EMBLEM | {"text"},
    "token": _EMBLEM,
    "standee": _EMBLEM,
    "die-face": _EMBLEM,
}

_MARKUP = re.compile(r"\{([^{}]*)\}|[{}\\]|(?<=.)\*|\*(?=.)")
_LONGEST_NAME = 48  # characters: a longer cell is a sentence
_LONGEST_STAT = 5
_LONGEST_COST = 8  # an icon counts as one
_PALETTE = ("#b0413e", "#2b6a8f", "#3f7d4e", "#7a4e9b", "#b8621b", "#1f7a7a", "#a23b72", "#6b6b23", "#44519e")
_PLAIN = "#34455a"
_DARK = "#1d232b"


class Parts(Mapping[str, Any]):
    """Worked out when first read, as most templates never do."""

    def __init__(
        self, cells: Mapping[str, Any], theme: Theme, private: Set[str] = frozenset(), headers: Mapping[str, str] = {}
    ) -> None:
        self.cells, self.private = cells, private  # the row has these columns too, which are no part
        self._theme, self.headers, self.words = theme, headers, theme.translated_words

    def __getitem__(self, key: str) -> Any:
        return self._parts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    @cached_property
    def has_translation(self) -> bool:
        return has_other_name(list(self.cells.values()))

    def without_theme(self) -> Parts:
        """It can only be compared."""
        bare = Parts(self.cells, self._theme, self.private, self.headers)
        del bare._theme
        return bare

    def given(self, values: Mapping[str, Any]) -> Parts:
        """With those values of a `with` that are named like a part's column."""
        return Parts(
            {**self.cells, **{name: values[name] for name in values if name in _ROLES}},
            self._theme,
            headers=self.headers,
        )

    @cached_property
    def texts(self) -> dict[str, str]:
        return {column: stripped(as_shown(self._or_original(column, value))) for column, value in self.cells.items()}

    @cached_property
    def roles(self) -> dict[str, str]:
        """The part that each column of content goes to; `other` if it is none of them."""
        names_template = self.texts.get("front", "") in ("", *_SHOWN)
        skipped = ("id", "back", "front" if names_template else "", *_SETTINGS)
        content = [column for column in self.texts if column not in skipped and not is_twin(column, self.cells)]
        roles = {column: self._role(column) for column in content}
        if len(roles) > 1:  # a die's faces may be numbered as well as labelled
            roles = {c: role for c, role in roles.items() if c not in ("face", "side") or not self.texts[c].isdecimal()}
        for role in _SINGLE:
            rivals = sorted((c for c in roles if roles[c] == role), key=lambda c: _rank(c, role))
            roles |= dict.fromkeys(rivals[1:], "other")
        if "name" not in roles.values() and (column := next((c for c in roles if roles[c] == "other"), None)):
            roles[column] = "name" if len(self.texts[column]) <= _LONGEST_NAME else "text"
        return roles

    @cached_property
    def emblem_roles(self) -> dict[str, str]:
        """A small piece has room for one name and one value, and takes what there is for them."""
        roles = dict(self.roles)
        for wanted, stand_in in (("name", "type"), ("name", "text"), ("value", "cost"), ("value", "other")):
            if wanted not in roles.values():
                spare = (c for c in roles if roles[c] == stand_in)
                if column := next((c for c in spare if wanted == "name" or self._is_stat(c)), None):
                    roles[column] = wanted
        return roles

    @cached_property
    def _parts(self) -> dict[str, Any]:
        name, value, kind = self._joined("name"), self._joined("value"), self._joined("type", " · ")
        others = self._filled(self.roles, "other", "pips", *(("value",) if name else ()))
        lines = [joined((f"**{self._heading(c)}:** ", self.texts[c])) for c in others if not self._is_stat(c)]
        text = separated(filter(None, [self._joined("text"), *lines]), "\n")
        color = self._joined("color") or self._color_of_type()
        bare, given_id = not self.roles.keys() - set(COLUMNS["color"]), self.texts.get("id", "")
        return {
            "name": given_id if bare else name or value,
            "text": self._standing_for(text, [*self._filled(self.roles, "text"), *others], "\n"),
            "type": kind,
            **{role: self._joined(role) for role in ("flavor", "cost", "pips", "icon", "image")},
            "stats": [{"name": self._heading(c), "value": self.texts[c]} for c in others if self._is_stat(c)],
            "id": "" if bare else given_id,
            "color": color,
            "colored": bool(self._joined("color")),
            "ink": _DARK if _is_light(self._color(color)) else "white",
            "label": given_id if bare else self._joined("name", roles=self.emblem_roles),
            "value": self._joined("value", roles=self.emblem_roles),
            "caption": self._joined("text", roles=self.emblem_roles),
            "bare": bare and (not given_id or given_id.isdecimal()),
        }

    def _color_of_type(self) -> str:
        """It goes by the original words, so that a card has one colour in every language."""
        cells = (self.cells[column] for column, role in self.roles.items() if role == "type")
        texts = (stripped(as_shown(getattr(cell, "original", None) or as_named(cell))) for cell in cells)
        kind = " · ".join(filter(None, texts))
        return _PALETTE[zlib.crc32(kind.encode()) % len(_PALETTE)] if kind else _PLAIN

    def _or_original(self, column: str, value: Any) -> Any:
        """The original of a translated cell, where only that names an icon or a colour."""
        if (original := as_named(value)) is value:
            return value
        role = _ROLES.get(column)
        names_color = role == "color" and self._color(original) is not None and self._color(as_text(value)) is None
        return original if names_color or (role == "icon" and original in self._theme.icons) else value

    def _role(self, column: str) -> str:
        text, role = self.texts[column], _ROLES.get(column, "other")
        if looks_like_picture(text):
            return "image"
        fits = {
            "image": False,
            "icon": text in self._theme.icons,
            "color": role == "color" and self._color(text) is not None,
            "pips": text.isdecimal(),
            "cost": len(re.sub(r"\{[^{}]*\}", "*", text)) <= _LONGEST_COST,
        }
        return role if not text or fits.get(role, True) else "other"

    def _heading(self, column: str) -> str:
        """A keyword of that name translates it."""
        heading = _MARKUP.sub(self._as_text, heading_of(column, self.headers))
        return self.words.get(column) or heading

    def _as_text(self, found: re.Match[str]) -> str:
        """Only an icon of the game's stays markup."""
        return found[0] if found[1] in self._theme.icons else re.sub(r"([{}*\\])", r"\\\1", found[0])

    def _is_stat(self, column: str) -> bool:
        text = self.texts[column]
        return len(text) <= _LONGEST_STAT and not (len(text) > 1 and text.isalpha())

    def _color(self, text: str) -> Color | None:
        try:
            return ColorName(text[:100]).resolve(self._theme.colors)
        except GameError:
            return None

    def _filled(self, roles: Mapping[str, str], *wanted: str) -> list[str]:
        return [column for column, role in roles.items() if role in wanted and self.texts[column]]

    def _joined(self, role: str, separator: str = "\n", roles: Mapping[str, str] | None = None) -> str:
        columns = self._filled(roles or self.roles, role)
        return self._standing_for(separated((self.texts[column] for column in columns), separator), columns, separator)

    def _standing_for(self, text: str, columns: Sequence[str], separator: str) -> str:
        """Words keep their originals, which tell a keyword from a word that only looks like one."""
        cells = [self.cells[column] for column in columns if _ROLES.get(column) not in _NOT_WORDS]
        return translated(text, separator.join(map(as_text, as_named(cells)))) if has_other_name(cells) else text


def warn_unshown(
    front: object, rows: Sequence[Row], theme: Theme, report: Report, has_back: bool, memory: TableMemory
) -> None:
    """If `front` names a built-in template, warn of the columns that it leaves out."""
    if not isinstance(front, str) or front not in _SHOWN:
        return
    left_out: dict[str, Pos] = {}
    settings = rows[0].shaping | rows[0].private | {rows[0].count_column} if rows else set()
    unshown = memory.each(_unshown, (row.cells for row in rows), front, settings, _Names(theme))
    for row, names in itertools.compress(zip(rows, unshown, strict=True), unshown):
        for column in names:
            left_out.setdefault(column, row.pos)
    backed = next((row for row in rows if row.cells.get("back", "") != ""), None)
    if backed and not has_back:
        report.warn("the column 'back' is not printed", backed.pos, "give the component `back: $back`")
    if left_out:
        columns = named("column", left_out)
        remedy = "write a `front` of your own to print more, or start a header with // to leave its column out"
        report.warn(f"the template {quoted(front)} does not print the {columns}", next(iter(left_out.values())), remedy)


class _Names:
    """A theme, which equals any other that gives the same names to icons and colours."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def __eq__(self, other: object) -> bool:
        one = self.theme
        return isinstance(other, _Names) and (set(one.icons), one.colors) == (
            set(other.theme.icons),
            other.theme.colors,
        )


def _unshown(cells: Mapping[str, Any], front: str, settings: Set[str], names: _Names) -> list[str]:
    parts, shown = (
        Parts({name: cell for name, cell in cells.items() if name not in settings}, names.theme),
        _SHOWN[front],
    )
    roles = parts.roles if shown is _CARD else parts.emblem_roles
    return [column for column, role in roles.items() if role not in shown and parts.texts[column]]


def _rank(column: str, role: str) -> int:
    return (*COLUMNS[role], column).index(column)


def heading_of(column: str, headers: Mapping[str, str]) -> str:
    if column in headers:
        return headers[column]
    words = column.replace("_", " ")
    return words.upper() if len(words) <= 2 else words.capitalize()


def _is_light(color: Color | None) -> bool:
    """Whether dark type reads better on it than white. Paper shows through what is translucent."""
    if color is None:
        return False
    return 1 - color.alpha * (1 - color.luma) > 0.6
