"""Random gestures in two tabs, with no waits, over saves that are slow or fail, while another program saves too.

Each save must do to the files just what its gesture meant on the screen. No typed text may be lost, Saved must be true,
and undo must restore the bytes. A seed gives the same run each time, however quick the computer is.

`MODEL_SEEDS=10-30` searches other seeds in each starter, and `MODEL_GESTURES=100` makes the runs longer.
"""

import os

import pytest
from browsers import watched_page
from model.files import plant_tags
from model.run import Run

from cutsheet.commands.scaffold.workspace import starters
from cutsheet.editor.starters import add_game

FIRST, _, LAST = os.environ.get("MODEL_SEEDS", "1").partition("-")
GESTURES = int(os.environ.get("MODEL_GESTURES", "20"))


def window_beside(page):
    """A tab that is behind another is drawn only once a second."""
    with page.context.expect_page() as opened:
        page.evaluate("open('about:blank', '', 'popup,noopener')")
    opened.value.set_viewport_size(page.viewport_size)
    return opened.value


@pytest.mark.parametrize("starter", starters())
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_the_files_hold_what_was_meant(browser, editing, tmp_path, monkeypatch, starter, seed):
    monkeypatch.setattr("cutsheet.editor.server.watch", lambda *_: None)  # the run tells of each outside save itself
    game = add_game(tmp_path, "Model", starter)
    plant_tags(game.parent)
    with editing(game) as client, watched_page(browser, client.server, 1300, 1000) as page:
        second, errors = window_beside(page), []
        second.on("pageerror", lambda failure: errors.append(failure))
        second.on("dialog", lambda dialog: dialog.accept())
        run = Run(f"{starter} {seed}", client, game.parent, [page, second])
        try:
            run.play(GESTURES)
            run.finish()
            run.judge()
        finally:
            print(*(f"{index} {str(entry)[:500]}" for index, entry in enumerate(run.journal)), sep="\n")
        assert not errors
