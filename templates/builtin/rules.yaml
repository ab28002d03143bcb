# A card's text, with its flavour text below. `size` is in points.
inputs: {text: "", flavor: "", size: 10}
nodes:
  - gap: 1.5mm
    column:
      - text: $text
        height: 1fr
        size: ${max(size, 6)}pt
        shrink-to: 5.5pt
        align: ${'center' if len(text) < 160 else 'left'}
        valign: center
      - if: flavor != ''
        text: $flavor
        size: ${max(size * (0.8 if len(flavor) < 100 else 0.68), 5.5)}pt
        color: "#5b6470"
        italic: true
        align: center
