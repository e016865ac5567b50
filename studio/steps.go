package studio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// path leads into a body's steps: to a step, as 2, then, 0, or to a list of them, as 2, then.
type path []string

func (p path) to(more ...string) path { return slices.Concat(p, more) }

func (p path) item(i int) path { return p.to(strconv.Itoa(i)) }

func (p path) String() string { return strings.Join(p, ".") }

// split returns the list that a step is in, and its index there.
func (p path) split() (path, int) {
	i, _ := strconv.Atoi(p[len(p)-1])
	return p[:len(p)-1], i
}

func (b *body) step(at path) value.Value { return b.source().At(at...) }

func (b *body) setStep(label string, at path, v value.Value) error {
	return b.setSource(label, "steps", b.source().WithAt(at, v))
}

func (b *body) insertStep(label string, list path, i int, step value.Value) {
	b.try(b.setStep(label, list, b.step(list).Splice(i, 0, step)))
}

// addStep inserts a new step, and gives it the keyboard.
func (b *body) addStep(list path, i int, step value.Value) {
	at, page := list.item(i), b.page.object
	gap := b.steps[list.to("end").String()] // it has been painted, so its place is known
	if i < b.step(list).Len() {
		gap = b.steps[at.String()]
	}
	if b.insertStep("Add step", list, i, step); !b.step(at).Equal(step) {
		return
	}
	if page.Refresh(); widgets.PositionOf(gap).Y+2*theme.RowHeight > widgets.PositionOf(page).Y+page.Size().Height {
		b.scrollTo(gap)
	}
	b.sentences[at.String()].Focus()
}

// moved returns some steps with one moved to stand before an index of a list, which is not inside it.
func moved(steps value.Value, from, list path, before int) value.Value {
	steps = steps.WithAt(list, steps.At(list...).Splice(before, 0, steps.At(from...)))
	// The copy has pushed on whatever follows it in its list, which may be the step or one that holds it.
	if n := len(list); len(from) > n && slices.Equal(from[:n], list) {
		if i, _ := strconv.Atoi(from[n]); i >= before {
			from = list.item(i + 1).to(from[n+1:]...)
		}
	}
	return steps.WithAt(from, value.Value{})
}

func (b *body) moveStep(from, list path, before int) {
	b.try(b.setSource("Move step", "steps", moved(b.source(), from, list, before)))
}

// stepList edits a list of steps, and ends in the button that adds one. While the list is empty,
// its label, if it has one, stands on that button.
func (b *body) stepList(list path, label string) part {
	add := widgets.NewButton("Add step", "add", nil).WithLook(widgets.Flat)
	add.OnTapped = func() { b.askStep(widgets.Below(add), list, b.step(list).Len()) }
	last, starter := widgets.Row(6, add), widgets.NewEntry(nil)
	if len(list) == 0 {
		starter.PlaceHolder, starter.OnFirst = "or type what it should do", func(typed rune) bool {
			b.canvas().Unfocus()
			b.askStep(widgets.Below(add), list, 0)
			if search := b.canvas().Focused(); search != nil {
				search.TypedRune(typed)
			}
			return true
		}
		b.starter = starter
		last.Add(widgets.Sized(200, 0, starter))
	}
	b.steps[list.to("end").String()] = last
	return column(each(func() int { return len(b.step(list).Items()) }, func(i int) part { return b.stepRow(list.item(i)) }), part{last, func() {
		if widgets.SetVisible(starter, b.step(list).Len() == 0); label != "" && b.step(list).Len() == 0 {
			add.Set(label+"…", "add")
		} else {
			add.Set("Add step", "add")
		}
	}})
}

// slots lists the gaps in a list and in those inside it, but for the ones inside the step that is dragged.
func (b *body) slots(dragged, list path) (slots []widgets.Slot) {
	gap := func(before int, at path) {
		if o := b.steps[at.String()]; o != nil {
			slots = append(slots, widgets.Slot{At: widgets.PositionOf(o), Width: o.Size().Width, Drop: func() { b.moveStep(dragged, list, before) }})
		}
	}
	steps := b.step(list).Items()
	for i, step := range steps {
		if gap(i, list.item(i)); !slices.Equal(list.item(i), dragged) {
			for _, block := range b.scope().Step(step).Blocks {
				slots = append(slots, b.slots(dragged, list.item(i).to(block.Key))...)
			}
		}
	}
	gap(len(steps), list.to("end"))
	return slots
}

