# One space of a track on the status card: its `value`, on a wash of the track's `tint`.
- {shape: rect, fill: "$tint ${20 if value == 0 else 7}%", stroke: sepia, stroke-width: 0.25mm}
- {shape: circle, at: center, width: 10mm, fill: cream, stroke: $tint, stroke-width: 0.2mm}
- {text: $value, style: numeral, size: 15pt, color: $tint}
