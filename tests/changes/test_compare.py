from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cutsheet.changes.compare import compare
from cutsheet.changes.inventory import Entry, Inventory


def between(before, now):
    """Each is {id: (hash, count)}."""
    old, new = (Inventory(tuple(Entry("c", i, n, h) for i, (h, n) in rows.items())) for rows in (before, now))
    return compare(old, new)


ROWS = st.dictionaries(st.sampled_from("abcde"), st.tuples(st.sampled_from("VWXYZ"), st.integers(1, 3)))


def looks(rows):
    return sum((Counter({look: count}) for look, count in rows.values()), Counter())


@given(ROWS, ROWS)
def test_following_the_changes_gives_the_new_game_and_wastes_nothing(before, now):
    changes = between(before, now)
    printed = sum((Counter({c.new.hash: c.count}) for c in changes.added + changes.changed), Counter())
    thrown = sum((Counter({c.old.hash: c.discard}) for c in changes.removed + changes.changed), Counter())
    assert printed == looks(now) - looks(before)
    assert thrown == looks(before) - looks(now)
    assert all(change.old.hash != change.new.hash for change in changes.changed)


def test_a_changed_piece_with_fewer_copies_is_one_change():
    changes = between({"a": ("X", 3)}, {"a": ("Y", 1)})
    assert [(c.id, c.count, c.discard) for c in changes.changed] == [("a", 1, 3)]
    assert not changes.added + changes.removed


def test_an_edit_that_makes_rows_trade_names_is_still_a_change():
    changes = between({"hit": ("X", 1), "hit-2": ("Y", 1)}, {"hit": ("Y", 1), "hit-2": ("Z", 1)})
    assert [(c.old.hash, c.new.hash) for c in changes.changed] == [("X", "Z")]
    assert not changes.added + changes.removed
