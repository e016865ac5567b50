package asset

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Sheet is a sprite sheet as Aseprite or TexturePacker exports it, or the frames of one image.
type Sheet struct {
	ImagePaths []string // where its pictures were found, in the form that the sheet was asked for
	Warnings   []string // of what it holds that is not used
	Frames     []Frame
	Tags       []Tag
}

// Frame is one picture of a Sheet.
type Frame struct {
	Image   *Image      // nil for a blank frame
	Offset  image.Point // where Image lies within Size; frames may be trimmed
	Size    image.Point
	Seconds float64
}

// IsSheet reports whether a path names a sprite sheet and not a picture.
func IsSheet(name string) bool {
	return len(name) > 5 && strings.EqualFold(name[len(name)-5:], ".json")
}

// Sheet returns the frames and tags in a JSON sheet.
func (l *Library) Sheet(name string) (*Sheet, error) {
	return readOnce(l, "sprite sheet", name, func(f *file) *slot[Sheet] { return &f.sheet }, func(data []byte) (*Sheet, error) {
		return l.In("", nil).decodeSheet(name, data) // its picture may be wherever it says
	})
}

type aseBox struct{ X, Y, W, H int }

type aseFrame struct {
	Name                                string
	Frame, SpriteSourceSize, SourceSize aseBox
	Duration                            float64
	Rotated, Pivoted                    bool
}

// asePage is a picture and the frames in it. Phaser's multi-atlas has several.
type asePage struct {
	Image  string
	Frames []aseFrame
}

type aseFile struct {
	Pages      []asePage
	Tags       []Span
	Animations []value.Member // TexturePacker's lists of frames' names
}

// aseReader reads numbers as people save them, and keeps the first fault.
type aseReader struct {
	text string
	err  error
}

func (r *aseReader) failAt(pos int, err error) {
	if r.err == nil {
		r.err = fmt.Errorf("line %d: %w", 1+strings.Count(r.text[:min(max(pos-1, 0), len(r.text))], "\n"), err)
	}
}

// get returns a member, or the Spec's default if it is absent.
func (r *aseReader) get(record value.Value, spec *field.Spec) value.Value {
	given := record.Fold(spec.Name)
	if given.IsNil() {
		return spec.Default
	}
	v, err := spec.Coerce(given)
	if err != nil {
		r.failAt(given.Pos(), err)
	}
	return v
}

func (r *aseReader) whole(record value.Value, key string) int {
	return r.get(record, field.Integer(key, 0, "").Range(-1<<29, 1<<29)).Int()
}

func (r *aseReader) box(v value.Value) aseBox {
	return aseBox{r.whole(v, "x"), r.whole(v, "y"), r.whole(v, "w"), r.whole(v, "h")}
}

func (r *aseReader) frame(name string, v value.Value) aseFrame {
	offCentre := func(point value.Value) bool {
		return r.get(point, field.Number("x", 0.5, "")).Num() != 0.5 || r.get(point, field.Number("y", 0.5, "")).Num() != 0.5
	}
	return aseFrame{name, r.box(v.Fold("frame")), r.box(v.Fold("spriteSourceSize")), r.box(v.Fold("sourceSize")),
		r.get(v, field.Number("duration", 0, "")).Num(), r.get(v, field.Boolean("rotated", false, "")).Bool(), offCentre(v.Fold("pivot")) || offCentre(v.Fold("anchor"))}
}

func (r *aseReader) page(image, frames value.Value) asePage {
	page := asePage{Image: image.Str()}
	for _, frame := range frames.Items() {
		page.Frames = append(page.Frames, r.frame(frame.Fold("filename").Str(), frame))
	}
	for _, named := range frames.Members() {
		page.Frames = append(page.Frames, r.frame(named.Key, named.Value))
	}
	return page
}

func (r *aseReader) tag(v value.Value) Span {
	direction := strings.ToLower(v.Fold("direction").Str())
	return Span{r.get(v, field.String("name", "", "")).Str(), r.whole(v, "from"), r.whole(v, "to"), r.whole(v, "repeat"),
		strings.HasSuffix(direction, "reverse"), strings.HasPrefix(direction, "pingpong")}
}

func parseAseprite(data []byte) (*aseFile, error) {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	r := aseReader{text: string(data)}
	doc, err := value.Parse(r.text)
	if err != nil {
		d := diag.From(err, diag.Place{})
		r.failAt(d.Offset, errors.New(d.Message))
	}
	file := &aseFile{Animations: doc.Fold("animations").Members()}
	for _, texture := range doc.Fold("textures").Items() {
		file.Pages = append(file.Pages, r.page(texture.Fold("image"), texture.Fold("frames")))
	}
	if file.Pages == nil {
		file.Pages = []asePage{r.page(doc.Fold("meta").Fold("image"), doc.Fold("frames"))}
	}
	for _, tag := range doc.Fold("meta").Fold("frameTags").Items() {
		file.Tags = append(file.Tags, r.tag(tag))
	}
	if r.err == nil && !slices.ContainsFunc(file.Pages, func(p asePage) bool { return p.Frames != nil }) {
		return nil, errors.New(`it is not a sprite sheet: it lists no "frames"`)
	}
	return file, r.err
}

