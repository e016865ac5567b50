// Package timeline edits the animation clips of the selected Thing: keyframes to add, drag and preview.
// It finds the component that holds them by its Definition's Timeline.
package timeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Panel is the editor of clips. The document is its only model.
type Panel struct {
	Content fyne.CanvasObject

	editor *edit.Editor
	def    *world.Definition // the component that holds clips
	env    *form.Env         // its Holder is the Thing whose clips show, or 0
	clip   int
	key    int // the keyframe that is selected, or -1

	preview *preview
	track   *track
	actions *actionList
	editing *fyne.Container
	empty   *widgets.Hint
	start   *widgets.Button
	chooser *widgets.Select
	rows    []*form.Row // of the clip's own members
	writing bool        // the change that is being announced is the panel's own
}

// New returns a Panel that follows an Editor. It calls redraw when it has posed the preview.
func New(editor *edit.Editor, redraw func()) *Panel {
	p := &Panel{editor: editor, env: &form.Env{Editor: editor}, key: -1}
	all := editor.Doc.Registry().List()
	p.def = all[slices.IndexFunc(all, func(def *world.Definition) bool { return def.Timeline != nil })]
	p.preview, p.track, p.actions = newPreview(p, redraw), newTrack(p), newActionList(p)
	p.start = widgets.NewButton("Add a clip", "add", p.addClip).WithLook(widgets.Primary)
	p.empty = widgets.NewHint("timeline", "", p.start)
	p.editing = widgets.Column(0, widgets.Pad(6, 3, p.toolbar()), widgets.Sized(0, trackHeight, p.track), widgets.Grow(form.Scroll(6, 4, p.actions.box)))
	p.Content = container.NewStack(p.empty, p.editing)
	editor.Subscribe(func(change edit.Change) {
		if !change.Has(edit.Edited | edit.Selection | edit.Shown) {
			return
		}
		if !p.writing && !p.track.dragging {
			p.preview.end() // or what is dragged in the viewport would start from its pose
		}
		p.display()
	})
	p.display()
	return p
}

// EndPreview stops a clip that is being previewed.
func (p *Panel) EndPreview() { p.preview.end() }

// spec returns the Spec at a path of members below the clips, through the lists on the way.
func (p *Panel) spec(members ...string) *field.Spec {
	spec := p.def.Fields.Get(p.def.Timeline.Field)
	for _, name := range members {
		spec = spec.Of.Fields.Get(name)
	}
	return spec
}

func (p *Panel) toolbar() fyne.CanvasObject {
	p.chooser = widgets.NewSelect(nil, nil)
	p.chooser.Tip, p.chooser.OnOpen = "The clip", p.clipMenu
	row := func(name string, width float32) fyne.CanvasObject {
		spec := p.spec(name)
		row := form.NewRow(spec, p.env, form.Bare|form.Literal, func(v value.Value) error { return p.set("Set "+spec.Label, p.at(name), v) })
		p.rows = append(p.rows, row)
		return widgets.Sized(width, theme.RowHeight, row)
	}
	label := func(text, member string) fyne.CanvasObject {
		return widgets.WithTip(widgets.NewDimLabel(text), p.spec(member).Description)
	}
	add := widgets.NewButton("Keyframe", "add", nil).WithLook(widgets.Primary)
	add.Tip, add.OnTapped = "Add a keyframe at the playhead", func() { p.askAction(widgets.Below(add), p.preview.time) }
	return widgets.Row(6, widgets.Sized(120, 0, p.chooser), row("mode", 84), label("Length", "length"), row("length", 60),
		widgets.Divider(), p.preview.tools, widgets.Grow(), add)
}

func (p *Panel) canvas() fyne.Canvas { return widgets.CanvasOf(p.Content) }

func (p *Panel) try(err error) { widgets.ToastError(p.canvas(), form.Reason(err)) }

func (p *Panel) path() string { return p.def.ID + "." + p.def.Timeline.Field }

