# Tracks for counters on the left, and the sum to pencil in on the right. A space is 13.2 mm: a counter and a little.
- {shape: rect, in: bleed, fill: night}
- {shape: rect, inset: 3.6mm, fill: parchment, stroke: $id, stroke-width: 0.8mm}
- padding: 6mm 6.5mm
  gap: 3mm
  row:
    - width: 199.2mm
      column:
        - height: 12mm
          gap: 3mm
          valign: center
          row:
            - {piece: gravity-rings/$id-small, height: 11mm, stroke: ink, stroke-width: 0.2mm}
            - {text: $name Expedition, style: title, size: 20pt}
            - {text: Status & Inventory, style: label, size: 12pt, align: right, width: 1fr}

        - height: 7mm
          valign: center
          gap: 2mm
          row:
            - {text: Inventory, style: label, size: 9pt}
            - {shape: line, style: hairline, width: 1fr}
            - {text: "Past ${rules.stores}, turn the counter over and go on from 1.", style: note}
        - for:
            - {icon: food, words: Raw food, tint: forest, solid: no}
            - {icon: processed, words: Processed food, tint: forest, solid: yes}
            - {icon: resource, words: Raw resources, tint: desert, solid: no}
            - {icon: refined, words: Refined resources, tint: desert, solid: yes}
          as: store
          height: 13.4mm
          row:
            - use: perilous-planet/status-label
              width: 27.6mm
              with: {icon: "${store.icon}", words: "${store.words}", tint: "${store.tint}", solid: "${store.solid}"}
            - track: 0..${rules.stores}
              as: value
              each: [{use: perilous-planet/status-space, with: {tint: "${store.tint}"}}]

        - {height: 2.5mm, layers: []}
        - height: 1fr
          gap: 3.6mm
          row:
            - {use: perilous-planet/status-collections, width: 92.4mm}
            - {use: perilous-planet/status-projects, width: 1fr}
    - {use: perilous-planet/status-score, width: 1fr}
