# The mix decides whether the game can be won: after a change, run `cutsheet check --playable`.
kind: tile
title: Circuit tiles
shape: hex
size: 55.8mm
stock: heavy cardstock
front: all-systems-down/circuit
back: all-systems-down/dead-circuit
data:
  - {id: straight,   count: 2, traces: n-s}
  - {id: bend,       count: 2, traces: n-se}
  - {id: crossover,  count: 1, traces: n-se ne-s}
  - {id: flyover,    count: 2, traces: n-s ne-nw}
  - {id: wye,        count: 3, traces: n-se-sw}
  - {id: fan,        count: 2, traces: nw-n-ne}
  - {id: spur-left,  count: 3, traces: n-nw-s}
  - {id: spur-right, count: 3, traces: n-ne-s}
  - {id: cross,      count: 3, traces: ne-se-sw-nw}
  - {id: trident,    count: 3, traces: nw-n-ne-s}
