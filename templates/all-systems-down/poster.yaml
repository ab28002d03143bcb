# The box's front and the rulebook's cover. Sizes follow the width, so that it suits any page.
inputs:
  unit: ${piece.width / 100}
nodes:
  - {image: all-systems-down/poster.svg, in: bleed}
  - y: 7%
    align: center
    style: stencil
    column:
      - {text: All Systems, size: "${12.4 * unit}mm", color: bone}
      - {text: Down, size: "${27.5 * unit}mm", line-height: 0.85, color: power}
  - in: safe
    at: bottom
    y: -1%
    text: A game by Christopher Schmidt
    style: label
    size: ${max(2.5, 2.6 * unit)}mm
    color: bone
