# A page of the rulebook: a leaf from a star atlas, in a graduated border under a strip of night sky.
# Lengths follow the margins, so that it suits home paper and a booklet alike.
inputs:
  unit: ${page.margin / 19}
  side: ${page.margin - 8 * unit}
  top: ${page.top - 8 * unit}
  bottom: ${page.bottom - 6.5 * unit}
  bar: ${1.3 * unit}
nodes:
  - if: print.ink == 'full'
    layers:
      - {shape: rect, in: bleed, fill: night}
      - {in: bleed, opacity: 80%, grid: [{for: 4, image: perilous-planet/stars-wide.svg, fit: cover}], columns: 1}
      # A clear patch of sky for the header, and one for the footer.
      - {shape: rect, at: top, y: "${page.top / 2 - 3 * unit}mm", width: 54%, height: "${6 * unit}mm", fill: night}
      - {shape: rect, at: bottom, width: 40%, height: "${page.bottom}mm", fill: night}
  - padding: ${top}mm ${side}mm ${bottom}mm
    layers:
      - {shape: rect, style: hairline, if: print.ink == 'low'}
      - if: print.ink == 'full'
        fill: gold
        stroke: ink
        layers:
          - {shape: rect, inset: "${bar / 2}mm", stroke: walnut, stroke-width: "${bar}mm", dash: "${4 * unit}mm ${4 * unit}mm"}
          - {shape: rect, stroke: gold, stroke-width: 0.35mm}
          - padding: ${bar}mm
            layers:
              - fill: cream
                stroke: ink
                stroke-width: 0.25mm
                clip: rect
                layers:
                  - image: perilous-planet/chart.svg
                    fit: cover
                    opacity: 13%
                    mirror: ${'x' if page.side == 'left' else 'none'}
              - {color: gold, layers: [{use: perilous-planet/corners, with: {across: "${7.5 * unit}mm"}}]}
