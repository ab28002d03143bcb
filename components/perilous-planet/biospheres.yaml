kind: token
title: Biospheres
shape: circle
size: 1.25in
data: worlds.yaml
front: perilous-planet/biosphere
back: perilous-planet/biosphere-back
