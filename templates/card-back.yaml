# A back with the game's title on a lattice. It has no border, so backs that are a little off centre do not show it.
inputs:
  title: ${game.title}
  color: "#243b55"
  ink: "#f2e6c9"
  size: ${min(piece.width, piece.height)}
nodes:
  - {shape: rect, in: bleed, fill: $color}
  - {image: builtin/lattice.svg, in: bleed, color: $ink}
  - at: center
    width: ${0.7 * size}mm
    height: ${0.7 * size}mm
    layers:
      - {shape: circle, fill: $color, stroke: $ink, stroke-width: "${0.012 * size}mm"}
      - {shape: circle, inset: "${0.028 * size}mm", stroke: $ink, stroke-width: "${0.004 * size}mm"}
      - text: $title
        at: center
        width: 76%
        height: 50%
        size: ${0.115 * size}mm
        shrink-to: 4pt
        line-height: 1
        color: $ink
        bold: true
        case: upper
        tracking: 0.05
        align: center
        valign: center
