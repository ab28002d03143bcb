# The front shows a partial eclipse, or none; the back shows a full one.
kind: token
title: Phase markers
shape: circle
size: 1.25in
data:
  - {id: sun, name: Solar Phase}
  - {id: moon, name: Lunar Phase}
front: [{use: perilous-planet/medallion, with: {picture: $id}}]
back: [{use: perilous-planet/medallion, with: {picture: $id-eclipsed}}]
