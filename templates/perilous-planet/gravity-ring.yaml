# Beads or bars run round the middle of the band, about 3 mm apart.
- {shape: outline, in: bleed, fill: $id}
- radius: ${(rules.rings[ring].size + rules.rings[ring].hole) / 4}mm
  turn: true
  ring:
    - for: ${round(rules.rings[ring].size * 0.9)}
      layers:
        - {if: pattern == 'beaded', shape: circle, at: center, width: 1.4mm, fill: ink}
        - {if: pattern == 'barred', shape: rect, at: center, width: 0.9mm, height: 7mm, fill: slate}
