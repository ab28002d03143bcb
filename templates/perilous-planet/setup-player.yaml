# One player's things in the setup diagram, along its left or right `edge`.
- {piece: "biosphere-cards/$world", at: top-$edge, y: 30mm, width: 19mm}
- {piece: reference-cards, at: top-$edge, y: 60mm, width: 19mm}
- at: top-$edge
  y: 90mm
  width: 76.2mm
  height: 47mm
  layers:
    - {piece: status-cards/$side, width: 100%}
    - for: counter in components.counters.rows[:4]
      piece: counters/${counter.id}
      x: 10.3mm
      y: ${7.87 + loop.index0 * 4.02}mm
      width: 3.8mm
      stroke: white
    - {for: 2, piece: counters/last-collection, x: 2mm, y: "${22.32 + item * 4.02}mm", width: 3.8mm, stroke: white}
    - {use: perilous-planet/step, style: step, x: 17mm, y: 12mm, with: {step: 4}}
    - at: bottom
      height: 6.5mm
      gap: 1.5mm
      valign: center
      row:
        - {use: perilous-planet/step, style: step, with: {step: 3}}
        - for: die in ['gravity', 'eclipse', 'resource', 'project', 'hardship', 'intensity']
          piece: $die-die
          side: 5
          width: 6.5mm
          stroke: ink
