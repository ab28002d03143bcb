"""Which columns are the designer's own. No built-in front prints them, and no id is made of them."""

import re
from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any

from cutsheet.core.diagnostics import Pos
from cutsheet.core.questions import answer
from cutsheet.definition.languages import original_of
from cutsheet.definition.values import as_text, column_name
from cutsheet.tables.data import COUNT_COLUMNS, DataKeys
from cutsheet.tables.doubts import Doubt, Uses, as_list, some_of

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
    r"|production|print(ing)?|translat\w+|for|to|the|of|and|use|only|list|d[eiou]l?|s|\d+"
)
_ART_ORDER = re.compile(r"(art(work)?|image|illustration) (description|desc|direction|prompt|concept|ref\w*|request)")
_REMINDER = re.compile(r"\b(TODO|FIXME)\b|\?\?\?")


def private_columns(headers: Collection[str], hidden: Set[str], data: DataKeys) -> set[str]:
    """By their names in templates: those that are `hidden`, plainly notes or in `skip-columns`, and their
    translations. Notes with nothing beside them to be about are the pieces themselves, as musical notes are."""
    names = {column_name(header) for header in headers}
    notes = {column_name(header) for header in headers if _is_notes(header)}
    found = hidden | (notes if names - notes - set(COUNT_COLUMNS) else set())
    found = found - set(map(column_name, data.keep_columns)) | set(map(column_name, data.skip_columns))
    return {name for name in names if name in found or original_of(name) in found}


def private_doubt(
    rows: Sequence[Mapping[str, Any]],
    open_to_doubt: Sequence[str],
    data: DataKeys,
    component: str,
    pos: Pos,
    uses: Uses,
) -> Doubt | None:
    """About the columns that a built-in front would print, though they may be notes."""
    settled = uses.columns | set(map(column_name, data.keep_columns))
    names = [
        name
        for name in open_to_doubt
        if uses.every_column and name not in settled and _may_be_notes(name, [as_text(row[name]) for row in rows])
    ]
    if not names or len(names) == len(open_to_doubt):
        return None
    answers = []
    for some in (names, names[:1])[: len(names)]:
        rest = ", and ask about the others" if some != names else ""
        skip, keep = as_list(data.skip_columns, some), as_list(data.keep_columns, some)
        answers.append(answer(f"Keep {some_of(some)} off the pieces{rest}", component, {"data.skip-columns": skip}))
        answers.append(answer(f"Print {some_of(some)}{rest}", component, {"data.keep-columns": keep}))
    finding = f"the column{'s' * (len(names) > 1)} {some_of(names)} could hold private notes"
    return Doubt(finding, f"Should players see {some_of(names)}?", pos, answers)


def _words(header: str) -> list[str]:
    joined = re.sub(r"to_do", "todo", column_name(header)).replace("play_test", "playtest")
    return re.sub(r"(?<=[^\W_]{2})(notes|comments|notizen|kommentare?|\d+)$", r"_\1", joined).split("_")


def _is_notes(header: str) -> bool:
    """`Playtest feedback` is. `Tasting notes` could be for the players."""
    words = _words(header)
    others = [word for word in words if not _NOTES.fullmatch(word)]
    is_ours = all(map(_WHOSE.fullmatch, others)) or any(map(_MAKING.fullmatch, others))
    return len(others) < len(words) and is_ours


def _may_be_notes(name: str, cells: list[str]) -> bool:
    if not any(letter.isalpha() for cell in cells for letter in cell):
        return False
    words, reminders = _words(name), sum(bool(_REMINDER.search(cell)) for cell in cells)
    making = any(map(_MAKING.fullmatch, words)) or _ART_ORDER.fullmatch(" ".join(words))
    return bool(making or any(map(_NOTES.fullmatch, words)) or 2 * reminders >= sum(map(bool, cells)))
