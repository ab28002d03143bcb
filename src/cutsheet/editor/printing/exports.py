"""A target's preflight and its export. The last result for each target and language is kept, with what it found."""

import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from cutsheet.commands.export import check_address, export_prepared, preflight
from cutsheet.commands.prepare import Prepared, in_language, prepare
from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.core.files import user_folder
from cutsheet.core.output import safe_name
from cutsheet.definition.yamltree import Map
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.downloads import Download, DownloadNote, Downloads, holding
from cutsheet.editor.printing.languages import translated
from cutsheet.editor.printing.settings import ExportChoices
from cutsheet.editor.session import Session
from cutsheet.editor.views.estimate import EstimateView, estimate_view
from cutsheet.editor.views.gallery import picture_key
from cutsheet.editor.views.problems import ProblemView, problem_views
from cutsheet.editor.views.spots import finder_for
from cutsheet.editor.views.wording import reworded
from cutsheet.editor.whole import Version
from cutsheet.exports.vendors.catalog import TABLES, vendor_title
from cutsheet.exports.vendors.estimate import estimate
from cutsheet.exports.vendors.ordering import OPTED_OUT
from cutsheet.exports.vendors.targets import target_names
from cutsheet.exports.vendors.tts.saved_object import PICTURES
from cutsheet.game.model import Game
from cutsheet.game.overrides import bare_values

_TABLETOP = "tts"
_TITLES = {**TABLES, "png": "PNG files", "svg": "SVG files", "pdf": "PDF files"}


class ExportNote(DownloadNote):
    """A preflight has no files, and nor has an export that its findings stopped. `stamp` is that of the game, in
    its `language`, which is empty for the one that it is edited in."""

    target: str
    address: str
    stamp: str
    findings: list[ProblemView]
    left_out: dict[str, str]
    estimate: EstimateView | None = None
    language: str = ""


class TargetView(Message):
    name: str
    title: str
    takes_address: bool
    result: ExportNote | None
    out_of_date: bool


class ExportsView(Message):
    """`blocked` says why nothing can be exported just now, if that is so."""

    targets: list[TargetView]
    blocked: str
    languages: list[str]  # to choose from, with the usual one first


class Exports:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.downloads = Downloads(session.id, "exports", ExportNote)

    def view(self, language: str = "") -> ExportsView:
        good, obstacle = self._session.whole.latest()
        with ENGINE.long_turn():
            game = good.gallery.snapshot.game if good else self._session.draft().game
            titles, languages = (_titles(game), offered_languages(game)) if game else ({}, [])
            language = _other_language(language, languages)
            results = {note.target: note for note in reversed(self.downloads.notes()) if note.language == language}
            stamp = _stamp(good, language) if good and results and not obstacle else ""
        targets = []
        for name, title in titles.items():
            result = results.get(name)
            targets.append(TargetView(name, title, name == _TABLETOP, result, bool(result and result.stamp != stamp)))
        return ExportsView(targets, obstacle, languages)

    def run(self, chosen: ExportChoices, with_files: bool) -> Download:
        """What is wrong with the game for that target is among the findings. Anything else is refused."""
        session, target = self._session, chosen.target
        address = chosen.address if target == _TABLETOP and with_files else ""
        if address:
            check_address(address)
        version = session.whole.current()
        with ENGINE.long_turn(), self.downloads.new() as download:
            game = version.gallery.snapshot.game
            language = _other_language(chosen.language, offered_languages(game))
            game, stamp = in_language(game, language) if language else game, _stamp(version, language)
            if target not in _titles(game):
                raise error(f"the game no longer has the vendor {quoted(target)}", remedy="choose another")
            prepared = prepare(game, (), ENGINE.give_way, None if language else session.layouts)
            left_out, cost = dict[str, str](), None
            with prepared.report.catching():
                order = preflight(prepared, target)
                titles = _component_titles(game)
                left_out = {titles[name]: _reason(why) for name, why in order.left_out.items()}
                cost = estimate(order, titles.__getitem__)
            if with_files and not prepared.report.failed:
                files = self._write(prepared, target, address, language, self.downloads.folder(download))
                download = holding(download, files, safe_name(f"{game.name}-{target}"), language)
            findings = problem_views(prepared.report.problems, finder_for(session.draft(), session.identities))
            findings = [_with_vendor_key(finding, game) for finding in findings]
            note = ExportNote(
                download, target, address, stamp, findings, left_out, estimate_view(cost) if cost else None, language
            )
            alike = [old for old in self.downloads.notes() if (old.target, old.language) == (target, language)]
            earlier = next(iter(alike), None)
            if with_files or not (earlier and earlier.download.files and earlier.stamp == stamp):
                self.downloads.keep(note)
                self.downloads.drop(alike.__contains__)
        return download

    def _write(self, prepared: Prepared, target: str, address: str, language: str, folder: Path) -> list[str]:
        # A saved object with no web address names its pictures where they lie, so they must outlast the cache.
        lasts = target == _TABLETOP and not address
        stem = "-".join(filter(None, (prepared.game.name, language)))
        out = user_folder("data") / "tables" / self._session.id / stem if lasts else folder.parent
        made = export_prepared(prepared, target, out / target, self._session.jobs.advance, address or None)
        names = [path.relative_to(made.folder) for path in made.files if path.parent != made.folder / PICTURES]
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copyfile if lasts else shutil.move)(made.folder / name, folder / name)
        return [name.as_posix() for name in names]


def _titles(game: Game) -> dict[str, str]:
    with suppress(GameError):  # the preflight tells of a mistake under `vendors`
        return {name: _TITLES.get(name) or vendor_title(name, game) for name in target_names(game)}
    return _TITLES


def _reason(why: str) -> str:
    return reworded("you chose “Leave it out” under `product`" if why == OPTED_OUT else why)


def _component_titles(game: Game) -> dict[str, str]:
    """Namesakes are told apart by their names."""
    count = Counter(component.title for component in game.components.values())
    return {name: each.title + f" ({name})" * (count[each.title] > 1) for name, each in game.components.items()}


def _with_vendor_key(view: ProblemView, game: Game) -> ProblemView:
    """No setting shows `vendors`, so a mistake there names the key that it lies in, which the page offers to remove."""
    if view.severity != "error" or not any(spot.setting[:1] == ["vendors"] for spot in view.spots):
        return view
    path, node, at = ["vendors"], game.settings.vendors, (view.line, view.column)
    while isinstance(node, Map) and (len(path) == 1 or at != (node.pos.line, node.pos.column)):
        begun = [(pos.line, pos.column, key) for key, pos in node.key_pos.items() if (pos.line, pos.column) <= at]
        if not begun:
            break
        path.append(max(begun)[2])
        node = node.entries[path[-1]]
    return structs.replace(view, vendor_key=path, spots=[])


def _other_language(chosen: str, offered: Sequence[str]) -> str:
    """Empty for the one that the game is edited in, which also stands in for one that it no longer has."""
    return chosen if chosen in offered[1:] else ""


def _stamp(version: Version, language: str) -> str:
    game = version.gallery.snapshot.game
    try:
        looks = translated(version.gallery, language).gallery.stamp
    except GameError as failure:  # which the preflight finds too
        looks = picture_key(version.gallery.stamp, [problem.message for problem in failure.problems])
    vendors = game.settings.node.entries.get("vendors")
    keys = [bare_values(component.settings.node) for component in game.components.values()]
    return picture_key(looks, vendors and bare_values(vendors), keys)
