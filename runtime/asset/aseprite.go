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

// Sheet is a sprite sheet as Aseprite exports it.
type Sheet struct {
	ImagePath string // where its picture was found, in the form that the sheet was asked for
	Frames    []Frame
	Tags      []Tag
}

// Frame is one picture of a Sheet.
type Frame struct {
	Image   *Image      // nil for a blank frame
	Offset  image.Point // where Image lies within Size; frames may be trimmed
	Size    image.Point
	Seconds float64
}

// Tag is a named clip of a Sheet.
type Tag struct {
	Name   string
	Frames []int // in playing order: one cycle if it loops, else all of it
	Loop   bool
}

const maxTagFrames = 1 << 16

// IsSheet reports whether a path names a sprite sheet and not a picture.
func IsSheet(name string) bool {
	return len(name) > 5 && strings.EqualFold(name[len(name)-5:], ".json")
}

// Sheet returns the frames and tags in an Aseprite JSON file.
func (l *Library) Sheet(name string) (*Sheet, error) {
	if l == nil {
		return nil, &Problem{"sprite sheet", name, fs.ErrNotExist}
	}
	f := l.file(name)
	return f.sheet.get(l, f, "sprite sheet", name, func(data []byte) (*Sheet, error) {
		return l.In("", nil).decodeSheet(name, data) // its picture may be wherever it says
	})
}

type aseBox struct{ X, Y, W, H int }

type aseFrame struct {
	Frame, SpriteSourceSize, SourceSize aseBox
	Duration                            float64
	Rotated                             bool
}

type aseTag struct {
	Name, Direction  string
	From, To, Repeat int
}

type aseFile struct {
	Frames []aseFrame
	Image  string
	Tags   []aseTag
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

func (r *aseReader) frame(v value.Value) aseFrame {
	return aseFrame{r.box(v.Fold("frame")), r.box(v.Fold("spriteSourceSize")), r.box(v.Fold("sourceSize")),
		r.get(v, field.Number("duration", 0, "")).Num(), r.get(v, field.Boolean("rotated", false, "")).Bool()}
}

func (r *aseReader) tag(v value.Value) aseTag {
	return aseTag{r.get(v, field.String("name", "", "")).Str(), v.Fold("direction").Str(), r.whole(v, "from"), r.whole(v, "to"), r.whole(v, "repeat")}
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
	file := &aseFile{Image: doc.Fold("meta").Fold("image").Str()}
	for _, frame := range doc.Fold("frames").Items() {
		file.Frames = append(file.Frames, r.frame(frame))
	}
	for _, named := range doc.Fold("frames").Members() {
		file.Frames = append(file.Frames, r.frame(named.Value))
	}
	for _, tag := range doc.Fold("meta").Fold("frameTags").Items() {
		file.Tags = append(file.Tags, r.tag(tag))
	}
	if r.err == nil && len(file.Frames) == 0 {
		return nil, errors.New(`it is not an Aseprite sheet: it lists no "frames"`)
	}
	return file, r.err
}

func (l *Library) decodeSheet(name string, data []byte) (*Sheet, error) {
	file, err := parseAseprite(data)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{}
	picture, err := l.sheetImage(sheet, name, file.Image)
	if err != nil {
		return nil, err
	}
	for i, f := range file.Frames {
		frame, err := f.cut(picture)
		if err != nil {
			return nil, fmt.Errorf("frame %d %w", i, err)
		}
		sheet.Frames = append(sheet.Frames, frame)
	}
	for _, t := range file.Tags {
		if t.From < 0 || t.To < t.From || t.To >= len(sheet.Frames) {
			return nil, fmt.Errorf("the tag %q runs from frame %d to %d, but the frames are 0 to %d", t.Name, t.From, t.To, len(sheet.Frames)-1)
		}
		sheet.Tags = append(sheet.Tags, t.unroll())
	}
	return sheet, nil
}

// sheetImage looks where the sheet says, then for that file beside the sheet, then for the sheet's
// own name: exporters often write a path on the artist's machine.
func (l *Library) sheetImage(sheet *Sheet, name, stated string) (*Image, error) {
	name, stated = strings.ReplaceAll(name, `\`, "/"), strings.ReplaceAll(stated, `\`, "/")
	var places []string
	if path.IsAbs(stated) {
		places = append(places, stated)
	} else if stated != "" {
		places = append(places, path.Join(path.Dir(name), stated))
	}
	if stated != "" {
		places = append(places, path.Join(path.Dir(name), path.Base(stated)))
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	places = slices.Compact(append(places, stem+".png", strings.TrimSuffix(stem, path.Ext(stem))+".png"))
	for _, place := range places {
		picture, err := l.Image(place)
		if !errors.Is(err, fs.ErrNotExist) {
			sheet.ImagePath = place
			return picture, err
		}
	}
	return nil, fmt.Errorf("its picture is missing; looked for %s", strings.Join(places, ", "))
}

func (f aseFrame) cut(picture *Image) (Frame, error) {
	box := image.Rect(f.Frame.X, f.Frame.Y, f.Frame.X+f.Frame.W, f.Frame.Y+f.Frame.H)
	if f.Rotated {
		return Frame{}, errors.New("is rotated; export the sheet without rotation")
	}
	if !box.In(image.Rectangle{Max: picture.size}) {
		return Frame{}, fmt.Errorf("lies outside its picture of %d×%d", picture.size.X, picture.size.Y)
	}
	frame := Frame{picture.Cut(box), image.Pt(f.SpriteSourceSize.X, f.SpriteSourceSize.Y), image.Pt(f.SourceSize.W, f.SourceSize.H), f.Duration / 1000}
	if frame.Size.X <= 0 || frame.Size.Y <= 0 {
		frame.Size = box.Size()
	}
	if frame.Seconds <= 0 {
		frame.Seconds = 0.1
	}
	return frame, nil
}

// unroll lists the frames as they play. As in Aseprite, each way of a ping-pong counts as one
// repeat, and the frame at a turn shows once.
func (t aseTag) unroll() Tag {
	var pass []int
	for i := t.From; i <= t.To; i++ {
		pass = append(pass, i)
	}
	direction := strings.ToLower(t.Direction)
	if strings.HasSuffix(direction, "reverse") {
		slices.Reverse(pass)
	}
	bounces := strings.HasPrefix(direction, "pingpong") && len(pass) > 1
	repeat := t.Repeat
	tag := Tag{Name: t.Name, Frames: slices.Clone(pass), Loop: repeat <= 0}
	if tag.Loop && bounces {
		slices.Reverse(pass)
		tag.Frames = append(tag.Frames, pass[1:len(pass)-1]...)
	}
	for ; repeat > 1 && len(tag.Frames) < maxTagFrames; repeat-- {
		if bounces {
			slices.Reverse(pass)
			tag.Frames = append(tag.Frames, pass[1:]...)
		} else {
			tag.Frames = append(tag.Frames, pass...)
		}
	}
	return tag
}
