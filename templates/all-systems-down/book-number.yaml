# A `number` on a hex, as the rulebook's steps have it.
- {shape: hex, fill: power}
- {text: $number, style: stencil, size: 11pt, color: void, at: center}
