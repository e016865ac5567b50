package art

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// slicer is the dialog that cuts a sprite's image into frames and gathers those into clips.
// It works on a draft, which Done writes as one undo step.
type slicer struct {
	w     *Window
	id    edit.ID
	view  *sheetView
	clips []clip // the sprite's own, and then the sheet's tags
	own   int    // how many of them are the sprite's
	// chosen is the clip that is shown, and that the sprite will play; -1 is the still frame.
	chosen, still int

	list               *widgets.Rows
	name, frames, rate *widgets.Entry
	loop               *widgets.Check
	remove             *widgets.Button
	preview            *surface
	step               int // of the clip, in the preview
	timer              *time.Timer
	popup              *widgets.Popup
}

type clip struct {
	name, frames string
	fps          float64 // 0 for a tag, whose frames have their own times
	loop         bool
}

// CanSlice reports whether one Thing is selected, and has a sprite.
func (w *Window) CanSlice() bool { return w.has(w.selected(), "sprite") }

// Slice opens the slicer on the selected Thing's sprite.
func (w *Window) Slice() {
	if !w.CanSlice() {
		widgets.Toast(w.Canvas, "Select just one sprite to slice.")
	} else if s, err := newSlicer(w, w.selected()); err != nil {
		w.report(err)
	} else {
		s.show()
	}
}

func newSlicer(w *Window, id edit.ID) (*slicer, error) {
	read := func(name string) value.Value { return w.Editor.Read([]edit.ID{id}, "sprite."+name).Value }
	view, err := viewOfSprite(w.Editor.Doc.Assets(), read)
	if err != nil {
		return nil, err
	}
	s := &slicer{w: w, id: id, view: view, still: read("frame").Int()}
	for _, v := range read("clips").Items() {
		s.clips = append(s.clips, clip{v.Get("name").Str(), v.Get("frames").Str(), v.Get("fps").Num(), v.Get("loop").Bool()})
	}
	s.own = len(s.clips)
	for _, tag := range view.sheet.Tags {
		s.clips = append(s.clips, clip{name: tag.Name, frames: asset.FormatFrames(tag.Frames), loop: tag.Loop})
	}
	s.chosen = s.named(read("clip").Str())
	return s, nil
}

func viewOfSprite(library *asset.Library, read func(field string) value.Value) (*sheetView, error) {
	name := read("image").Str()
	if name == "" {
		return nil, errors.New("choose the sprite's image first")
	}
	if asset.IsSheet(name) {
		sheet, err := library.Sheet(name)
		if err != nil {
			return nil, err
		}
		return newSheetView(nil, asset.Slicing{}, sheet), nil
	}
	picture, err := library.Image(name)
	if err != nil {
		return nil, err
	}
	if key := read("colorKey").Color(); key.A != 0 {
		picture = picture.Keyed(key)
	}
	if picture = picture.Cut(tile.Region(read("region"), picture.Size())); picture == nil {
		return nil, errors.New("the sprite's region lies outside its image")
	}
	slicing := asset.Slicing{Frame: image.Pt(read("frameWidth").Int(), read("frameHeight").Int()), Margin: read("margin").Int(), Spacing: read("spacing").Int()}
	if slicing == (asset.Slicing{}) {
		if sheet := picture.Animation(); sheet != nil {
			return newSheetView(nil, slicing, sheet), nil
		}
		slicing.Frame, _ = guessFrame(picture)
	}
	slicing.Frame = slicing.Sheet(picture).Frames[0].Size
	return newSheetView(picture, slicing, nil), nil
}

func (s *slicer) named(name string) int {
	return slices.IndexFunc(s.clips, func(c clip) bool { return strings.EqualFold(c.name, name) })
}

