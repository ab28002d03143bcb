inputs: {plus: 0} # what this side adds to the space that it lies on
nodes:
  - {shape: rect, in: bleed, fill: $ground}
  - {if: not plus, icon: $icon, at: center, height: 8.6mm, color: $color}
  - if: $plus
    in: safe
    color: $color
    align: center
    valign: center
    column:
      - {icon: $icon, size: 4.6mm}
      - {text: +$plus, style: numeral, size: 11pt}
