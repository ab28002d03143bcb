# The same for every system, so that they can be shuffled face down.
- {shape: rect, in: bleed, fill: void}
- {image: all-systems-down/system-plate.svg, style: plate, color: etch}
- {shape: circle, at: center, width: 44.6mm, fill: void}
- {use: dial, with: {name: System}}
- {shape: circle, at: center, width: 31.6mm, fill: panel, stroke: etch}
- radius: 10.2mm
  ring:
    - {icon: "${system.id}", for: system in components.systems.rows, size: 7.5mm, color: steel}
