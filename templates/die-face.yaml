# One face of a die: its picture, pips, value or label, or else its number. It is the default front of a die.
let:
  square: ${piece.shape == 'rect'}
  room: ${min(piece.width, piece.height) - 2 * piece.safe}
nodes:
  - {shape: rect, in: bleed, fill: "${piece.parts.color} 12%"}
  - in: safe
    color: "#1d232b"
    layers:
      - {if: not piece.parts.bare, use: builtin/emblem, with: {room: $room, caption: ""}}
      - {if: piece.parts.bare and square, use: pips, with: {pips: "${piece.number}"}}
      - if: piece.parts.bare and not square
        text: ${piece.number}${'.' if piece.number in (6, 9) else ''}
        size: ${0.8 * room}mm
        shrink-to: 4pt
        line-height: 1
        bold: true
        align: center
        valign: center
