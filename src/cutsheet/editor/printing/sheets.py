"""The sheets that a page shows for the options that it has chosen, and what is wrong with those."""

from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, OptionError, Problem, Report
from cutsheet.core.scene import Page
from cutsheet.editor.engine import ENGINE, reporting_faults
from cutsheet.editor.printing.form import LANGUAGE, WrongFields, keywords_from
from cutsheet.editor.printing.languages import check_offered
from cutsheet.editor.printing.printout import Printout
from cutsheet.editor.whole import Version
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import impose

_KEPT = 4  # attempts: the whole game and its reprint, in two tabs


class Attempt(NamedTuple):
    """Without a `printout`, it has `wrong` fields, or errors among its `problems`, or both."""

    printout: Printout | None
    problems: tuple[Problem, ...]
    wrong: Mapping[str, Problem]


class ShownSheets:
    """`given` holds the keywords of `build` that the command was given, and `texts` are those of the form's fields.

    Use it within a long turn.
    """

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given = given
        self._version: Version | None = None
        self._attempts: OrderedDict[object, Attempt] = OrderedDict()
        self._last_good: dict[bool, Printout] = {}  # by whether it is a reprint

    def attempt(self, version: Version, texts: Mapping[str, str], changed: bool) -> Attempt:
        if version is not self._version:
            self._version, self._attempts = version, OrderedDict()
        key = changed, tuple(texts.items())
        attempt = self._attempts.pop(key, None) or self._try(version, texts, changed)
        if not attempt.wrong:  # the user may yet make the printer's profile that it lacks
            self._attempts[key] = attempt
        if len(self._attempts) > _KEPT:
            self._attempts.popitem(last=False)
        if attempt.printout:
            self._last_good[changed] = attempt.printout
        return attempt

    def stand_in(self, version: Version, texts: Mapping[str, str], changed: bool) -> Printout | None:
        """For an attempt that has failed: the sheets stay as they were. If the game has changed since, or there were
        none, they are made from the `texts` that are not wrong."""
        last = self._last_good.get(changed)
        if last and last.version is version:
            return last
        return self.attempt(version, texts, changed).printout or last

    def misfits(self, version: Version, texts: Mapping[str, str]) -> list[Problem]:
        """The pieces that fit no sheet. Only one of each shape is tried, so this is quick enough for every edit."""
        pieces = reversed(version.gallery.snapshot.pieces)
        samples = {(piece.component, piece.outline, piece.stock, bool(piece.back)): piece for piece in pieces}
        try:
            options = PrintOptions(**keywords_from(self._given, texts))
            impose([replace(piece, count=1) for piece in reversed(samples.values())], options)
        except (WrongFields, OptionError):  # the form tells of these
            pass
        except GameError as failure:
            return [problem for problem in failure.problems if problem.pos]
        return []

    def picture(self, key: str) -> Page | None:
        attempts = list(self._attempts.values())
        printouts = [*self._last_good.values(), *(attempt.printout for attempt in attempts if attempt.printout)]
        return next((printout.pages[key] for printout in printouts if key in printout.pages), None)

    def _try(self, version: Version, texts: Mapping[str, str], changed: bool) -> Attempt:
        try:
            keywords = keywords_from(self._given, texts)
        except WrongFields as failure:
            return Attempt(None, (), failure.by_name)
        report = Report()
        with reporting_faults(report):
            check_offered(version.gallery.snapshot.game, texts.get(LANGUAGE, ""))
            printout = Printout(version, keywords, changed, texts.get(LANGUAGE, ""))
            return Attempt(printout, printout.warnings, {})
        if (culprit := self._culprit(version, texts, changed)) is None:
            return Attempt(None, report.problems, {})
        of_pieces = tuple(problem for problem in report.problems if problem.pos)
        return Attempt(None, of_pieces, {culprit: report.problems[0]})

    def _culprit(self, version: Version, texts: Mapping[str, str], changed: bool) -> str | None:
        """The latest field without which the game can be printed."""
        for name in reversed(list(texts)):
            ENGINE.give_way()
            others = {other: text for other, text in texts.items() if other != name}
            with suppress(GameError):
                check_offered(version.gallery.snapshot.game, others.get(LANGUAGE, ""))
                Printout(version, keywords_from(self._given, others), changed, others.get(LANGUAGE, ""))
                return name
        return None
