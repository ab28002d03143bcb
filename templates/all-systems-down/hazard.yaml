# Warning stripes in `tint`, across this box.
- fill: void
  padding: 12% 0
  layers:
    - for: stripe in range(20)
      shape: polygon
      x: ${stripe * 5}%
      width: 5%
      fill: $tint
      points: [0% 100%, 50% 100%, 100% 0%, 50% 0%]
