kind: die
title: Project dice
size: 16mm
count: 2
data:
  for: {number: 1..6}
front:
  - {use: perilous-planet/numbered-face, with: {ground: die-blue, frame: house, drop: 6%}}
