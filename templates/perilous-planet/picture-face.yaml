# The row's `id` is its icon. A blank face has only an empty frame, since any small mark would read as a pip.
- {shape: rect, in: bleed, fill: $ground}
- {if: id != 'blank', icon: $id, at: center, height: 76%, color: $color}
- {if: id == 'blank', shape: rect, inset: 13%, radius: 12%, stroke: $color, stroke-width: 0.2mm}
