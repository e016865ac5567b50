package flowgraph

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// StepWatch gives components' Steps what a Panel gives nodes: counts, last values and breakpoints.
type StepWatch struct {
	tracer  *tracer
	changed func()
	// known holds the Steps that have breakpoints as they last were. A step goes by its path, which an edit may shift.
	known map[subject]value.Value
}

// NewStepWatch returns a StepWatch that guards the breakpoints from now on. Changed is told when what it says may differ.
func NewStepWatch(ed *edit.Editor, changed func()) *StepWatch {
	w := &StepWatch{tracer: &tracer{ed: ed, breakpoints: newBreakpoints(ed, inSteps)}, changed: changed, known: map[subject]value.Value{}}
	w.followEdits()
	ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Shown) {
			w.tracer.breakpoints.recall()
		}
		if c.Has(edit.Definitions | edit.Shown) {
			w.followEdits()
		}
		if c.Has(edit.Status) && !ed.Project.Modified() {
			w.tracer.breakpoints.remember()
		}
		if c.Has(edit.Edited | edit.Shown | edit.Playback | edit.Ticked) {
			w.sync()
		}
	})
	return w
}

func (w *StepWatch) sync() {
	w.tracer.sync()
	w.tracer.report()
	w.changed()
}

// Show says whose Steps are on show. With no component, none are.
func (w *StepWatch) Show(component, member string) {
	w.tracer.show(subject{component: component, steps: member})
	w.sync()
}

// Breaks reports whether the step at a path has a breakpoint.
func (w *StepWatch) Breaks(path string) bool { return w.tracer.breaksAt(path) }

// Toggle sets or clears the breakpoint of a step.
func (w *StepWatch) Toggle(path string) {
	t := w.tracer
	t.breakpoints.put(t.owner, path, !w.Breaks(path))
	t.breakpoints.remember()
	t.stale = true
	w.followEdits()
	w.sync()
}

// Live says how often a step has run and what it last worked out, or "" if it has not run.
func (w *StepWatch) Live(path string, f flow.Form) string {
	m := w.tracer.moment()
	runs := m.runsOf(path).Runs
	if runs == 0 {
		return ""
	}
	parts := []string{"×" + strconv.Itoa(runs)}
	add := func(label, port string) {
		if a := m.portOf(path, port); a.Runs > 0 && !a.Last.IsNil() {
			parts = append(parts, strings.TrimSpace(strings.ToLower(label)+" "+brief(a)))
		}
	}
	add("", flow.Answer)
	for _, in := range f.Inputs {
		if _, computed := field.Expression(in.Value); computed {
			add(in.Spec.Label, in.Name)
		}
	}
	for _, out := range f.Outputs {
		if f.Input(out.Spec.Name) == nil && (!out.Optional || out.Spec.Name == "result") {
			add(out.Spec.Label, out.Spec.Name)
		}
	}
	return strings.Join(parts, "  ·  ")
}

// followEdits keeps each breakpoint on its step when steps are added, moved or deleted.
func (w *StepWatch) followEdits() {
	b := w.tracer.breakpoints
	for owner, paths := range b.nodes {
		was, now := w.known[owner], stepBodies(owner.definition(b.ed).Record)[owner.steps]
		if !now.IsSet() { // it is of another scene, or has gone until an undo
			continue
		}
		if w.known[owner] = now; !was.IsSet() || was.Equal(now) {
			continue
		}
		before, after := listSteps(was, ""), listSteps(now, "")
		b.nodes[owner] = map[string]bool{}
		for i, old := range before {
			if !paths[old.path] {
				continue
			}
			if at := successor(before, after, i); at >= 0 {
				b.put(owner, after[at].path, true)
			}
		}
		if !maps.Equal(paths, b.nodes[owner]) {
			w.tracer.stale = true
		}
	}
}

// successor returns where one of some steps is after an edit, or -1. Of equal steps the first stays the first,
// and if no step came or went, one that has changed is where it was.
func successor(before, after []listedStep, i int) int {
	turn := 0
	for _, s := range before[:i] {
		if s.own.Equal(before[i].own) {
			turn++
		}
	}
	if len(before) == len(after) && after[i].own.Equal(before[i].own) {
		return i
	}
	for at, s := range after {
		if s.own.Equal(before[i].own) {
			if turn--; turn < 0 {
				return at
			}
		}
	}
	if len(before) == len(after) {
		return i
	}
	return -1
}

// stepBodies returns the Steps in a component's record, by member.
func stepBodies(definition value.Value) map[string]value.Value {
	all := map[string]value.Value{}
	for path, body := range flow.Bodies(definition) {
		if kind, steps := flow.Body(body); kind == "steps" {
			all[strings.Join(path, ".")] = steps
		}
	}
	return all
}

type listedStep struct {
	path string
	own  value.Value // without the steps inside it
}

// listSteps lists the steps anywhere within a value, each before those inside it.
func listSteps(v value.Value, prefix string) (list []listedStep) {
	for i, item := range v.Items() {
		list = append(list, listSteps(item, prefix+strconv.Itoa(i)+".")...)
	}
	own := v
	for _, m := range v.Members() {
		if m.Value.Kind() == value.KindList {
			own, list = own.Without(m.Key), append(list, listSteps(m.Value, prefix+strings.ToLower(m.Key)+".")...)
		}
	}
	if v.Fold("op").IsSet() {
		list = slices.Insert(list, 0, listedStep{strings.TrimSuffix(prefix, "."), own})
	}
	return list
}
