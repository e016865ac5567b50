// Package mapdialog shows what an import makes of a map, and lets the designer change what collides and what its classes become.
package mapdialog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/importers"
	"diorama/internal/words"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Import is a map that is about to be imported.
type Import struct {
	Title, Verb string
	// Choices are those that Result was made with.
	Choices importers.Choices
	Result  *importers.Result
	// Folder is where the scene's paths start from.
	Folder string
	// Again imports the map with other choices, perhaps in the background, and calls then on the window's goroutine.
	Again func(choices importers.Choices, then func(*importers.Result, error))
	// Done gets the import that the designer agreed to.
	Done func(*importers.Result)
}

type dialog struct {
	Import
	canvas  fyne.Canvas
	lines   []line
	current int // the line that the keys act on, or -1
	rows    *widgets.Rows
	preview *preview
	summary *widgets.Label

	// edition counts the designer's changes. Result is of the edition shown; while another is being made, busy is set.
	edition, shown int
	busy, accepted bool
}

// line is a heading, a surface or a class.
type line struct {
	heading string
	surface *importers.Surface
	class   *importers.Class
}

var kindTitles = map[importers.Kind]string{importers.Solid: "Solid", importers.Ledge: "Ledge", importers.Ladder: "Ladder", importers.Nothing: "Nothing"}

const asInTheMap = "As in the map"

// Show opens the dialog.
func Show(c fyne.Canvas, what Import) {
	d := &dialog{Import: what, canvas: c, current: -1, preview: newPreview(), summary: widgets.NewDimLabel("")}
	d.summary.Shrink = true
	d.rows = widgets.NewRows(func() int { return len(d.lines) }, d.line)
	d.rows.OnTapped, d.rows.OnBadge = d.offer, d.offer
	d.show()
	room := c.Size()
	body := widgets.Row(12, widgets.Sized(340, 0, widgets.Box(theme.Field, d.rows)), widgets.Grow(d.preview))
	popup := widgets.ShowDialog(c, what.Title, widgets.Sized(min(room.Width-100, 1000), min(room.Height-170, 520), widgets.Column(6, widgets.Grow(body), d.summary)),
		widgets.Cancel(), widgets.Choice{Label: what.Verb, Look: widgets.Primary, Do: func() { d.accepted = true; d.catchUp() }})
	accept := popup.OnKey
	popup.OnKey = func(e *fyne.KeyEvent) {
		if !d.key(e.Name) {
			accept(e)
		}
	}
}

// show lists the Result.
func (d *dialog) show() {
	d.lines = []line{{heading: "What collides"}}
	for _, s := range d.Result.Surfaces {
		d.lines = append(d.lines, line{surface: &s})
	}
	if len(d.Result.Classes) > 0 {
		d.lines = append(d.lines, line{heading: "What classes become"})
	}
	for _, class := range d.Result.Classes {
		d.lines = append(d.lines, line{class: &class})
	}
	text := "Click a line to change it."
	if !slices.ContainsFunc(d.Result.Surfaces, func(s importers.Surface) bool { return s.Is != importers.Nothing }) {
		text = "Nothing in this map collides yet. Click a layer to make it solid."
	}
	if len(d.Result.Problems) > 0 {
		text += " The Console will list " + words.Count(len(d.Result.Problems), "warning") + "."
	}
	d.summary.SetText(text)
	d.rows.Refresh()
	d.preview.show(d.Result.Scene, d.Folder)
}

