# The box's front and the rulebook's cover. Sizes are in hundredths of the width, so that it suits any page.
inputs:
  unit: ${piece.width / 100}
nodes:
  - {image: all-systems-down/poster.svg, in: bleed}
  - y: 6.5%
    align: center
    style: stencil
    column:
      - {text: All Systems, size: "${11.8 * unit}mm", color: bone}
      - {text: Down, size: "${27.3 * unit}mm", tracking: 0.03, line-height: 0.85, color: power}

  - {id: foot, shape: rect, in: bleed, at: bottom, height: "${3.175 + piece.safe + 8 * unit}mm", fill: void}
  - {use: hazard, with: {tint: power}, in: bleed, above: foot, height: "${2.4 * unit}mm"}
  - text: A game by Christopher Schmidt
    in: safe
    at: bottom
    height: ${6 * unit}mm
    valign: center
    style: label
    size: ${max(2.6, 3 * unit)}mm
    color: bone
