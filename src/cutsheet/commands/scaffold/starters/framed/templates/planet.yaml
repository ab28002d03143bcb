# Nodes are painted in order. $name is a column of cards.csv.
- {shape: rect, in: bleed, fill: navy}

# The frame stretches to any size of card, and its corners keep their shape.
- {image: frame.svg, in: safe, slice: 6mm}

- in: safe
  padding: 3.2mm 3.8mm
  gap: 1.4mm
  color: navy
  column:
    - align: center
      column:
        - {text: $name, font: heading, size: 15pt, shrink-to: 9pt, max-lines: 1, line-height: 1, tracking: 0.05}
        - {text: $epithet, size: 8pt, italic: true, line-height: 1, color: rust}

    - {image: $picture, height: 1fr, fit: cover, radius: 1mm}

    - size: 8.5pt
      aligns: [left, right]
      lines: rows
      line-color: gold
      table:
        - [Diameter, "**$diameter km**"]
        - [Gravity, "**$gravity × Earth's**"]
        - [Day, "**$day**"]
        - [Year, "**$year**"]

    - height: 12mm
      padding: 0 0 0 1mm
      gap: 1mm
      row:
        - {text: $fact, width: 1fr, size: 8.5pt, shrink-to: 6.5pt, italic: true, line-height: 1.05, valign: center}
        - {qr: "${rules.site}/$id", width: 12mm, color: navy, fill: paper}