func (d *dialog) line(i int) widgets.Line {
	l := d.lines[i]
	shown := widgets.Line{Text: l.heading, Header: l.heading != "", Selected: i == d.current, Badge: "chevronDown"}
	switch {
	case l.surface != nil:
		kind := d.kindOf(l.surface)
		shown.Text = strings.TrimSuffix(cmp.Or(l.surface.Layer, "Unnamed layer")+": "+l.surface.Class, ": ")
		shown.Detail, shown.Note, shown.Icon, shown.IconColor = words.Count(l.surface.Count, l.surface.Noun), kindTitles[kind], "collider", inkOf(kind)
		if kind != l.surface.TakenFor {
			shown.Style.Bold, shown.Tip = true, "The import took it for: "+kindTitles[l.surface.TakenFor]
		}
	case l.class != nil:
		shown.Text, shown.Detail, shown.Icon = l.class.Name, words.Count(l.class.Count, "object"), "thing"
		if shown.Note = asInTheMap; d.blueprintOf(l.class) != "" {
			shown.Note, shown.Icon, shown.IconColor = d.blueprintOf(l.class), "blueprint", theme.Override
		}
	default:
		shown.Badge = ""
	}
	return shown
}

func (d *dialog) kindOf(s *importers.Surface) importers.Kind {
	return cmp.Or(d.Choices.Kinds[s.Source], s.TakenFor)
}

func (d *dialog) blueprintOf(class *importers.Class) string {
	if id, chosen := d.Choices.Blueprints[class.Name]; chosen {
		return id
	}
	return class.Blueprint
}

// key lets the arrows go from line to line, and Space change one. It reports whether the key was one of those.
func (d *dialog) key(name fyne.KeyName) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[name]
	for i := d.current + step; step != 0 && i >= 0 && i < len(d.lines); i += step {
		if d.lines[i].heading == "" {
			d.current = i
			d.rows.Reveal(i)
			d.rows.Refresh()
			break
		}
	}
	if name == fyne.KeySpace {
		d.offer(d.current)
	}
	return step != 0 || name == fyne.KeySpace
}

// offer shows what a line can be.
func (d *dialog) offer(i int) {
	if i < 0 || i >= len(d.lines) || d.lines[i].heading != "" {
		return
	}
	d.current = i
	d.rows.Refresh()
	l, at := d.lines[i], widgets.PositionOf(d.rows).AddXY(d.rows.Size().Width-150, d.rows.TextPosition(i).Y+22)
	var items []widgets.Item
	if l.surface != nil {
		for _, kind := range importers.Kinds() {
			items = append(items, widgets.Item{Title: kindTitles[kind], Icon: "collider", Color: inkOf(kind), Checked: kind == d.kindOf(l.surface),
				Pick: func() { d.Choices.Kinds[l.surface.Source] = kind; d.changed() }})
		}
		widgets.ShowMenu(d.canvas, at, items...)
		return
	}
	become := func(id string) func() { return func() { d.Choices.Blueprints[l.class.Name] = id; d.changed() } }
	items = append(items, widgets.Item{Title: asInTheMap, Icon: "thing", Pick: become("")})
	for b := range d.Result.Scene.AllBlueprints {
		items = append(items, widgets.Item{Title: b.ID, Icon: "blueprint", Pick: become(b.ID)})
	}
	if len(items) == 1 {
		items = append(items, widgets.Item{Title: "The project shares no blueprints yet", Disabled: true})
	}
	widgets.ShowSearch(d.canvas, at, widgets.Search{Placeholder: "Find a blueprint", Items: items, Width: 280})
}

func (d *dialog) changed() {
	d.edition++
	d.rows.Refresh()
	d.catchUp()
}

// catchUp imports again until the Result follows the choices, and then hands it over if it was accepted.
func (d *dialog) catchUp() {
	switch edition := d.edition; {
	case d.busy:
	case edition != d.shown:
		d.busy = true
		d.Again(importers.Choices{Kinds: maps.Clone(d.Choices.Kinds), Blueprints: maps.Clone(d.Choices.Blueprints)}, func(r *importers.Result, err error) {
			if d.busy = false; err != nil {
				widgets.ToastError(d.canvas, err)
				return
			}
			d.Result, d.shown = r, edition
			d.show()
			d.catchUp()
		})
	case d.accepted:
		d.Done(d.Result)
	}
}