func (s *slicer) show() {
	s.view.marked, s.view.press, s.view.changed = s.shownFrames, s.press, s.sync
	s.preview = newSurface(theme.Canvas, func(geom.Vec) geom.Vec { return geom.Vec{} }, s.drawPreview)
	s.list = widgets.NewRows(func() int { return 1 + len(s.clips) }, s.line)
	s.list.OnPress = func(i int, _ fyne.KeyModifier) {
		if widgets.Flush(s.w.Canvas); i >= 0 {
			s.choose(i - 1)
		}
	}
	s.name, s.frames, s.rate = widgets.NewEntry(s.setName), widgets.NewEntry(s.setFrames), widgets.NewEntry(s.setRate)
	s.loop = widgets.NewCheck("Loop", func(on bool) { s.change(func(c *clip) { c.loop = on }) })
	s.remove = widgets.NewIconButton("delete", "Remove the clip", s.removeClip)
	side := widgets.Column(6, s.view.form, widgets.Divider(),
		widgets.Row(4, widgets.Grow(widgets.NewHeading("Clips")), widgets.NewButton("New clip", "add", s.addClip), s.remove),
		widgets.Grow(widgets.Box(theme.Canvas, s.list)),
		widgets.Row(0, captioned("Name", s.name)), widgets.Row(0, captioned("Frames", s.frames)),
		widgets.Row(10, captioned("FPS", s.rate), widgets.Grow(s.loop)),
		widgets.Sized(0, 110, s.preview))
	cancel := widgets.Choice{Label: "Cancel", Do: s.stop}
	s.popup = roomyDialog(s.w, "Slice "+path.Base(s.w.Editor.Read([]edit.ID{s.id}, "sprite.image").Value.Str()), s.view.surface,
		"Drag across frames to make a clip. Click a frame to add it or take it out.", side,
		cancel, widgets.Choice{Label: "Done", Look: widgets.Primary, Check: s.done, Do: s.stop})
	s.popup.OnDismiss = func(bool) { s.stop() }
	s.choose(s.chosen)
}

func (s *slicer) line(i int) widgets.Line {
	if i == 0 {
		return widgets.Line{Text: "Still frame", Icon: "image", Note: fmt.Sprint(s.still), Selected: s.chosen < 0}
	}
	c := s.clips[i-1]
	line := widgets.Line{Text: c.name, Icon: "play", Note: c.frames, Selected: s.chosen == i-1}
	if _, err := s.framesOf(c); err != nil {
		line.Icon, line.IconColor, line.Tip = "warning", theme.Warning, err.Error()
	} else if i > s.own {
		line.Icon, line.Tip = "tag", "A tag of the sheet; change it in Aseprite"
	}
	return line
}

func (s *slicer) framesOf(c clip) ([]int, error) {
	return asset.ParseFrames(c.frames, len(s.view.sheet.Frames))
}

// shownFrames returns the frames of the chosen clip, or the still one.
func (s *slicer) shownFrames() []int {
	if s.chosen < 0 {
		return []int{s.still % len(s.view.sheet.Frames)}
	}
	frames, _ := s.framesOf(s.clips[s.chosen])
	return frames
}

func (s *slicer) editable() bool { return s.chosen >= 0 && s.chosen < s.own }

func (s *slicer) choose(i int) {
	s.chosen = i
	for _, entry := range []*widgets.Entry{s.name, s.frames, s.rate} {
		entry.Reset("")
	}
	s.list.Reveal(i + 1)
	s.sync()
}

// sync shows the draft, and starts the preview afresh.
func (s *slicer) sync() {
	var c clip
	if s.chosen >= 0 {
		c = s.clips[s.chosen]
	}
	s.name.SetValue(c.name)
	s.frames.SetValue(c.frames)
	if c.fps > 0 {
		s.rate.SetValue(value.FormatNumber(c.fps))
	}
	s.loop.Set(c.loop, false)
	for _, control := range []fyne.Disableable{s.name, s.frames, s.rate, s.loop, s.remove} {
		if s.editable() {
			control.Enable()
		} else {
			control.Disable()
		}
	}
	s.list.Refresh()
	s.view.Redraw()
	s.play(0)
}

