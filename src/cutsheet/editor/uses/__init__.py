"""Where a game uses its columns, rules and components by name, and how to give those uses another name.

`formulas` finds the names in one value, `found` those in a template, and `walk` and `documents` those in a whole game.
`rewrite` respells them, once `sharing` has parted them from whatever else reads the same text. `outcome` measures what
a renaming has changed.
"""
