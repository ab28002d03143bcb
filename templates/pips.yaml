# A number as the dots of a die or a domino, in the largest square of its box. Past nine it is a numeral.
inputs:
  pips: ${piece.parts.pips or piece.parts.value or piece.number}
  color: "#1d232b"
  dots: ${pips | int(-1)}
nodes:
  - {if: 0 < dots < 10, image: "builtin/pips-${dots}.svg", color: $color}
  - if: not 0 <= dots < 10
    text: $pips
    size: ${0.6 * min(piece.width, piece.height)}mm
    shrink-to: 4pt
    line-height: 1
    color: $color
    bold: true
    align: center
    valign: center