func (l *Library) decodeSheet(name string, data []byte) (*Sheet, error) {
	file, err := parseAseprite(data)
	if err != nil {
		return nil, err
	}
	sheet, turned := &Sheet{}, 0
	var names []string
	for _, page := range file.Pages {
		picture, err := l.sheetImage(sheet, name, page.Image, len(file.Pages) == 1)
		if err != nil {
			return nil, err
		}
		for _, f := range page.Frames {
			if f.Rotated { // which is copied
				if turned += max(f.Frame.W, 0) * max(f.Frame.H, 0); turned > MaxAnimationPixels {
					return nil, fmt.Errorf("its rotated frames are over the limit of %d million pixels in all", MaxAnimationPixels/1_000_000)
				}
			}
			frame, err := f.cut(picture)
			if err != nil {
				return nil, fmt.Errorf("frame %d %w", len(names), err)
			}
			if sheet.Frames, names = append(sheet.Frames, frame), append(names, f.Name); f.Pivoted {
				sheet.Warnings = []string{"its pivots are not used: every frame stands on its middle"}
			}
		}
	}
	sheet.addAnimations(file.Animations, names)
	return sheet, sheet.addTags(file.Tags, names)
}

// addAnimations makes a clip of each list of names that the sheet's frames have.
func (s *Sheet) addAnimations(lists []value.Member, names []string) {
	places := map[string]int{}
	for place, name := range names {
		places[name] = place
	}
	for _, list := range lists {
		tag := Tag{Name: list.Key, Loop: true}
		for _, name := range list.Value.Items() {
			if place, ok := places[name.Str()]; ok {
				tag.Frames = append(tag.Frames, place)
			}
		}
		if len(tag.Frames) < list.Value.Len() {
			s.Warnings = append(s.Warnings, fmt.Sprintf("its animation %q names frames that it does not hold", list.Key))
		}
		if tag.Frames != nil {
			s.Tags = append(s.Tags, tag)
		}
	}
}

// sheetImage looks where the sheet says, then for that file beside the sheet, then, if it has only one,
// for the sheet's own name: exporters often write a path on the artist's machine.
func (l *Library) sheetImage(sheet *Sheet, name, stated string, only bool) (*Image, error) {
	name, stated = strings.ReplaceAll(name, `\`, "/"), strings.ReplaceAll(stated, `\`, "/")
	var places []string
	if path.IsAbs(stated) {
		places = append(places, stated)
	} else if stated != "" {
		places = append(places, Join(Dir(name), stated))
	}
	if stated != "" {
		places = append(places, Join(Dir(name), path.Base(stated)))
	}
	if stem := strings.TrimSuffix(name, path.Ext(name)); only {
		places = append(places, stem+".png", strings.TrimSuffix(stem, path.Ext(stem))+".png")
	}
	places = slices.Compact(places)
	for _, place := range places {
		picture, err := l.Image(place)
		if !errors.Is(err, fs.ErrNotExist) {
			sheet.ImagePaths = append(sheet.ImagePaths, place)
			return picture, err
		}
	}
	return nil, fmt.Errorf("its picture is missing; looked for %s", strings.Join(places, ", "))
}

func (f aseFrame) cut(picture *Image) (Frame, error) {
	box := image.Rect(f.Frame.X, f.Frame.Y, f.Frame.X+f.Frame.W, f.Frame.Y+f.Frame.H)
	if f.Rotated { // it lies a quarter turn clockwise, and its size is that before the turn
		box = image.Rect(f.Frame.X, f.Frame.Y, f.Frame.X+f.Frame.H, f.Frame.Y+f.Frame.W)
	}
	if !box.In(image.Rectangle{Max: picture.size}) {
		return Frame{}, fmt.Errorf("lies outside its picture of %d×%d", picture.size.X, picture.size.Y)
	}
	if inner := f.SpriteSourceSize; inner.W > 0 && inner.H > 0 {
		if padding := f.Frame.W - inner.W; padding > 0 && padding%2 == 0 && padding == f.Frame.H-inner.H {
			box = box.Inset(padding / 2) // Aseprite counts its inner padding as part of the frame
		}
	}
	frame := Frame{picture.Cut(box), image.Pt(f.SpriteSourceSize.X, f.SpriteSourceSize.Y), image.Pt(f.SourceSize.W, f.SourceSize.H), f.Duration / 1000}
	size := box.Size()
	if f.Rotated {
		frame.Image, size = frame.Image.oriented(quarterLeft), image.Pt(size.Y, size.X)
	}
	if frame.Size.X <= 0 || frame.Size.Y <= 0 {
		frame.Size = size
	}
	if frame.Seconds <= 0 {
		frame.Seconds = usualFrameSeconds
	}
	return frame, nil
}
