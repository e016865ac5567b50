package theme

import (
	"bytes"
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2/test"

	"diorama/assets"
)

func TestEveryIconDrawsSomethingAndHasOneName(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range namesIn(assets.Icons) {
		if seen[name] {
			t.Errorf("%s is in the sheet twice", name)
		}
		seen[name] = true
		if pixels := IconImage(name, 16, color.White).Pix; bytes.Count(pixels, []byte{0}) == len(pixels) {
			t.Errorf("%s is blank", name)
		}
	}
	if len(ComponentIconNames()) < 40 || !seen[ComponentIconNames()[0]] {
		t.Errorf("designers' icons: %v", ComponentIconNames())
	}
}

func TestAnUnknownIconFallsBack(t *testing.T) {
	for _, name := range []string{"", "nonesuch", `move"><path d="M0 0`} {
		if !bytes.Equal(IconImage(name, 16, nil).Pix, IconImage(fallbackIcon, 16, nil).Pix) {
			t.Errorf("%q does not give the fallback", name)
		}
	}
}

func luminance(c color.NRGBA) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestInksAreReadableInBothThemes(t *testing.T) {
	for _, dark := range []bool{true, false} {
		test.NewTempApp(t).Settings().SetTheme(New(dark))
		for _, ink := range []Ink{Text, Dim, Accent, Red, Orange, Yellow, Lime, Green, Teal, Sky, Violet, Pink} {
			a, b := luminance(ink.NRGBA())+0.05, luminance(Panel.NRGBA())+0.05
			if contrast := max(a/b, b/a); contrast < 3.5 {
				t.Errorf("dark %v: %v on a panel has contrast %.1f", dark, ink.NRGBA(), contrast)
			}
		}
	}
}
