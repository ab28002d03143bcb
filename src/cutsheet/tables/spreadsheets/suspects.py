"""The question about rows that may be no pieces. Its answers name rows by what they hold, and never by number, so
they stay true when rows are inserted."""

import re
from collections.abc import Sequence

from cutsheet.core.diagnostics import quoted
from cutsheet.core.questions import answer
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import THESE, Doubt, as_list, some_of
from cutsheet.tables.spreadsheets.survey import Verdict
from cutsheet.tables.spreadsheets.table import Suspect

Ways = dict[str, dict[str, str]]  # the keys of each answer, by its words


def row_doubt(suspects: Sequence[Suspect], data: DataKeys, component: str, are_pieces: bool = True) -> Doubt:
    """About the suspects of one kind."""
    verdict = min((suspect.verdict for suspect in suspects), key=list(Verdict).index)
    alike = [suspect for suspect in suspects if suspect.verdict == verdict]
    first, where = alike[0].row, f" of the sheet {quoted(alike[0].row.sheet)}" * bool(alike[0].row.sheet)
    things, many = [suspect.shown for suspect in alike], len(alike) > 1
    hidden = {"Leave out hidden rows": {"data.hidden-rows": "skip"}, "Print hidden rows": {"data.hidden-rows": "print"}}
    ways = hidden if verdict == Verdict.HIDDEN else _ways(alike, data)
    ask = "Should such a row be printed?" if are_pieces else f"Is such a row part of the table {quoted(component)}?"
    if not are_pieces:
        ways = {
            re.sub("^Print", "Keep", words).replace("more pieces", "more rows"): keys for words, keys in ways.items()
        }
    answers = [answer(words, component, keys) for words, keys in ways.items()]
    finding = f"the row{'s' * many} {some_of(things)}{where} could be {verdict.value[many]}"
    return Doubt(finding, ask, first.pos, answers, topic=verdict.name, things=things)


def _ways(suspects: list[Suspect], data: DataKeys) -> Ways:
    names = list(dict.fromkeys(suspect.name for suspect in suspects))
    header = next((suspect.name for suspect in suspects if suspect.may_be_header), "")
    starts_table = suspects[0].verdict == Verdict.TABLE
    ways = {
        f"Leave out {THESE}": {"data.skip": as_list(data.skip, names)},
        f"Print {THESE}": {"data.keep": as_list(data.keep, [header] if starts_table and header else names)},
    }
    if suspects[0].verdict in (Verdict.BARE, Verdict.LARGE):
        ways = dict(reversed(ways.items()))
    if header:
        keys = {"data.more-headers": as_list(data.more_headers, [header])}
        more = {f"{quoted(header)} is the header of more pieces": keys}
        return more | ways if starts_table else ways | more
    if len(names) > 1:
        first = quoted(suspects[0].shown)
        ways[f"Leave out {first}, and ask about the others"] = {"data.skip": as_list(data.skip, names[:1])}
        ways[f"Print {first}, and ask about the others"] = {"data.keep": as_list(data.keep, names[:1])}
    return ways
