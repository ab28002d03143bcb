kind: card
title: Reference cards
size: poker
count: 2
front: perilous-planet/reference-turn
back: perilous-planet/reference-dice
