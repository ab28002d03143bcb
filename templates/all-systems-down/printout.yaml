# Tractor-feed paper, torn along its top.
- {shape: rect, y: 1mm, fill: bone}
- for: tooth in range(32)
  shape: polygon
  x: ${tooth * 100 / 32}%
  width: ${100 / 32}%
  height: 1.1mm
  fill: bone
  points: [0% 100%, 50% 0%, 100% 100%]
- for: side in [['top-left', 1], ['top-right', -1]]
  layers:
    - {shape: circle, for: hole in range(5), at: "${side[0]}", x: "${5.9 * side[1]}mm", y: "${4.2 + 4.1 * hole}mm", width: 1.4mm, fill: void}
