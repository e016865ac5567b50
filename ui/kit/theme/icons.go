package theme

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"

	"diorama/assets"
	"diorama/runtime/asset"
)

const (
	fallbackIcon = "component"
	symbolStart  = `<symbol id="`
	strokeWidth  = 1.25 // on the 16 by 16 grid
	cachedIcons  = 2000
)

// ComponentIconNames returns the icons that suit a component, for a designer to choose from.
func ComponentIconNames() []string {
	rest, own, _ := strings.Cut(assets.Icons, "<!-- for designers -->")
	_, builtIn, _ := strings.Cut(rest, "<!-- built-in components -->")
	return append(namesIn(own), namesIn(builtIn)...)
}

func namesIn(sheet string) []string {
	var names []string
	for _, symbol := range strings.Split(sheet, symbolStart)[1:] {
		name, _, _ := strings.Cut(symbol, `"`)
		names = append(names, name)
	}
	return names
}

func hasIcon(name string) bool { return strings.Contains(assets.Icons, symbolStart+name+`">`) }

type iconKey struct {
	name   string
	pixels int
	ink    color.NRGBA
}

// icon is a drawn icon, in the forms that Fyne and a paint.Canvas take.
type icon struct {
	picture *image.RGBA
	painted func() *asset.Image
}

func newIcon(key iconKey) icon {
	picture := drawIcon(key)
	return icon{picture, sync.OnceValue(func() *asset.Image { return asset.NewImage(picture) })}
}

type iconCache struct {
	sync.Mutex
	drawn map[iconKey]icon
}

// IconImage returns an icon as a square picture, which the caller must not change.
// An unknown name gives the icon of a component in general; a nil colour is Text.
func IconImage(name string, pixels int, c color.Color) *image.RGBA {
	return iconFor(name, pixels, c).picture
}

func iconFor(name string, pixels int, c color.Color) icon {
	key := iconKey{name, max(pixels, 1), Resolve(c)}
	l := current()
	if l == nil {
		return newIcon(key)
	}
	l.icons.Lock()
	defer l.icons.Unlock()
	if _, drawn := l.icons.drawn[key]; !drawn {
		if l.icons.drawn == nil || len(l.icons.drawn) >= cachedIcons {
			l.icons.drawn = map[iconKey]icon{}
		}
		l.icons.drawn[key] = newIcon(key)
	}
	return l.icons.drawn[key]
}

func drawIcon(key iconKey) *image.RGBA {
	if !hasIcon(key.name) {
		key.name = fallbackIcon
	}
	_, shapes, _ := strings.Cut(assets.Icons, symbolStart+key.name+`">`)
	shapes, _, _ = strings.Cut(shapes, "</symbol>")
	// The rasteriser takes a stroke's width in pixels, whatever the view box.
	text := fmt.Sprintf(`<svg viewBox="0 0 16 16"><g fill="none" stroke="currentColor" stroke-width="%g" `+
		`stroke-linecap="round" stroke-linejoin="round">%s</g></svg>`, strokeWidth*float64(key.pixels)/16, shapes)
	hex := fmt.Sprintf("#%02x%02x%02x", key.ink.R, key.ink.G, key.ink.B)
	return drawSVG(strings.ReplaceAll(text, "currentColor", hex), key.pixels, float64(key.ink.A)/255)
}

// drawSVG returns a blank picture for text that cannot be read; the tests read every icon.
func drawSVG(text string, pixels int, opacity float64) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	if icon, err := oksvg.ReadIconStream(strings.NewReader(text)); err == nil {
		icon.SetTarget(0, 0, float64(pixels), float64(pixels))
		icon.Draw(rasterx.NewDasher(pixels, pixels, rasterx.NewScannerGV(pixels, pixels, img, img.Rect)), opacity)
	}
	return img
}

// AppIcon returns the program's icon.
func AppIcon() fyne.Resource {
	return fyne.NewStaticResource("diorama.png", encode(drawSVG(string(assets.AppIcon), 128, 1)))
}

func encode(img image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, img) // writing to memory cannot fail
	return out.Bytes()
}
