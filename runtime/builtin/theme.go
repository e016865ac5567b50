package builtin

import (
	"image"
	"image/color"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// This file holds the theme: the setting that gives every control its font, colours, pictures and sounds.

type theme struct {
	font                     string
	size, radius             float64
	text, panel, control     color.NRGBA
	accent                   color.NRGBA
	panelImage, controlImage string
	border                   float64
	moveSound, pressSound    string
	fallbacks                []string

	of *record.Scene
}

func themeOf(w *world.World) *theme {
	t := world.Local[theme](w)
	if s := w.Source().Scene; t.of != s || !w.Playing() { // outside play, a scene is edited in place
		v := s.Setting("theme")
		*t = theme{of: s, font: v.Get("font").Str(), size: v.Get("size").Num(), radius: v.Get("radius").Num(), border: v.Get("border").Num(),
			text: v.Get("text").Color(), panel: v.Get("panel").Color(), control: v.Get("control").Color(), accent: v.Get("accent").Color(),
			panelImage: v.Get("panelImage").Str(), controlImage: v.Get("controlImage").Str(),
			moveSound: v.Get("moveSound").Str(), pressSound: v.Get("pressSound").Str(), fallbacks: s.Setting("fallbackFonts").Strings()}
	}
	return t
}

// lettering returns the style of a control's words.
func (t *theme) lettering(i *world.Instance) paint.TextStyle {
	return paint.TextStyle{Font: fontOf(i, ""), Size: t.size, Color: t.text}
}

// chime plays one of the theme's sounds, if it has that one.
func chime(c *world.Call, file string) {
	if speaker := c.World.Speaker; speaker != nil && file != "" {
		speaker.Play(c.Thing.ID(), c.World.Assets(), file, 1, 1, false)
	}
}

// drawPanel paints the ground of a panel: the theme's picture, or else a box with a faint rim.
func (t *theme) drawPanel(i *world.Instance, c *paint.Canvas, box geom.Rect) {
	if !drawNineSlice(i, c, t.panelImage, t.border, box) {
		c.Rect(box, t.radius, t.panel)
		c.RectOutline(box, t.radius, 1.5, paint.Fade(t.text, 0.18*float64(t.panel.A)/255))
	}
}

// drawNineSlice stretches a picture over a box, but for a border that keeps its width; 0 is a third of the picture.
// It reports false if there is no such picture.
func drawNineSlice(i *world.Instance, c *paint.Canvas, file string, border float64, box geom.Rect) bool {
	picture := pictureOf(i, file)
	if picture == nil {
		return false
	}
	size := picture.Size()
	cut := min(int(border), (size.X-1)/2, (size.Y-1)/2)
	if border == 0 {
		cut = min(size.X, size.Y) / 3
	}
	edge := min(float64(cut), box.Size().X/2, box.Size().Y/2)
	fromX, fromY := [4]int{0, cut, size.X - cut, size.X}, [4]int{0, cut, size.Y - cut, size.Y}
	toX, toY := [4]float64{box.Min.X, box.Min.X + edge, box.Max.X - edge, box.Max.X}, [4]float64{box.Min.Y, box.Min.Y + edge, box.Max.Y - edge, box.Max.Y}
	for n := range 9 {
		x, y := n%3, n/3
		if from := image.Rect(fromX[x], fromY[y], fromX[x+1], fromY[y+1]); !from.Empty() {
			c.Image(picture.Cut(from), paint.Box(toX[x], toY[y], toX[x+1]-toX[x], toY[y+1]-toY[y]), paint.ImageStyle{})
		}
	}
	return true
}

// fontOf returns a font, or for "" the theme's, with the project's fallbacks behind it.
func fontOf(i *world.Instance, name string) *asset.Font {
	t := themeOf(i.Thing().World())
	return assetsOf(i).FontChain(name, t.font, t.fallbacks)
}
