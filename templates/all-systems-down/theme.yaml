# The look of All Systems Down: a failing starship's engineering panel.
colors:
  void: "#0b141d"
  panel: "#14283a"
  etch: "#35617e"
  steel: "#a9bfcc"
  bone: "#f3ecd9"
  paper: "#fbf8ef"
  worn: "#cfc4a8"
  soot: "#171415"
  power: "#ffb627"
  spark: "#fff3c9"
  coolant: "#58d6c5"
  deep: "#14505c"
  alarm: "#c9301f"
  # Alert levels
  caution: "#ffd35c"
  warning: "#f58a24"
  critical: "#f4614a"
  # Systems
  helm: "#74bdf2"
  engines: "#f7805c"
  shields: "#b7a4f5"
  life-support: "#98d66e"
  comms: "#f79ac4"
  gravity: "#ece6d6"

fonts:
  display: {regular: all-systems-down/fonts/ChakraPetch-Bold.ttf}
  teletype: {regular: all-systems-down/fonts/IBMPlexMono-Medium.ttf}
  body: {regular: all-systems-down/fonts/Barlow-Regular.ttf, bold: all-systems-down/fonts/Barlow-Bold.ttf}
font: body

icons:
  helm: all-systems-down/icons/helm.svg
  engines: all-systems-down/icons/engines.svg
  shields: all-systems-down/icons/shields.svg
  life-support: all-systems-down/icons/life-support.svg
  comms: all-systems-down/icons/comms.svg
  gravity: all-systems-down/icons/gravity.svg
  core: all-systems-down/icons/core.svg
  backup: all-systems-down/icons/backup.svg
  alert: all-systems-down/icons/alert.svg
  timer: all-systems-down/icons/timer.svg
  wrench: all-systems-down/icons/wrench.svg
  mug: all-systems-down/icons/mug.svg

styles:
  stencil: {font: display, bold: false, case: upper, line-height: 1, tracking: 0.04}
  label: {style: stencil, size: 7pt, tracking: 0.08}
  plate: {at: center, height: 53mm}   # the tiles' drawings are in millimetres, and this tall

  book-body: {font: body, size: 10.75pt, line-height: 1.3, color: void}
  book-title: {style: stencil, size: 30pt, color: panel}
  book-heading: {style: stencil, size: 15pt, color: bone, stroke: deep}
  book-subheading: {style: stencil, size: 11.5pt, color: alarm}
  book-caption: {font: body, size: 9pt, color: deep}
  book-callout: {size: 10.5pt, color: bone, fill: deep, stroke: coolant}
  book-step: {font: display, bold: false, size: 9.5pt, color: void}
  book-table-heading: {style: label, size: 8.5pt, color: bone, fill: panel}
  book-header: {style: stencil, size: 10pt, tracking: 0.12, color: bone}
  book-footer: {font: teletype, size: 9pt, case: upper, tracking: 0.1, color: steel}

# The rulebook's glossary. They have no style, so the cards print them as any other word.
keywords:
  Alert: {reminder: "{alert} How urgent a challenge is. It sets your time."}
  Backup core: {reminder: "{backup} A core on a corner of the third ring. Only some challenges call for one."}
  Bridge: {reminder: "A circuit with two traces that cross and do not meet. Both may be used at once."}
  Burn out: {reminder: "To flip a live circuit to its dead side, as you must at the end of every turn."}
  Challenge: {reminder: "A card that names a core, some systems and a time limit."}
  Circuit: {reminder: "A tile that carries power, and the only kind that you may rotate."}
  Dead circuit: {reminder: "One that lies face down. No power gets through, and you may not peek."}
  Dead core: {reminder: "The tile in the middle of the ship. It gives no power, and passes none on."}
  Hub: {reminder: "A circuit whose traces all meet in its middle."}
  It’s Not So Bad: {reminder: "{mug} The action card that lets one system go without power."}
  Out: {reminder: "What you are once you fail a challenge. You take no more turns."}
  Patch: {reminder: "{wrench} The action card that brings one dead circuit back for a turn."}
  Power core: {reminder: "{core} A numbered core in the second ring. Power leaves it by any edge."}
  Route: {reminder: "Unbroken traces from one core to every system on your challenge."}
  System: {reminder: "A tile that needs power. It takes power by any edge, and passes none on."}
  Trace: {reminder: "A yellow line on a circuit. Two join where they meet at an edge."}
