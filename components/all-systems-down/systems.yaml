# Each id is also the name of an icon and a colour in the theme.
# `across` and `down` place the system on the damage screen of the challenge cards.
kind: tile
title: System tiles
shape: hex
size: 55.8mm
stock: heavy cardstock
front: all-systems-down/system
back: all-systems-down/system-back
data:
  - {id: helm,         name: Helm,         across: 90%, down: 47%}
  - {id: engines,      name: Engines,      across: 14%, down: 50%}
  - {id: shields,      name: Shields,      across: 47%, down: 50%}
  - {id: life-support, name: Life Support, across: 79%, down: 76%}
  - {id: comms,        name: Comms,        across: 76%, down: 16%}
  - {id: gravity,      name: Gravity,      across: 60%, down: 78%}
