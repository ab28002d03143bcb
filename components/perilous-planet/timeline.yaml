# 10 x 2 in is a stock board. It grows when the weeks would be too narrow for the Habitus orb.
kind: board
title: Touchdown Timeline
size: ${max(254, rules.weeks * 19.5 + 39)}mm x 2in
front: perilous-planet/timeline
