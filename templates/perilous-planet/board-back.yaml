# A back for the timeline and the status cards, for a vendor's copy. They go without at home, to save ink and paper.
- {use: perilous-planet/sky}
- align: center
  valign: center
  gap: 8mm
  row:
    - {image: perilous-planet/sun.svg, height: "${min(piece.height * 0.65, 52)}mm"}
    - align: center
      gap: 1.5mm
      column:
        - {text: Mission, style: title sky-text, size: 14pt, tracking: 0.35}
        - {text: Perilous Planet, style: title sky-text, size: 31pt}
    - {image: perilous-planet/moon.svg, height: "${min(piece.height * 0.65, 52)}mm"}
