kind: die
title: Intensity dice
size: 16mm
count: 2
data:
  for: {number: 1..6}
front:
  - {use: perilous-planet/numbered-face, with: {ground: die-red, frame: burst, scale: 0.52}}
