package flowgraph

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// breakpoints holds the nodes that pause the game, by the graph's owner, so that they hold for every
// instance of a blueprint. They are the user's and not the scene's, so they are kept with the preferences.
type breakpoints struct {
	ed       *edit.Editor
	among    bodies
	nodes    map[subject]map[string]bool
	recalled []*edit.Document
}

// bodies is a kind of thing that has breakpoints, as the preferences name it.
type bodies string

const (
	inFlows  bodies = "flows"
	inGraphs bodies = "graphs" // of components
	inSteps  bodies = "steps"
)

func newBreakpoints(ed *edit.Editor, among bodies) *breakpoints {
	b := &breakpoints{ed: ed, among: among, nodes: map[subject]map[string]bool{}}
	b.recall()
	return b
}

// recall takes up the breakpoints that were left in the files on show, on the nodes that are still there.
func (b *breakpoints) recall() {
	for _, d := range append(b.ed.Doc.Included(), b.ed.Doc) {
		if slices.Contains(b.recalled, d) {
			continue
		}
		b.recalled = append(b.recalled, d)
		if kept := fyne.CurrentApp().Preferences().StringList(b.key(d)); len(kept) > 0 {
			b.eachNode(d, func(subject) bool { return true }, func(owner subject, node, address string) {
				if slices.Contains(kept, address) {
					b.put(owner, node, true)
				}
			})
		}
	}
}

func (b *breakpoints) key(d *edit.Document) string {
	return "breakpoints." + string(b.among) + ":" + d.Path()
}

func (b *breakpoints) has(owner subject, node string) bool { return b.nodes[owner][node] }

func (b *breakpoints) put(owner subject, node string, on bool) {
	if b.nodes[owner] == nil {
		b.nodes[owner] = map[string]bool{}
	}
	if b.nodes[owner][node] = true; !on {
		delete(b.nodes[owner], node)
	}
}

// remember keeps the breakpoints under the names that the files have now. A project with no folder has none to keep.
func (b *breakpoints) remember() {
	if len(b.nodes) == 0 || b.ed.Project.IsNew() {
		return
	}
	for _, d := range b.recalled {
		var kept []string
		b.eachNode(d, func(owner subject) bool { return len(b.nodes[owner]) > 0 }, func(owner subject, node, address string) {
			if b.has(owner, node) {
				kept = append(kept, address)
			}
		})
		if prefs := fyne.CurrentApp().Preferences(); kept == nil {
			prefs.RemoveValue(b.key(d))
		} else {
			prefs.SetStringList(b.key(d), kept)
		}
	}
}

// eachNode visits the nodes of the graphs that are wanted, each with an address that means it in the
// saved file too. A Thing goes by its name, and by how many flows of that name come before its own.
func (b *breakpoints) eachNode(d *edit.Document, wanted func(owner subject) bool, visit func(owner subject, node, address string)) {
	graph := func(owner subject, name string, record value.Value) {
		if !wanted(owner) {
			return
		}
		for id := range flow.Nodes(record) {
			visit(owner, id, name+" "+id)
		}
	}
	switch b.among {
	case inSteps:
		for _, c := range d.Components.List() {
			for member, steps := range stepBodies(c.Record) {
				for _, s := range listSteps(steps, "") {
					visit(subject{component: c.ID, steps: member}, s.path, c.ID+"."+member+" "+s.path)
				}
			}
		}
		return
	case inGraphs:
		for _, c := range d.Components.List() {
			for _, m := range c.Record.Fold("graphs").Members() {
				graph(subject{component: c.ID, graph: m.Key}, c.ID+"."+m.Key, m.Value)
			}
		}
		return
	}
	before := map[string]int{}
	for t := range d.Scene().Records {
		if t.Flow.IsSet() {
			graph(subject{thing: t.ID}, fmt.Sprintf("%q %d", t.Name(), before[t.Name()]), t.Flow)
			before[t.Name()]++
		}
	}
}
