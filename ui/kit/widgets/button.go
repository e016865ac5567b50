package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/ui/kit/theme"
)

// Look is how much a Button stands out.
type Look uint8

// The looks of a Button.
const (
	Plain   Look = iota
	Flat         // no background until the pointer is over it
	Primary      // the main choice
	Danger       // destroys something
)

// Button is an icon, a text or both, to click. It never takes the focus.
type Button struct {
	Control
	Text, Icon string
	Look       Look
	Color      color.Color // of the icon; nil follows the look
	On         bool        // drawn as switched on
	OnTapped   func()

	marked bool
}

// NewButton returns a button with a text, and an icon unless its name is empty.
func NewButton(text, icon string, tapped func()) *Button {
	b := &Button{Text: text, Icon: icon, OnTapped: tapped}
	b.ExtendBaseWidget(b)
	return b
}

// NewIconButton returns a flat, square button with a tooltip.
func NewIconButton(icon, tip string, tapped func()) *Button {
	b := NewButton("", icon, tapped)
	b.Look, b.Tip = Flat, tip
	return b
}

// NewToggle returns an icon button that each click switches on or off.
func NewToggle(icon, tip string, changed func(on bool)) *Button {
	b := NewIconButton(icon, tip, nil)
	b.OnTapped = func() {
		b.SetOn(!b.On)
		changed(b.On)
	}
	return b
}

// WithKeys names the button's shortcut in its tooltip, and returns the button.
func (b *Button) WithKeys(keys string) *Button {
	b.Keys = keys
	return b
}

// WithLook sets the look, and returns the button.
func (b *Button) WithLook(look Look) *Button {
	b.Look = look
	return b
}

// SetOn draws the button as switched on or off.
func (b *Button) SetOn(on bool) {
	if on != b.On {
		b.On = on
		b.Refresh()
	}
}

// SetMarked puts a dot on the button's corner, or takes it away.
func (b *Button) SetMarked(marked bool) {
	if marked != b.marked {
		b.marked = marked
		b.Refresh()
	}
}

// Set changes the text and the icon.
func (b *Button) Set(text, icon string) {
	if text != b.Text || icon != b.Icon {
		b.Text, b.Icon = text, icon
		b.Refresh()
	}
}

// SetEnabled enables or disables the button.
func (b *Button) SetEnabled(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// Tapped lands any half-typed text and then runs OnTapped.
func (b *Button) Tapped(*fyne.PointEvent) {
	b.Tooltip.MouseOut()
	if !b.Disabled() && b.OnTapped != nil {
		Flush(CanvasOf(b))
		b.OnTapped()
	}
}

func (b *Button) inks() (fill, ink theme.Ink) {
	switch {
	case b.Disabled() && b.Look == Flat:
		return 0, theme.Faint
	case b.Disabled():
		return theme.Hover, theme.Faint
	case b.On:
		return theme.Selected, theme.Accent
	case b.Look == Primary:
		return theme.Primary, theme.OnAccent
	case b.Look == Danger:
		return theme.Alarm, theme.Error
	case b.Look == Plain:
		return theme.Control, theme.Text
	case b.hovered:
		return 0, theme.Text
	}
	return 0, theme.Dim
}

func (b *Button) contentWidth() float32 {
	switch {
	case b.Text == "":
		return theme.IconSize
	case b.Icon == "":
		return TextWidth(b.Text)
	}
	return theme.IconSize + 5 + TextWidth(b.Text)
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	back, glow, icon, text := Rounded(nil), Rounded(theme.Hover), NewGlyph(), &canvas.Text{}
	dot := Rounded(theme.Warning)
	return &Renderer{Widget: b, Parts: []fyne.CanvasObject{back, glow, icon.Raster, text, dot},
		Min: func() fyne.Size {
			if b.Text == "" {
				return fyne.NewSquareSize(theme.RowHeight)
			}
			return fyne.NewSize(b.contentWidth()+20, theme.RowHeight)
		},
		Arrange: func(size fyne.Size) {
			fill, ink := b.inks()
			back.FillColor, back.Hidden, glow.Hidden = fill, fill == 0, !b.hovered || b.Disabled()
			back.Resize(size)
			glow.Resize(size)
			dot.Hidden = !b.marked
			Place(dot, size.Width-8, 2, 7, 7)
			x, iconInk := max((size.Width-b.contentWidth())/2, 0), color.Color(ink)
			if b.Color != nil && !b.Disabled() {
				iconInk = b.Color
			}
			icon.Set(b.Icon, iconInk, x, (size.Height-theme.IconSize)/2, theme.IconSize)
			if b.Icon != "" {
				x += theme.IconSize + 5
			}
			if b.On && !b.Disabled() { // the accent is too faint on its own tint
				ink = theme.Text
			}
			SetText(text, b.Text, ink, x, 0, size.Width-x, size.Height)
		}}
}
