// Package studio is the Component Studio, where a designer makes components: forms for what one declares,
// editors for its bodies, and beside them its live card and a bench to try it on.
package studio

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"diorama/flowgraph"
	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// Studio is the panel. The component's record in the document is its only model.
type Studio struct {
	widget.BaseWidget
	editor  *edit.Editor
	current edit.ProjectComponent // what is open; a built-in has only its ID and Definition
	faults  []diag.Diagnostic     // its problems
	at      member
	index   int // of the component among the project's, to find it again after an undo renames it
	visit   int // counts the pages that were opened

	outline *outline
	page    part
	bench   *bench
	side    *fyne.Container // holds the bench, or the inspector of a graph's node
	body    *body           // of the page, if it has one
	graph   *flowgraph.Panel
	watch   *flowgraph.StepWatch
	// What gets the keyboard in a new member: a field's default, or the box that finds a body's first step.
	firstValue *form.Row
	starter    *widgets.Entry

	env    *form.Env
	hidden bool
	roomy  bool // the form above a body is folded away
	// lastLive is when the steps last showed what the game has done.
	lastLive time.Time
	// stale holds how often each error of play had come when its body was last edited.
	stale map[diag.Diagnostic]int
	// originals holds what each body that has been converted was before, by memberID.
	originals map[string]original
}

// New returns a Studio that follows an Editor.
func New(editor *edit.Editor) *Studio {
	s := &Studio{editor: editor, env: &form.Env{Editor: editor}, stale: map[diag.Diagnostic]int{}, originals: map[string]original{}}
	s.ExtendBaseWidget(s)
	s.outline, s.bench = newOutline(s), newBench(s)
	s.graph = flowgraph.NewEmbedded(editor) // from the start, since it guards the breakpoints
	s.watch = flowgraph.NewStepWatch(editor, s.showLive)
	s.side = container.NewStack(form.Scroll(6, 6, s.bench.object), s.graph.Inspector())
	s.graph.OnInspect = s.inspectNode
	s.inspectNode(false)
	s.page = varying(func() string { return fmt.Sprint(s.visit, s.editable(), s.current.ID == "") }, s.newPage)
	errorsInPlay := widgets.NewPacer(250*time.Millisecond, func() {
		if s.body != nil {
			s.body.followLog()
		}
	})
	editor.OnFlush(s.flush)
	editor.Subscribe(func(change edit.Change) {
		switch {
		case s.hidden:
		case change.Has(edit.Definitions | edit.Settings | edit.Blueprints | edit.Shown):
			s.display()
		case change.Has(edit.Selection|edit.Components|edit.Names) && s.at.group == nil:
			s.page.display()
		case change.Has(edit.Console):
			errorsInPlay.Ask()
		}
	})
	s.display()
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Studio) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widgets.NewSplit("studio.outline", widgets.Left, 220, s.outline.object,
		widgets.NewSplit("studio.bench", widgets.Right, 310, s.side, s.page.object)))
}

// Open shows a component. The empty id asks for the name of a new one.
func (s *Studio) Open(id string) {
	if id == "" {
		s.askNew()
		return
	}
	s.open(id, member{})
}

// Reveal shows the member of a component that a place names, at its step, node or line.
func (s *Studio) Reveal(place diag.Place) {
	if place.Component == "" {
		return
	}
	s.open(place.Component, memberNamed(place.Member))
	if s.body != nil {
		s.body.reveal(place)
	} else if s.at.group == graphs && s.at.name != "" {
		s.graph.Reveal(place)
	}
}

// SetShown says whether the Studio can be seen. While it cannot, it costs nothing.
func (s *Studio) SetShown(shown bool) {
	if s.hidden == !shown {
		return
	}
	s.flush()
	s.hidden = !shown
	if s.graph.SetShown(shown); shown {
		s.display()
	}
	s.watchSteps()
}

// MarkUnrun names the nodes of components' graphs that never ran when the game was explored.
func (s *Studio) MarkUnrun(sites []flow.Site) { s.graph.MarkUnrun(sites) }

func (s *Studio) canvas() fyne.Canvas { return widgets.CanvasOf(s) }

func (s *Studio) flush() { widgets.Flush(widgets.CanvasOf(s)) }

// try says in a toast why a command was refused.
func (s *Studio) try(err error) { widgets.ToastError(s.canvas(), form.Reason(err)) }

