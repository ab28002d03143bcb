# The housing of a system or a core: a contact on every edge, and a ring in its `tint` that bears its `name`.
- {use: cable, with: {traces: n-ne-se-s-sw-nw}}
- {shape: circle, at: center, width: 44.6mm, fill: void}
- {shape: circle, at: center, width: 43.2mm, stroke: $tint, stroke-width: 0.4mm}
- {use: dial, with: {ink: $tint}}