// clips returns the holder's clips as they are authored.
func (p *Panel) clips() value.Value {
	if p.env.Holder == 0 {
		return value.Value{}
	}
	return p.editor.Read([]edit.ID{p.env.Holder}, p.path()).Authored
}

// at returns the path of a part of the open clip.
func (p *Panel) at(inner ...string) []string { return append([]string{strconv.Itoa(p.clip)}, inner...) }

func (p *Panel) get(path []string) value.Value { return p.clips().At(path...) }

// open returns the open clip, which is empty if there is none.
func (p *Panel) open() flow.Clip { return flow.ReadClips(value.List(p.get(p.at())))[0] }

func (p *Panel) keyframes() []flow.Keyframe { return p.open().Keyframes }

// set replaces a part of the clips, and keeps the preview up with it.
func (p *Panel) set(label string, path []string, v value.Value) error {
	p.writing = true
	defer func() { p.writing = false }()
	err := p.editor.Do(label, func() error { return p.editor.Set([]edit.ID{p.env.Holder}, p.path(), p.clips().WithAt(path, v)) })
	p.preview.again()
	return form.Reason(err)
}

func (p *Panel) selected() flow.Keyframe { return p.keyframes()[p.key] }

// length returns the seconds of one pass, and when the last keyframe's glides are over.
func (p *Panel) length() (pass, end float64) {
	clip := p.open()
	for _, key := range clip.Keyframes {
		pass, end = max(pass, key.At), max(end, key.At+key.Glide)
	}
	pass = cmp.Or(clip.Length, pass, 1)
	return pass, max(pass, end)
}

// holder returns the selected Thing if it has clips, or else the nearest one above it that has.
func (p *Panel) holder() edit.ID {
	if len(p.editor.Selection()) != 1 || p.editor.Playing() {
		return 0
	}
	for id := p.editor.Selection()[0]; id != 0; id = p.editor.Parent(id) {
		if p.editor.Read([]edit.ID{id}, p.path()).Authored.Len() > 0 {
			return id
		}
	}
	return 0
}

func (p *Panel) display() {
	if holder := p.holder(); holder != p.env.Holder {
		p.env.Holder = holder
		p.choose(0)
	}
	p.clip = max(0, min(p.clip, p.clips().Len()-1))
	p.key = min(p.key, len(p.keyframes())-1)
	widgets.SetVisible(p.editing, p.env.Holder != 0)
	widgets.SetVisible(p.empty, p.env.Holder == 0)
	if p.env.Holder == 0 {
		one := len(p.editor.Selection()) == 1
		widgets.SetVisible(p.start, one)
		if one {
			p.empty.SetText("A clip moves, turns and colours Things, or runs any action, at the times that you key.")
		} else {
			p.empty.SetText("Select one Thing to animate it. In play, this panel rewinds the game.")
		}
		return
	}
	p.chooser.SetSelected(clipTitle(p.open(), p.clip))
	for _, row := range p.rows {
		row.Display(p.get(p.at(row.Spec().Name)))
	}
	p.actions.display()
	p.track.Refresh()
	p.preview.showTime()
	form.DropStrayFocus(widgets.CanvasOf(p.Content))
}

// choose opens a clip, from its start.
func (p *Panel) choose(clip int) {
	p.preview.end()
	p.clip, p.key, p.preview.time = clip, 0, 0
	p.track.fit()
	for _, row := range p.rows {
		row.Clear()
	}
}

func clipTitle(clip flow.Clip, i int) string { return cmp.Or(clip.Name, fmt.Sprintf("Clip %d", i+1)) }

