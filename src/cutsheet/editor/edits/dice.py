"""Keeps a die's rows and its number of sides together."""

from collections.abc import Sequence
from secrets import token_hex

from cutsheet.core.diagnostics import error, format_list, plural
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import Rows, mark_of
from cutsheet.game.kinds.die import SIDES, solid_for

_SIZES = f"has {format_list(map(str, SIDES), 'or')} faces"


def has_face_rows(opened: OpenFace) -> bool:
    """Whether it is a die whose faces are rows that can be added and removed."""
    is_die = opened.loaded is not None and opened.loaded.kind.rolls and "data" in opened.loaded.settings
    return is_die and not opened.rows.locked and "for" not in opened.rows.source.keys


def add_faces(rows: Rows, new: Sequence[str]) -> str:
    """Adds these rows at the end, and as many more as the next die needs. Gives a note on those."""
    faces = len(rows.rows) + len(new)
    if faces > SIDES[-1]:
        raise error(f"a die {_SIZES}", remedy="add another die")
    more = [token_hex(6) for _ in range(solid_for(faces) - faces)]
    _append(rows, [*new, *more])
    return f"A die {_SIZES}, so this one now has {solid_for(faces)}." if more else ""


def fit_rows(opened: OpenFace, sides: int) -> None:
    """Adds rows, or asks to remove the last."""
    rows = opened.rows
    if sides not in SIDES:
        raise error(f"a die {_SIZES}")
    if (missing := sides - len(rows.rows)) > 0:
        _append(rows, [token_hex(6) for _ in range(missing)])
    elif missing:
        text = f"This die has {len(rows.rows)} faces in its table."
        choice = PromptChoice("yes", f"Remove the last {plural(-missing, 'face')}", "Undo brings them back.")
        opened.ask("faces", text, choice)
        kept, gone = ([mark_of(row) for row in some] for some in (rows.ids[:sides], rows.ids[sides:]))
        if gone[0] in kept:
            rows.set(gone[0], rows.rows[0].count_column or "count", str(kept.count(gone[0])))
        rows.arrange([mark for mark in rows.marks if mark in kept or mark not in gone])


def follow_rows(opened: OpenFace) -> None:
    """After a change of the table, a number of sides that is written follows it. It may reload `opened`."""
    if opened.files.spelling(opened.component.settings.source_of("sides")).isdigit():
        opened.reload()
        if opened.loaded and (faces := len(opened.loaded.rows)) in SIDES:
            write_value(opened, ["components", opened.name, "sides"], str(faces))


def _append(rows: Rows, new: Sequence[str]) -> None:
    """A column that numbers the faces counts on, and the others are as on the last face."""
    texts, count = dict[tuple[str, str], str](), len(rows.ids)
    for column in filter(rows.can_set, rows.titles):
        cells = [rows.get(row, column) for row in rows.ids]
        counts = set(cells) == {str(number) for number in range(1, count + 1)}
        if column != rows.rows[0].count_column and (counts or column != "id"):
            texts |= {(row, column): str(n) if counts else cells[-1] for n, row in enumerate(new, count + 1)}
    rows.insert(len(rows.marks), new, {cell: text for cell, text in texts.items() if text})
