kind: card
size: poker
count: 2
front: perilous-planet/reference-turn
back: perilous-planet/reference-dice
