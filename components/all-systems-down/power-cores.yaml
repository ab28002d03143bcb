kind: tile
title: Power cores
shape: hex
size: 55.8mm
stock: heavy cardstock
front: all-systems-down/core
back: all-systems-down/core-back
with: {name: Power core, emblem: core, tint: power, heart: reactor}
data:
  - {id: core-1, number: 1}
  - {id: core-2, number: 2}
  - {id: core-3, number: 3}
