"""Which columns are the designer's own. No built-in front prints them, and no id is made of them."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from cutsheet.definition.former_names import columns_called
from cutsheet.definition.languages import original_of
from cutsheet.definition.naming import column_name
from cutsheet.definition.values import as_text
from cutsheet.tables.data import COUNT_COLUMNS, DataKeys
from cutsheet.tables.doubts import Asker, Doubt, some_of
from cutsheet.tables.parts import COLUMNS, DESCRIBING, PART_COLUMNS

_NOTES = re.compile(
    r"notes?|comments?|remarks?|memos?|to ?dos?|fixme|feedback|internal|private|changelog|notiz(en)?|anmerkung(en)?"
    r"|bemerkung(en)?|komm?enta\w*|intern[eo]?|remarques?|comm?ent[aá]\w*|commenti|notas?|observa[cçt]\w*|appunti"
    r"|opmerking(en)?|notities?|uwagi|notatki|poznámk[ay]|anteckningar|заметк[аи]|примечани[ея]|комментари[ий]"
    r"|备注|備註|備考|メモ|コメント|메모|비고"
)
_MAKING = re.compile(
    r"design(ers?)?|dev(elop\w*)?|(play ?)?test(s|ers?|ing)?|balanc(e|ing)|editors?|review\w*|status|ideas?|brief|wip"
    r"|secret|hidden|draft|changes?|conception|concepteur|diseñ(o|ador)|entwickler"
)
_WHOSE = re.compile(
    r"art(ist|work)?|illustrat\w+|images?|authors?|my|our|own|self|personal|general|other|misc|extra|card|layout"
    r"|production|print(ing|ed)?|not|dont?|t|translat\w+|for|to|the|of|and|use|only|list|d[eiou]l?|s|\d+"
)
_ART_ORDER = re.compile(r"(art(work)?|image|illustration) (description|desc|direction|prompt|concept|ref\w*|request)")
_REMINDER = re.compile(r"\b(TODO|FIXME)\b|\?\?\?")
_MARKS = ("TODO", "FIXME", "???")  # far quicker to look for
_EVERYDAY = re.compile(r"not[ae]s?|comments?")  # which a piece may have too
_TEXTS = {*COLUMNS["text"], *DESCRIBING} - {*COLUMNS["image"], "back"}
_RULES = re.compile(r"(action|special|bonu|power|condition|requirement|trigger|keyword|subtitle|reminder|front)s?")
_SENTENCE = re.compile(r"[^\W\d]{2}\S* \S+ \S")
_LONGEST_VALUE = 16  # characters


def private_columns(columns: Mapping[str, Iterable[Any]], hidden: Set[str], data: DataKeys) -> set[str]:
    """By their names in templates: those that are `hidden`, plainly notes or in `skip-columns`, and their
    translations. `columns` has the cells under each header. Notes with nothing beside them are the pieces."""
    names = dict.fromkeys(map(column_name, columns)).keys()
    notes = {column_name(name) for name, cells in columns.items() if _is_notes(name) and not _are_values(name, cells)}
    found = hidden | (notes if names - notes - set(COUNT_COLUMNS) else set())
    found = found - columns_called(data.keep_columns, names) | columns_called(data.skip_columns, names)
    return {name for name in names if name in found or original_of(name) in found}


def private_doubt(rows: Sequence[Mapping[str, Any]], printed: Sequence[str], asker: Asker) -> Doubt | None:
    """About the columns that a built-in front would print, though they may be notes."""
    settled = columns_called((*asker.uses.columns, *asker.data.keep_columns), rows[0])
    columns = {name: [as_text(row[name]) for row in rows] for name in printed if asker.uses.every_column}
    texts = max((sum(map(bool, cells)) for name, cells in columns.items() if name in _TEXTS), default=0)
    names = [
        name
        for name, cells in columns.items()
        if name not in settled and (_may_be_notes(name, cells) or _are_remarks(asker.title(name), cells, texts))
    ]
    if not names or len(names) == len(printed):
        return None
    finding = f"the column{'s' * (len(names) > 1)} {some_of(map(asker.title, names), 20)} could hold private notes"
    return asker.about_columns(finding, "Should players see such a column?", names)


def _words(header: str) -> list[str]:
    joined = re.sub(r"to_do", "todo", column_name(header)).replace("play_test", "playtest")
    return re.sub(r"(?<=[^\W_]{2})(notes|comments|notizen|kommentare?|\d+)$", r"_\1", joined).split("_")


def _is_notes(header: str) -> bool:
    """`Playtest feedback` is. `Tasting notes` could be for the players."""
    words = _words(header)
    others = [word for word in words if not _NOTES.fullmatch(word)]
    is_ours = all(map(_WHOSE.fullmatch, others)) or any(map(_MAKING.fullmatch, others))
    return len(others) < len(words) and is_ours


def _are_values(header: str, cells: Iterable[Any]) -> bool:
    """Something short in most rows, under a header that is no more than `Note`."""
    texts = list(map(as_text, cells)) if _EVERYDAY.fullmatch(column_name(header)) else []
    return len(texts) > 1 and 4 * sum(map(bool, texts)) >= 3 * len(texts) and max(map(len, texts)) <= _LONGEST_VALUE


def _are_remarks(header: str, cells: list[str], texts: int) -> bool:
    """Phrases in a few rows, or sentences in up to nine in ten, under a header that no part has. `texts` rows have
    their rules in another column."""
    filled = [cell for cell in cells if cell]
    phrase = re.compile(r"[^\W\d]{2}" if header.endswith("?") and " " in header else r"[^\W\d]{2}\S* \S")
    is_sparse = 2 * len(filled) <= len(cells) and len(filled) < texts
    is_known = any(word in PART_COLUMNS | DESCRIBING or _RULES.fullmatch(word) for word in _words(header))
    is_known = is_known or any(word.removesuffix("s") in _TEXTS for word in _words(header))
    if is_known or not texts or not 0 < 10 * len(filled) <= 9 * len(cells):
        return False
    return 2 * sum(bool((phrase if is_sparse else _SENTENCE).search(cell)) for cell in filled) >= len(filled)


def _may_be_notes(name: str, cells: list[str]) -> bool:
    """Notes have words, which `C E G` is not."""
    letters = re.compile(r"[^\W\d]{3}|[^\0-\u2e7f]" if _EVERYDAY.fullmatch(name) else r"[^\W\d]")
    if not any(map(letters.search, cells)):
        return False
    words, whole = _words(name), " ".join(cells)
    reminders = sum(bool(_REMINDER.search(cell)) for cell in cells) if any(map(whole.__contains__, _MARKS)) else 0
    making = any(map(_MAKING.fullmatch, words)) or _ART_ORDER.fullmatch(" ".join(words))
    return bool(making or any(map(_NOTES.fullmatch, words)) or 2 * reminders >= sum(map(bool, cells)))
