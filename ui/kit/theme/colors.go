package theme

import (
	"hash/fnv"
	"image/color"
	"strings"
)

// Ink is a colour that follows the theme: it holds 0xRRGGBBAA for the dark theme in its high half
// and for the light theme in its low half. A canvas.Rectangle can keep an Ink as its colour.
// A canvas.Text must be given Resolve's result instead, since Fyne caches text by colour.
type Ink uint64

// Surfaces, from the back to the front.
const (
	Window   Ink = 0x141519ff_dfe2e8ff // bars and the gaps between panels
	Canvas   Ink = 0x17181dff_e9ebf0ff // behind a scene or a graph
	Panel    Ink = 0x1e2026ff_f6f7f9ff // the window is cleared to it, so a panel needs no fill of its own
	Card     Ink = 0x272a32ff_ffffffff // cards, nodes and headers
	Popup    Ink = 0x2a2d36ff_ffffffff
	Field    Ink = 0x16171cff_ffffffff // behind typed text
	Control  Ink = 0x343843ff_e4e7edff // buttons and tracks
	Border   Ink = 0x373b46ff_cdd2dbff
	Hover    Ink = 0xffffff12_10204010
	Selected Ink = 0x6c8cff42_3d63e62e
	Shade    Ink = 0x00000080_1a203040 // behind a dialog
	PlayTint Ink = 0x4fd69c26_8ff0c070 // over the toolbar in play
	Alarm    Ink = 0xff6b7230_fbdfe1ff // behind a button that destroys something
)

// Text and signals.
const (
	Text     Ink = 0xe2e5ecff_1e222bff
	Dim      Ink = 0x9aa1b1ff_5a6272ff // labels and details
	Faint    Ink = 0x666c7bff_969dabff // placeholders and what is disabled
	Accent   Ink = 0x6c8cffff_3d63e6ff
	Primary  Ink = 0x4f6ef0ff_3d63e6ff // the fill of a main button
	OnAccent Ink = 0xffffffff_ffffffff
	Error        = Red
	Warning      = Yellow
	Success      = Green
	Playing      = Green // the frame in play
	Override     = Sky   // blueprints and what overrides them
)

// Hues, each readable as text on a Panel.
const (
	Red    Ink = 0xff6b72ff_d2353fff
	Orange Ink = 0xff9b57ff_c75c10ff
	Yellow Ink = 0xf2c94cff_a17400ff
	Lime   Ink = 0xa9d860ff_5a8a12ff
	Green  Ink = 0x4fd69cff_12895aff
	Teal   Ink = 0x45d0d0ff_0b8489ff
	Sky    Ink = 0x5cb8ffff_1474c4ff
	Violet Ink = 0xb08cffff_7548d8ff
	Pink   Ink = 0xf585c8ff_c2358bff
)

// NRGBA returns the colour in the current theme.
func (i Ink) NRGBA() color.NRGBA { return i.in(IsDark()) }

// RGBA implements color.Color.
func (i Ink) RGBA() (r, g, b, a uint32) { return i.NRGBA().RGBA() }

// Alpha returns the same Ink with another opacity.
func (i Ink) Alpha(a uint8) Ink { return i&^0xff_000000ff | Ink(a)<<32 | Ink(a) }

func (i Ink) in(dark bool) color.NRGBA {
	if dark {
		i >>= 32
	}
	return color.NRGBA{R: uint8(i >> 24), G: uint8(i >> 16), B: uint8(i >> 8), A: uint8(i)}
}

// Resolve returns any colour as it is in the current theme. Nil is Text.
func Resolve(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case nil:
		return Text.NRGBA()
	case Ink:
		return c.NRGBA()
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Category returns the colour that the cards and nodes of a component category share.
// A category of a designer's own gets a colour from its name.
func Category(name string) Ink {
	name = strings.ToLower(name)
	switch name {
	case "", "basics":
		return Accent
	case "combat", "events":
		return Red
	case "motion":
		return Green
	case "logic", "rules":
		return Orange
	case "look":
		return Sky
	case "animation":
		return Violet
	case "sound":
		return Yellow
	case "interface":
		return Pink
	}
	hues := [...]Ink{Lime, Pink, Violet, Teal, Yellow, Orange, Sky}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return hues[hash.Sum32()%uint32(len(hues))]
}

// Port returns the colour of a port or wire that carries a field type, given by its name.
// The empty name stands for the order of running.
func Port(fieldType string) Ink {
	switch fieldType {
	case "":
		return Text
	case "number", "integer":
		return Green
	case "boolean":
		return Red
	case "string", "text", "enum", "key":
		return Pink
	case "ref", "thing", "selector":
		return Sky
	case "color":
		return Violet
	case "vector":
		return Yellow
	case "image", "sound", "scene", "blueprint":
		return Orange
	case "list", "record":
		return Teal
	}
	return Dim
}
