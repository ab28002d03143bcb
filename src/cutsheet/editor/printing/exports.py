"""A target's preflight and its export. The last result for each target is kept, with what it found."""

import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from cutsheet.commands.export import check_address, export_prepared, preflight
from cutsheet.commands.prepare import Prepared, prepare
from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.core.files import user_folder
from cutsheet.core.output import safe_name
from cutsheet.definition.yamltree import Map
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.downloads import Download, DownloadNote, Downloads, holding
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
    """A preflight has no files, and nor has an export that its findings stopped. `stamp` is that of the game."""

    target: str
    address: str
    stamp: str
    findings: list[ProblemView]
    left_out: dict[str, str]
    estimate: EstimateView | None = None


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


class Exports:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.downloads = Downloads(session.id, "exports", ExportNote)

    def view(self) -> ExportsView:
        good, obstacle = self._session.whole.latest()
        with ENGINE.long_turn():
            game = good.gallery.snapshot.game if good else self._session.draft().game
            titles, stamp = _titles(game) if game else {}, _stamp(good) if good and not obstacle else ""
        results = {note.target: note for note in reversed(self.downloads.notes())}
        targets = []
        for name, title in titles.items():
            result = results.get(name)
            targets.append(TargetView(name, title, name == _TABLETOP, result, bool(result and result.stamp != stamp)))
        return ExportsView(targets, obstacle)

    def run(self, chosen: ExportChoices, with_files: bool) -> Download:
        """What is wrong with the game for that target is among the findings. Anything else is refused."""
        session, target = self._session, chosen.target
        address = chosen.address if target == _TABLETOP and with_files else ""
        if address:
            check_address(address)
        version = session.whole.current()
        with ENGINE.long_turn(), self.downloads.new() as download:
            game, stamp = version.gallery.snapshot.game, _stamp(version)
            if target not in _titles(game):
                raise error(f"the game no longer has the vendor {quoted(target)}", remedy="choose another")
            prepared, left_out = prepare(game, (), ENGINE.give_way, session.layouts), dict[str, str]()
            cost = None
            with prepared.report.catching():
                order = preflight(prepared, target)
                titles = _component_titles(game)
                left_out = {titles[name]: _reason(why) for name, why in order.left_out.items()}
                cost = estimate(order, titles.__getitem__)
            if with_files and not prepared.report.failed:
                files = self._write(prepared, target, address, self.downloads.folder(download))
                download = holding(download, files, safe_name(f"{game.name}-{target}"))
            findings = problem_views(prepared.report.problems, finder_for(session.draft(), session.identities))
            findings = [_with_vendor_key(finding, game) for finding in findings]
            note = ExportNote(
                download, target, address, stamp, findings, left_out, estimate_view(cost) if cost else None
            )
            earlier = next((old for old in self.downloads.notes() if old.target == target), None)
            if with_files or not (earlier and earlier.download.files and earlier.stamp == stamp):
                self.downloads.keep(note)
                self.downloads.drop(lambda old: old.target == target and old.download != download)
        return download

    def _write(self, prepared: Prepared, target: str, address: str, folder: Path) -> list[str]:
        # A saved object with no web address names its pictures where they lie, so they must outlast the cache.
        lasts = target == _TABLETOP and not address
        out = user_folder("data") / "tables" / self._session.id / prepared.game.name if lasts else folder.parent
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


def _stamp(version: Version) -> str:
    game = version.gallery.snapshot.game
    vendors = game.settings.node.entries.get("vendors")
    keys = [bare_values(component.settings.node) for component in game.components.values()]
    return picture_key(version.gallery.stamp, vendors and bare_values(vendors), keys)
