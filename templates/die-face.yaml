# One face of a die: its picture, pips, value or label, or else its number. It is the default front of a die.
inputs:
  square: ${piece.shape == 'rect'}
  room: ${min(piece.width, piece.height) - 2 * piece.safe}
nodes:
  - {shape: rect, in: bleed, fill: "${piece.parts.color} 12%"}
  - in: safe
    color: "#1d232b"
    layers:
      - {if: not piece.parts.bare, use: builtin/emblem, with: {size: $room}}
      - {if: piece.parts.bare and square, use: pips, with: {pips: "${piece.number}"}}
      - {if: piece.parts.bare and not square, use: builtin/emblem, with: {size: $room, value: "${piece.number}"}}
