// The shapes of a wound sheet, in black, white and grey. Each is drawn in a `look`, for a width.

#let roomy = (
  compact: false,
  box: 7.5mm,
  smallest-box: 5.8mm,
  line: 7.5mm, // to write on
  most-blank-rows: 20,
  inset: (x: 1.8mm, y: 1.6mm),
  gap: 5mm,
)
#let dense = roomy + (line: 6.6mm, most-blank-rows: 4, inset: (x: 1.6mm, y: 1.2mm), gap: 3.8mm)
#let tight = (
  compact: true,
  box: 5mm,
  smallest-box: 3.8mm,
  line: 5.2mm,
  most-blank-rows: 3,
  inset: (x: 1mm, y: 0.9mm),
  gap: 2mm,
)

#let faint = luma(28%)
#let shade = luma(93%)
#let hair = 0.4pt + luma(45%)
#let firm = 0.7pt + black

#let small(body) = text(size: 0.88em, fill: faint, body)

#let titled(title, look, body) = {
  let words = text(weight: "bold", tracking: 0.03em, smallcaps(title))
  block(sticky: true, below: if look.compact { 1mm } else { 1.8mm }, words)
  body
}

// --- Rows of boxes

#let square-for(mark, size, inside: none) = box(width: size, height: size, stroke: firm, {
  if inside != none and mark == "empty" {
    place(center + horizon, text(calc.min(8pt, 0.55 * size), fill: faint, inside))
  }
  let pen = (thickness: 0.075 * size, cap: "round")
  if mark == "struck" {
    place(line(start: (20%, 20%), end: (80%, 80%), stroke: pen))
    place(line(start: (20%, 80%), end: (80%, 20%), stroke: pen))
  } else if mark == "circled" {
    place(center + horizon, circle(radius: 0.31 * size, stroke: pen))
  }
})

#let pitch = 1.14 // from box to box, in boxes
#let pause = 0.25 // more after every fifth

// The size of a box and how many go on a line: on one line if they stay large enough.
#let box-plan(most, width, look) = {
  let span(count) = count * pitch + calc.quo(count - 1, 5) * pause
  let fitting = width / span(calc.max(most, 1))
  if fitting >= look.smallest-box { return (calc.min(look.box, fitting), calc.max(most, 1)) }
  let count = 5 * calc.max(1, calc.floor(width / look.smallest-box / (5 * pitch + pause)))
  count = 5 * calc.ceil(most / calc.ceil(most / count) / 5) // lines of much the same length
  (calc.min(look.box, width / span(count)), count)
}

#let boxes(row, size, in-a-line) = {
  if row.boxes == () { return box(height: size, align(horizon, small("—"))) }
  let is-gauge = row.kind == "gauge"
  let drawn(some) = {
    let has-captions = not is-gauge and some.any(((_, caption)) => caption != "")
    block(height: size + if has-captions { 0.95em } else { 0pt }, width: 100%, {
      for (n, (mark, caption)) in some.enumerate() {
        let x = size * (n * pitch + calc.quo(n, 5) * pause)
        place(top + left, dx: x, square-for(mark, size, inside: if is-gauge { caption }))
        if has-captions and caption != "" {
          let words = align(center, text(0.85em, weight: "bold", caption))
          place(top + left, dx: x - size, dy: size + 0.3em, box(width: 3 * size, words))
        }
      }
    })
  }
  stack(spacing: 0.18 * size, ..row.boxes.chunks(in-a-line).map(drawn))
}

#let tally(row, look) = grid(
  columns: (auto,) + (1fr,) * if look.compact { 4 } else { 9 },
  rows: look.line,
  align: horizon,
  stroke: (x, _) => if x > 0 { firm },
  pad(right: 0.7em, {
    strong(row.count)
    for (mark, count) in row.marks [ #h(0.4em) #square-for(mark, 0.7em) #count]
  }),
)

#let rows(shape, look, width) = {
  let widest(key, style) = calc.max(..shape.rows.map(row => measure(style(row.at(key))).width))
  let gutter = if look.compact { 1.5mm } else { 3mm }
  let most = calc.max(..shape.rows.map(row => row.at("boxes", default: ()).len()))
  let titles = calc.min(widest("title", strong) + 0.1pt, 0.3 * width) + gutter
  let remarks = calc.min(widest("remark", text) + 0.1pt, 0.35 * width) + gutter
  let (box-size, in-a-line) = box-plan(most, width - titles - remarks, look)
  let beside(words) = pad(top: calc.max(0pt, (box-size - 0.66em.to-absolute()) / 2), words)
  let is-counted = shape.rows.any(row => row.kind == "tally")
  let span = box-size * (in-a-line * pitch + calc.quo(in-a-line - 1, 5) * pause)
  grid(
    columns: if is-counted { (titles, 1fr, remarks) } else { (titles, span, 1fr) },
    inset: (x, _) => (
      y: if look.compact { 0.45mm } else { look.inset.y },
      right: if x == 0 { gutter } else { 0pt },
      left: if x == 2 { gutter } else { 0pt },
    ),
    stroke: (_, y) => if y > 0 and not look.compact { (top: hair) },
    ..for row in shape.rows {
      let marks = if row.kind == "tally" { tally(row, look) } else {
        boxes(row, box-size, in-a-line)
      }
      (beside(strong(row.title)), marks, beside(row.remark))
    }
  )
}

// --- Tables and facts

