# An engraved ornament in each corner of the box, in the colour handed down.
inputs:
  across: 7mm
  corners: [top-left, top-right, bottom-right, bottom-left] # clockwise; leave off the end for fewer
nodes:
  - for: corner in corners
    image: perilous-planet/corner.svg
    at: $corner
    width: $across
    rotate: ${90 * loop.index0}
