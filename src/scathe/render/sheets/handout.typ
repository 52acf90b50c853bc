// House rules, section by section. The function `handout` supplies the document.
// Its strings are only ever shown, never evaluated.

#import "shapes.typ": faint, hair

#let data = json(bytes(sys.inputs.document))

#set document(title: data.title, date: none)
#set text(font: "Libertinus Serif", size: 11pt, lang: data.language, ligatures: false)
#set par(leading: 0.5em, spacing: 0.6em)
#set page(
  paper: data.paper,
  margin: 20mm,
  footer: text(8pt, fill: faint, grid(columns: (1fr, auto), data.rules, "Scathe")),
)
#show regex("\S{32,}"): word => word.text.clusters().map(box).join() // may break anywhere

#let aside(words) = if words != "" { block(above: 0.55em, text(9.5pt, fill: faint, words)) }

#let rule(it) = block(
  width: 100%,
  spacing: 0pt,
  inset: (y: 2.4mm),
  stroke: (top: hair),
  breakable: it.table,
  if it.table {
    block(sticky: true, strong(it.label) + aside(it.help))
    list(spacing: 0.7em, ..it.lines)
  } else {
    grid(
      columns: (3fr, 2fr),
      column-gutter: 8mm,
      strong(it.label) + aside(it.help), strong(it.lines.first()) + aside(it.usual),
    )
  },
)

#block(width: 100%, inset: (bottom: 2.8mm), stroke: (bottom: 1.6pt), grid(
  columns: (auto, 1fr),
  column-gutter: 6mm,
  align: (bottom, bottom + right),
  heading(text(24pt, data.title)), text(13pt, data.rules),
))
#block(above: 3mm, emph(data.lead))

#for section in data.sections {
  block(above: 7mm, below: 2mm, sticky: true, heading(level: 2, smallcaps(section.heading)))
  section.rules.map(rule).join()
}
