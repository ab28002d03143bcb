"""How a component's copies are counted and chosen, by `stats` and by `setup` alike.

- A `Census` lists a component's rows with their copies, and the keywords and icons that they print (`game.markings`).
- `columns` decides which columns are worth counting and how their cells read.
- A `Condition` chooses rows by those readings. It refuses `slips`, and leaves out rows of which it is `unsure`.
"""
