package flow

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Entry is one line of a menu: a step or a node, ready to use.
type Entry struct {
	Label, Icon, Description string
	Group                    string            // a component's label, or a heading such as "Logic"
	Component                *world.Definition // that it belongs to, or nil
	Record                   value.Value       // the whole step or node; a new node still needs its id
}

// components lists the Registry with those that the Scope's Thing has first, and then those that are always there.
func (s Scope) components() []*world.Definition {
	rank := func(def *world.Definition) int {
		switch {
		case def.Always:
			return 1
		case s.owns(def):
			return 0
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(s.Registry.List()), func(a, b *world.Definition) int { return rank(a) - rank(b) })
}

// owns reports whether the Scope's Thing is known to have a component.
func (s Scope) owns(def *world.Definition) bool {
	if s.Definition != nil {
		return slices.Contains(s.Registry.Needs(s.Definition), def)
	}
	return s.Has != nil && s.Has(def)
}

// keyed returns a record of text from keys and values in turn.
func keyed(pairs ...string) value.Value {
	var members []value.Member
	for i := 0; i < len(pairs); i += 2 {
		members = append(members, value.M(pairs[i], value.Str(pairs[i+1])))
	}
	return value.Record(members...)
}

// Catalog lists every node that a graph in this Scope can have: each event, action and condition
// of each component, the Thing's own first, the general nodes, and ways to use the scene's variables.
func (s Scope) Catalog() []Entry {
	var entries []Entry
	general := s.generalNodes()
	for _, def := range s.components() {
		if !s.owns(def) {
			entries, general = append(entries, general...), nil
		}
		if s.Definition == nil {
			entries = append(entries, eventEntries(def, func(name string) value.Value { return keyed("kind", "event", "event", name) })...)
		}
		entries = append(entries, actionEntries(def, RoleCondition, func(name string) value.Value {
			return keyed("kind", "componentCondition", "component", def.ID, "condition", name)
		})...)
		entries = append(entries, actionEntries(def, RoleAction, func(name string) value.Value {
			return keyed("kind", "componentAction", "component", def.ID, "action", name)
		})...)
	}
	return append(entries, general...)
}

func eventEntries(def *world.Definition, record func(name string) value.Value) []Entry {
	var entries []Entry
	for _, e := range def.Events {
		entries = append(entries, Entry{e.Label, "event", e.Description, def.Label, def, record(def.ID + "." + e.Name)})
	}
	return entries
}

func actionEntries(def *world.Definition, role Role, record func(name string) value.Value) []Entry {
	actions, icon := def.Actions, "action"
	if role == RoleCondition {
		actions, icon = def.Conditions, "condition"
	}
	var entries []Entry
	for _, a := range actions {
		entries = append(entries, Entry{a.Label, icon, a.Description, def.Label, def, record(a.Name)})
	}
	return entries
}

func (s Scope) generalNodes() []Entry {
	var entries []Entry
	for _, k := range NodeKinds() {
		switch {
		case strings.HasPrefix(k.Name, "component"), k.Name == "operation", k.Name == "wait" && s.isCondition():
		case k.Name == "start" && s.Definition == nil, k.Name == "event" && s.Definition != nil:
		case k.Name == "event":
			entries = append(entries, Entry{"Custom event", k.Icon, "Starts running when an Emit node or a script sends an event of your own.", "Logic", nil, k.Blank})
		default:
			entries = append(entries, Entry{k.Label, k.Icon, k.Description, "Logic", nil, k.Blank})
		}
	}
	for _, m := range s.Variables.Members() {
		path := script.Property("vars", m.Key)
		add := func(label, description string, node value.Value) {
			entries = append(entries, Entry{label + m.Key, "variable", description, "Variables", nil, node})
		}
		if m.Value.Kind() == value.KindNumber {
			add("Add to ", "Raises the variable by 1, or by what you write.", keyed("kind", "set", "path", path, "value", "="+path+" + 1"))
			add("Take from ", "Lowers the variable by 1, or by what you write.", keyed("kind", "set", "path", path, "value", "="+path+" - 1"))
		}
		add("Set ", "Gives the variable a new value.", keyed("kind", "set", "path", path).With("value", valueSpec.Saved(m.Value).WithPos(0)))
		add("Get ", "The variable's value, for a wire.", keyed("kind", "value", "value", "="+path))
	}
	if def := s.Definition; def != nil {
		for _, spec := range def.Fields {
			entries = append(entries, Entry{"Get " + spec.Name, "variable", "The field's value, for a wire.", def.Label, nil, keyed("kind", "value", "value", "=self."+spec.Name)})
		}
	}
	return append(entries, operationNodes()...)
}

// Choices lists what one of a Form's inputs can be, if it is an action, a condition, an event or
// a path. Each Record is the Form's own step or node with that choice made.
func (s Scope) Choices(f Form, in Input) []Entry {
	with := func(text string) value.Value { return f.record.WithAt(in.Path, value.Str(text)) }
	var entries []Entry
	switch {
	case in.Role == RolePath && in.part:
		return s.listChoices(in, with)
	case in.Role == RolePath:
		return s.pathChoices(with)
	case in.Role == RoleEvent && f.verb == verbEmit:
		if def := s.Definition; def != nil {
			entries = eventEntries(def, func(name string) value.Value { return s.fitted(f.view, with(name[len(def.ID)+1:])) })
		}
	case in.Role == RoleEvent:
		for _, def := range s.components() {
			entries = append(entries, eventEntries(def, func(name string) value.Value { return s.fitted(f.view, with(name)) })...)
		}
	case in.Role == RoleAction, in.Role == RoleCondition:
		return s.callChoices(f, in)
	}
	return entries
}

func (s Scope) callChoices(f Form, in Input) []Entry {
	var entries []Entry
	base, parent := f.record, slices.Clip(in.Path[:len(in.Path)-1])
	if f.Kind == "if" {
		expression := base
		if f.verb == verbCheck {
			expression = base.WithAt(parent, value.Str("true"))
		} else {
			base = base.WithAt(parent, value.Record())
		}
		entries = append(entries, Entry{"Expression", "expression", testSpec.Description, "Logic", nil, expression})
	}
	for _, def := range s.components() {
		entries = append(entries, actionEntries(def, in.Role, func(name string) value.Value {
			return s.fitted(f.view, base.WithAt(append(parent, "component"), value.Str(def.ID)).WithAt(in.Path, value.Str(name)))
		})...)
	}
	return entries
}

// fitted drops the parameters or payload members that a newly chosen action or event does not have.
func (s Scope) fitted(in view, record value.Value) value.Value {
	for _, input := range s.read(in, record).Inputs {
		if !input.Loose {
			continue
		}
		record = record.WithAt(input.Path, value.Value{})
		if parent := input.Path[:len(input.Path)-1]; record.At(parent...).Len() == 0 {
			record = record.WithAt(parent, value.Value{})
		}
	}
	return record
}

// listChoices lists the lists that a step or a node can change.
func (s Scope) listChoices(in Input, with func(path string) value.Value) (entries []Entry) {
	if in.Optional {
		entries = append(entries, Entry{"No list", "close", "What is drawn only gets a name.", "Logic", nil, with("")})
	}
	words := s.sentences()
	return append(entries, slices.DeleteFunc(s.pathChoices(with), func(e Entry) bool {
		return !sentence.Fits(words.TypeOfSource(e.Label), field.List("", nil, ""))
	})...)
}

func (s Scope) pathChoices(with func(path string) value.Value) []Entry {
	var entries []Entry
	add := func(group, path, description string, def *world.Definition) {
		entries = append(entries, Entry{path, "variable", description, group, def, with(path)})
	}
	fields := func(def *world.Definition, prefix string) {
		for _, spec := range def.Fields {
			if !spec.Hidden || def == s.Definition {
				add(def.Label, prefix+spec.Name, spec.Description, def)
			}
		}
	}
	if s.Definition != nil {
		fields(s.Definition, "self.")
	}
	for _, name := range s.Variables.Keys() {
		add("Variables", script.Property("vars", name), "A variable of the scene.", nil)
	}
	for _, spec := range record.Properties() {
		add("Thing", "thing."+spec.Name, spec.Description, nil)
	}
	for _, def := range s.components() {
		if def != s.Definition {
			fields(def, "get('"+def.ID+"').")
		}
	}
	return entries
}
