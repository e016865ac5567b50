package studio

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file looks after a component's named graphs, which its bodies run.

// runners lists the members whose body is one of a record's graphs.
func runners(record value.Value, graph string) (list []member) {
	for _, g := range groups {
		for i, name := range g.names(record) {
			m := member{g, name, i}
			if kind, source := flow.Body(record.At(m.path()...)); g.body && kind == "graph" && strings.EqualFold(source.Str(), graph) {
				list = append(list, m)
			}
		}
	}
	return list
}

// replaced returns a record with a body replaced, or removed for an absent one. A graph that only it ran goes too.
func replaced(record value.Value, path []string, body value.Value) value.Value {
	kind, graph := flow.Body(record.At(path...))
	if record = with(record, path, body); kind == "graph" && len(runners(record, graph.Str())) == 0 {
		return with(record, []string{graphs.key, graph.Str()}, value.Value{})
	}
	return record
}

// renameGraph renames the open graph, in the bodies that run it too.
func (s *Studio) renameGraph(text string) error {
	record, old := s.current.Record, s.at.name
	name, err := freeName(text, slices.DeleteFunc(graphs.names(record), func(other string) bool { return other == old }))
	if err != nil {
		return err
	}
	for _, m := range runners(record, old) {
		record = record.WithAt(append(m.path(), "graph"), value.Str(name))
	}
	s.at.name = name
	defer s.display()
	return s.store("Rename "+old, record.WithAt([]string{graphs.key}, record.Fold(graphs.key).Renamed(old, name)))
}

// graphPage names the open graph, says who runs it, and edits it.
func (s *Studio) graphPage() part {
	name := s.row(field.String("name", "", "What the bodies that run it call it. Renaming carries them along."), form.Literal,
		func() value.Value { return value.Str(s.at.name) }, func(v value.Value) error { return s.renameGraph(v.Str()) })
	return column(name, words(theme.Dim, func() string {
		var titles []string
		for _, m := range runners(s.current.Record, s.at.name) {
			title, _ := m.title(s.current.Record)
			titles = append(titles, title+" ("+m.group.noun+")")
		}
		if titles == nil {
			return "Nothing runs it."
		}
		return "It is the body of " + strings.Join(titles, ", ") + "."
	}), grow(s.graphEditor(func() string { return s.at.name })))
}

// graphChoice has the body run another of the component's graphs, if it has any others.
func (b *body) graphChoice() part {
	choice := widgets.NewSelect(nil, func(name string) { b.try(b.setSource("Choose graph", "graph", value.Str(name))) })
	choice.Tip = "Which graph it runs. Several bodies can share one."
	hasOthers := func() bool {
		return b.kind() == "graph" && slices.ContainsFunc(graphs.names(b.current.Record), func(name string) bool { return name != b.source().Str() })
	}
	return when(hasOthers, part{widgets.Pad(6, 0, widgets.Sized(130, 0, choice)), func() {
		choice.Options = graphs.names(b.current.Record)
		choice.SetSelected(b.source().Str())
	}})
}

// graphEditor shows one of the component's graphs in the Studio's one graph editor.
func (s *Studio) graphEditor(name func() string) part {
	shown := ""
	return part{widgets.Sized(1, 240, s.graph), func() {
		if now := s.current.ID + "." + name(); now != shown {
			shown = now
			s.graph.ShowGraph(s.current.ID, name())
		}
	}}
}

func (s *Studio) closeGraph() { s.graph.ShowGraph("", "") }

// inspectNode puts the inspector of a graph's node in the place of the bench, or takes it away.
func (s *Studio) inspectNode(showing bool) {
	widgets.SetVisible(s.side.Objects[0], !showing)
	widgets.SetVisible(s.graph.Inspector(), showing)
	s.side.Refresh()
}
