"""Which of a component's columns are worth counting, and how their cells read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cutsheet.core.css_colors import css_color
from cutsheet.definition.formatted import Formatted, unformatted
from cutsheet.definition.house_style import NUMBER
from cutsheet.definition.languages import original_of
from cutsheet.definition.originals import as_named
from cutsheet.definition.theme import Theme
from cutsheet.definition.values import Flag, as_text, typed
from cutsheet.game.counting.census import FACE_NUMBER, CountedRow, numbers_faces
from cutsheet.game.kinds.kind import Component
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.parts import COLUMNS, DESCRIBING, NAMING, Parts
from cutsheet.text.markup import ICON_TAG

_NAMES = {*COLUMNS["name"], *NAMING} - {"front"}
_TEXTS = {*COLUMNS["text"], *COLUMNS["flavor"], *DESCRIBING} - {"back"}
_KINDS = {name for part in ("type", "cost", "value", "icon", "color") for name in COLUMNS[part]}
_IDS = re.compile(r"(.+_)?id")
_SERIALS = re.compile(r"(.+_)?(#|n[or]|num|number|index|serial|code|row)|n")
_PADDED = re.compile(r"[-+−]?0[0-9]+")
_SEVERAL_NUMBERS = re.compile(r"[0-9]+(,[0-9]+){2,}")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(,[0-9]{3}){1,4}(\.[0-9]+)?")
_DECIMAL_COMMA = re.compile(r",([0-9]{1,2}|[0-9]{4,})(?![0-9])")
_FORMAT = re.compile(r"(?P<before>[^\d(+−-]*)[\d.,/ \xa0\u202f]*\d(?P<after>[^\d)]*)")  # of a number above 0
_FILE_NAME = re.compile(r".+\.(pdf|ya?ml|md|txt|[ct]sv|xlsx|ods|json|[ot]tf|psd|ai|eps|avif|heic)", re.IGNORECASE)
_SYMBOL = re.compile(r"\{[^{}]*\}")
_WITH_UNIT = re.compile(r"(?P<before>[$£¥€₹₩₽] ?)?(?P<number>[-+−]?[\d.,٫]+)(?(before)|(?P<after> ?[%％٪$£¥€₹₩₽円]))")
_PLAIN_SIGNS = str.maketrans("．＋－٫", ".+-.")
_SEPARATORS = r" *[,;|、，،·] *| / ", " "
_LONGEST = 40  # characters of a short cell, in which an icon is one
_FEW = 8  # so many rows may all differ by chance


def cell_text(cell: Any) -> str:
    """What a cell is counted by. It is the same in every language."""
    if isinstance(cell, Formatted):
        return as_text(100 * unformatted(cell)) + "%" if "%" in as_text(cell) else as_text(unformatted(cell))
    return unicodedata.normalize("NFC", " ".join(as_text(as_named(cell)).split()))


@dataclass(frozen=True)
class ColumnReading:
    """In a column that `is_numeric`, a cell that is neither blank nor a number is mixed. A column of lists has a
    `separator`. Where cells such as `2,4,6` show that commas list numbers, `3,5` is no decimal. `1,500` is 1500,
    unless other cells have a `decimal_comma`. The `unit` stands before and after its numbers. A column of costs has the
    game's `icons`, and is read a second time `as_total`."""

    name: str
    is_numeric: bool = False
    separator: str = ""
    commas_list: bool = False
    decimal_comma: bool = False
    unit: tuple[str, str] = ("", "")
    icons: frozenset[str] = frozenset()
    as_total: bool = False

    def number(self, text: str) -> Fraction | None:
        if self.as_total:
            return _number(self.total(text))
        before, after = _bare(self.unit)
        text = text.removeprefix(before).removesuffix(after).strip()
        if self.commas_list and "," in text:
            return None
        if _THOUSANDS.fullmatch(text):
            text = text.replace(",", "." if self.decimal_comma else "")
        return _number(text)

    @property
    def is_percent(self) -> bool:
        return self.unit[1].strip() in ("%", "％", "٪")

    def spelled(self, number: Fraction) -> str:
        return number_text(number).join(self.unit)

    def total(self, text: str) -> str:
        """Of numbers and icons: `2RR` is 4, and `XRR` is `X+2`. Any other cell stays as it is."""
        if not (self.icons and (terms := _terms(text, self.icons))):
            return text
        numbers = [_number(term or "1") for term in terms]
        known, unknown = sum(filter(None, numbers)), [t for t, n in zip(terms, numbers, strict=True) if n is None]
        return "+".join([*unknown, *([number_text(Fraction(known))] if known or not unknown else [])])

    def value(self, text: str) -> str:
        """One spelling for cells that say the same, as `07` and `7` do, or `Yes` and `true`."""
        if self.as_total:
            return self.total(text)
        if self.is_numeric and (number := self.number(text)) is not None:
            return self.spelled(number)
        return as_text(bool(flag)) if isinstance(flag := typed(text), Flag) else text

    def items(self, text: str) -> list[str]:
        """The values under which a cell is charted. A blank cell has one, which is empty."""
        if not self.separator:
            return [self.value(text)]
        return list(dict.fromkeys(filter(None, re.split(self.separator, text)))) or [""]

    def is_misleading(self, text: str) -> bool:
        """Whether it counts as a number, though it may not have been meant as that one."""
        return self.number(text) is not None and ("," in text or bool(_PADDED.fullmatch(text)))


