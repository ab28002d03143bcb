# Each component is one small case, and its front is compared with the PNG of its name.
icons: {drop: drop.svg}
styles: {tiny: {size: 7pt}}
components:
  text-wrap:
    kind: token
    size: 32mm x 24mm
    front: [{text: "Plain, **bold** and *italic* words wrap round a {drop} and are justified.", in: safe, size: 8pt, align: justify}]
  text-shrink:
    kind: token
    size: 32mm x 24mm
    front: [{text: "Too many words to fit at twenty points ★", in: safe, size: 20pt, shrink-to: 6pt, color: navy}]
  text-arc-halo:
    kind: token
    shape: circle
    size: 30mm
    front:
      - {shape: outline, in: bleed, fill: teal}
      - {text: OVER, arc: 10mm, tracking: 0.2, color: white, stroke: black}
      - {text: under, arc: -10mm, color: gold}
  shapes:
    kind: token
    size: 36mm x 24mm
    front:
      - in: safe
        columns: 3
        gap: 1mm
        grid:
          - {shape: rect, radius: 2mm, fill: crimson}
          - {shape: star, fill: gold, stroke: black}
          - {shape: ring, fill: teal}
          - {shape: polygon, sides: 3, stroke: navy, dash: 1mm 0.5mm}
          - {shape: hex, fill: purple, opacity: 50%, rotate: 15}
          - {shape: path, d: M0 0Q10 0 9 9H0Z}
  gradients:
    kind: token
    size: 24mm
    front:
      - {shape: rect, in: bleed, fill: {linear: [navy, skyblue]}}
      - {shape: circle, width: 12mm, at: center, fill: {radial: [white, orange]}}
  flow:
    kind: token
    size: 36mm x 24mm
    front:
      - in: safe
        gap: 1mm
        style: tiny
        column:
          - {row: [{text: Name, width: 1fr}, {icon: drop, color: blue}], fill: wheat, padding: 0.5mm}
          - {track: 4, height: 1fr, each: [{shape: rect, stroke: gray}, {text: $item, at: center}]}
  hex-traces:
    kind: tile
    shape: hex
    size: 26mm
    front: [{shape: hex, in: bleed, fill: "#203040"}, {traces: n-se ne-s-nw, stroke: lime, casing: white}]
  ring-made-bleed: {kind: token, shape: ring, size: 28mm, hole: 14mm, front: halves.svg}
  rect-made-bleed: {kind: token, size: 24mm, front: halves.svg}
  die-net: {kind: die, sides: 4, size: 20mm}
