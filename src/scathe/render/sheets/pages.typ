// Wound sheets: a page or a card for each fighter. The function `sheets` supplies the document.
// Its strings are only ever shown, never evaluated.

#import "shapes.typ": arranged, dense, faint, firm, hair, roomy, tight, titled

#let data = json(bytes(sys.inputs.document))

#set document(title: data.title, date: none)
#set text(
  font: "Libertinus Serif",
  size: if data.compact { 9pt } else { 10.5pt },
  lang: data.language,
  ligatures: false,
  hyphenate: false,
)
#set par(leading: 0.45em, spacing: 0.6em)
#set page(
  paper: data.paper,
  margin: if data.compact { (rest: 11mm, bottom: 15mm) } else { (rest: 14mm, bottom: 18mm) },
  footer: text(8pt, fill: faint, grid(
    columns: (1fr, auto),
    column-gutter: 5mm,
    (data.rules, data.options).filter(words => words != "").join(" · "), "Scathe",
  )),
)
#show heading: it => it.body
// The rule is slow, so it is only set where it is needed.
#show: pages => if sys.inputs.long-words == "yes" {
  show regex("\S{32,}"): word => word.text.clusters().map(box).join() // may break anywhere
  pages
} else { pages }

// What `make` draws, and the height to spare. It is drawn densely if need be, and then shrunk.
// Only what would no longer be legible runs on to a second page.
#let fitted(make, room) = {
  let (look, factor) = (roomy, 1)
  while factor >= 0.62 {
    let whole = block(width: room.width / factor, make(look, room.width / factor))
    let height = measure(whole).height * factor
    if height <= room.height {
      let shown = if factor == 1 { whole } else { scale(factor * 100%, reflow: true, whole) }
      return (shown, room.height - height)
    }
    if look == dense { factor *= calc.max(0.92, room.height / height - 0.005) }
    look = dense
  }
  (make(dense, room.width), 0pt)
}

#let name-of(fighter, largest, smallest) = {
  let size = calc.max(smallest, calc.min(largest, largest * 32 / fighter.name.clusters().len()))
  heading(text(size, weight: "bold", fighter.name))
}

#let stamp(words) = if words != "" {
  box(stroke: firm, inset: (x: 0.5em, y: 0.35em), radius: 1pt, strong(smallcaps(words)))
}

#let notes(height) = {
  let count = calc.floor((height - roomy.gap - 4mm) / roomy.line)
  if count > 0 {
    block(above: roomy.gap, titled(data.notes, roomy, grid(
      columns: 1fr,
      rows: (roomy.line - 1mm,) + (roomy.line,) * (count - 1),
      stroke: (bottom: hair),
      ..([],) * count,
    )))
  }
}

#let sheet(fighter, look, width) = {
  block(below: look.gap, width: 100%, inset: (bottom: 2.8mm), stroke: (bottom: 1.6pt), {
    grid(
      columns: (1fr, auto),
      column-gutter: 4mm,
      align: bottom,
      name-of(fighter, 24pt, 12pt), stamp(fighter.state),
    )
    if fighter.remarks != "" { block(above: 3mm, emph(fighter.remarks)) }
  })
  arranged(fighter.bands, look, width)
}

#let card(fighter, width) = {
  block(below: 2.2mm, sticky: true, grid(
    columns: (1fr, auto),
    column-gutter: 2mm,
    align: horizon,
    name-of(fighter, 12pt, 8pt), text(0.85em, stamp(fighter.state)),
  ))
  if fighter.remarks != "" { block(below: 2mm, emph(fighter.remarks)) }
  arranged(fighter.bands, tight, width)
  if fighter.bands.flatten().all(shape => shape.kind != "body") { v(tight.line) } // for a pencil
}

#context {
  let margin = page.margin
  let room = (
    width: page.width - margin.left.length - margin.right.length,
    height: page.height - margin.top.length - margin.bottom.length,
  )
  if data.compact {
    let (gutter, inset) = (3mm, 2.5mm)
    let width = (room.width - gutter) / 2 - 2 * inset
    for pair in data.fighters.chunks(2) {
      let cards = pair.map(fighter => card(fighter, width))
      let tallest = calc.max(..cards.map(one => measure(one, width: width).height))
      block(spacing: gutter, breakable: tallest + 2 * inset > room.height, grid(
        columns: (1fr, 1fr),
        column-gutter: gutter,
        inset: inset,
        ..cards.map(grid.cell.with(stroke: firm)),
      ))
    }
  } else {
    for fighter in data.fighters {
      pagebreak(weak: true)
      let (shown, spare) = fitted(sheet.with(fighter), room)
      shown
      notes(spare)
    }
  }
}