@lru_cache(maxsize=16384)
def _number(text: str) -> Fraction | None:
    value = typed(re.sub(r"\d", lambda digit: str(int(digit[0])), text.translate(_PLAIN_SIGNS)))
    return Fraction(repr(float(value))) if isinstance(value, int | float) else None


def _unit(found: re.Match[str]) -> tuple[str, ...]:
    return _bare((found["before"] or "", found["after"] or ""))


def _bare(unit: tuple[str, str]) -> tuple[str, ...]:
    return tuple(map(str.strip, unit))


@lru_cache(maxsize=16384)
def _terms(text: str, icons: frozenset[str]) -> tuple[str, ...]:
    """A cost's numbers, with an empty one for each icon, as a `symbols` node reads it. Nothing, if it has more."""
    terms, rest = [], text if len(text) <= 10 * _LONGEST else ""
    while rest := rest.lstrip(" ,\ufe0f"):
        name, number = max(filter(rest.startswith, icons), key=len, default=""), NUMBER.match(rest)
        if (tag := re.match(ICON_TAG, rest)) and (tag["icon"] in icons or NUMBER.fullmatch(tag["icon"])):
            name, term = tag[0], (tag["label"] or "") if tag["icon"] in icons else tag["icon"]
        elif number and len(number[0]) > len(name):
            name = term = number[0]
        elif name:
            term = name if NUMBER.fullmatch(name) else ""
        else:
            return ()
        terms.append(term)
        rest = rest[len(name) :]
    is_range = any(term.startswith(("-", "−")) for term in terms[1:])
    return (text,) if is_range else tuple(terms)


def _are_costs(texts: Collection[str], icons: frozenset[str]) -> bool:
    """Whether all are numbers and icons. One icon in each is a suit, and numbers alone need no total."""
    costs = {text: _terms(text, icons) for text in texts} if icons else {}
    has_icons = any("" in terms or "{" in text for text, terms in costs.items())
    return has_icons and all(costs.values()) and set(costs.values()) != {("",)}


def letters_in_costs(texts: Iterable[str]) -> set[str]:
    """Those that follow a number, as in `2RR`."""
    return {each for text in texts if re.fullmatch("[0-9]+[A-Z]+", text) for each in text if not NUMBER.match(each)}


def number_text(number: Fraction) -> str:
    return str(number) if number.denominator == 1 else as_text(float(number))


def filled_cells(rows: Sequence[CountedRow]) -> dict[str, list[Any]]:
    """By column, in the order of the table."""
    columns: dict[str, list[Any]] = {}
    for row in rows:
        for name, cell in row.cells.items():
            columns.setdefault(name, []).append(cell)
    return {name: [cell for cell in cells if cell_text(cell)] for name, cells in columns.items()}


def read_column(name: str, cells: Sequence[Any], theme: Theme) -> ColumnReading:
    """`cells` are those that are not blank."""
    texts, icons = Counter(map(cell_text, cells)), frozenset(theme.icons)
    reading = _read_texts(name, cells, texts)
    if name in COLUMNS["cost"] and not icons and any(re.search(r"([A-W])\1", text) for text in texts):
        icons = frozenset(letters_in_costs(texts))  # `RR` shows that each letter is a symbol
    return replace(reading, icons=icons) if _are_costs(texts, icons) else reading


def _as_numbers(name: str, cells: Sequence[Any], texts: Collection[str]) -> ColumnReading:
    commas_list = any(_SEVERAL_NUMBERS.fullmatch(text) and not _THOUSANDS.fullmatch(text) for text in texts)
    formats = (_FORMAT.fullmatch(as_text(cell)) for cell in cells if isinstance(cell, Formatted))
    found = [f for f in (*map(_WITH_UNIT.fullmatch, texts), *formats) if f and any(_unit(f))]
    units = {_unit(f): (f["before"] or "", f["after"] or "") for f in found}
    unit = units.popitem()[1] if len(units) == 1 else ("", "")
    numeric = ColumnReading(name, True, commas_list=commas_list, unit=unit)
    return replace(numeric, decimal_comma=any(map(numeric.number, filter(_DECIMAL_COMMA.search, texts))))


