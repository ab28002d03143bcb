"""All that the Design view shows of one place."""

import time

from cutsheet.core.scene import Group
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.session import Session
from cutsheet.editor.views.definitions import ComponentView, GameView, component_view, game_view
from cutsheet.editor.views.face import FaceView, face_view
from cutsheet.editor.views.gallery import show_side
from cutsheet.editor.views.problems import ProblemView, problem_views
from cutsheet.editor.views.spots import SpotFinder
from cutsheet.editor.views.table import TableView, table_view


class ListedComponent(Message):
    name: str
    kind: str
    title: str


class BookView(Message):
    languages: list[str]  # the one that the game is being edited in comes first
    is_untranslated: bool  # so the text is the original's, and the first change makes a file of its own


class PlaceView(Message):
    place: Place
    title: str
    components: list[ListedComponent]
    component: ComponentView
    face: FaceView | None
    document: str | None  # a rulebook's text
    book: BookView | None
    table: TableView | None
    tables: list[str]  # the game's
    game_table: TableView | None  # the one of those that the place names
    game: GameView


class DesignView(Message):
    """`shown` is None if the game cannot be read. `undo` and `redo` name what they would change.

    Of two views, the one with the higher `serial` is the newer. It holds the tab's edits up to the number `done`.
    """

    version: str
    serial: float
    done: int
    undo: str
    redo: str
    problems: list[ProblemView]
    shown: PlaceView | None


def design_view(session: Session, place: Place, tab: str) -> DesignView:
    draft, store = session.draft(), session.store
    problems, shown, finder = list(draft.problems), None, None
    if draft.game:
        opened, face = session.open(place), None
        draft, side = opened.draft, opened.laid
        problems += side.problems if side else ()
        if side and side.outline:
            picture = show_side(*side.as_cut(side.face.scene or side.stand_in or Group(())))
            session.keep_picture(picture.key, picture.page)
            face = face_view(opened, side, picture.key, problems)
        finder = SpotFinder(opened.game, opened.files, {opened.name: opened.rows} if opened.loaded else {})
        kinds = {name: component.kind.name for name, component in opened.game.components.items()}
        shown = PlaceView(
            place=opened.place,
            title=opened.game.title,
            components=[
                ListedComponent(name, kinds.get(name, ""), opened.game.title_of(name)) for name in opened.listed
            ],
            component=component_view(opened),
            face=face,
            document=opened.files.text(opened.document) if opened.document else None,
            book=BookView(offered_languages(opened.game), opened.is_untranslated) if opened.document else None,
            table=table_view(opened),
            tables=list(opened.game.tables),
            game_table=table_view(opened, table) if (table := opened.place.table) else None,
            game=game_view(opened),
        )
    return DesignView(
        version=draft.version,
        serial=time.perf_counter(),
        done=max(session.accepted.get(tab, ()), default=0),
        undo=store.done[-1].label if store.done else "",
        redo=store.undone[-1].label if store.undone else "",
        problems=problem_views(problems, finder),
        shown=shown,
    )
