package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Select shows one of some options, and a list of them when clicked.
type Select struct {
	widget.DisableableWidget
	Tooltip
	Options     []string
	Selected    string
	Placeholder string // shown while Selected is empty
	OnPicked    func(option string)
	// OnOpen, if set, runs in place of the list, for a picker of another kind.
	OnOpen func()
}

// NewSelect returns a drop-down list.
func NewSelect(options []string, picked func(option string)) *Select {
	s := &Select{Options: options, OnPicked: picked}
	s.ExtendBaseWidget(s)
	return s
}

// SetSelected shows an option.
func (s *Select) SetSelected(option string) {
	if option != s.Selected {
		s.Selected = option
		s.Refresh()
	}
}

// Tapped opens the list; a long one can be searched.
func (s *Select) Tapped(*fyne.PointEvent) {
	s.Tooltip.MouseOut()
	if s.Disabled() {
		return
	}
	Flush(CanvasOf(s))
	if s.OnOpen != nil {
		s.OnOpen()
		return
	}
	items := make([]Item, len(s.Options))
	for i, option := range s.Options {
		items[i] = Item{Title: option, Pick: func() { s.Pick(option) }}
	}
	if len(items) > 12 {
		ShowSearch(CanvasOf(s), Below(s), Search{Items: items})
		return
	}
	if i := slices.Index(s.Options, s.Selected); i >= 0 {
		items[i].Checked = true
	}
	showMenu(CanvasOf(s), Below(s), s.Size().Width, items)
}

// Pick chooses an option as the user would.
func (s *Select) Pick(option string) {
	s.SetSelected(option)
	if s.OnPicked != nil {
		s.OnPicked(option)
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Select) CreateRenderer() fyne.WidgetRenderer {
	back, arrow, text := Rounded(theme.Control), NewGlyph(), &canvas.Text{}
	return &Renderer{Widget: s, Parts: []fyne.CanvasObject{back, text, arrow.Raster},
		Min: func() fyne.Size { return fyne.NewSize(56, theme.RowHeight) },
		Arrange: func(size fyne.Size) {
			back.Resize(size)
			shown, ink := s.Selected, theme.Text
			if shown == "" {
				shown = s.Placeholder
			}
			if s.Selected == "" || s.Disabled() {
				ink = theme.Dim
			}
			SetText(text, shown, ink, 7, 0, size.Width-27, size.Height)
			arrow.Set("chevronDown", theme.Dim, size.Width-20, (size.Height-theme.IconSize)/2, theme.IconSize)
		}}
}
