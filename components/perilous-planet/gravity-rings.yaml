kind: token
title: Gravity rings
shape: ring
size: $size
hole: $hole
data:
  file: expeditions.yaml
  for: {ring: [large, small]}
  columns:
    size: ${rules.rings[ring].size}mm
    hole: ${rules.rings[ring].hole}mm
front: perilous-planet/gravity-ring
back: perilous-planet/gravity-ring
