# One drawing on a disc of night. `picture` names it.
- {shape: outline, in: bleed, fill: night}
- {image: perilous-planet/$picture.svg, at: center, width: 88%}
