// Keeps figures with their steps, as far as the wishes of steps.py can be met.
//
// Within a column, each part is told to `hold`: not to break, and to stick to the next. A figure across all columns is
// a float, which nothing sticks to. So the parts of such a "spread" are marked, and fitting.py looks whether they share
// a page. It looks for holes too, and answers with a plan for the passage.
#import "words.typ": book, unit

#let no-plan = (zoom: 1, loose: false, breaks: ())

// Gives the book's own passages their plans. One within a list or a callout has none.
#let planned(blocks, plans) = blocks.map(it => if it.kind != "passage" { it } else {
  it + (plan: plans.at(str(it.number), default: no-plan))
})

// How each passage has fallen: see `_Fallen` in fitting.py.
#let passages() = {
  let (columns, depth, gutter, margin, width, head) = book.page
  let spot(mark) = {
    let (page, x, y) = mark.location().position()
    let column = calc.clamp(calc.floor((x.mm() - margin + gutter / 2) / (width - 2 * margin + gutter) * columns), 0, columns - 1)
    (page: page, columns-left: if book.rtl { column } else { columns - 1 - column }, room: 1 - (y.mm() - head) / depth)
  }
  let spreads = (:)
  for mark in query(<spread>) {
    let (number, part) = mark.value
    let own = spreads.at(number, default: (:))
    own.insert(part, own.at(part, default: ()) + (mark.location().page(),))
    spreads.insert(number, own)
  }
  query(<before-passage>).zip(query(<passage>)).map(marks => {
    let (it, (before, start)) = (marks.last().value, marks.map(spot))
    it + (
      room: if it.is-wide { (before.room + before.columns-left) / columns } else { before.room },
      has-moved-on: start.page != before.page or (not it.is-wide and start.columns-left != before.columns-left),
      can-loosen: it.is-whole and (it.stepwise or before.columns-left > 0),
      spreads: spreads.at(it.number, default: (:)).pairs().map(((part, pages)) => (int(part), pages.dedup().len() == 1)),
    )
  })
}

#let is-wide(part) = part.block.at("wide", default: false)

#let least-zoom = 0.65 // of a figure that is made smaller, to fit with all its steps

#let zoomed(figures, by) = figures + (rows: figures.rows.map(row => row + (cells: row.cells.map(cell => {
  let (page, width, height, rim) = cell.drawing
  cell + (drawing: (page: page, width: width * by, height: height * by, rim: rim * by))
}))))

// The range, with all that `links` ties to it. A part's link is to the next one.
#let extended(links, start, stop) = {
  while start > 0 and links.at(start - 1) { start -= 1 }
  while links.at(stop - 1) { stop += 1 }
  (start, stop)
}

// `title` is the book's, if the passage comes straight after it, and so should not leave it alone on its page.
#let passage-of(it, blocks, title) = context {
  let parts = it.blocks.map(block => if block.kind == "items" {
    range(block.items.len()).map(step => (block: block, step: step))
  } else { (block: block, step: none) }).flatten()
  let shown(part, ..how) = blocks((part.block,), step: part.step, ..how)
  let height(width, body) = measure(block(width: width * 1mm, body)).height
  let across = book.page.width - 2 * book.page.margin
  let depth = book.page.depth * 1mm - if title == none { 0.01mm } else { height(across, title) + 1.9 * unit }
  // Columns never fill evenly, so a spread needs a few lines to spare.
  let needed(parts) = {
    let text = height(it.width, parts.filter(part => not is-wide(part)).map(shown).join())
    let wide = parts.filter(is-wide).map(part => height(across, blocks((part.block + (wide: false),))) + 1.5 * unit)
    if wide == () { text } else { wide.sum() + calc.min(text, text / book.page.columns + 3 * unit) }
  }

  let plan = it.at("plan", default: no-plan)
  let excess = needed(parts) - depth
  let figures = range(parts.len()).filter(at => parts.at(at).block.kind == "figures")
  let (drawn, zoom) = (0mm, 1)
  if figures.len() == 1 {
    let own = parts.at(figures.first()).block
    drawn = own.rows.map(row => calc.max(..row.cells.map(cell => cell.drawing.height))).sum() * 1mm
    let by = 1 - (excess + 0.5mm) / drawn
    if excess > 0mm and by >= least-zoom { zoom = by }
    parts.at(figures.first()).block = zoomed(own, zoom * plan.zoom)
  }

  let has-wide = parts.any(is-wide)
  let (whole, column, page) = (parts.map(_ => false),) * 3
  let wishes = if plan.loose { it.wishes.filter(array.last) } else if excess <= 0mm and not has-wide {
    ((0, parts.len(), 1),)
  } else { it.wishes }
  for (start, stop, share, ..) in wishes {
    let is-spread = parts.slice(start, stop).any(is-wide)
    let (start, stop) = extended(if is-spread { page } else { column }, start, stop)
    if needed(parts.slice(start, stop)) > share * depth { continue }
    for at in range(start, stop) {
      if is-spread { page.at(at) = at + 1 < stop } else { (whole.at(at), column.at(at)) = (true, at + 1 < stop) }
    }
  }
  if plan.loose and not it.stepwise { page = range(parts.len()).map(at => at + 1 < parts.len()) }

  // A placed mark stays behind when the passage moves on, and the other goes with it.
  let (_, held) = extended(if has-wide { page } else { column }, 0, 1)
  if "plan" in it [#place[#metadata(none)<before-passage>]#metadata((
    number: str(it.number),
    need: (needed(parts.slice(0, held)) + 2 * unit) / (book.page.depth * 1mm),
    figure: if figures.any(at => at < held) { zoom * drawn.mm() / book.page.depth } else { 0 },
    least-zoom: least-zoom / zoom,
    is-wide: has-wide,
    is-whole: held == parts.len() and not has-wide,
    stepwise: it.stepwise,
  ))<passage>]

  let mark = none
  for (at, part) in parts.enumerate() {
    if at == 0 or not page.at(at - 1) {
      mark = if page.at(at) and "plan" in it [#metadata((str(it.number), str(at)))<spread>]
      if at in plan.breaks { pagebreak(weak: true) }
    }
    let is-short-step = mark != none and part.step != none and needed((part,)) < depth / 6
    let sticky = column.at(at) or part.block.at("sticky", default: false)
    if not is-wide(part) { mark }
    shown(part, hold: if whole.at(at) or is-short-step { (breakable: false, sticky: sticky) } else { (:) }, mark: mark)
  }
}
