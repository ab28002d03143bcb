"""The numbers by which a designer balances a game. Nothing here needs a piece to fit.

- A `Spread` counts one column of a `Census`. That, and the `Condition`, are in `game.counting`.
- `Odds` are those of drawing the rows that meet a `Condition`.
- An `EarlierGame` has the censuses of a print, a release or a revision, as far as they can be known: from the rows
  that were `kept` when it was made, or else `recovered` from its digests. `rewording` gives them today's words.
- `ComponentStats` holds all that for one component. `wording` puts it in words, and `charts` and `pages` draw it.
"""
