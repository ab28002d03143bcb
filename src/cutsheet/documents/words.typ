// Sets the lines and drawings of book.json. Lengths there are millimetres. A game's text is only ever a string in that
// file, so none of it can be read as typst.
// What grows with the text is kept out of `book`, as typst hashes all of that for each `context` that uses it.
#let (blocks: all-blocks, running: running-lines, ..book) = json("book.json")
#let unit = book.em * 1mm
#let direction(from-right) = if from-right { rtl } else { ltr }
#let aligned(name) = (left: left, center: center, right: right).at(name, default: direction(book.rtl).start())
#let anchor(number) = label("heading-" + str(number))

// A word with what typst does only to a box: a halo under it, and a slant.
#let boxed(pen, word) = {
  let body = if pen.halo == none { word } else {
    let color = rgb(pen.halo)
    place(top + left, text(fill: color, stroke: (paint: color, thickness: pen.halo-width * 1mm, join: "round"), word))
    word
  }
  box(if pen.slant { skew(ax: -12deg, body) } else { body })
}

// One of `_boxed_words`, in typst_lines.py.
#let boxed-word(pen, it) = if "gap" not in it {
  it.mark + boxed(pen, text(dir: direction(it.rtl), it.text)) + it.mark
} else if it.gap == "\u{200b}" { box() } else { it.gap }

#let lettered(number, words, directed: ()) = {
  let pen = book.pens.at(number)
  let word-by-word(run) = run.split("\n").map(row => row.split(" ").map(boxed.with(pen)).join(" ")).join("\n")
  // An empty box lets the line break as a zero-width space does, but is not copied with the text.
  let body = words.split("\u{200b}").map(run => if pen.boxed { word-by-word(run) } else { run }).join(box())
  if directed != () { body = directed.map(boxed-word.with(pen)).join() }
  if pen.case == "upper" { body = upper(body) } else if pen.case == "lower" { body = lower(body) }
  text(
    font: pen.fonts,
    size: pen.size * 1mm,
    fill: rgb(pen.color),
    tracking: pen.tracking * 1em,
    ligatures: pen.tracking == 0,
    features: pen.features,
    baseline: -pen.rise * 1mm,
    stroke: if pen.thicken { 0.03 * pen.size * 1mm + rgb(pen.color) },
    body,
  )
}

// A drawing's page has a rim, for lines that lie on the edge of its box.
#let drawing(it, drop: 0mm) = {
  let rim = it.rim * 1mm
  let picture = image("drawings.pdf", page: it.page, width: it.width * 1mm + 2 * rim, height: it.height * 1mm + 2 * rim, fit: "stretch")
  box(width: it.width * 1mm, height: it.height * 1mm, baseline: drop, place(top + left, dx: -rim, dy: -rim, picture))
}

#let part(it) = {
  if "page" in it { return drawing(it, drop: it.drop * 1mm) }
  if "joiner" in it { return it.joiner }
  let body = lettered(it.pen, it.text, directed: it.at("words", default: ()))
  if "code" in it { body = highlight(fill: luma(94%), extent: 0.1em, top-edge: 0.85em, bottom-edge: -0.25em, body) }
  // These lie where they do on a card, and so meet those that an icon brings in its drawing.
  let pen = book.pens.at(it.pen)
  let (em, rise) = (pen.size * 1mm, pen.rise * 1mm)
  if "strike" in it { body = strike(offset: -0.28 * em - rise, stroke: 0.06 * em, body) }
  if "underline" in it { body = underline(offset: 0.13 * em - rise, stroke: 0.06 * em, evade: false, body) }
  if "url" in it { body = link(it.url, body) }
  if "heading" in it { body = link(anchor(it.heading), body) }
  body
}

#let words(it, wrap: body => body) = {
  set text(size: it.size * 1mm, dir: direction(it.rtl))
  set par(leading: (it.line-height - 1) * 1em, justify: it.align == "justify")
  set align(aligned(it.align))
  wrap(it.parts.map(part).join([]) + [])
}
