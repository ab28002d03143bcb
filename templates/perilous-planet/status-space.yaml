# One space of a track on the status card: its `value`, on a wash of the track's `tint`.
inputs:
  done: 0 # the share of the circle to draw in bold, for a project's progress
  emblem: "" # an icon beside the number, for a track whose head a counter may cover
nodes:
  - {shape: rect, fill: "$tint ${25 if value == 0 else 10}%", stroke: sepia, stroke-width: 0.25mm}
  - {shape: circle, at: center, width: 10mm, fill: cream, stroke: $tint, stroke-width: 0.2mm}
  - if: $done
    shape: circle
    at: center
    width: 10mm
    stroke: $tint
    stroke-width: 1mm
    dash: ${10 * pi * done}mm 40mm
  - color: $tint
    align: center
    valign: center
    gap: 0.3mm
    row:
      - {text: $value, style: numeral, size: 15pt}
      - {if: $emblem, icon: $emblem, size: 3.3mm}
