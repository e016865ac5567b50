// Package theme is the editor's look: a compact dark and light Fyne theme, the colours of
// categories and ports, and the icon family.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	base "fyne.io/fyne/v2/theme"

	"diorama/assets"
)

// Measures that panels share, in Fyne's units.
const (
	TextSize  = 12
	SmallText = 11
	IconSize  = 16
	RowHeight = 24 // of an entry, a button and a row in a card
	Radius    = 4
	Gap       = 4
)

type look struct {
	dark          bool
	regular, bold fyne.Resource
	icons         iconCache
}

// New returns the dark or the light theme, for fyne.Settings.SetTheme.
func New(dark bool) fyne.Theme {
	return &look{
		dark:    dark,
		regular: fyne.NewStaticResource("Inter-Regular.otf", assets.EditorFont),
		bold:    fyne.NewStaticResource("Inter-SemiBold.otf", assets.EditorFontBold),
	}
}

// current returns the running app's theme, or nil if it is not one of ours.
func current() *look {
	if app := fyne.CurrentApp(); app != nil {
		l, _ := app.Settings().Theme().(*look)
		return l
	}
	return nil
}

// IsDark reports whether the dark theme is in use.
func IsDark() bool {
	l := current()
	return l == nil || l.dark
}

var inks = map[fyne.ThemeColorName]Ink{
	base.ColorNameBackground:          Panel,
	base.ColorNameButton:              Control,
	base.ColorNameDisabledButton:      Card,
	base.ColorNameDisabled:            Faint,
	base.ColorNameError:               Error,
	base.ColorNameFocus:               Selected,
	base.ColorNameForeground:          Text,
	base.ColorNameForegroundOnError:   OnAccent,
	base.ColorNameForegroundOnPrimary: OnAccent,
	base.ColorNameHeaderBackground:    Card,
	base.ColorNameHover:               Hover,
	base.ColorNameHyperlink:           Accent,
	base.ColorNameInputBackground:     Field,
	base.ColorNameInputBorder:         Border,
	base.ColorNameMenuBackground:      Popup,
	base.ColorNameOverlayBackground:   Popup,
	base.ColorNamePlaceHolder:         Faint,
	base.ColorNamePressed:             Selected,
	base.ColorNamePrimary:             Accent,
	base.ColorNameScrollBar:           Faint.Alpha(0xa0),
	base.ColorNameScrollBarBackground: Hover.Alpha(0),
	base.ColorNameSelection:           Accent.Alpha(0x60),
	base.ColorNameSeparator:           Border,
	base.ColorNameShadow:              0x00000048_1a203024,
	base.ColorNameSuccess:             Success,
	base.ColorNameWarning:             Warning,
}

var sizes = map[fyne.ThemeSizeName]float32{
	base.SizeNameCaptionText:     SmallText,
	base.SizeNameHeadingText:     20,
	base.SizeNameInlineIcon:      IconSize,
	base.SizeNameInnerPadding:    4,
	base.SizeNameInputBorder:     1,
	base.SizeNameInputRadius:     Radius,
	base.SizeNameLineSpacing:     3,
	base.SizeNamePadding:         Gap,
	base.SizeNameScrollBar:       9,
	base.SizeNameScrollBarSmall:  3,
	base.SizeNameSelectionRadius: Radius,
	base.SizeNameSubHeadingText:  15,
	base.SizeNameText:            TextSize,
}

func (l *look) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if ink, ok := inks[name]; ok {
		return ink.in(l.dark)
	}
	if l.dark {
		return base.DefaultTheme().Color(name, base.VariantDark)
	}
	return base.DefaultTheme().Color(name, base.VariantLight)
}

func (l *look) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace || style.Symbol || style.Italic:
		return base.DefaultTheme().Font(style)
	case style.Bold:
		return l.bold
	}
	return l.regular
}

func (l *look) Icon(name fyne.ThemeIconName) fyne.Resource { return base.DefaultTheme().Icon(name) }

func (l *look) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return base.DefaultTheme().Size(name)
}
