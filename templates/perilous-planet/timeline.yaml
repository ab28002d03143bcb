# The weeks fall in a curve, from the old Earth to the new world's horizon.
- {use: perilous-planet/sky}
- {image: perilous-planet/horizon.svg, in: bleed, at: bottom-right, width: 110mm, height: 26mm}
- {image: perilous-planet/planets/earth.svg, at: bottom-left, x: 5mm, y: 13mm, height: 36mm}
- at: top-right
  x: -9mm
  y: 5mm
  fill: night # keeps stars out from between the words
  row: [{text: Touchdown Timeline, style: title, size: 17pt, color: pale-gold, tracking: 0.1}]
- text: When both players have had a turn, move the Habitus orb on.
  style: note sky-text
  at: bottom-left
  x: 43mm
  y: -5mm
  size: 9.5pt
- padding: 5.5mm
  row:
    - track: ${rules.weeks}
      as: week
      width: 1fr
      each:
        - use: perilous-planet/timeline-week
          with:
            drop: ${19 * ((week - 1) / rules.weeks) ** 1.6}
            next: ${19 * (week / rules.weeks) ** 1.6}
    - width: 27mm
      layers:
        - at: bottom
          width: 23mm
          height: 23mm
          layers:
            - {shape: circle, fill: pale-gold, stroke: ink, stroke-width: 0.4mm}
            - {shape: circle, inset: 4.3mm, fill: night}
            - {image: perilous-planet/lander.svg, at: center, height: 12.5mm}
            - {text: Touchdown, style: label, size: 7.5pt, color: night, arc: 9.2mm}
            - {text: Score, style: label, size: 7.5pt, arc: -9.2mm}
