# A mat, not a playing card: every space of its tracks holds a counter.
kind: board
title: Status cards
size: 10in x 5in
product: {gamecrafter: HalfMat}
data: expeditions.yaml
front: perilous-planet/status-card
