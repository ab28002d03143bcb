# 18 x 9 in is a stock folding board. It grows when the spaces would be too narrow for a large ring.
kind: board
title: Eclipse Event bar
size: ${max(457.2, rules.bar.spaces * (rules.rings.large.size + 1.6) + 23)}mm x 9in
front: perilous-planet/eclipse-bar
