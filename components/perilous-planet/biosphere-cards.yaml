kind: card
title: Biosphere cards
size: poker
data: worlds.yaml
front: perilous-planet/biosphere-card
back: perilous-planet/card-back
