package svg

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/golang/freetype/raster"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// maxWork limits one drawing, in pixels painted and the like.
const maxWork = 1 << 29

var errTooMuch = asset.Refusal("it is too intricate to draw, or contains itself; export it as PNG")

// painter is one drawing of a document.
type painter struct {
	*document
	size        image.Point
	spare       []*layer
	spans       *raster.Rasterizer
	work, depth int
	missed      map[string]bool // warnings
}

// setting is what an element hands down.
type setting struct {
	m        geom.Affine // to pixels
	view     geom.Vec    // what percentages count from
	styles   map[string]string
	clipping bool // only the shapes count
}

var inherited = strings.Fields(`fill fill-opacity fill-rule clip-rule color visibility paint-order marker marker-start marker-mid marker-end
	stroke stroke-opacity stroke-width stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset`)

func (d *document) draw(size image.Point, scale int) (img *asset.Image, warnings []string, err error) {
	defer func() {
		if cause := recover(); cause == errTooMuch {
			err = errTooMuch
		} else if cause != nil { // the libraries trust their input
			err = fmt.Errorf("%v", cause)
		}
	}()
	size = size.Mul(scale)
	p := &painter{document: d, size: size, spans: raster.NewRasterizer(size.X, size.Y), missed: map[string]bool{}}
	page := p.blank()
	p.element(page, d.root, setting{m: geom.Affine{A: float64(scale), D: float64(scale)}, view: d.size, styles: map[string]string{}}, d.size)
	return asset.FromPixels(page.pix, size), append(slices.Sorted(maps.Keys(p.missed)), d.warnings...), nil
}

func (p *painter) spend(work int) {
	if p.work += work; p.work > maxWork || p.depth > maxNesting {
		panic(errTooMuch)
	}
}

func used(v string) bool { return v != "" && v != "none" && v != "normal" }

// element draws one, with its opacity, clip and mask. Its port is the size for one that has a view box.
func (p *painter) element(to *layer, e *element, s setting, port geom.Vec) {
	if e.values["display"] == "none" {
		return
	}
	p.depth++
	defer func() { p.depth-- }()
	p.spend(maxWork/maxElements/4 + 8*(len(e.values["d"])+len(e.values["points"])+len(e.values["transform"])))
	s = s.within(e)
	for name, what := range map[string]string{"filter": "filters, such as blurs and shadows,", "mix-blend-mode": "blend modes", "transform-origin": "transform origins", "vector-effect": "strokes that do not scale"} {
		if used(e.values[name]) {
			p.missed["its "+what+" are left out"] = true
		}
	}
	opacity, clip, mask := share(e.values["opacity"]), p.linked(e.values["clip-path"]), p.linked(e.values["mask"])
	if s.clipping {
		opacity, mask = 1, nil
	}
	if opacity == 1 && clip == nil && mask == nil {
		p.content(to, e, s, port)
		return
	}
	own := p.blank()
	p.content(own, e, s, port)
	for _, by := range []*element{clip, mask} {
		if by != nil {
			p.cover(own, by, e, s)
		}
	}
	p.lay(to, own, opacity)
}

func (s setting) within(e *element) setting {
	shared := true
	for _, name := range inherited {
		if v := e.values[name]; v != "" && v != "inherit" {
			if shared {
				s.styles, shared = maps.Clone(s.styles), false
			}
			s.styles[name] = v
		}
	}
	if text := e.values["transform"]; text != "" {
		s.m = s.m.Mul(transform(text))
	}
	return s
}

