# Everything is a share of the page's width, so that it suits home paper and a booklet alike.
- {shape: rect, in: bleed, fill: cream}
- {image: perilous-planet/chart.svg, in: bleed, opacity: 45%}
- padding: ${max(piece.safe, piece.width * 0.06)}mm
  layers:
    - {shape: rect, stroke: ink, stroke-width: 0.5mm}
    - {shape: rect, style: hairline, inset: 1.2mm}
    - {padding: 1.2mm, color: bronze, layers: [{use: perilous-planet/corners, with: {across: 14%}}]}
    - align: center
      valign: center
      gap: 1.5%
      column:
        - {text: Mission, style: label cover-text, size: "${piece.width * 0.045}mm", tracking: 0.35}
        - {text: Perilous Planet, style: title cover-text, size: "${piece.width * 0.076}mm"}
        - use: perilous-planet/orrery
          width: ${min(piece.width * 0.8, piece.height * 0.57)}mm
          height: ${min(piece.width * 0.86, piece.height * 0.6)}mm
        - text: |-
            A game for two, after a box by Joseph Cornell
            ${rules.weeks} weeks to give humanity a new home
          style: note cover-text
          size: ${piece.width * 0.03}mm
          line-height: 1.3