#let ruled(look, heads, columns: auto, align: left, heights: auto, cells) = table(
  columns: columns,
  rows: heights,
  align: (x, y) => horizon + if type(align) == array { align.at(x) } else { align },
  inset: look.inset,
  fill: (_, y) => if y == 0 and heads != () { shade },
  stroke: (x, y) => (bottom: hair, top: if y == 0 { firm }, left: if x > 0 { hair }),
  ..if heads != () { (table.header(..heads.map(head => text(0.88em, strong(head)))),) },
  ..cells,
)

#let listing(shape, look, width) = {
  let blank = calc.min(shape.blank, look.most-blank-rows)
  titled(shape.title, look, ruled(
    look,
    shape.heads,
    columns: shape.widths.map(share => share * 1fr),
    align: shape.centred.map(is-centred => if is-centred { center } else { left }),
    heights: (auto,) * (1 + shape.rows.len()) + (look.line,) * blank,
    shape.rows.flatten() + ("",) * shape.heads.len() * blank,
  ))
}

#let tiles(facts, letters, look, width) = {
  let lines = calc.ceil(facts.len() / calc.max(1, calc.floor(width / letters / 1.5mm)))
  let across = calc.ceil(facts.len() / lines)
  let tile(words, edges, ..rest) = grid.cell(stroke: (x: hair) + edges, ..rest, words)
  let head((what, _)) = tile(text(0.88em, what), (top: firm), fill: shade, inset: 1.2mm)
  let foot((_, value)) = tile(text(1.1em, strong(value)), (bottom: hair))
  grid(
    columns: (1fr,) * across,
    rows: (auto, look.line) * lines,
    align: center + horizon,
    ..for some in facts.chunks(across) {
      let rest = ([],) * (across - some.len())
      some.map(head) + rest + some.map(foot) + rest
    }
  )
}

#let facts(shape, look, width) = {
  if look.compact {
    let fact((what, value)) = box[#small(what) #if value == "" { h(8mm) } else { strong(value) }]
    return par(shape.facts.map(fact).join(h(0.9em, weak: true)))
  }
  titled(shape.title, look, {
    set block(spacing: 0pt)
    if shape.tiles != () { tiles(shape.tiles, shape.tile, look, width) }
    if shape.listed != () {
      let line((what, value)) = (what, if value.len() <= 30 { strong(value) } else { value })
      let has-long-label = shape.listed.any(((what, _)) => what.len() > 40)
      let columns = (if has-long-label { 1fr } else { auto }, 1fr)
      ruled(look, (), columns: columns, shape.listed.map(line).flatten())
    }
  })
}

// --- The body

#let manikin(shape, height) = {
  let (across, down) = shape.size
  let unit = height / down
  set par(leading: 0.25em)
  box(width: across * unit, height: height, {
    image(bytes(shape.figure), format: "svg", height: height)
    for (x, y, numbers) in shape.labels.filter(label => label.last() != "") {
      let piled = numbers.replace(", ", "\n")
      let words = text(calc.min(9pt, 13 * unit), weight: "bold", piled)
      if numbers.len() > 2 {
        words = box(fill: white, stroke: hair, outset: 1.8pt, radius: 3pt, words)
      }
      let label = box(width: 60 * unit, height: 100 * unit, align(center + horizon, words))
      place(top + left, dx: (x - 30) * unit, dy: (y - 50) * unit, label)
    }
  })
}

#let zone-table(shape, look, height) = {
  let used = range(3).filter(x => shape.regions.any(region => region.at(x) != ""))
  let row-height(region) = if region.join().len() > 60 { auto } else { height }
  ruled(
    look,
    used.map(x => shape.heads.at(x)) + (shape.wounds,),
    columns: (auto,) * used.len() + (1fr,),
    align: used.map(x => if x == 1 { left } else { center }) + (left,),
    heights: (auto,) + shape.regions.map(row-height),
    shape.regions.map(region => {
      (..used, 3).map(x => if x in (0, 3) { strong(region.at(x)) } else { region.at(x) })
    }).flatten(),
  )
}

#let zone-list(shape, look) = grid(
  columns: (1fr, 1fr),
  column-gutter: 2mm,
  align: horizon,
  stroke: (bottom: hair),
  ..shape.regions.map(((numbers, title, armour, wounds)) => grid(
    columns: 2,
    box(height: look.line),
    {
      text(0.86em)[#strong(numbers) #title #if armour != "" { "(" + armour + ")" }]
      if wounds != "" [ #strong(wounds)]
    },
  )),
)

#let body(shape, look, width) = {
  if look.compact { return zone-list(shape, look) }
  let count = calc.max(1, shape.regions.len())
  let height = calc.max(10.5 * look.line, calc.min(105mm, 6mm + look.line * count))
  let line = calc.max(look.line, (height - 6mm) / count)
  titled(shape.title, look, if shape.figure == "" { zone-table(shape, look, look.line) } else {
    grid(
      columns: (auto, 1fr),
      column-gutter: 6mm,
      align: horizon,
      manikin(shape, height), zone-table(shape, look, line),
    )
  })
}

// --- All of them

#let draw(shape, look, width) = {
  (rows: rows, table: listing, facts: facts, body: body).at(shape.kind)(shape, look, width)
}

// From the top. The shapes of a band share its width as each has need.
#let arranged(bands, look, width) = for band in bands {
  let free = width - look.gap * (band.len() - 1)
  let widths = band.map(shape => free * shape.width / band.map(one => one.width).sum())
  let drawn = band.zip(widths).map(((shape, width)) => draw(shape, look, width))
  block(width: 100%, spacing: look.gap, if band.len() == 1 { drawn.first() } else {
    grid(columns: widths, column-gutter: look.gap, ..drawn)
  })
}
