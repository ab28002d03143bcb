# The next tile of the component `stack`, once `dealt` have gone. Taking every seventh stands in for a shuffle.
inputs:
  rows: ${components[stack].rows}
  pick: ${dealt * 7 % components[stack].count}
nodes:
  - for: tile in rows
    if: rows[:loop.index0] | sum('count') <= pick < rows[:loop.index] | sum('count')
    piece: ${stack}/${tile.id}
    rotate: ${60 * (dealt * dealt + dealt // 2) if stack == 'circuits' else 0}
