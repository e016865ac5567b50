package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// TabHeight is the height of a strip of tabs.
const TabHeight = 28

// Tab is one page of a Tabs, and its handle in the strip. Hiding it takes it out of the strip.
type Tab struct {
	widget.BaseWidget
	Tooltip
	Title, Icon string
	Content     fyne.CanvasObject // may be nil, for a strip that only chooses
	Tools       fyne.CanvasObject // shown at the strip's right end with the page; may be nil
	OnShown     func()            // runs when the tab is chosen; may be nil

	tabs       *Tabs
	badge      string
	badgeColor color.Color
	narrow     bool
	themed     bool // whether the theme was dark when the page was last shown
}

// Tabs is a compact strip of tabs over the page that is chosen. Only that page is on the canvas.
type Tabs struct {
	widget.BaseWidget
	// OnChanged runs whenever another tab is chosen, by the user or by Select.
	OnChanged func(*Tab)
	// OnTapped runs after a click on a tab, chosen already or not.
	OnTapped func(*Tab)

	all     []*Tab
	current *Tab
	inset   float32
}

// NewTabs returns a strip with no tabs.
func NewTabs() *Tabs {
	t := &Tabs{}
	t.ExtendBaseWidget(t)
	return t
}

// Add appends a page. The first is the one shown.
func (t *Tabs) Add(title, icon string, content fyne.CanvasObject) *Tab {
	tab := &Tab{Title: title, Icon: icon, Content: content, tabs: t, themed: theme.IsDark()}
	tab.ExtendBaseWidget(tab)
	if t.all = append(t.all, tab); t.current == nil {
		t.current = tab
	}
	t.Refresh()
	return tab
}

// Current returns the tab that is chosen.
func (t *Tabs) Current() *Tab { return t.current }

// SetInset keeps the tools and the pages clear of a width at the right, for something that stands over it.
func (t *Tabs) SetInset(width float32) {
	if width != t.inset {
		t.inset = width
		t.Refresh()
	}
}

// Select shows the tab's page.
func (t *Tab) Select() {
	tabs := t.tabs
	t.SetAvailable(true)
	if tabs.current == t {
		return
	}
	if c := fyne.CurrentApp().Driver().CanvasForObject(tabs); c != nil && c.Overlays().Top() == nil {
		c.Unfocus() // or a widget of the old page would keep the keys
	}
	tabs.current = t
	tabs.Refresh()
	if t.Content != nil && t.themed != theme.IsDark() {
		t.Content.Refresh()
	}
	t.themed = theme.IsDark()
	if t.OnShown != nil {
		t.OnShown()
	}
	if tabs.OnChanged != nil {
		tabs.OnChanged(t)
	}
}

// Showing reports whether the tab's page is the one shown.
func (t *Tab) Showing() bool { return t.tabs.current == t }

// SetAvailable puts the tab in the strip or takes it out. If it was chosen, the first tab is instead.
func (t *Tab) SetAvailable(available bool) {
	if available == t.Visible() {
		return
	}
	SetVisible(t, available)
	if first := t.tabs.all[0]; !available && t.Showing() && first != t {
		first.Select()
	}
	t.tabs.Refresh()
}

// SetBadge shows a short text, such as a count, after the title.
func (t *Tab) SetBadge(text string, c color.Color) {
	if text != t.badge || c != t.badgeColor {
		t.badge, t.badgeColor = text, c
		t.tabs.Refresh()
	}
}

// Tapped chooses the tab.
func (t *Tab) Tapped(*fyne.PointEvent) {
	t.Tooltip.MouseOut()
	if t.Select(); t.tabs.OnTapped != nil {
		t.tabs.OnTapped(t)
	}
}

// MouseIn names a tab that has no room for its title, or that has a shortcut.
func (t *Tab) MouseIn(e *desktop.MouseEvent) {
	if t.Tip = ""; t.narrow || t.Keys != "" {
		t.Tip = t.Title
	}
	t.Tooltip.MouseIn(e)
}

func (t *Tab) width() float32 {
	width := float32(20)
	if t.Icon != "" {
		width += theme.IconSize
	}
	if !t.narrow {
		width += TextWidth(t.Title) + 5
	}
	if t.badge != "" {
		width += TextWidth(t.badge) + 6
	}
	return float32(int(width))
}

// CreateRenderer implements fyne.Widget.
func (t *Tab) CreateRenderer() fyne.WidgetRenderer {
	back, icon, title, badge := canvas.NewRectangle(theme.Panel), NewGlyph(), &canvas.Text{}, &canvas.Text{}
	back.TopLeftCornerRadius, back.TopRightCornerRadius = 5, 5
	return &Renderer{Widget: t, Parts: []fyne.CanvasObject{back, icon.Raster, title, badge}, Arrange: func(size fyne.Size) {
		back.Resize(size)
		ink, iconInk, x := theme.Dim, theme.Dim, float32(10)
		if back.Hidden = !t.Showing(); t.Showing() {
			ink, iconInk = theme.Text, theme.Accent
		}
		icon.Set(t.Icon, iconInk, x, (size.Height-theme.IconSize)/2, theme.IconSize)
		if t.Icon != "" {
			x += theme.IconSize + 5
		}
		if title.Hidden = t.narrow; !t.narrow {
			x += SetText(title, t.Title, ink, x, 0, size.Width-x, size.Height) + 5
		}
		SetText(badge, t.badge, t.badgeColor, x, 0, size.Width-x, size.Height)
	}}
}

// fit leaves only icons on the tabs that are not chosen, if their titles need more than the room.
func (t *Tabs) fit(room float32) {
	for _, tab := range t.all {
		if tab.narrow = false; tab.Visible() {
			room -= tab.width()
		}
	}
	for _, tab := range t.all {
		tab.narrow = room < 0 && tab != t.current && tab.Icon != ""
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Tabs) CreateRenderer() fyne.WidgetRenderer {
	strip := canvas.NewRectangle(theme.Window)
	view := &Renderer{Widget: t, Min: func() fyne.Size { return fyne.NewSize(0, TabHeight) }}
	view.Arrange = func(size fyne.Size) {
		Place(strip, 0, 0, size.Width, TabHeight)
		view.Parts = []fyne.CanvasObject{strip}
		if t.current == nil {
			return
		}
		size.Width -= t.inset
		room := size.Width
		if tools := t.current.Tools; tools != nil {
			room -= tools.MinSize().Width + 2
			Place(tools, room, 2, tools.MinSize().Width, theme.RowHeight)
			view.Parts = append(view.Parts, tools)
		}
		t.fit(room)
		var x float32
		for _, tab := range t.all {
			if tab.Visible() {
				Place(tab, x, 0, tab.width(), TabHeight)
				tab.Refresh()
				x += tab.width()
				view.Parts = append(view.Parts, tab)
			}
		}
		if content := t.current.Content; content != nil {
			Place(content, 0, TabHeight, size.Width, size.Height-TabHeight)
			view.Parts = append(view.Parts, content)
		}
	}
	return view
}
