inputs: {plus: 0} # what this side adds to the space that it lies on
let: {tight: '${piece.safe > 3}'} # a vendor's chit has a wider margin
nodes:
  - {shape: rect, in: bleed, fill: $ground}
  - {if: not plus, icon: $icon, at: center, height: 8.6mm, color: $color}
  - if: $plus
    in: safe
    color: $color
    align: center
    valign: center
    column:
      - {icon: $icon, size: "${3.2 if tight else 4.6}mm"}
      - {text: +$plus, style: numeral, size: "${8.5 if tight else 11}pt"}
