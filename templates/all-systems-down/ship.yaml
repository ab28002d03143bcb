# The whole board of `rules.board`, as it might be dealt.
inputs:
  places: ${rules.board[0] + rules.board[1] * 3 + rules.board[2] * 3 + rules.board[3] * 3}
nodes:
  - hexgrid: 3
    gap: 0.3mm
    each:
      - use: dealt-tile
        with:
          stack: ${places[cell.index]}
          dealt: ${places[:cell.index] | select('eq', places[cell.index]) | list | length}
