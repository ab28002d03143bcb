kind: die
title: Gravity dice
size: 16mm
count: 2
data:
  for: {number: 1..6}
  columns:
    way: ${'backward' if number is odd else 'forward'}
    push: ${0 if number is odd else number // 2} # spaces that it can move the opponent's rings instead
front:
  - {use: perilous-planet/numbered-face, with: {ground: die-black, frame: orbit, drop: -4%, scale: 0.54}}
  - {icon: $way, at: center, y: 28%, height: 30%, color: cream}
