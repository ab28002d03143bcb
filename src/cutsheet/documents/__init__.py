"""Things to read: a game's rulebook, and the guide to a build. Both are one tree of blocks, which typst flows."""
