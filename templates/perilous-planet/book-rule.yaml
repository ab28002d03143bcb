# Under a subheading of the rulebook: a double rule.
- {shape: rect, at: bottom, y: -0.65mm, width: 100%, height: 0.35mm, fill: bronze}
- {shape: rect, at: bottom, width: 100%, height: 0.15mm, fill: bronze}
