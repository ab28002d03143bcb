# A number as the dots of a die or a domino, in the largest square of its box. Past nine it is a numeral.
inputs:
  pips: ${piece.parts.value or piece.number}
  pip_color: "#1d232b"
let:
  dots: ${pips | int(-1)}
nodes:
  - {if: 0 < dots < 10, image: "builtin/pips-${dots}.svg", color: $pip_color}
  - if: not 0 <= dots < 10
    text: $pips
    size: ${0.6 * min(piece.width, piece.height)}mm
    shrink-to: 4pt
    line-height: 1
    color: $pip_color
    bold: true
    align: center
    valign: center
