kind: tile
title: Backup cores
shape: hex
size: 55.8mm
stock: heavy cardstock
count: 3
front: all-systems-down/core
back: all-systems-down/core-back
with: {name: Backup core, emblem: backup, tint: coolant, heart: cells}
