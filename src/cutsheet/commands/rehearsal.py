"""What only a paper or a language brings out. `check` goes through each print as far as it could fail, and draws none.

A print that the user, the game or the print record has stated must work. The defaults must work only if none has.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.changes.record import last_table, read_tables
from cutsheet.changes.snapshot import printed_at_home
from cutsheet.commands.edition import check_boxes, check_pages_go_in
from cutsheet.commands.prepare import Prepared, check_has_home, check_the_rest, in_language, prepare
from cutsheet.commands.reprint import recalling
from cutsheet.core.diagnostics import GameError, Problem, Report
from cutsheet.core.piece import by_component
from cutsheet.exports.releases.settings import (
    edition_options,
    for_release,
    read_release,
    stated_version,
)
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.model import Game
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import check_fit


class _Print(NamedTuple):
    options: PrintOptions
    is_release: bool
    is_stated: bool


def rehearse(prepared: Prepared, asked: PrintOptions) -> None:
    """For a game that has no errors so far. Problems go into its report."""
    game, report = prepared.game, prepared.report
    prints = _prints(game, asked, report)
    report.add(*_problems(prepared, prints))
    try:
        if game.settings.release or not prepared.named:
            check_has_home(game)
    except GameError as failure:
        report.add(
            *(_as_told(problem, False, bool(game.settings.release or asked.given)) for problem in failure.problems)
        )
    if not (released := [each for each in prints if each.is_release]):
        return
    settings = read_release(game, report)
    with report.catching(game.settings.pos("rules")):
        stated_version(game, settings)
    if game.settings.release:
        _check_release_pages(prepared)
    for code in () if game.translation or report.failed else dict.fromkeys(settings.languages):
        report.add(*_in_language(prepared, code, released))


def _prints(game: Game, asked: PrintOptions, report: Report) -> list[_Print]:
    """Those that are stated come first. Either ink takes the same room, so only one is tried."""
    home, has_release = asked if asked.given else _last_print(game, report), bool(game.settings.release)
    settings = read_release(game, report)
    editions = []
    if has_release or not asked.given:
        with report.catching():
            editions = [edition_options(settings, paper, "full") for paper in dict.fromkeys(settings.papers)]
    says_how = "papers" in settings or any(value is not None for value in settings.printing.values())
    prints = []
    if home:
        in_full_ink = {name: value for name, value in home.given.items() if name != "ink"}
        prints.append(_Print(PrintOptions(**in_full_ink), is_release=False, is_stated=True))
    prints += [] if asked.given else [_Print(PrintOptions(), is_release=False, is_stated=not (home or says_how))]
    prints += [_Print(options, is_release=True, is_stated=has_release or not home) for options in editions]
    return sorted(prints, key=lambda each: not each.is_stated)


def _last_print(game: Game, report: Report) -> PrintOptions | None:
    """A damaged record stops only a reprint."""
    try:
        table = last_table(read_tables(game.path))
        return recalling(game, table.prints[-1].settings, PrintOptions()) if table and table.prints else None
    except GameError as failure:
        report.add(*(replace(problem, severity="warning") for problem in failure.problems))
        return None


def _problems(prepared: Prepared, prints: Sequence[_Print]) -> list[Problem]:
    """A thing that fails on several papers is told of once."""
    found: list[Problem] = []
    tried = []
    for options, is_release, is_stated in prints:
        if options.values in tried:
            continue
        tried.append(options.values)
        known = {(problem.pos, problem.piece) for problem in found if problem.severity == "error" or not is_stated}
        for problem in _whole_print(prepared, options):
            if (problem.pos, problem.piece) not in known:
                found.append(_as_told(for_release(problem) if is_release else problem, is_release, is_stated))
    return found


def _as_told(problem: Problem, is_release: bool, is_stated: bool) -> Problem:
    if is_stated or problem.severity == "warning":
        return problem
    stopped = "a release" if is_release else "a build with no options"
    return replace(problem, message=f"{problem.message}; that would stop {stopped}", severity="warning")


def _whole_print(prepared: Prepared, options: PrintOptions) -> list[Problem]:
    """The sheets, the pads and the rulebooks. The guide and a release's own pages shorten whatever does not fit."""
    layout, paper, found = prepared.layout, options.paper, Report()
    covered, known = printed_at_home(prepared.game, prepared.named), layout.report
    pieces = [piece for piece in prepared.pieces if piece.count and piece.component in covered]
    with found.catching():
        found.add(*check_fit(pieces, options))
    with found.catching():
        found.add(*(box.problem for box in check_boxes(prepared.game, pieces, options)))
        found.add(*check_pages_go_in(prepared.game, covered, options))
    for pages in by_component(piece for piece in pieces if piece.kind.is_page).values():
        from cutsheet.commands.pads import plan_pad

        with found.catching():
            found.add(*plan_pad(layout, pages, options).warnings)
    for book in (each for each in prepared.components if each.kind.is_document and each.name in covered):
        from cutsheet.documents.rulebook import make_rulebook

        layout.report = Report()  # as an error in one book would keep the next from being tried
        try:
            make_rulebook(layout, book, (paper.width, paper.height), is_trial=True)
            found.add(*layout.report.problems)
        finally:
            layout.report = known
    return [problem for problem in found.problems if problem not in known.problems]


def _in_language(prepared: Prepared, code: str, prints: Sequence[_Print]) -> list[Problem]:
    """Those that the game does not have in its own language."""
    report, known = Report(), set(prepared.report.problems)
    with report.catching():
        translated = prepare(in_language(prepared.game, code), list(prepared.named), output=HOME)
        check_the_rest(translated)
        _check_release_pages(translated)
        report.add(*translated.report.problems)
        if not report.failed:
            report.add(*_problems(translated, prints))
    return [_naming_language(problem, code) for problem in report.problems if problem not in known]


def _naming_language(problem: Problem, code: str) -> Problem:
    is_named = f"translated into {code}" in problem.message
    return problem if is_named else replace(problem, message=f"in the language '{code}', {problem.message}")


def _check_release_pages(prepared: Prepared) -> None:
    from cutsheet.exports.releases.pages import warn_of_missing_letters

    warn_of_missing_letters(prepared.game, read_release(prepared.game, prepared.report), prepared.report)
