// Flows the blocks of book.json onto pages.
#import "words.typ": *
#import "steps.typ": passage-of, passages, planned

#let sections = counter("section")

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

#let title-body(it) = {
  words(it.line)
  if it.subtitle != none { block(width: 100%, above: 0.6 * unit, words(it.subtitle)) }
  block(above: 0.9 * unit, line(length: 100%, stroke: 0.2 * unit + rgb(it.accent)))
}

#let title-of(it) = if book.page.columns > 1 { across(top, title-body(it)) } else {
  block(width: 100%, below: 1.5 * unit, title-body(it))
}

// Capitals stand above the middle of their line, so they get more room above.
#let banded(it) = layout(room => {
  let em = it.line.size * 1mm
  let body = block(width: 100%, inset: (x: it.inset * 1mm, top: 0.43 * em, bottom: 0.32 * em), words(it.line))
  let height = measure(body, width: room.width).height
  let band = it.bands.sorted(key: band => calc.abs(band.height * 1mm - height)).first()
  place(top + left, scale(x: room.width, y: height, reflow: true, drawing(band)))
  body
})

// The heading itself only makes the bookmark and the target of links: what is seen may hold icons.
#let heading-of(it) = {
  let (above, below) = ((1.9, 0.8), (1.35, 0.5), (1.1, 0.4)).at(calc.min(it.level, 3) - 1)
  if it.bands != () { below = 0.8 }
  let rule = (stroke: (bottom: 0.06 * unit + rgb(it.accent)), inset: (bottom: 0.32 * unit))
  let ruled = if it.level == 1 and it.bands == () { rule } else { (:) }
  block(width: 100%, above: above * unit, below: below * unit, sticky: true, breakable: false, ..ruled, {
    place[#heading(level: it.level, it.bookmark)#anchor(it.number)]
    if it.level == 1 { sections.step() }
    if it.bands == () { words(it.line) } else { banded(it) }
  })
}

#let contents-of(it) = block(width: 100%, for entry in it.entries {
  let dots = line(length: 100%, stroke: (paint: luma(55%), dash: "dotted", thickness: 0.5pt))
  let leader = box(width: 1fr, inset: (x: 0.4em), dots)
  let number = context lettered(it.pen, str(locate(anchor(entry.number)).page()))
  let row = words(entry.line, wrap: body => link(anchor(entry.number), body + leader + number))
  block(width: 100%, spacing: 0.38 * unit, inset: (left: (entry.level - 1) * 1.2 * unit), row)
})

#let table-of(it) = kept(it.width, table(
  columns: it.columns.map(width => width * 1fr),
  inset: (x: it.padding * 1mm, y: 0.38 * unit),
  align: horizon,
  stroke: none,
  fill: (_, y) => if y == 0 {
    if it.header != none and book.table-fill != none { rgb(book.table-fill) }
  } else if calc.even(y + int(it.header == none)) { rgb(it.stripe) },
  ..if it.header != none {
    (table.header(..it.header.map(words), table.hline(stroke: 0.08 * unit + rgb(it.accent))),)
  } else { (table.hline(stroke: 0.04 * unit + rgb(it.accent)),) },
  ..it.rows.map(row => row.cells.map(cell => table.cell(breakable: row.tall, words(cell)))).flatten(),
  table.hline(stroke: 0.04 * unit + rgb(it.accent)),
))

#let figures-of(it, hold, mark) = for (index, (cells: row, tall)) in it.rows.enumerate() {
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
  let sticky = hold != (:) and (hold.sticky or index + 1 < it.rows.len())
  if it.wide { across(auto, mark + body) } else {
    block(width: 100%, breakable: tall, sticky: sticky, spacing: 1.1 * unit, body)
  }
}

// A badge is taller than its line, and takes no more room than a number would.
#let step-number(it, number) = if it.badge == none { lettered(it.pen, str(number) + ".") } else {
  box(width: it.badge.width * 1mm, height: 1em, baseline: 0.24em, {
    set text(top-edge: "cap-height", bottom-edge: "baseline")
    for layer in (drawing(it.badge), lettered(it.pen, str(number))) { place(center + horizon, dy: -0.04em, layer) }
  })
}

// The whole list, or `only` one of its steps. `items` are their contents.
#let items-of(it, items, hold, only: none) = {
  let style = (indent: 0.15 * unit, body-indent: 0.55 * unit, spacing: it.spacing * 1mm)
  set block(spacing: it.spacing * 1mm)
  set text(size: it.size * 1mm)
  let body = if it.start == none { list(marker: lettered(it.pen, it.bullet), ..style, ..items) } else if only == none {
    enum(start: it.start, numbering: step-number.with(it), ..style, ..items)
  } else {
    context {
      let last = it.start + it.items.len()
      let widths = range(calc.max(it.start, last - 10), last).map(number => measure(step-number(it, number)).width)
      let marker(number) = box(width: calc.max(..widths), align(end, step-number(it, number)))
      enum(start: it.start + only, numbering: marker, ..style, ..items)
    }
  }
  let below = if only in (none, it.items.len() - 1) { it.below } else { it.spacing }
  block(width: 100%, above: it.spacing * 1mm, below: below * 1mm, ..hold, body)
}

