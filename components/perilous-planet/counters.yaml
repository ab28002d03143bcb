# Square, so that straight cuts free them. Each row with a `tint` has an inventory track of that colour on the
# status card, and a back that adds a whole track.
kind: token
title: Counters
size: 0.5in
data:
  - {name: Raw food, count: 2, icon: food, ground: leaf, color: ink, tint: forest}
  - {name: Processed food, count: 2, icon: processed, ground: forest, color: cream, tint: forest}
  - {name: Raw resources, count: 2, icon: resource, ground: sand, color: ink, tint: desert}
  - {name: Refined resources, count: 2, icon: refined, ground: desert, color: cream, tint: desert}
  - {name: Last collection, count: 4, icon: basket, ground: gold, color: ink}
  - {name: Project, count: 16, icon: unfinished, ground: water, color: cream}
front: [{use: perilous-planet/counter}]
back: [{use: perilous-planet/counter, with: {plus: "${rules.stores if tint else 0}"}}]
