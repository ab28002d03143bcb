kind: die
title: Resource dice
size: 16mm
count: 2
data:
  for: {number: 1..6}
front:
  - {use: perilous-planet/numbered-face, with: {ground: die-green, frame: wreath}}
