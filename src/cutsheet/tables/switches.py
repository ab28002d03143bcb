"""A column such as `Print?`, with which a designer switches rows on and off."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cutsheet.core.diagnostics import quoted
from cutsheet.core.questions import answer
from cutsheet.definition.former_names import columns_called
from cutsheet.definition.values import as_text
from cutsheet.tables.doubts import Asker, Doubt, as_list

_SWITCH = re.compile(r"((to|should|is)_)?(print(ed|able)?|included?|enabled?|export)(_(it|this|card|in_\w+))?")
_ON = {"true", "yes", "y", "1", "x", "✓", "✔", "wahr", "vrai", "verdadero"}
_OFF = {"false", "no", "n", "0", "falsch", "faux", "falso"}


def switch_doubt(rows: Sequence[Mapping[str, Any]], printed: Sequence[str], asker: Asker) -> Doubt | None:
    """About the first such column that has a row switched off. Among ticks, that is an empty cell."""
    data = asker.data
    if data.where or not asker.uses.every_column:
        return None
    settled = columns_called((*asker.uses.columns, *data.keep_columns), rows[0])
    for name in (name for name in printed if _SWITCH.fullmatch(name) and name not in settled):
        values = {as_text(row[name]).lower(): as_text(row[name]) for row in rows}
        off = sorted(values.keys() & _OFF) or [""]
        if len(values) > 1 and off[0] in values and values.keys() <= {*_ON, *_OFF, ""}:
            title, shown = quoted(asker.title(name)), " or ".join(values[value] or "empty" for value in off)
            skip = {"data.skip-columns": as_list(data.skip_columns, [name])}
            where = {"data.where": f"({name} | lower) not in {off}"}
            ways = {
                f"Leave out the rows where {title} is {shown}": skip | where,
                f"Print every row, without {title}": skip,
                f"Print every row, with {title} on it": {"data.keep-columns": as_list(data.keep_columns, [name])},
            }
            answers = [answer(words, asker.component, keys) for words, keys in ways.items()]
            return Doubt(f"{title} is {shown} in some rows", "Should those be printed?", asker.pos, answers)
    return None
