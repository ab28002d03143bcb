// Flows the blocks of book.json onto pages. Lengths there are millimetres. A game's text is only ever a string in
// that file, so none of it can be read as typst.
#let book = json("book.json")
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

// Whole if it is short. What cannot break would run off a page that is too small for it.
#let kept(width, body, share: 0.3, ..style) = context {
  let tall = measure(block(width: width * 1mm, body)).height > share * book.page.depth * 1mm
  block(width: 100%, breakable: tall, above: 1.1 * unit, below: 1.1 * unit, ..style, body)
}

#let captioned(it) = {
  set align(center)
  block(spacing: 0mm, sticky: it.caption != none, drawing(it.drawing))
  if it.caption != none { block(width: 100%, above: 0.55 * unit, words(it.caption)) }
}

#let across(side, body) = place(side, scope: "parent", float: true, clearance: 1.5 * unit, block(width: 100%, body))

#let title-of(it) = {
  let body = {
    words(it.line)
    if it.subtitle != none { block(width: 100%, above: 0.6 * unit, words(it.subtitle)) }
    block(above: 0.9 * unit, line(length: 100%, stroke: 0.2 * unit + rgb(it.accent)))
  }
  if book.page.columns > 1 { across(top, body) } else { block(width: 100%, below: 1.5 * unit, body) }
}

// The heading itself only makes the bookmark and the target of links: what is seen may hold icons.
#let heading-of(it) = {
  let (above, below) = ((1.9, 0.8), (1.35, 0.5), (1.1, 0.4)).at(calc.min(it.level, 3) - 1)
  let ruled = if it.level == 1 { (stroke: (bottom: 0.06 * unit + rgb(it.accent)), inset: (bottom: 0.32 * unit)) } else { (:) }
  block(width: 100%, above: above * unit, below: below * unit, sticky: true, breakable: false, ..ruled, {
    place[#heading(level: it.level, it.bookmark)#anchor(it.number)]
    words(it.line)
  })
}

#let contents-of(it) = block(width: 100%, for entry in it.entries {
  let leader = box(width: 1fr, inset: (x: 0.4em), line(length: 100%, stroke: (paint: luma(55%), dash: "dotted", thickness: 0.5pt)))
  let number = context lettered(it.pen, str(locate(anchor(entry.number)).page()))
  let row = words(entry.line, wrap: body => link(anchor(entry.number), body + leader + number))
  block(width: 100%, spacing: 0.38 * unit, inset: (left: (entry.level - 1) * 1.2 * unit), row)
})

#let table-of(it) = kept(it.width, table(
  columns: it.columns.map(width => width * 1fr),
  inset: (x: it.padding * 1mm, y: 0.38 * unit),
  align: horizon,
  stroke: none,
  fill: (_, y) => if y > 0 and calc.even(y + int(it.header == none)) { rgb(it.stripe) },
  ..if it.header != none {
    (table.header(..it.header.map(words), table.hline(stroke: 0.08 * unit + rgb(it.accent))),)
  } else { (table.hline(stroke: 0.04 * unit + rgb(it.accent)),) },
  ..it.rows.map(row => row.cells.map(cell => table.cell(breakable: row.tall, words(cell)))).flatten(),
  table.hline(stroke: 0.04 * unit + rgb(it.accent)),
))

#let figures-of(it) = for (cells: row, tall) in it.rows {
  // Drawings stand on one line, and captions hang from it.
  let columns = row.map(cell => cell.width * 1mm)
  let captions = row.map(cell => if cell.caption != none { block(width: 100%, words(cell.caption)) })
  let body = align(center, grid(
    columns: columns,
    column-gutter: it.gap * 1mm,
    row-gutter: 0.5 * unit,
    ..row.map(cell => if cell.drawing != none { align(center + bottom, drawing(cell.drawing)) }),
    ..if captions.any(caption => caption != none) { captions } else { () },
  ))
  if it.wide { across(auto, body) } else { block(width: 100%, breakable: tall, spacing: 1.1 * unit, body) }
}

#let blocks(list-of-blocks) = for it in list-of-blocks {
  if it.kind == "paragraph" {
    block(width: 100%, sticky: it.sticky, words(it.line, wrap: par))
  } else if it.kind == "items" {
    let style = (indent: 0.15 * unit, body-indent: 0.55 * unit, spacing: it.spacing * 1mm)
    set block(spacing: it.spacing * 1mm)
    set text(size: it.size * 1mm)
    let items = it.items.map(blocks)
    let body = if it.start == none { list(marker: lettered(it.pen, it.bullet), ..style, ..items) } else {
      enum(start: it.start, numbering: n => lettered(it.pen, str(n) + "."), ..style, ..items)
    }
    block(width: 100%, above: it.spacing * 1mm, below: it.below * 1mm, body)
  } else if it.kind == "callout" {
    let bar = (stroke: (left: 0.28 * unit + rgb(book.callout-bar)), outset: (left: -0.14 * unit))
    kept(it.width, fill: rgb(book.callout-fill), ..bar, inset: (x: unit, y: 0.75 * unit), blocks(it.blocks))
  } else if it.kind == "beside" {
    let cells = ((it.figure.width * 1mm, captioned(it.figure)), (1fr, blocks(it.blocks)))
    if it.side == "right" { cells = cells.rev() }
    kept(it.width, share: 0.5, grid(columns: cells.map(array.first), gutter: unit, ..cells.map(array.last)))
  } else if it.kind == "code" {
    kept(it.width, fill: luma(95%), inset: 0.7 * unit, words(it.line))
  } else if it.kind == "rule" {
    block(width: 100%, spacing: 1.4 * unit, align(center, line(length: 30%, stroke: 0.06 * unit + rgb(it.accent))))
  } else if it.kind == "pagebreak" {
    pagebreak(weak: true)
  } else if it.kind == "columnbreak" {
    colbreak(weak: true)
  } else {
    (title: title-of, heading: heading-of, contents: contents-of, table: table-of, figures: figures-of).at(it.kind)(it)
  }
}

#set document(title: book.title, date: none)
#set text(font: book.pens.at(book.footer.pen).fonts, size: unit, lang: book.language, fallback: false)
#set text(dir: direction(book.rtl), top-edge: 0.76em, bottom-edge: -0.24em, overhang: false)
#set smartquote(enabled: false)
#set block(spacing: 0.8 * unit)
#set par(spacing: 0.8 * unit)
#set columns(gutter: book.page.gutter * 1mm)
#show heading: none
#set page(
  width: book.page.width * 1mm,
  height: book.page.height * 1mm,
  bleed: book.page.bleed * 1mm,
  margin: (rest: book.page.margin * 1mm, bottom: book.page.foot * 1mm),
  footer-descent: 1.1 * unit,
)

#if book.cover != none { page(margin: 0mm, background: drawing(book.cover), []) }
#{
  let number = context lettered(book.footer.pen, str(here().page()))
  set page(columns: book.page.columns, footer: grid(columns: (1fr, auto), words(book.footer.line), number))
  blocks(book.blocks)
  [#metadata(none)<end>]
}
#context for _ in range(calc.rem-euclid(-locate(<end>).page(), book.page.multiple)) { page[] }
