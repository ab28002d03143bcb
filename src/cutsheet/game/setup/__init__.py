"""A game's `setup`: where every copy lies when play begins. `tabletop.set_table` is the way in."""
