"""Whether a game of rotating, edge-connecting tiles can be won: `check --playable`."""
