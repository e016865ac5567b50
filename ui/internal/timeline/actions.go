package timeline

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// actionList shows the selected keyframe: its time, and a sentence for each of its actions.
type actionList struct {
	*Panel
	box    *fyne.Container
	filled *fyne.Container
	hint   *widgets.Label
	time   *form.Row
	column *fyne.Container
	lines  []*actionLine
}

func newActionList(p *Panel) *actionList {
	l := &actionList{Panel: p, column: widgets.Column(form.Gap), hint: widgets.NewDimLabel("No keyframes yet. Put the playhead at a time, and press Keyframe.")}
	l.hint.Shrink = true
	l.time = form.NewRow(p.spec("keyframes", "at"), p.env, form.Bare|form.Literal, func(v value.Value) error { return p.moveKey(v.Num()) })
	more := widgets.NewIconButton("more", "This keyframe", nil)
	more.OnTapped = func() { widgets.ShowMenu(p.canvas(), widgets.Below(more), p.keyMenu()...) }
	when := widgets.Row(4, widgets.NewHeading("At"), widgets.Sized(60, 0, l.time), more)
	l.filled = widgets.Row(6, widgets.Column(0, when), widgets.Grow(l.column))
	l.box = widgets.Column(0, widgets.Pad(8, 0, l.hint), l.filled)
	return l
}

func (l *actionList) display() {
	l.key = max(l.key, min(0, len(l.keyframes())-1))
	widgets.SetVisible(l.box.Objects[0], l.key < 0)
	if widgets.SetVisible(l.filled, l.key >= 0); l.key < 0 {
		return
	}
	l.time.Display(value.Num(l.selected().At))
	l.column.Objects = nil
	for i := range l.selected().Actions {
		if i == len(l.lines) {
			l.lines = append(l.lines, newActionLine(l.Panel, i))
		}
		l.lines[i].display()
		l.column.Objects = append(l.column.Objects, l.lines[i].box)
	}
	l.column.Layout.Layout(l.column.Objects, l.column.Size())
}

func (p *Panel) actionsPath(inner ...string) []string {
	return append(p.at("keyframes", strconv.Itoa(p.key), "actions"), inner...)
}

func (p *Panel) keyMenu() []widgets.Item {
	return []widgets.Item{
		{Title: "Add an action…", Icon: "add", Pick: func() { p.askAction(widgets.Below(p.track), p.selected().At) }},
		{Title: "Copy to the playhead", Icon: "duplicate", Disabled: p.keyAt(p.preview.time) >= 0, Pick: func() {
			p.try(p.placeKey("Copy keyframe", p.selected().Record, p.keyframes(), p.preview.time))
		}},
		{Title: "Delete keyframe", Icon: "delete", Note: "Delete", Color: theme.Error, Pick: p.removeKey},
	}
}

func (p *Panel) scope() flow.Scope {
	t := p.editor.Thing(p.env.Holder)
	return flow.Scope{Registry: p.editor.Doc.Registry(), Variables: p.editor.Doc.Variables(),
		Has: func(def *world.Definition) bool { return t != nil && t.Instance(def) != nil }}
}

// poses are the keys that start from what the selected Thing has now. Each parameter names its property.
var poses = []struct {
	title, icon, action string
	params              [][2]string
}{
	{"Position", "move", "moveTo", [][2]string{{"x", "x"}, {"y", "y"}}},
	{"Rotation", "rotate", "rotateTo", [][2]string{{"angle", "rotation"}}},
	{"Scale", "scale", "scaleTo", [][2]string{{"x", "scaleX"}, {"y", "scaleY"}}},
	{"Opacity", "eye", "setOpacity", [][2]string{{"opacity", "opacity"}}},
	{"Colour", "palette", "setColor", [][2]string{{"color", "color"}}},
}

// askAction opens the search for an action, and adds it to the keyframe at a time, which is made if need be.
func (p *Panel) askAction(at fyne.Position, seconds float64) {
	var items []widgets.Item
	for _, pose := range poses {
		params := value.Record()
		for _, param := range pose.params {
			params = params.With(param[0], p.editor.Read(p.editor.Selection(), param[1]).Authored)
		}
		action := value.Record(value.M("component", value.Str("thing")), value.M("action", value.Str(pose.action)),
			value.M("params", params), value.M("over", value.Num(0.5)))
		items = append(items, widgets.Item{Title: pose.title, Detail: "Glide to it from this time on", Icon: pose.icon, Color: theme.Violet,
			Group: "Key a pose", Pick: func() { p.try(p.addAction(seconds, action)) }})
	}
	scope := p.scope()
	f := scope.Action(value.Record())
	for _, e := range scope.Choices(f, f.Inputs[0]) {
		items = append(items, form.EntryItem(scope, e, func() { p.try(p.addAction(seconds, withCall(value.Record(), e.Record))) }))
	}
	widgets.ShowSearch(p.canvas(), at, widgets.Search{Placeholder: "What happens at " + value.FormatNumber(round(seconds)) + " s?", Items: items, Width: 440})
}

func round(seconds float64) float64 { return float64(int64(seconds*100+0.5)) / 100 }

// withCall returns a keyframe's action with the component, action and parameters of a step.
func withCall(action, step value.Value) value.Value {
	for _, key := range []string{"component", "action", "params"} {
		action = action.WithAt([]string{key}, step.Fold(key))
	}
	return action
}

