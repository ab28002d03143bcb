- {use: perilous-planet/sky}
- in: safe
  color: gold
  stroke: gold
  layers:
    - {use: perilous-planet/corners, with: {corners: [top-left, top-right]}}
    - at: top
      y: 1mm
      width: 100%
      height: 45mm
      layers:
        - {shape: circle, style: seat, at: center, width: 39.5mm}
        - radius: 21mm
          turn: true
          ring:
            - {for: 72, shape: rect, width: 0.15mm, height: "${1.6 if item % 6 == 1 else 0.7}mm", fill: gold}
        - {image: perilous-planet/planets/$id.svg, at: center, width: 50mm, height: 35mm}
    - at: bottom
      width: 100%
      height: 36.5mm
      padding: 0 1.5mm 1.5mm
      layers:
        - {use: perilous-planet/cartouche}
        - padding: 2mm 2.5mm
          align: center
          valign: center
          gap: 1.15mm
          column:
            - {text: $name, style: title, size: 15pt, shrink-to: 10pt, max-lines: 1}
            - {text: "{$terrain} $terrain world", style: label, size: 7.5pt, color: $terrain}
            - {text: $motto, style: note, size: 8pt, width: 38mm}
            - {shape: line, style: hairline, width: 30mm}
            - {text: "**Resources:** $resources\n**Instability:** $instability", style: body}
