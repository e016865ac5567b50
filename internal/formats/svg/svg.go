// Package svg draws SVG files as drawing programs export them: shapes, strokes, gradients, clips, masks and simple style sheets.
// The icon reader of the toolkit would pass over much of that in silence, such as holes, hidden layers and the scale of a stroke.
package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

const (
	maxElements = 200_000 // with each use of one
	maxNesting  = 256
)

// element has its presentation attributes and its styles in one map.
type element struct {
	name     string
	values   map[string]string
	children []*element
}

type document struct {
	root     *element
	byID     map[string]*element
	size     geom.Vec
	warnings []string // of its style sheets
}

func tokens(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false // Illustrator declares entities of its own
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// Is reports whether some data is XML whose root is an svg element.
func Is(data []byte) bool {
	if !bytes.HasPrefix(bytes.TrimLeft(data, " \t\r\n\x00\xef\xbb\xbf\xff\xfe"), []byte("<")) {
		return false
	}
	text, err := asset.DecodeText(data)
	if err != nil {
		text = string(data) // Read will name the place
	}
	for decoder := tokens(text); ; {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return start.Name.Local == "svg"
		}
	}
}

// Read returns a drawing at the size that it states. It can be had larger.
func Read(data []byte) (*asset.Image, error) {
	text, err := asset.DecodeText(data)
	if err != nil {
		return nil, asset.Refusal(err.Error())
	}
	d, err := parse(text)
	if err != nil {
		return nil, err
	}
	whole := func(side float64) int { return int(math.Ceil(min(side, 1e9) - 0.01)) }
	size := image.Pt(whole(d.size.X), whole(d.size.Y))
	if err := asset.CheckSize(size, 1); err != nil {
		return nil, err
	}
	img, warnings, err := d.draw(size, 1)
	if err != nil {
		return nil, err
	}
	return asset.Scalable(img, func(times int) *asset.Image {
		fine, _, _ := d.draw(size, 1<<times) // nil if that is too much work
		return fine
	}, warnings), nil
}

func parse(text string) (*document, error) {
	d := &document{byID: map[string]*element{}}
	var open, all []*element
	var css strings.Builder
	for decoder := tokens(text); d.root == nil || len(open) > 0; {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(token)
			if d.root == nil {
				d.root = e
			} else {
				open[len(open)-1].children = append(open[len(open)-1].children, e)
			}
			if open, all = append(open, e), append(all, e); len(open) > maxNesting || len(all) > maxElements {
				return nil, errTooMuch
			}
			if id := e.values["id"]; id != "" && d.byID[id] == nil {
				d.byID[id] = e
			}
		case xml.EndElement:
			if len(open) == 0 {
				return nil, errors.New("it ends before it starts")
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1].name == "style" {
				css.Write(token)
			}
		}
	}
	d.size = sizeOf(d.root)
	return d, d.applyStyles(css.String(), all)
}

func newElement(start xml.StartElement) *element {
	e := &element{name: start.Name.Local, values: map[string]string{}}
	if space := start.Name.Space; strings.Contains(space, "://") && !strings.HasSuffix(space, "/svg") {
		e.name = "" // an editor's own notes
	}
	for _, a := range start.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.values[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	return e
}

// sizeOf takes a side that is not given, or is a percentage, from the view box. With neither, it is a browser's 300 by 150.
func sizeOf(root *element) geom.Vec {
	size, box := geom.Vec{X: length(root.values["width"], 0, 0), Y: length(root.values["height"], 0, 0)}, geom.Vec{X: 300, Y: 150}
	if view := numbers(root.values["viewBox"]); len(view) == 4 && view[2] > 0 && view[3] > 0 {
		box = geom.Vec{X: view[2], Y: view[3]}
	}
	switch {
	case size.X > 0 && size.Y > 0:
		return size
	case size.X > 0:
		return box.Mul(size.X / box.X)
	case size.Y > 0:
		return box.Mul(size.Y / box.Y)
	}
	return box
}

var (
	cssComment     = regexp.MustCompile(`(?s)/\*.*?\*/`)
	simpleSelector = regexp.MustCompile(`^(\*|[\w-]*([.#][\w-]+)?)$`)
)

// applyStyles puts each rule and then each style attribute among the values of its elements.
func (d *document) applyStyles(css string, all []*element) error {
	type rule struct {
		rank         int
		declarations string
	}
	rules, order := map[string][]rule{}, 0
	for block := range strings.SplitSeq(cssComment.ReplaceAllString(css, ""), "}") {
		selectors, declarations, ok := strings.Cut(block, "{")
		for selector := range strings.SplitSeq(selectors, ",") {
			if selector = strings.TrimSpace(selector); ok && simpleSelector.MatchString(selector) {
				weight := 4*strings.Count(selector, "#") + 2*strings.Count(selector, ".")
				if selector != "" && !strings.ContainsAny(selector[:1], "*.#") {
					weight++
				}
				order++
				rules[selector] = append(rules[selector], rule{weight<<28 + order, declarations})
			} else if ok && !strings.HasPrefix(selector, "@font-face") {
				d.warnings = []string{"its style rules other than those for an element, a class or an id are not followed"}
			}
		}
	}
	work := 0
	for _, e := range all {
		matching := slices.Concat(rules["*"], rules[e.name], rules["#"+e.values["id"]], rules[e.name+"#"+e.values["id"]])
		for class := range strings.FieldsSeq(e.values["class"]) {
			if matching = append(append(matching, rules["."+class]...), rules[e.name+"."+class]...); len(matching) > maxElements {
				return errTooMuch
			}
		}
		slices.SortFunc(matching, func(a, b rule) int { return a.rank - b.rank })
		for _, r := range append(matching, rule{declarations: e.values["style"]}) {
			if work += 1 + len(r.declarations); work > 1<<28 {
				return errTooMuch
			}
			for declaration := range strings.SplitSeq(r.declarations, ";") {
				if name, v, ok := strings.Cut(declaration, ":"); ok {
					e.values[strings.TrimSpace(name)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(v), "!important"))
				}
			}
		}
	}
	return nil
}

// linked returns the element that a link such as "#a" or "url(#a)" names, or nil.
func (d *document) linked(link string) *element {
	link, _, _ = strings.Cut(link, ")")
	_, id, _ := strings.Cut(link, "#")
	return d.byID[strings.Trim(id, `"' `)]
}