func (b *body) stepRow(at path) part {
	read := func() flow.Form { return b.scope().Step(b.step(at)) }
	sentence := form.NewPhrase(b.envAt(at), b.scope, func() value.Value { return b.step(at) }, flow.Scope.Step,
		func(step value.Value) error { return b.setStep("Edit step", at, step) })
	icon, back := widgets.NewIcon("", nil), &canvas.Rectangle{FillColor: theme.Card, CornerRadius: 6, StrokeWidth: 1}
	grip := widgets.NewGrip(func() []widgets.Slot { return b.slots(at, nil) })
	more := b.menuButton(func() []widgets.Item { return append(sentence.Extras(), b.stepMenu(at)...) })
	onFirstLine := func(objects ...fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Column(0, widgets.Sized(0, theme.RowHeight, widgets.Row(0, objects...)))
	}
	notes := column(words(theme.Dim, func() string { return b.step(at).Fold("comment").Str() }),
		words(theme.Error, func() string { return b.stepProblems(at, diag.Error) }),
		words(theme.Warning, func() string { return b.stepProblems(at, diag.Warning) }))
	live := b.newLiveStep(at)
	head := container.NewStack(back, widgets.Pad(3, 4, widgets.Row(6, onFirstLine(live.stop, grip, icon),
		widgets.Grow(widgets.Column(0, sentence.Container, live.values, notes.object)), onFirstLine(more.object))))
	blocks := varying(func() string { return fmt.Sprint(read().Blocks) }, func() part { return b.blocks(at, read().Blocks) })
	whole := column(part{head, func() {
		f := read()
		icon.Set(f.Icon, stepInk(f))
		sentence.Display()
		notes.display()
		if back.StrokeColor = theme.Border; b.revealed == at.String() {
			back.StrokeColor = theme.Accent
		} else if b.stepProblems(at, diag.Error) != "" {
			back.StrokeColor = theme.Error.Alpha(0xa0)
		}
		back.Refresh()
	}}, when(func() bool { return len(read().Blocks) > 0 }, blocks))
	b.steps[at.String()], b.sentences[at.String()] = whole.object, sentence
	return whole
}

// envAt returns where the expressions of a step stand.
func (b *body) envAt(at path) *form.Env {
	return &form.Env{Editor: b.editor, Scope: b.scope().Script(), Parties: func() []string { return b.parties(at) },
		Within: func() script.Scope { return b.scope().AtStep(b.source(), at.String()).Script() }}
}

// parties lists the Things besides its own that a step is told of.
func (b *body) parties(at path) (names []string) {
	for outer := at; len(outer) > 2; outer = outer[:len(outer)-2] {
		if kind := b.scope().Step(b.step(outer[:len(outer)-2])).Kind; kind == "forEach" {
			names = []string{"item"}
			break
		} else if kind == "repeat" { // its item is a number
			break
		}
	}
	switch b.Studio.at.group {
	case handlers:
		return append(names, "target", "source")
	case actions, conditions:
		return append(names, "source", "target")
	}
	return names
}

func stepInk(f flow.Form) theme.Ink {
	if f.Component != nil && f.Kind == "run" {
		return theme.Category(f.Component.Category)
	}
	return theme.Category("logic")
}

// blocks are the lists inside a step, each indented behind a line.
func (b *body) blocks(at path, blocks []flow.Block) part {
	var parts []part
	for _, block := range blocks {
		if block.Label != "" {
			parts = append(parts, when(func() bool { return b.step(at.to(block.Key)).Len() > 0 },
				still(widgets.Pad(12, 0, widgets.NewDimLabel(block.Label)))))
		}
		rule := canvas.NewRectangle(theme.Category("logic").Alpha(0x60))
		rule.SetMinSize(fyne.NewSize(2, 0))
		parts = append(parts, gather(widgets.Row(0), still(widgets.Pad(10, 0, rule)), grow(b.stepList(at.to(block.Key), block.Label))))
	}
	return column(parts...)
}

func (b *body) stepProblems(at path, severity diag.Severity) string {
	var lines []string
	for _, d := range slices.Concat(b.problems, b.inPlay) {
		onItsLine := d.ScriptLine > 0 && b.step(at).Fold("op").Str() == "script" && !slices.Contains(b.inPlay, d)
		if d.Node == at.String() && d.Severity == severity && !onItsLine {
			lines = append(lines, form.Reason(d).Error())
		}
	}
	return strings.Join(slices.Compact(lines), "\n")
}