// `hold`, `mark` and `step` are for a part of a passage: see steps.typ.
#let blocks(list-of-blocks, hold: (:), mark: none, step: none) = for it in list-of-blocks {
  if it.kind == "paragraph" {
    block(width: 100%, sticky: it.sticky, ..hold, words(it.line, wrap: par))
  } else if it.kind == "items" {
    let items = if step == none { it.items.map(blocks) } else { (blocks(it.items.at(step)) + mark + [],) }
    items-of(it, items, hold, only: step)
  } else if it.kind == "figures" {
    figures-of(it, hold, mark)
  } else if it.kind == "passage" {
    passage-of(it, blocks, if it.title != none { title-body(it.title) })
  } else if it.kind == "callout" {
    let bar = (stroke: (left: 0.28 * unit + rgb(book.callout-bar)), outset: (left: -0.14 * unit))
    kept(it.width, fill: rgb(book.callout-fill), ..bar, inset: (x: unit, y: 0.75 * unit), blocks(it.blocks))
  } else if it.kind == "beside" {
    let cells = ((it.figure.width * 1mm, captioned(it.figure)), (1fr, blocks(it.blocks)))
    if it.side == "right" { cells = cells.rev() }
    kept(it.width, share: 0.5, ..hold, grid(columns: cells.map(array.first), gutter: unit, ..cells.map(array.last)))
  } else if it.kind == "code" {
    kept(it.width, fill: luma(95%), inset: 0.7 * unit, words(it.line))
  } else if it.kind == "rule" {
    block(width: 100%, spacing: 1.4 * unit, align(center, line(length: 30%, stroke: 0.06 * unit + rgb(it.accent))))
  } else if it.kind == "pagebreak" {
    pagebreak(weak: true)
  } else if it.kind == "columnbreak" {
    colbreak(weak: true)
  } else {
    (title: title-of, heading: heading-of, contents: contents-of, table: table-of).at(it.kind)(it)
  }
}

// 0 on a right-hand page, and 1 on a left-hand one.
#let side() = int(calc.even(here().page()) != book.rtl)

// The first section that starts on this page, or else the one that runs on into it.
#let section() = {
  let (tops, feet) = (query(<top>), query(<foot>))
  let index = if tops == () { -1 } else { here().page() - tops.first().location().page() }
  if index < 0 or index >= tops.len() { return 0 }
  let (before, after) = (tops, feet).map(marks => sections.at(marks.at(index).location()).first())
  calc.min(before + 1, after)
}

// One of the lines "right", "left" and "foot". Unless its style says otherwise, it lies at that `edge`.
#let running(name, edge) = {
  let lines = running-lines.at(name)
  if lines == () { return }
  let line = lines.at(if lines.len() > 1 { section() } else { 0 })
  let number = str(here().page())
  let numbered(part) = part + if "text" in part { (text: part.text.replace(book.page-number, number)) } else { (:) }
  words(line + (parts: line.parts.map(numbered), align: if line.align == "" { edge } else { line.align }))
}

#let header = {
  [#metadata(none)<top>]
  context {
    let outer = ("right", "left").at(side())
    block(width: 100%, height: 100%, align(horizon, running(outer, outer)))
  }
}

// In a margin that was made for it, the number is at the outer edge.
#let footer = {
  [#metadata(none)<foot>]
  context {
    let (pen, is-numbered, is-centred) = book.footer
    let number = if is-numbered { lettered(pen, str(here().page())) }
    if not is-centred { return grid(columns: (1fr, auto), running("foot", ""), number) }
    set text(dir: (ltr, rtl).at(side()))
    grid(columns: (1fr, auto), rows: 100%, align: horizon, running("foot", ("left", "right").at(side())), number)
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
  margin: (x: book.page.margin * 1mm, top: book.page.head * 1mm, bottom: book.page.foot * 1mm),
  header-ascent: 0mm,
  footer-descent: if book.footer.is-centred { 0mm } else { 1.1 * unit },
  background: context {
    let art = book.backgrounds.at(side())
    if art != none { drawing(art) }
  },
)

#if book.cover != none { page(margin: 0mm, background: drawing(book.cover), []) }
#{
  set page(columns: book.page.columns, header: header, footer: footer)
  blocks(planned(all-blocks, json("plans.json")))
  [#metadata(none)<end>]
  context [#metadata(passages())<passages>]
}
#context for _ in range(calc.rem-euclid(-locate(<end>).page(), book.page.multiple)) { page[] }
