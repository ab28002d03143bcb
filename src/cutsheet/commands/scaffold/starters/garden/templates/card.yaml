# Nodes are painted in order. $name is a column of cards.csv.
- {shape: rect, in: bleed, fill: $weather}

- in: safe
  fill: paper
  radius: 2.5mm
  clip: rect
  color: night
  align: center
  column:
    - height: 40mm
      layers:
        - {image: hills.svg, fit: cover, color: $weather}
        - {icon: $weather, at: top, y: 4mm, height: 22mm, color: $weather}

    - height: 1fr
      padding: 3mm
      gap: 1mm
      column:
        - {text: $name, size: 16pt, shrink-to: 10pt, max-lines: 1, bold: true, color: $weather}
        - {text: $text, size: 10.5pt, shrink-to: 7pt, height: 1fr, valign: center}
        - {text: $flavor, size: 7.5pt, italic: true, color: night 70%}
