kind: token
title: Habitus orb
shape: circle
size: 0.75in
front: [{use: perilous-planet/medallion, with: {picture: orb}}]
back: [{use: perilous-planet/medallion, with: {picture: orb}}]
