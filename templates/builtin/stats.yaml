# A card's short values, each above its name.
inputs: {stats: [], color: gray, scale: 1}
nodes:
  - columns: ${len(stats) if len(stats) < 5 else 3 if len(stats) in (5, 6, 9) else 4}
    height: ${10.5 * scale * (1 if len(stats) < 5 else ceil(len(stats) / 4))}mm
    gap: ${scale}mm
    align: center
    grid:
      - for: stat in stats
        fill: $color 14%
        radius: ${1.5 * scale}mm
        padding: ${0.6 * scale}mm
        line-height: 1
        column:
          - {text: "${stat.value}", height: 3fr, size: "${14 * scale}pt", shrink-to: 5pt, bold: true, valign: center}
          - {text: "${stat.name}", height: 2fr, size: "${max(7 * scale, 5)}pt", shrink-to: 3.5pt, valign: center}
