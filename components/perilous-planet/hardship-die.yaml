# The reference cards and the rulebook print their Hardship table from these rows.
# `rolls` are those of the intensity die.
kind: die
title: Hardship dice
size: 16mm
count: 2
data:
  - {id: blank, count: 3, name: Blank, effects: []}
  - id: bug
    name: Blight
    effects:
      - {rolls: [1, 3, 5], effect: Lose your last food collection.}
      - {rolls: [2, 4, 6], effect: Lose half your food.}
  - id: fire
    name: Natural disaster
    effects:
      - {rolls: [1, 3, 5], effect: Lose your last resource collection.}
      - {rolls: [2, 4, 6], effect: Lose half your resources.}
  - id: skull
    name: Desolation
    effects:
      - {rolls: [1, 2, 3, 4, 5], effect: Lose half your food and half your resources.}
      - {rolls: [6], effect: Lose all your food and your most advanced plant.}
front:
  - {use: perilous-planet/picture-face, with: {ground: die-red, color: cream}}
