# It has no title, so that an expansion's cards can be shuffled in, and a new title does not reprint the deck.
- {shape: rect, in: bleed, fill: deep}
- {shape: rect, inset: 6%, radius: 3%, stroke: gold, stroke-width: 0.6mm}
- {id: scene, image: island.svg, at: center, width: 44mm, height: 44mm, fit: cover, clip: circle}
- {icon: cart, in: scene, at: center, height: 45%, tint: ink}