func (p *Panel) clipMenu() {
	var items []widgets.Item
	for i, clip := range flow.ReadClips(p.clips()) {
		items = append(items, widgets.Item{Title: clipTitle(clip, i), Checked: i == p.clip, Group: "Clips of " + cmp.Or(p.editor.Name(p.env.Holder), "this Thing"), Pick: func() {
			p.choose(i)
			p.display()
		}})
	}
	const own = "This clip"
	resolve := p.spec("resolveTargets")
	late, _ := resolve.Coerce(p.get(p.at(resolve.Name)))
	lazy := widgets.Item{Title: "Find targets as they are needed", Group: own, Checked: late.Str() == resolve.Options[1]}
	other := resolve.Default
	if !lazy.Checked {
		other = value.Str(resolve.Options[1])
	}
	lazy.Pick = func() { p.try(p.set("Set "+resolve.Label, p.at(resolve.Name), other)) }
	widgets.ShowMenu(p.canvas(), widgets.Below(p.chooser), append(items,
		widgets.Item{Title: "New clip", Icon: "add", Group: items[0].Group, Pick: p.addClip},
		widgets.Item{Title: "Rename…", Icon: "edit", Group: own, Pick: func() {
			widgets.Prompt(p.canvas(), "Rename clip", p.spec("name").Description, p.open().Name, "Rename", func(name string) error {
				return p.set("Rename clip", p.at("name"), p.spec("name").Saved(value.Str(name)))
			})
		}},
		widgets.Item{Title: "Duplicate", Icon: "duplicate", Group: own, Pick: func() { p.appendClip(p.open()) }}, lazy,
		widgets.Item{Title: "Delete", Icon: "delete", Color: theme.Error, Group: own, Pick: func() { p.try(p.set("Delete clip", p.at(), value.Value{})) }})...)
}

func (p *Panel) addClip() {
	p.appendClip(flow.Clip{Record: value.Record(value.M("mode", value.Str("looping")), value.M("length", value.Num(2)))})
}

// appendClip gives a clip a name of its own and opens it, attaching the component if need be.
func (p *Panel) appendClip(clip flow.Clip) {
	ids, clips := []edit.ID{cmp.Or(p.env.Holder, p.editor.Selection()[0])}, p.clips()
	var names []string
	for _, other := range flow.ReadClips(clips) {
		names = append(names, other.Name)
	}
	named := clip.Record.WithAt([]string{"name"}, value.Str(form.FreeName(cmp.Or(clip.Name, "clip"), names)))
	p.try(p.editor.Do("Add clip", func() error {
		return p.editor.SetFields(ids, p.def.ID, value.Record(value.M(p.def.Timeline.Field, clips.Append(named))))
	}))
	p.choose(clips.Len())
	p.display()
}

// keyAt returns the keyframe at a time, or -1.
func (p *Panel) keyAt(seconds float64) int {
	return slices.IndexFunc(p.keyframes(), func(key flow.Keyframe) bool { return math.Abs(key.At-seconds) < 1e-6 })
}

// selectKey selects a keyframe, and puts the playhead on it.
func (p *Panel) selectKey(key int) {
	widgets.Flush(p.canvas())
	p.key = key
	p.preview.seek(p.selected().At)
	p.display()
}

// placeKey puts a keyframe among some others at a time, and selects it.
func (p *Panel) placeKey(label string, key value.Value, others []flow.Keyframe, seconds float64) error {
	at, records := 0, make([]value.Value, len(others))
	for i, other := range others {
		if records[i] = other.Record; at == i && other.At <= seconds {
			at++
		}
	}
	p.key, p.preview.time = at, seconds
	return p.set(label, p.at("keyframes"), value.List(slices.Insert(records, at, key.WithAt([]string{"at"}, value.Num(seconds)))...))
}

// moveKey gives the selected keyframe another time.
func (p *Panel) moveKey(seconds float64) error {
	return p.placeKey("Move keyframe", p.selected().Record, slices.Delete(p.keyframes(), p.key, p.key+1), seconds)
}

func (p *Panel) removeKey() {
	if p.key >= 0 {
		p.try(p.set("Delete keyframe", p.at("keyframes", strconv.Itoa(p.key)), value.Value{}))
	}
}