func (b *body) stepMenu(at path) []widgets.Item {
	list, i := at.split()
	step, clipboard := b.step(at), fyne.CurrentApp().Clipboard()
	pasted, _ := value.Parse(clipboard.Content())
	return []widgets.Item{
		{Title: "Insert a step above…", Icon: "add", Pick: func() { b.askStep(widgets.PositionOf(b.steps[at.String()]), list, i) }},
		{Title: "Comment…", Icon: "comment", Pick: func() { b.askComment(at) }},
		{Title: "Duplicate", Icon: "duplicate", Pick: func() { b.insertStep("Duplicate step", list, i+1, step) }},
		{Title: "Copy", Icon: "copy", Pick: func() { clipboard.SetContent(step.JSON()) }},
		{Title: "Paste below", Icon: "paste", Disabled: !pasted.Fold("op").IsSet(), Pick: func() { b.insertStep("Paste step", list, i+1, pasted) }},
		{Title: "Move up", Icon: "up", Disabled: i == 0, Pick: func() { b.moveStep(at, list, i-1) }},
		{Title: "Move down", Icon: "down", Disabled: i == b.step(list).Len()-1, Pick: func() { b.moveStep(at, list, i+2) }},
		{Title: "Delete", Icon: "delete", Color: theme.Error, Pick: func() { b.try(b.setStep("Delete step", at, value.Value{})) }},
	}
}

func (b *body) askComment(at path) {
	widgets.Prompt(b.canvas(), "Comment", "A note under the step. Empty it to remove it.", b.step(at).Fold("comment").Str(), "OK", func(text string) error {
		var note value.Value
		if text = strings.TrimSpace(text); text != "" {
			note = value.Str(text)
		}
		return b.setStep("Comment on step", at.to("comment"), note)
	})
}

// askStep opens the search for a new step. Besides the kinds of step it offers whole ones:
// each action and condition, and the component's own events, and the fields and variables that it can set.
func (b *body) askStep(at fyne.Position, list path, i int) {
	scope := b.scope()
	var kinds, own, others []widgets.Item
	insert := func(step value.Value) func() { return func() { b.addStep(list, i, step) } }
	for _, k := range flow.StepKinds() {
		if k.Name == "wait" && b.Studio.at.group == conditions {
			continue
		}
		kinds = append(kinds, widgets.Item{Title: k.Label, Detail: k.Description, Icon: k.Icon, Color: theme.Category("logic"),
			Group: "Steps", Pick: insert(k.Blank)})
		f := scope.Step(k.Blank)
		if len(f.Inputs) == 0 || k.Name != "set" && f.Inputs[0].Role == flow.RolePath {
			continue
		}
		for _, e := range scope.Choices(f, f.Inputs[0]) {
			item := form.EntryItem(scope, e, insert(form.Fitted(scope, e.Record)))
			if k.Name == "set" && (item.Remote || e.Group == "Variables") || k.Name != "set" && e.Component == nil {
				continue
			}
			if k.Name == "set" {
				item.Title, item.Remote = "Set "+item.Title, e.Component != scope.Definition // an action may do the same
			} else if k.Name != "run" {
				item.Title = k.Label + " " + strings.ToLower(e.Label)
			}
			if e.Component == nil || scope.Definition != nil && slices.Contains(scope.Registry.Needs(scope.Definition), e.Component) {
				own = append(own, item)
			} else {
				others = append(others, item)
			}
		}
	}
	for _, e := range scope.Catalog() {
		if e.Group == "Variables" && e.Record.Get("kind").Str() == "set" {
			item := form.EntryItem(scope, e, insert(e.Record.Renamed("kind", "op")))
			item.Keywords = e.Record.Get("path").Str()
			kinds = append(kinds, item)
		}
	}
	for _, e := range flow.ListSteps() {
		own = append(own, form.EntryItem(scope, e, insert(e.Record)))
	}
	comparisons := func(query string) []widgets.Item {
		return b.envAt(list.item(i)).Comparisons(query, b.Studio, at, func(test string) {
			b.addStep(list, i, value.Record(value.M("op", value.Str("if")), value.M("test", value.Str(test))))
		})
	}
	widgets.ShowSearch(b.canvas(), at, widgets.Search{Placeholder: "Search steps, actions and conditions", Width: 460,
		Items: slices.Concat(kinds, own, others), More: comparisons})
}

// scrollTo brings a step into view.
func (b *body) scrollTo(step fyne.CanvasObject) {
	if scroll, ok := b.page.object.(*fyne.Container).Objects[0].(*container.Scroll); ok {
		y := widgets.PositionOf(step).Y - widgets.PositionOf(scroll.Content).Y
		scroll.ScrollToOffset(fyne.NewPos(0, max(0, y-scroll.Size().Height/2)))
	}
}