func (s *slicer) change(edit func(*clip)) {
	if s.editable() {
		edit(&s.clips[s.chosen])
		s.sync()
	}
}

func (s *slicer) setName(name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("a clip needs a name")
	}
	if other := s.named(name); other >= 0 && other != s.chosen {
		return fmt.Errorf("another clip is called %q", name)
	}
	s.change(func(c *clip) { c.name = name })
	return nil
}

func (s *slicer) setFrames(list string) error {
	_, err := s.framesOf(clip{frames: list})
	if err == nil {
		s.change(func(c *clip) { c.frames = strings.TrimSpace(list) })
	}
	return err
}

func (s *slicer) setRate(text string) error {
	fps, err := field.Number("FPS", 10, "").Range(0.01, 240).Coerce(value.Str(text))
	if err == nil {
		s.change(func(c *clip) { c.fps = fps.Num() })
	}
	return err
}

// addClip adds a clip with no frames chosen, which so plays them all.
func (s *slicer) addClip() {
	names := []string{"idle", "walk", "jump", "attack"}
	for n := 1; s.named(names[0]) >= 0; n++ {
		names = append(names[1:], fmt.Sprint("clip", n))
	}
	s.clips = slices.Insert(s.clips, s.own, clip{name: names[0], fps: 10, loop: true})
	s.own++
	s.choose(s.own - 1)
}

func (s *slicer) removeClip() {
	s.clips = slices.Delete(s.clips, s.chosen, s.chosen+1)
	s.own--
	s.choose(min(s.chosen, s.own-1))
}

// press takes a click on a frame, or a drag from it to another, which becomes the clip's frames.
func (s *slicer) press(at geom.Vec, _ bool) *pull {
	first, dragged := s.view.frameAt(at), false
	if first < 0 {
		return nil
	}
	return &pull{
		move: func(at geom.Vec, _ fyne.Position) {
			last := s.view.frameAt(at)
			if last < 0 || last == first && !dragged {
				return
			}
			if dragged = true; !s.editable() {
				s.addClip()
			}
			s.change(func(c *clip) { c.frames = fmt.Sprint(first, "-", last) })
		},
		release: func() {
			if !dragged {
				s.toggle(first)
			}
		},
	}
}

func (s *slicer) toggle(frame int) {
	if !s.editable() {
		s.still = frame
		s.choose(-1)
		return
	}
	var frames []int
	if s.clips[s.chosen].frames != "" {
		frames = s.shownFrames()
	}
	if at := slices.Index(frames, frame); at >= 0 {
		frames = slices.Delete(frames, at, at+1)
	} else {
		frames = append(frames, frame)
	}
	s.change(func(c *clip) { c.frames = asset.FormatFrames(frames) })
}

// done writes the draft. A field that keeps its value is left alone, so what is inherited stays so.
func (s *slicer) done() bool {
	fields := value.Record(value.M("clip", value.Str("")), value.M("frame", value.Int(s.still)))
	if s.chosen >= 0 {
		fields = value.Record(value.M("clip", value.Str(s.clips[s.chosen].name)))
	}
	if g := s.view.slicing; s.view.picture != nil {
		if g.Frame == s.view.picture.Size() {
			g.Frame = image.Point{}
		}
		fields = fields.With("frameWidth", value.Int(g.Frame.X)).With("frameHeight", value.Int(g.Frame.Y)).
			With("margin", value.Int(g.Margin)).With("spacing", value.Int(g.Spacing))
	}
	clips := value.List()
	for _, c := range s.clips[:s.own] {
		clips = clips.Append(value.Record(value.M("name", value.Str(c.name)), value.M("frames", value.Str(c.frames)),
			value.M("fps", value.Num(c.fps)), value.M("loop", value.Bool(c.loop))))
	}
	err := s.view.check()
	if err == nil {
		err = s.w.update("Slice sheet", s.id, "sprite", fields.With("clips", clips))
	}
	s.w.report(err)
	return err == nil
}
