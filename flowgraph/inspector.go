package flowgraph

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// liveEvery is how often the inspector's live values are renewed while the game runs.
const liveEvery = 100 * time.Millisecond

// inspector edits the one selected node.
type inspector struct {
	panel   *Panel
	content fyne.CanvasObject
	column  *fyne.Container

	showing    bool
	shape      string // all about the node that decides which rows there are
	controls   []control
	problems   *widgets.Paragraph
	remedies   *fyne.Container
	breakpoint *widgets.Check
	live       *widgets.Paragraph
	liveAt     time.Time
}

func newInspector(p *Panel) *inspector {
	i := &inspector{panel: p, column: widgets.Column(6)}
	i.content = widgets.Box(theme.Panel, form.Scroll(6, 6, i.column))
	return i
}

// node returns the box that is inspected, or nil.
func (i *inspector) node() *box {
	if p := i.panel; !p.hidden && p.board != nil {
		if boxes := p.selected(); len(boxes) == 1 {
			return boxes[0]
		}
	}
	return nil
}

func (i *inspector) update() {
	b := i.node()
	if b == nil {
		i.shape = ""
	} else {
		if shape := i.shapeOf(b); shape != i.shape {
			i.shape = shape
			i.build(b)
		}
		i.display(b)
	}
	i.announce()
}

// announce tells the owner when there comes to be a node to show, or none. It waits for the end of
// a gesture, since the owner may resize the canvas.
func (i *inspector) announce() {
	if showing := i.shape != ""; showing != i.showing && i.panel.sheet.gesture == nil {
		if i.showing = showing; i.panel.OnInspect != nil {
			i.panel.OnInspect(showing)
		}
	}
}

func (i *inspector) shapeOf(b *box) string {
	shape := fmt.Sprint(i.panel.subject, b.key, b.Kind, b.Label, b.Open, i.panel.board.graph.Within().Script().Locals)
	for _, in := range b.Inputs {
		s := in.Spec
		shape += fmt.Sprint(in.Path, s.Type, s.Label, s.Min, s.Max, s.Options, s.Default, in.Loose, isMatch(&in) && in.Value.IsSet(), b.isIdle(&in), i.panel.feeder(b, &in))
	}
	return shape
}

func (i *inspector) build(b *box) {
	p := i.panel
	rows := []fyne.CanvasObject{widgets.NewParagraph(b.Description, theme.Dim)}
	widgets.SetVisible(rows[0], b.Description != "")
	i.controls = nil
	for n := range b.Inputs {
		c := p.newControl(b, &b.Inputs[n], nil)
		if isMatch(&b.Inputs[n]) && !isMatch(&b.Inputs[n-1]) {
			rows = append(rows, widgets.Divider(), widgets.NewDimLabel("Only when these are equal"))
		}
		widgets.SetVisible(c.CanvasObject, !b.isIdle(&b.Inputs[n]))
		i.controls, rows = append(i.controls, c), append(rows, c.CanvasObject)
	}
	if b.Open != nil {
		rows = append(rows, widgets.Row(0, widgets.NewButton("Add a value", "add", i.addMember).WithLook(widgets.Flat)))
	}
	card := form.NewCard(b.Label, b.Icon, b.ink, rows...)
	card.SetState(b.caption, false)
	card.AddMenu(p.nodeMenu)
	i.problems = widgets.NewParagraph("", nil)
	i.remedies = form.Sentence()
	i.breakpoint = widgets.NewCheck("Pause the game when it runs", func(bool) { p.toggleBreakpoints(p.selected()) })
	i.breakpoint.Tip, i.breakpoint.Keys = "Breakpoint", "F9"
	i.live = widgets.NewParagraph("", theme.Text)
	inPlay := form.NewCard("In play", "play", theme.Playing, i.breakpoint, i.live)
	widgets.SetVisible(inPlay, !b.isFrame())
	back := widgets.NewButton("Back to the cards", "chevronLeft", func() { p.ed.Flush(); p.selectBoxes() }).WithLook(widgets.Flat)
	if p.embedded {
		back.Text = "Back to the bench"
	}
	i.column.Objects = []fyne.CanvasObject{widgets.Row(0, back), card, i.problems, i.remedies, inPlay}
}

func (i *inspector) display(b *box) {
	for n, c := range i.controls {
		c.display(&b.Inputs[n])
	}
	var reasons []string
	for _, d := range b.Problems {
		reasons = append(reasons, reason(d, b.Kind))
	}
	if i.problems.Color = theme.Warning; diag.HasErrors(b.Problems) {
		i.problems.Color = theme.Error
	}
	i.problems.SetText(strings.Join(reasons, "\n"))
	widgets.SetVisible(i.problems, reasons != nil)
	if i.remedies.Objects = nil; b.note != nil {
		for _, r := range b.note.remedies {
			i.remedies.Objects = append(i.remedies.Objects, widgets.NewButton(r.label, "check", func() {
				i.panel.report(r.apply(i.panel))
				i.panel.Focus()
			}))
		}
	}
	widgets.SetVisible(i.remedies, len(i.remedies.Objects) > 0)
	i.breakpoint.Set(i.panel.tracer.breaksAt(b.ID), false)
	i.liveAt = time.Time{}
	i.showLive()
	i.content.Refresh()
}

// focus gives the keyboard to the control of one of the node's inputs.
func (i *inspector) focus(input string) {
	if b := i.node(); b != nil {
		if n := slices.IndexFunc(b.Inputs, func(in flow.Input) bool { return in.Name == input }); n >= 0 {
			i.controls[n].focus()
		}
	}
}

func (i *inspector) showLive() {
	p := i.panel
	if i.shape == "" || p.ed.Playing() && !p.ed.Paused() && time.Since(i.liveAt) < liveEvery {
		return
	}
	b := i.node()
	if b == nil {
		return
	}
	i.liveAt = time.Now()
	text := "Press F5 to see it run."
	if live := p.tracer.moment(); live != nil {
		text = "It has not run yet."
		if a := live.node(b); a.Runs > 0 {
			text = strings.Join(append([]string{fmt.Sprintf("Ran %s, last in tick %d.", form.Count(a.Runs, "time"), a.Tick)}, live.values(b, true)...), "\n")
		}
	}
	if lines := strings.Count(i.live.Text, "\n"); text != i.live.Text {
		if i.live.SetText(text); lines != strings.Count(text, "\n") {
			i.content.Refresh()
		}
	}
}

// addMember asks for the name of one more value to send or to match.
func (i *inspector) addMember() {
	p, key := i.panel, i.node().key
	widgets.Prompt(widgets.CanvasOf(p.sheet), "Add a value", "What is it called? Listeners read it as event.name.", "amount", "Add", func(name string) error {
		b := p.board.byKey[key]
		if name = strings.TrimSpace(name); b == nil || name == "" || b.Record.At(append(slices.Clip(b.Open), name)...).IsSet() {
			return fmt.Errorf("%q is not a free name", name)
		}
		return p.change("Add "+name, func(d *draft) { d.set(b.Index, append(slices.Clip(b.Open), name), value.Int(0)) })
	})
}
