# Nodes are painted in order. $sells is a column of cards.csv, and names both an icon and a colour.
- {shape: rect, in: bleed, fill: cream}
- {image: awning.svg, in: bleed, at: top, width: 100%, height: 14mm, fit: cover, focus: 50% 100%, tint: $sells}

- {id: disc, shape: circle, at: top, y: 15mm, width: 32mm, fill: $sells}
- {icon: $sells, in: disc, at: center, height: 62%, tint: cream}

# The score and the goods stand at the left edge, where they show in a fanned hand.
- {id: score, icon: star, in: safe, at: top-left, y: 9.5mm, height: 11mm}
- {text: $points, in: score, at: center, y: 0.4mm, size: 13pt, bold: true, color: cream}
- {icon: $sells, in: safe, at: top-left, x: 2mm, y: 22mm, height: 7mm}

- in: safe
  below: disc
  padding: 2mm 2mm 1mm
  gap: 2.4mm
  align: center
  color: ink
  column:
    - {text: $name, size: 16pt, shrink-to: 10pt, max-lines: 1, bold: true}

    # What you pay, and what you get.
    - fill: $sells 14%
      radius: 3mm
      padding: 2.2mm
      gap: 1.4mm
      valign: center
      row:
        - {symbols: $pay, size: 7.5mm}
        - {icon: arrow, size: 5mm}
        - {text: $coins, size: 18pt, bold: true, color: coin}
        - {icon: coin, size: 7.5mm}

    - {text: $text, height: 1fr, size: 10.5pt, shrink-to: 7pt, valign: center}
