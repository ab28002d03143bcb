# No border: a frame would show up any drift between the two sides of a sheet.
- {shape: hex, at: center, height: 34mm, fill: void}
- {shape: hex, at: center, height: 30.5mm, stroke: $tint, stroke-width: 0.8mm}
- {icon: $emblem, at: center, y: -0.6mm, size: 18mm, color: $tint}
- {text: "${game.title}", style: stencil, size: 11pt, tracking: 0.14, color: bone, at: center, y: -29mm}
- {text: $deck, style: stencil, size: 18pt, tracking: 0.1, color: bone, at: center, y: 28.5mm}
