"""Measures how far an edit has reached, by the looks of all pieces in a workspace."""

from cutsheet.changes.hashing import scene_hash
from cutsheet.core.diagnostics import Report
from cutsheet.game.layout import GameLayout
from cutsheet.game.load import load_game
from cutsheet.game.locate import games_in
from cutsheet.layout.face_cache import LayoutCache

_CACHES = {}


class _Looking(GameLayout):
    def face(self, component, side, outline, safe, row, *more, **named):
        laid = super().face(component, side, outline, safe, row, *more, **named)
        self.looks[self.game.name, component.name, row.id, side] = laid.scene and scene_hash(laid.scene, stamps=True)
        return laid


def looks(root, *paths, strict=True):
    """By game, component, row and side. With `strict`, no game may have a mistake."""
    found = {}
    for path in paths or games_in(root).values():
        report = Report()
        layout = _Looking(load_game(path, report), report, _CACHES.setdefault(path, LayoutCache()))
        layout.looks = found
        for component in layout.components.values():
            if not component.kind.is_document:
                layout.pieces(component)
        assert not (strict and report.failed), report.problems
    while len(_CACHES) > 4:
        del _CACHES[next(iter(_CACHES))]
    return found


def changed(before, root, strict=True):
    after = looks(root, strict=strict)
    return {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


def choices(prompt):
    return {choice["key"]: choice["detail"] for choice in prompt["choices"]}
