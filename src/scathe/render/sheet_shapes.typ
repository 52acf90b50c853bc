// The shapes of a wound sheet, in black, white and grey. Each is drawn in a `look`.

#let roomy = (compact: false, box: 7.5mm, smallest-box: 5mm, line: 7.5mm, gap: 5mm)
#let tight = (compact: true, box: 5mm, smallest-box: 4mm, line: 5.2mm, gap: 2mm)

#let faint = luma(35%)
#let shade = luma(93%)
#let hair = 0.4pt + luma(45%)
#let firm = 0.7pt + black

#let small(body) = text(size: 0.82em, fill: faint, body)

#let titled(title, look, body) = {
  let words = text(weight: "bold", tracking: 0.03em, smallcaps(title))
  block(sticky: true, below: if look.compact { 1mm } else { 1.8mm }, words)
  body
}

// --- Rows of boxes

#let square-for(mark, size, inside: none) = box(width: size, height: size, stroke: firm, {
  if inside != none {
    place(top + left, dx: 0.07 * size, dy: 0.08 * size, text(0.36 * size, fill: faint, inside))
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
  if fitting >= look.smallest-box * 1.1 { return (calc.min(look.box, fitting), calc.max(most, 1)) }
  let wanted = if most > 60 { look.smallest-box } else { 0.85 * look.box }
  let count = 5 * calc.max(1, calc.floor(width / wanted / (5 * pitch + pause)))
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

#let rows(shape, look) = layout(size => {
  let widest(key, style) = calc.max(..shape.rows.map(row => measure(style(row.at(key))).width))
  let gutter = if look.compact { 1.5mm } else { 3mm }
  let most = calc.max(..shape.rows.map(row => row.at("boxes", default: ()).len()))
  let titles = calc.min(widest("title", strong) + 0.1pt, 0.27 * size.width)
  let remarks = calc.min(widest("remark", text) + 0.1pt, 0.27 * size.width)
  let (box-size, in-a-line) = box-plan(most, size.width - titles - remarks - 2 * gutter, look)
  let beside(words) = pad(top: calc.max(0pt, (box-size - 0.66em.to-absolute()) / 2), words)
  let is-counted = shape.rows.any(row => row.kind == "tally")
  let span = box-size * (in-a-line * pitch + calc.quo(in-a-line - 1, 5) * pause)
  grid(
    columns: if is-counted { (titles, 1fr, remarks) } else { (titles, span, 1fr) },
    column-gutter: gutter,
    inset: (y: if look.compact { 0.45mm } else { 1.4mm }),
    stroke: (_, y) => if y > 0 and not look.compact { (top: hair) },
    ..for row in shape.rows {
      let marks = if row.kind == "tally" { tally(row, look) } else {
        boxes(row, box-size, in-a-line)
      }
      (beside(strong(row.title)), marks, beside(row.remark))
    }
  )
})

// --- Tables and facts

#let ruled(look, heads, columns: auto, align: left, heights: auto, cells) = table(
  columns: columns,
  rows: heights,
  align: (x, y) => horizon + if type(align) == array { align.at(x) } else { align },
  inset: if look.compact { (x: 1mm, y: 0.9mm) } else { (x: 1.8mm, y: 1.6mm) },
  fill: (_, y) => if y == 0 and heads != () { shade },
  stroke: (x, y) => (bottom: hair, top: if y == 0 { firm }, left: if x > 0 { hair }),
  ..if heads != () { (table.header(..heads.map(head => text(0.88em, strong(head)))),) },
  ..cells,
)

#let is-short(words) = words.clusters().len() <= 9

// Each column's share of the width: what it needs, and room to write in if it has blank rows.
#let column-widths(shape) = range(shape.heads.len()).map(x => {
  let cells = shape.rows.map(row => measure(row.at(x, default: "")).width)
  let head = measure(text(0.88em, strong(shape.heads.at(x)))).width
  calc.min(70mm, calc.max(head, ..cells, if shape.blank > 0 { 14mm } else { 0mm })) + 4mm
})

#let listing(shape, look) = context {
  let count = shape.heads.len()
  let column(x) = shape.rows.map(row => row.at(x, default: ""))
  let blank = if look.compact { calc.min(shape.blank, 3) } else { shape.blank }
  titled(shape.title, look, ruled(
    look,
    shape.heads,
    columns: column-widths(shape).map(width => width / 1mm * 1fr),
    align: range(count).map(x => if column(x).all(is-short) { center } else { left }),
    heights: (auto,) * (1 + shape.rows.len()) + (look.line,) * blank,
    shape.rows.map(row => range(count).map(x => row.at(x, default: ""))).flatten()
      + ("",) * count * blank,
  ))
}

