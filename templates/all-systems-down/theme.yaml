# The look of All Systems Down: a failing starship's engineering panel.
colors:
  void: "#0b141d"
  panel: "#14283a"
  etch: "#35617e"
  steel: "#a9bfcc"
  bone: "#f3ecd9"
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
  book-body: {font: body, size: 10.5pt, line-height: 1.35, color: void}
  book-title: {style: stencil, size: 30pt, color: panel}
  book-heading: {style: stencil, size: 16pt, color: panel, stroke: warning}
  book-subheading: {style: stencil, size: 11pt, color: alarm}
  book-caption: {font: teletype, size: 8pt, color: panel}
  book-callout: {fill: bone, stroke: warning}
