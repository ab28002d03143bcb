# Tracks for counters on the left, and the sum to pencil in on the right. A space is 13.2 mm: a counter and a little.
- {shape: rect, in: bleed, fill: night}
- {image: perilous-planet/stars-wide.svg, height: 20mm, fit: cover}
- {shape: rect, x: 3.6mm, y: 18.6mm, width: 205mm, height: 104.8mm, fill: parchment, stroke: $id, stroke-width: 0.8mm}
- padding: 6mm 3.6mm 3.2mm 6.5mm
  gap: 5.6mm
  row:
    - width: 199.2mm
      padding: 0 0 2.4mm
      column:
        - height: 13.4mm
          padding: 0 0 3.9mm
          gap: 3mm
          valign: center
          row:
            - {piece: gravity-rings/$id-small, height: 9.5mm}
            - {text: $name Expedition, style: title sky-text, size: 20pt, color: $id}
            - {text: Status & Inventory, style: label sky-text, size: 12pt, color: cream, align: right, width: 1fr}

        - height: 6.5mm
          valign: center
          gap: 2mm
          row:
            - {text: Inventory, style: label, size: 9pt}
            - {shape: line, style: hairline, width: 1fr}
            - {text: "Past ${rules.stores}, turn the counter over and go on from 1.", style: note}
        - for: store in components.counters.rows | selectattr('tint')
          height: 13.4mm
          row:
            - use: perilous-planet/status-label
              width: 27.6mm
              with: {icon: "${store.icon}", words: "${store.name}", ground: "${store.ground}", color: "${store.color}"}
            - track: 0..${rules.stores}
              as: value
              each: [{use: perilous-planet/status-space, with: {tint: "${store.tint}"}}]

        - height: 1fr
          padding: 2mm 0 0
          gap: 3.6mm
          row:
            - {use: perilous-planet/status-collections, width: 92.4mm}
            - {use: perilous-planet/status-projects, width: 1fr}
    - {use: perilous-planet/status-score, width: 1fr}
