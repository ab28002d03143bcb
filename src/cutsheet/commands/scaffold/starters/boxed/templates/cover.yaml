# The box is made to fit what it holds, so these lengths are shares of the piece.
- {shape: rect, in: bleed, fill: deep}
- {shape: rect, inset: 6%, radius: 3%, stroke: gold, stroke-width: 0.6mm}
- {id: scene, image: island.svg, at: center, y: -9%, width: "${min(piece.width, piece.height) * 0.68}mm", height: "${min(piece.width, piece.height) * 0.68}mm", fit: cover, clip: circle}
- {icon: cart, in: scene, at: center, height: 45%, tint: ink}
- text: ${game.title}
  at: bottom
  y: -9%
  width: 78%
  height: 20%
  font: heading
  color: paper
  size: ${piece.width * 0.28}pt
  shrink-to: 6pt
  align: center
  valign: center
