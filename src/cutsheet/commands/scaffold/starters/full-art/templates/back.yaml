- {image: back.svg, in: bleed, fit: cover}
- text: ${game.title}
  at: center
  width: 34mm
  height: 22mm
  align: center
  valign: center
  font: heading
  size: 19pt
  shrink-to: 6pt
  line-height: 1.05
  color: gold
