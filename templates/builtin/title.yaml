# A card's name, and its cost in a disc.
inputs: {words: "", cost: "", ink: white, scale: 1}
nodes:
  - gap: ${1.5 * scale}mm
    valign: center
    row:
      - text: $words
        width: 1fr
        height: 100%
        size: ${14 * scale}pt
        shrink-to: 5pt
        line-height: 1
        color: $ink
        keywords: false
        bold: true
        align: ${'center' if cost == '' else 'left'}
        valign: center
      - if: cost != ''
        width: ${(8.4 if len(cost) < 3 else 15) * scale}mm
        height: ${8.4 * scale}mm
        radius: ${4.2 * scale}mm
        padding: ${0.6 * scale}mm
        fill: white
        layers:
          - {text: $cost, size: "${14 * scale}pt", shrink-to: 4pt, line-height: 1, bold: true, align: center, valign: center}
