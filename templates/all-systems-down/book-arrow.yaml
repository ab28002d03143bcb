# An arrowhead between two of the rulebook's pictures.
- {shape: polygon, fill: alarm, points: [0 0, 100% 50%, 0 100%]}
