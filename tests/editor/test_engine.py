"""Long work gives way, and the history keeps little."""

import random
import threading

import pytest

from cutsheet.changes import snapshot
from cutsheet.core.progress import paced
from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.session import Session
from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.store import Rewrite, Stale, Step, Store


def queue_short_turn(work):
    """Gives its thread, once that is waiting."""

    def take_turn():
        with ENGINE.short_turn():
            work()

    (thread := threading.Thread(target=take_turn)).start()
    with ENGINE._free:
        assert ENGINE._free.wait_for(lambda: ENGINE._short_turns, 60)
    return thread


def test_a_short_turn_goes_between_two_steps_of_a_long_one():
    done = []
    with ENGINE.long_turn():
        for step in paced(range(3)):
            done.append(step)
            if step == 1:
                thread = queue_short_turn(lambda: done.append("short"))
    thread.join()
    assert done == [0, 1, "short", 2]


def test_an_edit_breaks_off_the_hashing_of_the_whole_game(tmp_path, monkeypatch):
    game = tmp_path / "game.yaml"
    game.write_text("components: {cards: {kind: card, data: {for: {n: 1..30}}, front: [{text: $n}]}}\n")
    session, hashed, threads, piece_hash = Session(game, LoadOptions(), {}), [], [], snapshot.piece_hash
    session.whole.current()

    def edit():
        with session.writing():
            game.write_text(game.read_text() + "# changed\n")

    def hash_and_edit(piece):
        hashed.append(piece.id)
        threads.extend([queue_short_turn(edit)] if len(hashed) == 5 else [])
        return piece_hash(piece)

    monkeypatch.setattr(snapshot, "piece_hash", hash_and_edit)
    edit()
    session.whole.view()
    threads[0].join()
    assert len(hashed) == 5
    assert session.whole.current().gallery.snapshot.game is session.draft().game


def test_the_history_keeps_only_what_changed_and_restores_every_byte(tmp_path):
    rng, store, file = random.Random(1), Store(tmp_path), tmp_path / "cards.csv"
    versions = [None, b"", rng.randbytes(100_000)]
    for _ in range(40):
        at, last = rng.randrange(100_000), versions[-1]
        versions.append(last[:at] + rng.randbytes(rng.randint(1, 9)) + last[at + rng.randint(0, 9) :])
    for before, after in zip(versions, [*versions[1:], None], strict=True):
        store.do(Step("it", {file: Rewrite(before, after)}))
    assert sum(step.size for step in store.done[2:-1]) < 40 * 20 and not any(step.files for step in store.done)
    for travel, order in ((store.undo, versions[::-1]), (store.redo, [*versions[1:], None])):
        for version in order:
            travel()
            assert (file.read_bytes() if file.exists() else None) == version


@pytest.mark.parametrize("elsewhere", [b"Xbc-new-def", b"abc-new-deX", b"abc-nXw-def", b"abc-new-def\n", b""])
def test_undo_leaves_a_file_alone_that_was_changed_anywhere(tmp_path, elsewhere):
    store, file = Store(tmp_path), tmp_path / "cards.csv"
    file.write_bytes(b"abc-old-def")
    store.do(Step("it", {file: Rewrite(b"abc-old-def", b"abc-new-def")}))
    file.write_bytes(elsewhere)
    with pytest.raises(Stale):
        store.undo()
    assert file.read_bytes() == elsewhere


def test_another_version_of_a_csv_file_shares_its_other_rows(tmp_path):
    rng, pieces = random.Random(1), [",", "\n", "\n", "\r\n", "\r", " ", "a", ',"x\ny",']
    head, body = "name,text\n" + "Ace,Go\n" * 30, ""
    file = CsvText(head, tmp_path)
    for _ in range(300):
        at = rng.randint(0, len(body))
        if '"' not in body[max(at - 6, 0) : at + 6]:
            body = body[:at] + "".join(rng.choices(pieces, k=rng.randint(0, 2))) + body[at + rng.randint(0, 2) :]
        earlier, file = file, file.revised(head + body)
        assert [row[1:] for row in file.records] == [row[1:] for row in CsvText(head + body, tmp_path).records]
        assert sum(row in earlier.records for row in file.records) >= len(file.records) - 5
