# An engraved ornament in each corner of the box, in the colour handed down.
inputs: {across: 7mm}
nodes:
  - for: corner in ['top-left', 'top-right', 'bottom-right', 'bottom-left']
    image: perilous-planet/corner.svg
    at: $corner
    width: $across
    rotate: ${90 * loop.index0}