#let are-tiles(shape) = shape.facts.all(((_, value)) => value.clusters().len() <= 14)

#let facts(shape, look) = {
  if look.compact {
    let fact((what, value)) = box[#small(what) #if value == "" { h(8mm) } else { strong(value) }]
    return par(shape.facts.map(fact).join(h(0.9em, weak: true)))
  }
  titled(shape.title, look, if are-tiles(shape) {
    layout(size => {
      let lines = calc.ceil(shape.facts.len() / calc.max(1, calc.floor(size.width / 22mm)))
      let across = calc.ceil(shape.facts.len() / lines)
      let tile(words, edges, ..rest) = grid.cell(stroke: (x: hair) + edges, ..rest, words)
      grid(
        columns: (1fr,) * across,
        rows: (auto, look.line),
        align: center + horizon,
        ..for some in shape.facts.chunks(across) {
          let rest = ([],) * (across - some.len())
          let head((what, _)) = tile(text(0.84em, what), (top: firm), fill: shade, inset: 1.3mm)
          let foot((_, value)) = tile(text(1.12em, strong(value)), (bottom: hair))
          some.map(head) + rest + some.map(foot) + rest
        }
      )
    })
  } else {
    let cells = shape.facts.map(((what, value)) => (strong(what), value)).flatten()
    ruled(look, (), columns: (auto, 1fr), cells)
  })
}

// --- The body

#let manikin(shape, height) = {
  let (across, down) = shape.size
  let unit = height / down
  box(width: across * unit, height: height, {
    image(bytes(shape.figure), format: "svg", height: height)
    for (x, y, numbers) in shape.labels.filter(label => label.last() != "") {
      let words = text(calc.min(9pt, 12 * unit), weight: "bold", numbers)
      let label = box(width: 60 * unit, height: 20 * unit, align(center + horizon, words))
      place(top + left, dx: (x - 30) * unit, dy: (y - 10) * unit, label)
    }
  })
}

#let zone-table(shape, look, height) = {
  let used = range(3).filter(x => shape.regions.any(region => region.at(x) != ""))
  ruled(
    look,
    used.map(x => shape.heads.at(x)) + (shape.wounds,),
    columns: (auto,) * used.len() + (1fr,),
    align: used.map(x => if x == 1 { left } else { center }) + (left,),
    shape.regions.map(region => {
      let wounds = grid(columns: 2, align: horizon, box(height: height - 3.2mm), region.last())
      used.map(x => if x == 0 { strong(region.at(x)) } else { region.at(x) }) + (wounds,)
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
      text(0.86em)[#strong(numbers) #title #if armour != "" { small("(" + armour + ")") }]
      if wounds != "" [ #strong(wounds)]
    },
  )),
)

#let body(shape, look) = {
  if look.compact { return zone-list(shape, look) }
  let count = calc.max(1, shape.regions.len())
  let height = calc.max(72mm, calc.min(105mm, 9mm * count))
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

#let draw(shape, look) = {
  (rows: rows, table: listing, facts: facts, body: body).at(shape.kind)(shape, look)
}

#let is-narrow(shape, half) = if shape.kind == "table" {
  column-widths(shape).sum(default: 0mm) <= half
} else if shape.kind == "facts" {
  shape.facts.len() <= 3 and are-tiles(shape) or not are-tiles(shape) and shape.facts.all(
    ((what, value)) => measure[#strong(what) #value].width + 8mm <= 1.3 * half,
  )
} else { false }

// In order, from the top; but narrow shapes that follow each other share two columns.
#let arranged(shapes, look, width) = context {
  let half = (width - look.gap) / 2
  let runs = ()
  for shape in shapes {
    let narrow = not look.compact and is-narrow(shape, half)
    if narrow and runs != () and runs.last().narrow {
      runs.last().drawn.push(draw(shape, look))
    } else { runs.push((narrow: narrow, drawn: (draw(shape, look),))) }
  }
  let piled(drawn) = for one in drawn { block(width: 100%, spacing: look.gap, one) }
  for run in runs {
    if run.drawn.len() == 1 { piled(run.drawn) } else {
      let heights = run.drawn.map(one => measure(one, width: half).height + look.gap)
      let taller(cut) = calc.max(heights.slice(0, cut).sum(), heights.slice(cut).sum())
      let cut = range(1, heights.len()).sorted(key: taller).first()
      let columns = (run.drawn.slice(0, cut), run.drawn.slice(cut)).map(piled)
      block(spacing: look.gap, grid(columns: (1fr, 1fr), column-gutter: look.gap, ..columns))
    }
  }
}