// addAction aims the action at the selected Thing, if that is one below the holder of the clip.
func (p *Panel) addAction(seconds float64, action value.Value) error {
	p.writing = true
	defer func() {
		p.writing = false
		p.preview.again()
	}()
	return p.editor.Do("Add keyframe", func() error {
		if selected := p.editor.Selection()[0]; selected != p.env.Holder {
			target, err := p.refTo(selected)
			if err != nil {
				return err
			}
			action = action.With("targets", value.List(value.Str(target)))
		}
		key := p.keyAt(round(seconds))
		if key < 0 {
			return p.placeKey("", value.Record(value.M("actions", value.List(action))), p.keyframes(), round(seconds))
		}
		p.key = key
		return p.set("", p.actionsPath(), p.get(p.actionsPath()).Append(action))
	})
}

// refTo returns a Thing's name as a ref if that finds it, and else its GUID.
func (p *Panel) refTo(id edit.ID) (string, error) {
	if name := p.editor.Name(id); name != "" {
		if found, _ := p.editor.Find(p.env.Holder, ref.ByName(name)); found == id {
			return ref.ByName(name), nil
		}
	}
	return p.editor.RefTo(id)
}

// actionLine is one action: what is run, on which Things, and how it glides.
type actionLine struct {
	*Panel
	index      string
	box        *fyne.Container
	phrase     *form.Phrase
	problems   *widgets.Paragraph
	targets    []*form.Row
	over, ease *form.Row
	on, glide  fyne.CanvasObject
}

func newActionLine(p *Panel, i int) *actionLine {
	l := &actionLine{Panel: p, index: strconv.Itoa(i), problems: widgets.NewParagraph("", theme.Error)}
	l.phrase = form.NewPhrase(p.env, p.scope, l.action, flow.Scope.Action, func(step value.Value) error {
		return p.set("Edit keyframe", l.path(), withCall(l.action(), step))
	})
	row := func(spec *field.Spec) *form.Row {
		return form.NewRow(spec, p.env, form.Bare|form.Literal, func(v value.Value) error { return p.set("Set "+spec.Label, l.path(spec.Name), v) })
	}
	ease := p.spec("keyframes", "actions", "ease")
	l.over, l.ease = row(p.spec("keyframes", "actions", "over")), row(field.Enum(ease.Name, ease.Options, ease.Description))
	l.on = form.Clause(widgets.NewDimLabel("on"), l.target(0), nil)
	l.glide = widgets.Row(5, form.Clause(widgets.NewDimLabel("over"), l.over, nil), l.ease)
	more := widgets.NewIconButton("more", "This action", nil)
	more.OnTapped = func() { widgets.ShowMenu(p.canvas(), widgets.Below(more), l.menu()...) }
	l.box = widgets.Row(4, widgets.Grow(widgets.Column(0, l.phrase.Container, l.problems)), widgets.Column(0, more))
	return l
}

func (l *actionLine) path(inner ...string) []string { return append(l.actionsPath(l.index), inner...) }

func (l *actionLine) action() value.Value { return l.get(l.path()) }

// targetList returns the targets as a list, however they were written.
func (l *actionLine) targetList() value.Value {
	if targets := l.action().Fold("targets"); targets.Kind() == value.KindString {
		return value.List(targets)
	}
	return value.List(l.action().Fold("targets").Items()...)
}

func (l *actionLine) menu() []widgets.Item {
	return []widgets.Item{
		{Title: "Add a target", Icon: "add", Disabled: l.targetList().Len() == 0, Pick: func() {
			l.try(l.set("Add target", l.path("targets"), l.targetList().Append(value.Null())))
		}},
		{Title: "Delete action", Icon: "delete", Color: theme.Error, Pick: func() {
			if len(l.selected().Actions) == 1 {
				l.removeKey()
			} else {
				l.try(l.set("Delete action", l.path(), value.Value{}))
			}
		}},
	}
}

func (l *actionLine) target(i int) *form.Row {
	if i == len(l.targets) {
		row := form.NewRow(l.spec("keyframes", "actions", "targets").Of, l.env, form.Bare|form.Literal, func(v value.Value) error {
			if v.IsNil() {
				return l.set("Remove target", l.path("targets"), l.targetList().Splice(i, 1))
			}
			return l.set("Set target", l.path("targets"), l.targetList().Splice(i, 1, v))
		})
		row.SetPlaceholder("this Thing")
		l.targets = append(l.targets, row)
	}
	return l.targets[i]
}

func (l *actionLine) display() {
	action, scope := l.action(), l.scope()
	tail := []fyne.CanvasObject{l.on}
	for i := range max(l.targetList().Len(), 1) {
		l.target(i).Display(l.targetList().Item(i))
		if l.target(i).Recheck(); i > 0 {
			tail = append(tail, l.target(i))
		}
	}
	if def := scope.Action(action).Component; def != nil {
		if a, err := def.Action(action.Fold("action").Str()); err == nil && l.def.Timeline.Glides(a) {
			l.over.Display(action.Fold("over"))
			l.ease.Display(action.Fold("ease"))
			tail = append(tail, l.glide)
		}
	}
	l.phrase.Display(tail...)
	var reasons []string
	for _, d := range scope.CheckAction(action) {
		reasons = append(reasons, form.Reason(d).Error())
	}
	l.problems.SetText(strings.Join(slices.Compact(reasons), "\n"))
	widgets.SetVisible(l.problems, len(reasons) > 0)
}