func (s *Studio) editable() bool { return s.current.Record.IsSet() }

// open shows a page, once half-typed text has landed on the one before.
func (s *Studio) open(id string, at member) {
	s.flush()
	s.current, s.at, s.index = edit.ProjectComponent{ID: id}, at, -1
	s.at.index, s.outline.folded = -1, false
	s.visit++
	s.display()
	s.bench.offer(s.at)
	s.bench.display()
	s.outline.revealCurrent()
}

// display brings the whole panel in line with the document.
func (s *Studio) display() {
	s.findCurrent()
	s.findMember()
	s.faults = nil
	if s.current.Record.IsSet() {
		s.faults = s.editor.Doc.Components.Problems(s.current.ID)
	}
	s.env.Scope = s.scope().Script()
	s.outline.display()
	s.page.display()
	s.bench.display()
	s.watchSteps()
	form.DropStrayFocus(widgets.CanvasOf(s))
	canvas.Refresh(s)
}

// findCurrent looks up the open component. If it is gone, the one in its place is opened.
func (s *Studio) findCurrent() {
	all := s.editor.Doc.Components.List()
	i := slices.IndexFunc(all, func(c edit.ProjectComponent) bool { return strings.EqualFold(c.ID, s.current.ID) })
	if def := s.editor.Doc.Registry().Get(s.current.ID); i < 0 && def != nil {
		s.current = edit.ProjectComponent{ID: def.ID, Definition: def}
		return
	}
	if i < 0 || s.visit == 0 {
		i = min(max(s.index, 0), len(all)-1)
		s.visit++
	}
	if s.index, s.current = i, (edit.ProjectComponent{}); i >= 0 {
		s.current = all[i]
	}
}

// findMember looks up the open member. If it is gone, the one in its place is opened, or else its group.
func (s *Studio) findMember() {
	if !s.editable() {
		s.at = member{}
	}
	if s.at.name == "" {
		return
	}
	names := s.at.group.names(s.current.Record)
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s.at.name) })
	if i < 0 {
		i = min(s.at.index, len(names)-1)
		s.visit++
	}
	if s.at.index, s.at.name = i, ""; i >= 0 {
		s.at.name = names[i]
	}
}

// scope is where the open member's code stands.
func (s *Studio) scope() flow.Scope {
	return flow.Scope{Registry: s.editor.Doc.Registry(), Definition: s.current.Definition, Member: s.at.String(),
		Variables: s.editor.Doc.Variables().Or(value.Record()), Tables: s.editor.Doc.Tables().Specs()}
}

// get returns a part of the open component's record.
func (s *Studio) get(at place) value.Value { return s.current.Record.At(at()...) }

// set replaces a part of the open component's record, or removes it for an absent value.
func (s *Studio) set(label string, at place, v value.Value) error {
	return s.store(label, with(s.current.Record, at(), v))
}

// with is WithAt that leaves no empty group behind.
func with(record value.Value, path []string, v value.Value) value.Value {
	record = record.WithAt(path, v)
	if group := record.Fold(path[0]); len(path) == 2 && !v.IsSet() && group.Len() == 0 {
		return record.WithAt(path[:1], value.Value{})
	}
	return record
}

// store replaces the open component's record, as one undo step. If saved values would be lost, it asks first.
func (s *Studio) store(label string, record value.Value) error {
	id := s.current.ID
	if record.Equal(s.current.Record) {
		return nil
	}
	commit := func() error { return form.Reason(s.editor.Doc.Components.Set(id, label, record)) }
	if record.Fold("fields").Same(s.current.Record.Fold("fields")) || s.editor.InGesture() {
		return commit()
	}
	losses := s.editor.Doc.Components.Losses(id, record)
	if len(losses) == 0 {
		return commit()
	}
	s.display() // the rows go back to what the document has, until the answer comes
	widgets.Ask(s.canvas(), "Some saved values would not fit", listOf(losses, diag.Diagnostic.Error)+
		"\n\nThey stay in the file as they are, and Undo brings them back into use.",
		widgets.Cancel(), widgets.Choice{Label: "Change anyway", Look: widgets.Danger, Do: func() { s.try(commit()) }})
	return nil
}

// listOf writes the first few of some items, one a line.
func listOf[T any](items []T, text func(T) string) string {
	const most = 8
	var lines []string
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, "• "+text(item))
	}
	if len(items) > most {
		lines = append(lines, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(lines, "\n")
}