func (p *painter) content(to *layer, e *element, s setting, port geom.Vec) {
	at := geom.Shift(length(e.values["x"], s.view.X, 0), length(e.values["y"], s.view.Y, 0))
	size := pt(length(e.values["width"], s.view.X, port.X), length(e.values["height"], s.view.Y, port.Y))
	switch e.name {
	case "svg", "symbol":
		if e == p.root {
			at, size = identity, port
		}
		var fit geom.Affine
		fit, s.view = viewOf(e, size)
		s.m = s.m.Mul(at).Mul(fit)
		fallthrough
	case "g", "a":
		p.children(to, e, s)
	case "switch":
		if i := slices.IndexFunc(e.children, func(c *element) bool { return c.name != "foreignObject" && c.values["requiredExtensions"] == "" }); i >= 0 {
			p.element(to, e.children[i], s, s.view)
		}
	case "use":
		if target := p.linked(e.values["href"]); target != nil && strings.HasPrefix(e.values["href"], "#") {
			s.m = s.m.Mul(at)
			p.element(to, target, s, size)
		} else {
			p.missed["its links to what it does not hold are left out"] = true
		}
	case "text", "flowRoot", "foreignObject":
		p.missed["its text is left out; convert that to paths"] = true
	case "image":
		p.missed["its embedded pictures are left out"] = true
	default:
		if o := outlineOf(e, s.view); len(o) > 1 && s.styles["visibility"] != "hidden" && s.styles["visibility"] != "collapse" {
			p.shape(to, o, s)
		}
	}
	if slices.ContainsFunc(e.children, func(c *element) bool { return strings.HasPrefix(c.name, "animate") || c.name == "set" }) {
		p.missed["its animation is left out"] = true
	}
}

func (p *painter) children(to *layer, e *element, s setting) {
	for _, child := range e.children {
		if child.name != "symbol" { // it shows only where it is used
			p.element(to, child, s, s.view)
		}
	}
}

func (p *painter) shape(to *layer, o outline, s setting) {
	if s.clipping {
		p.fill(to, o, s.m, s.styles["clip-rule"], plain(ink{1, 1, 1, 1}, 1))
		return
	}
	order := []string{"fill", "stroke"}
	if before, _, found := strings.Cut(s.styles["paint-order"], "stroke"); found && !strings.Contains(before, "fill") {
		slices.Reverse(order)
	}
	for _, part := range order {
		given := s.styles[part]
		if part == "fill" {
			given = cmp.Or(given, "black")
		}
		if paint := p.paintOf(given, share(s.styles[part+"-opacity"]), o, s); paint != nil && part == "fill" {
			p.fill(to, o, s.m, s.styles["fill-rule"], paint)
		} else if paint != nil {
			p.stroke(to, o, s, paint)
		}
	}
	if slices.ContainsFunc([]string{"marker", "marker-start", "marker-mid", "marker-end"}, func(name string) bool { return used(s.styles[name]) }) {
		p.missed["its markers, such as arrowheads, are left out"] = true
	}
}

// cover leaves of an element's own layer only what a clip path or a mask lets through.
func (p *painter) cover(own *layer, by, e *element, s setting) {
	inner := setting{m: s.m, view: s.view, styles: map[string]string{}, clipping: by.name == "clipPath"}.within(by)
	if e.name == "use" {
		inner.m = s.m.Mul(geom.Shift(length(e.values["x"], s.view.X, 0), length(e.values["y"], s.view.Y, 0))).Mul(transform(by.values["transform"]))
	}
	if cmp.Or(by.values["clipPathUnits"], by.values["maskContentUnits"]) == "objectBoundingBox" {
		o := outlineOf(e, s.view)
		if o == nil {
			p.missed["its clips and masks that are sized by a group are left out"] = true
			return
		}
		inner.m = inner.m.Mul(boxSpace(o))
	}
	through := p.blank()
	p.children(through, by, inner)
	if further := p.linked(by.values["clip-path"]); further != nil {
		p.depth++
		p.cover(through, further, e, s)
		p.depth--
	}
	byAlpha := inner.clipping || by.values["mask-type"] == "alpha"
	p.eachIn(own, func(i int) {
		t := through.pix[i]
		if byAlpha {
			own.pix[i] = scaled(own.pix[i], t>>24)
		} else {
			own.pix[i] = scaled(own.pix[i], (t&255*54+t>>8&255*183+t>>16&255*19)>>8)
		}
	})
	p.release(through)
}

// boxSpace returns the transform in which an outline's box runs from 0 to 1.
func boxSpace(o outline) geom.Affine {
	box := o.bounds()
	return geom.Affine{A: box.Size().X, D: box.Size().Y, X: box.Min.X, Y: box.Min.Y}
}