def _read_texts(name: str, cells: Sequence[Any], texts: Mapping[str, int]) -> ColumnReading:
    numeric = _as_numbers(name, cells, texts)
    if 2 * sum(rows for text, rows in texts.items() if numeric.number(text) is not None) >= len(cells):
        return numeric
    if any(isinstance(cell, list | tuple) for cell in cells):
        return ColumnReading(name, separator=_SEPARATORS[0])
    return ColumnReading(name, separator=next((each for each in _SEPARATORS if _lists(name, texts, each)), ""))


def _lists(name: str, texts: Collection[str], separator: str) -> bool:
    """Whether the parts of cells come back in other cells. Spaces part the words of a phrase too, so they need more."""
    lists = [re.split(separator, text) for text in texts]
    if all(len(items) == 1 for items in lists) or any(text.endswith((".", "!", "?", "。")) for text in texts):
        return False
    uses = Counter(item for items in lists for item in set(items))
    if separator == " ":
        return len(uses) < len(texts) and all(text.islower() and "{" not in text for text in texts)
    if name not in _NAMES | _TEXTS and any(item in texts for items in lists if len(items) > 1 for item in items):
        return True
    return 2 * sum(times for times in uses.values() if times > 1) >= uses.total()


def counted_columns(component: Component, rows: Sequence[CountedRow], theme: Theme) -> Iterator[ColumnReading]:
    """All but copies, ids, names, files, colours, prose, translations and the designer's notes."""
    if not rows:
        return
    columns, first = filled_cells(rows), component.rows[0]
    if numbers_faces(component) and len(columns) > 1:
        columns.pop(FACE_NUMBER, None)  # its own columns say what its faces are
    roles = Parts({name: cells[0] if cells else "" for name, cells in columns.items()}, theme).roles
    naming = min(columns, key=lambda name: (name not in _NAMES, name == "id"), default="")
    for name, cells in columns.items():
        is_translation = original_of(name) in columns and name not in roles
        if not cells or is_translation or _IDS.fullmatch(name) or name == first.count_column:
            continue
        reading = read_column(name, cells, theme)
        has_values = reading.is_numeric or (name not in first.private and _are_short(reading, cells))
        if has_values and (component.kind.rolls or not _tells_rows_apart(reading, cells, name == naming)):
            yield reading
        if reading.icons and name not in first.private:
            yield ColumnReading(name, True, icons=reading.icons, as_total=True)


def _tells_rows_apart(reading: ColumnReading, cells: Sequence[Any], may_name: bool) -> bool:
    texts = list(map(cell_text, cells))
    if reading.is_numeric:
        return _numbers_rows(reading.name, texts)
    return _names_rows(reading, texts, may_name or reading.name in _NAMES)


def _numbers_rows(name: str, texts: Sequence[str]) -> bool:
    """Whether a column of numbers only tells its rows apart."""
    if len(set(texts)) < max(len(texts), 2):
        return False
    counts_up = list(texts) == [str(number) for number in range(1, len(texts) + 1)]
    is_padded = 2 * sum(bool(_PADDED.fullmatch(text)) for text in texts) >= min(len(texts), 18)
    return (is_padded and name not in _KINDS) or (bool(_SERIALS.fullmatch(name)) and (counts_up or name != "number"))


def _are_short(reading: ColumnReading, cells: Sequence[Any]) -> bool:
    """Whether they are neither files, nor colours in figures, nor prose. A colour in words may be a suit."""
    texts = set(map(cell_text, cells))
    if any(isinstance(cell, Mapping) for cell in cells):
        return False
    if any(map(looks_like_picture, texts)) or all(map(_FILE_NAME.fullmatch, texts)):
        return False
    if 2 * sum(bool(re.match(r"#|\w+\(", text) and css_color(text.lower())) for text in texts) >= len(texts):
        return False
    items = {_SYMBOL.sub("*", item) for text in texts for item in reading.items(text)}
    most_words = 2 if reading.name in _TEXTS else 5
    prose = [i for i in items if len(i) > _LONGEST or i.count(" ") >= most_words or re.search(r"\w{3}[.!]$|。$", i)]
    return len(prose) <= (0 if reading.name in _TEXTS else len(items) // 4)


def _names_rows(reading: ColumnReading, texts: Sequence[str], may_name: bool) -> bool:
    """Whether nearly every row has words of its own."""
    if reading.separator or reading.name in _KINDS or all(isinstance(typed(text), Flag) for text in texts):
        return False
    different = len(set(texts))
    if may_name or reading.name in _TEXTS:
        return 2 * different > len(texts) if reading.name in _NAMES else different == len(texts)
    return len(texts) > _FEW and 5 * different > 4 * len(texts)


def natural_key(text: str) -> tuple[object, ...]:
    """`Level 2` comes before `level 10`, `Élan` among the words in e, and yes before no."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    parts = re.split(r"([0-9]{1,18})", plain)
    return text != "yes", [int(part) if at % 2 else part for at, part in enumerate(parts)], text
