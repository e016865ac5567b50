package bundle

import (
	"cmp"
	"image"
	"image/color"
	"regexp"
	"strings"
	"unicode"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/record"
)

// Title returns what a game that starts with a scene is called.
func Title(s *record.Scene) string {
	var ofProject string
	if s.Project != nil {
		ofProject = s.Project.Name
	}
	return cmp.Or(strings.TrimSpace(ofProject), strings.TrimSpace(s.Name), "Game")
}

// FileName returns a title as a name that every file system takes, with no ending.
func FileName(title string) string {
	const longest = 60
	words := strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && !strings.ContainsRune("-_'!", r)
	})
	letters := []rune(strings.Join(words, " "))
	name := cmp.Or(strings.Trim(string(letters[:min(len(letters), longest)]), " -"), "Game")
	if windowsDevice.MatchString(name) {
		name += " game"
	}
	return name
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// Icon returns a game's icon as a square picture. If the setting names none, or one that cannot
// be read, it is a plain one.
func Icon(s *record.Scene, assets *asset.Library, side int) (*image.RGBA, error) {
	var c paint.Canvas
	c.Reset(side, side, color.NRGBA{})
	c.Transform, c.Even = geom.Pose(float64(side)/2, float64(side)/2, 0, float64(side), float64(side)), true
	img, err := iconImage(s, assets)
	if img == nil {
		c.Rect(paint.Box(-0.45, -0.45, 0.9, 0.9), 0.2, color.NRGBA{0x4c, 0x7d, 0xf0, 0xff})
		c.Polygon([]geom.Vec{{X: -0.14, Y: -0.22}, {X: 0.24}, {X: -0.14, Y: 0.22}}, color.NRGBA{0xff, 0xff, 0xff, 0xff})
		return c.Render(nil), err
	}
	size := img.Size()
	longest := float64(max(size.X, size.Y))
	c.Image(img, geom.Centered(geom.Vec{}, float64(size.X)/longest, float64(size.Y)/longest), paint.ImageStyle{Smooth: longest > 128})
	return c.Render(nil), nil
}

func iconImage(s *record.Scene, assets *asset.Library) (*asset.Image, error) {
	name := s.Setting("icon").Str()
	if name == "" {
		return nil, nil
	}
	return assets.Image(name)
}
