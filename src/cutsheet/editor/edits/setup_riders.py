"""A board takes along what lies on it, when its place or its turn is changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from cutsheet.core.geometry import Matrix, Rect, rotate, translate
from cutsheet.editor.edits.setup_places import shift_entry, turn_entry
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_setup import OpenSetup
from cutsheet.editor.views.setup import riders_of, setup_view
from cutsheet.game.setup.entries import SetupEntry


@contextmanager
def taking_riders(opened: OpenFace, mark: str) -> Iterator[None]:
    """Round a change of that entry, which may be a board's or that of a group with one."""
    before = OpenSetup(opened)
    boards = _boards_by_rider(opened, before, mark)
    yield
    if not boards:
        return
    opened.reload()
    setup = OpenSetup(opened)
    old, new = before.setup.entries, setup.setup.entries
    if len(old) != len(new):  # the change has left the board with no place
        return
    for rider, (_, board) in boards.items():
        if (by := _turn(new[board]) - _turn(old[board])) % 360 and not setup.entry(rider).is_formula("rotate"):
            turn_entry(setup.entry(rider), by)
    opened.reload()  # a group turns about its own origin, so only now is it known how far it has to go
    setup = OpenSetup(opened)
    for rider, (own, board) in boards.items():
        x, y = _pose(old[board]).inverse().then(_pose(new[board])).apply(old[own].center)
        now = setup.setup.entries[own]
        shift_entry(setup, setup.entry(rider), (x - now.center[0], y - now.center[1]), setup.mover(now)[1])


def _boards_by_rider(opened: OpenFace, setup: OpenSetup, mark: str) -> dict[str, tuple[int, int]]:
    """For each mover that rides: the indexes, among the set-up's entries, of one that it moves and of its board."""
    entries, components = setup.setup.entries, setup.game.components
    boards = [
        at
        for at, entry in enumerate(entries)
        if entry.component in components and components[entry.component].kind.splits and mark in _marks(setup, entry)
    ]
    if not boards:
        return {}
    piles = setup_view(opened, lambda: None)[0].piles
    moved = {setup.mover(entry)[0]: at for at, entry in enumerate(entries)}
    return {
        rider: (moved[rider], at)
        for at in boards
        for pile in piles
        if pile.entry == setup.id_of(entries[at].keys.node) and Rect(*pile.box).holds(entries[at].center)
        for rider in riders_of(pile, piles, mark)
    }


def _marks(setup: OpenSetup, entry: SetupEntry) -> list[str]:
    return [setup.id_of(entry.keys.node), *(setup.id_of(node) for node, _ in entry.frame.groups)]


def _turn(entry: SetupEntry) -> float:
    return entry.frame.turn + entry.keys.rotate


def _pose(entry: SetupEntry) -> Matrix:
    return rotate(_turn(entry)).then(translate(*entry.center))
