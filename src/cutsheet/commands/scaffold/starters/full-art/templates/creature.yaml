# Nodes are painted in order. $name is a column of cards.csv.
- {image: $art, in: bleed, fit: cover, focus: $focus}

# Two fades, so that the words can be read on any picture.
- {shape: rect, in: bleed, at: top, height: 22mm, fill: {linear: [night 85%, night 55%, night 15%, night 0%]}}
- {shape: rect, in: bleed, at: bottom, height: 60%, fill: {linear: [night 0%, night 20%, night 72%, night 90%, night 96%, night]}}

- {id: cost, symbols: $cost, in: safe, at: top-right, y: 0.4mm, size: 5mm, number: any, bold: true, color: night}
- text: $name
  in: safe
  left-of: cost
  at: top-left
  height: 6mm
  valign: center
  font: heading
  size: 12.5pt
  shrink-to: 8pt
  max-lines: 1
  color: bone
  shadow: {y: 0.3mm, blur: 0.6mm, color: black 80%}

- {id: badge, image: shield.svg, in: safe, at: bottom-right, width: 13mm}
- {text: $power/$health, in: badge, at: center, y: -0.5mm, size: 13pt, bold: true, color: bone}

- in: safe
  at: bottom
  y: -2.55mm
  width: 100%
  height: 27mm
  color: bone
  gap: 1.2mm
  shrink: together      # long text makes all of this smaller, in proportion
  avoid: [badge]        # lines flow round the shield
  column:
    - {text: $type, font: heading, size: 7pt, shrink-to: 6pt, tracking: 0.04, color: gold}
    - {shape: rect, height: 0.2mm, fill: {linear: [gold, gold 0%], angle: 90}}
    - {text: $text, reminders: true, size: 9.5pt, shrink-to: 7pt, line-height: 1.05, paragraph-gap: 1mm}
    - {text: $flavor, size: 8.5pt, shrink-to: 6.5pt, line-height: 1.05, italic: true, color: bone 75%}

# A stamp is printed, but a new version or number alone reprints no card.
- {text: "${piece.number} · v${rules.version}", stamp: true, in: safe, at: bottom-left, size: 6.5pt, color: bone 75%}
