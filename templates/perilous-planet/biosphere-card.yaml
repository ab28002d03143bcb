- {use: perilous-planet/sky}
- in: safe
  color: gold
  stroke: gold
  layers:
    - {use: perilous-planet/corners}
    - at: top
      y: 1.7mm
      width: 100%
      height: 46mm
      layers:
        - {shape: circle, style: seat, at: center, width: 42mm}
        - radius: 22.4mm
          turn: true
          ring:
            - {for: 72, shape: rect, width: 0.15mm, height: "${1.6 if item % 6 == 1 else 0.7}mm", fill: gold}
        - {image: perilous-planet/planets/$id.svg, at: center, width: 52mm, height: 37mm}
    - at: bottom
      width: 100%
      height: 33mm
      layers:
        - {use: perilous-planet/cartouche}
        - padding: 2mm 2.5mm
          align: center
          valign: center
          gap: 0.9mm
          column:
            - {text: $name, style: title, size: 15pt, shrink-to: 10pt, max-lines: 1}
            - {text: "{$terrain} $terrain world", style: label, size: 7.5pt, color: $terrain}
            - {text: $motto, style: note, size: 8pt, width: 44mm}
            - {shape: line, style: hairline, width: 30mm}
            - {text: "**Resources:** $resources\n**Instability:** $instability", style: body}
