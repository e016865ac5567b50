package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"

	"diorama/ui/kit/theme"
)

// Item is a line of a menu or a search.
type Item struct {
	Title    string
	Detail   string   // dim, after the title
	Note     string   // at the right edge: a shortcut, or what else comes with it
	Group    string   // items of one group stand together under its name
	Keywords string   // more words that find it
	Aliases  []string // other words for it, in lower case. A query that is one of them ranks it next to a whole title
	About    string   // words that find it after all that are found by name, as Detail's do
	Remote   bool     // it is less likely to be meant, so it ranks after others whose names match
	Own      bool     // it belongs to the Thing at hand, so it ranks before others whose names match about as well
	First    bool     // it is the kind that is needed now, so it ranks before all but a whole title
	Icon     string
	Color    color.Color // of the icon
	Disabled bool
	Checked  bool // a switch that is on
	Rule     bool // a line stands above it
	// Pick runs after the pop-up has closed.
	Pick func()

	header bool
}

// longDetail is the length of a Detail that may not fit its line.
const longDetail = 30

func (it Item) line(selected bool) Line {
	line := Line{Text: it.Title, Detail: it.Detail, Note: KeyText(it.Note), Icon: it.Icon, IconColor: it.Color,
		Header: it.header, Selected: selected, Rule: it.Rule}
	if it.Checked {
		line.Icon, line.IconColor = "check", theme.Accent
	}
	if it.Disabled {
		line.Color, line.IconColor = theme.Faint, theme.Faint
	}
	if len(it.Detail) > longDetail {
		line.Tip = it.Detail
	}
	return line
}

// picker is the list inside a menu or a search: it keeps one item current and picks it.
type picker struct {
	*Rows
	close     func()
	items     []Item
	current   int
	onCurrent func(Item)
}

func newPicker() *picker {
	p := &picker{current: -1, onCurrent: func(Item) {}}
	p.Rows = NewRows(func() int { return len(p.items) }, func(i int) Line { return p.items[i].line(i == p.current) })
	p.RowHeight, p.OnTapped = theme.RowHeight, p.pick
	p.OnHover = func(i int) {
		if p.pickable(i) {
			p.current = i
			p.onCurrent(p.items[i])
		}
	}
	return p
}

func (p *picker) pickable(i int) bool {
	return i >= 0 && i < len(p.items) && !p.items[i].header && !p.items[i].Disabled
}

func (p *picker) pick(i int) {
	if !p.pickable(i) {
		return
	}
	p.close()
	if pick := p.items[i].Pick; pick != nil {
		pick()
	}
}

func (p *picker) step(by int) {
	for i := p.current + by; i >= 0 && i < len(p.items); i += by {
		if p.pickable(i) {
			p.current = i
			p.onCurrent(p.items[i])
			p.Reveal(max(i-1, 0))
			p.Reveal(i)
			return
		}
	}
}

// key deals with the arrows and Return, and reports whether it was one of them.
func (p *picker) key(e *fyne.KeyEvent) bool {
	switch {
	case e.Name == fyne.KeyDown:
		p.step(1)
	case e.Name == fyne.KeyUp:
		p.step(-1)
	case IsReturn(e.Name):
		p.pick(p.current)
	default:
		return false
	}
	return true
}

// ShowMenu shows a pop-up menu at a place on the canvas; Below gives the place under a button.
func ShowMenu(c fyne.Canvas, at fyne.Position, items ...Item) { showMenu(c, at, 150, items) }

func showMenu(c fyne.Canvas, at fyne.Position, width float32, items []Item) *Popup {
	if len(items) == 0 {
		return nil
	}
	p := newPicker()
	p.items = grouped(items)
	icons := false
	for _, it := range p.items {
		icons = icons || it.Icon != "" || it.Checked
		width = max(width, TextWidth(it.Title)+TextWidth(it.Detail)+TextWidth(it.Note)+80)
	}
	for i, it := range p.items {
		if icons && it.Icon == "" && !it.header {
			p.items[i].Icon, p.items[i].Color = "dot", color.Transparent // keeps the titles in line
		}
	}
	popup := ShowPopup(c, at, Pad(1, 4, Sized(min(width, 460), float32(len(p.items))*p.RowHeight, p.Rows)))
	p.close, popup.OnKey = popup.Close, func(e *fyne.KeyEvent) { p.key(e) }
	return popup
}

// grouped gathers the items of each group under a header. Groups keep the order of their first items.
func grouped(items []Item) []Item {
	var order []string
	groups := map[string][]Item{}
	for _, it := range items {
		if groups[it.Group] == nil {
			order = append(order, it.Group)
		}
		groups[it.Group] = append(groups[it.Group], it)
	}
	var list []Item
	for _, name := range order {
		if name != "" {
			list = append(list, Item{Title: name, header: true})
		}
		list = append(list, groups[name]...)
	}
	return list
}
