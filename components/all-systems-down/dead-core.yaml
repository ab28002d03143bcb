kind: tile
title: Dead core
shape: hex
size: 55.8mm
stock: heavy cardstock
front: all-systems-down/dead-core
back: all-systems-down/dead-core
