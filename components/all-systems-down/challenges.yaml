kind: card
title: Challenge cards
size: poker
front: all-systems-down/challenge
back: all-systems-down/challenge-back
data:
  file: challenges.csv
  columns:
    seconds: ${rules.seconds[alert]}
with:
  # How a card shows each value of the `source` column.
  sources:
    core-1: {label: Power core 1 only, emblem: core, tint: power, number: 1}
    core-2: {label: Power core 2 only, emblem: core, tint: power, number: 2}
    core-3: {label: Power core 3 only, emblem: core, tint: power, number: 3}
    core-1 core-2: {label: Power core 1 or 2, emblem: core, tint: power, choice: [1, 2]}
    core-1 core-3: {label: Power core 1 or 3, emblem: core, tint: power, choice: [1, 3]}
    core-2 core-3: {label: Power core 2 or 3, emblem: core, tint: power, choice: [2, 3]}
    power-cores: {label: Any power core, emblem: core, tint: power}
    backup-cores: {label: Any backup core, emblem: backup, tint: coolant}
