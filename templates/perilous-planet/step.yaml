# A diagram's pointer to a step of the rules.
- {shape: circle, fill: crimson, stroke: white, stroke-width: 0.5mm}
- {text: $step, style: numeral, size: 12pt, color: white}
