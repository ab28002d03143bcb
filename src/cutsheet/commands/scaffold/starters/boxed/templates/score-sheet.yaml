- in: safe
  gap: 3mm
  color: ink
  column:
    - {text: "${game.title}", style: title, size: 16pt, shrink-to: 8pt, max-lines: 1, align: center}
    - height: 1fr
      stretch: true
      border: true
      lines: all
      header: true
      valign: center
      size: 9pt
      widths: ${['1.5fr'] + ['1fr'] * len(tables.players)}
      table:
        - ["", {for: player in tables.players, text: $player.name, color: $player.color, shrink-to: 5pt, align: center}]
        - [Track, {for: tables.players, text: ""}]
        - [Goods on your mat, {for: tables.players, text: ""}]
        - [Most orders, {for: tables.players, text: ""}]
        - ["**Total**", {for: tables.players, text: ""}]
