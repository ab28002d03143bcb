# A card's text, with its flavour text below. They share the room by their lengths. `size` is in points.
inputs: {text: "", flavor: "", size: 10, show_reminders: true}
nodes:
  - gap: 1mm
    column:
      - text: $text
        reminders: $show_reminders
        height: ${len(text) + 40}fr
        size: ${max(size, 6)}pt
        shrink-to: 5pt
        align: ${'center' if len(text) < 160 else 'left'}
        valign: center
      - if: flavor != ''
        text: $flavor
        height: ${0.8 * len(flavor) + 20}fr
        size: ${max(size * (0.8 if len(text) < 160 else 0.65), 5.5)}pt
        shrink-to: 5pt
        color: "#5b6470"
        italic: true
        align: center
        valign: bottom
