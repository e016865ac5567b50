package scene

import (
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A Move rewrites paths for a scene whose file goes to another folder, so that each still means the same file.
type Move struct {
	registry *world.Registry
	path     func(string) string
}

// NewMove returns the Move from one folder on disk to another.
func NewMove(registry *world.Registry, from, to string) Move {
	from, to = realFolder(from), realFolder(to)
	return Move{registry, func(name string) string {
		if isAbsolute(name) || from == to {
			return name
		}
		name = filepath.Join(from, filepath.FromSlash(name))
		if relative, err := filepath.Rel(to, name); err == nil {
			name = relative
		}
		return filepath.ToSlash(name)
	}}
}

// Rebase applies a Move to a whole scene, in place. The project components get new records,
// so call Register afterwards if the scene is to be played.
func Rebase(s *record.Scene, registry *world.Registry, from, to string) {
	move := NewMove(registry, from, to)
	move.file(s)
	s.Included = slices.Clone(s.Included)
	for i, file := range s.Included {
		s.Included[i].Path = move.path(file.Path)
		move.file(file.Scene)
	}
	s.Include = move.Include(s.Include)
	s.BlueprintsChanged()
}

func realFolder(folder string) string {
	if abs, err := filepath.Abs(folder); err == nil {
		return abs
	}
	return folder
}

// textMapper is given each piece of authored text, with the Spec that it falls under.
type textMapper = func(spec *field.Spec, text value.Value) value.Value

func (m Move) text(spec *field.Spec, text value.Value) value.Value {
	name := text.Str()
	if !spec.Type.IsPath() || name == "" || strings.HasPrefix(name, "=") || spec.Type == field.TypeFont && asset.BuiltinFont(name) != nil {
		return text
	}
	if moved := m.path(tidyPath(name)); moved != name {
		return value.Str(moved).WithPos(text.Pos())
	}
	return text
}

func (m Move) file(s *record.Scene) {
	s.Definitions = m.Definitions(s.Definitions)
	for t := range s.Records {
		m.Thing(t)
	}
}

// Include returns a scene's includes, moved, in a new slice.
func (m Move) Include(paths []string) (moved []string) {
	for _, name := range paths {
		moved = append(moved, m.path(name))
	}
	return moved
}

// Definitions returns project components with their paths moved, in a new slice.
func (m Move) Definitions(definitions []value.Value) []value.Value {
	return slices.Clone(mapCode(value.List(definitions...), m.registry, m.text).Items())
}

// Thing moves the paths of one record, and reports whether it had any. Then it gets a new slice of Components.
func (m Move) Thing(t *record.Thing) (changed bool) {
	for i, c := range t.Components {
		def := m.registry.Get(c.Type)
		if def == nil {
			continue
		}
		if fields := mapFields(def, c.Fields, m.registry, m.text); !fields.Same(c.Fields) {
			t.Components = slices.Clone(t.Components)
			t.Components[i].Fields, changed = fields, true
		}
	}
	flow := t.Flow
	t.Flow = mapCode(flow, m.registry, m.text)
	return changed || !t.Flow.Same(flow)
}

// mapFields passes the text in a component's fields through change, that of keyframe actions too.
func mapFields(def *world.Definition, fields value.Value, registry *world.Registry, change textMapper) value.Value {
	return rebuilt(fields, func(m value.Member) value.Member {
		spec := def.Fields.Get(m.Key)
		if m.Value = spec.MapText(m.Value, change); isTimeline(def, spec) {
			m.Value = mapCode(m.Value, registry, change)
		}
		return m
	})
}

func isTimeline(def *world.Definition, spec *field.Spec) bool {
	return def.Timeline != nil && spec != nil && spec.Name == def.Timeline.Field
}

var targetSpec = field.Ref("target", "")

// mapCode passes through change the text that Steps, nodes and keyframes give as targets and
// parameters, and that of fields' defaults, anywhere in a flow, a definition or an action.
func mapCode(v value.Value, registry *world.Registry, change textMapper) value.Value {
	return rebuilt(v, func(m value.Member) value.Member {
		switch {
		case strings.EqualFold(m.Key, "default") && v.Fold("type").Kind() == value.KindString:
			if specs, _ := field.ParseAll(value.Record(value.M("field", v))); len(specs) == 1 {
				m.Value = specs[0].MapText(m.Value, change)
			}
		case strings.EqualFold(m.Key, "target") && v.Fold("component").Kind() == value.KindString:
			m.Value = targetSpec.MapText(m.Value, change)
		case strings.EqualFold(m.Key, "params") && v.Fold("component").Kind() == value.KindString:
			m.Value = field.Record("", "", paramsOf(v, registry)...).MapText(m.Value, change)
		case m.Value.Len() > 0:
			m.Value = mapCode(m.Value, registry, change)
		}
		return m
	})
}

// paramsOf returns the parameters of the action or condition that a record names, if it is known.
func paramsOf(call value.Value, registry *world.Registry) field.Specs {
	def := registry.Get(call.Fold("component").Str())
	if def == nil {
		return nil
	}
	action, err := def.Action(call.Fold("action").Str())
	if err != nil {
		action, err = def.Condition(call.Fold("condition").Str())
	}
	if err != nil {
		return nil
	}
	return action.Params
}
