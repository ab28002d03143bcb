# The reference cards and the rulebook print their Eclipse table from these rows.
kind: die
title: Eclipse dice
size: 16mm
count: 2
data:
  - {id: blank, count: 2, name: Blank, effect: No effect.}
  - {id: solar-partial, name: Partial solar, effect: No collecting resources this turn.}
  - {id: lunar-partial, name: Partial lunar, effect: Lose your last food or resource collection.}
  - {id: solar-full, name: Full solar, effect: "No building this turn, and no collecting or refining resources."}
  - {id: lunar-full, name: Full lunar, effect: Lose all unfinished projects.}
front:
  - {use: perilous-planet/picture-face, with: {ground: white, color: bronze}}
