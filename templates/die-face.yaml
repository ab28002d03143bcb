# One face of a die: its picture, pips, value or label, or else its number. It is the default front of a die.
let:
  ink: ${piece.parts.ink if piece.parts.colored else '#1d232b'}
  room: ${min(piece.width, piece.height) - 2 * piece.safe}
  cube: ${piece.parts.bare and len(components[piece.component].rows) == 6}
nodes:
  - {if: piece.parts.colored, shape: rect, in: bleed, fill: "${piece.parts.color}"}
  - in: safe
    color: $ink
    layers:
      - {if: not piece.parts.bare, use: builtin/emblem, with: {room: $room, caption: "", ink: $ink}}
      - {if: cube, use: pips, with: {pips: "${piece.number}", pip_color: $ink}}
      - if: piece.parts.bare and not cube
        text: ${piece.number}${'.' if piece.number in (6, 9) else ''}   # so that neither is read upside down
        size: ${0.9 * room}mm
        shrink-to: 4pt
        line-height: 1
        bold: true
        align: center
        valign: center
