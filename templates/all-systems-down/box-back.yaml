# The thumb notch is cut from the top of this panel, so nothing stands there.
- {shape: rect, in: bleed, fill: {linear: [void, deep]}}
- in: safe
  padding: 5.5mm 1mm 0.5mm
  gap: 2.2mm
  align: center
  color: bone
  column:
    - {text: "The core is dead.\nThe clock is running.", style: stencil, size: 12.5pt, line-height: 1.1, color: power}
    - height: 1fr
      use: excerpt
      with:
        tiles:
          - {piece: circuits/wye, rotate: 60}
          - {piece: circuits/crossover, rotate: 120}
          - {piece: power-cores/core-1}
          - {piece: circuits, side: back}
          - {piece: systems/engines}
          - {piece: circuits/bend, rotate: 240}
          - {piece: systems/helm}
    - text: Turn the circuits to bring the ship back to life before your time is up. Then burn one out, and let the next engineer cope.
      size: 8.5pt
    - {text: "{timer} Play with the tiles and a timer", style: label, color: coolant}
