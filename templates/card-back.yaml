# A back with the game's title on a lattice. It has no border, so backs that are a little off centre do not show it.
inputs:
  back_title: ${game.title}
  back_color: "#243b55"
  back_ink: "#f2e6c9"
let:
  # A rect, hex or circle has room round its middle. Any other shape has it in its safe box, wherever that lies.
  plain: ${not piece.safe_inside}
  size: ${min(piece.width, piece.height) if plain else 1.4 * min(piece.room.width, piece.room.height)}
nodes:
  - {shape: rect, in: bleed, fill: $back_color}
  - {image: builtin/lattice.svg, in: bleed, fit: cover, color: $back_ink}
  - in: ${'trim' if plain else 'safe'}
    at: center
    width: ${0.7 * size}mm
    height: ${0.7 * size}mm
    layers:
      - {shape: circle, fill: $back_color, stroke: $back_ink, stroke-width: "${max(0.012 * size, 0 if plain else 0.15)}mm"}
      - {shape: circle, inset: "${0.028 * size}mm", stroke: $back_ink, stroke-width: "${max(0.004 * size, 0 if plain else 0.1)}mm"}
      - text: $back_title
        keywords: false
        at: center
        width: 76%
        height: 50%
        size: ${0.115 * size}mm
        shrink-to: 4pt
        line-height: 1
        color: $back_ink
        bold: true
        case: upper
        tracking: 0.05
        align: center
        valign: center
