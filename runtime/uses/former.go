package uses

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// FormerNames holds the renames that a scene and its project remember, each from a former name straight to today's.
// A former name that something has taken again means that thing.
type FormerNames struct {
	scene    *record.Scene
	registry *world.Registry
	today    map[name]record.Rename
	moves    []record.Rename // of files, oldest first

	variables map[string]bool // nil until one is asked for
}

// name is a name with what has it, as play compares them.
type name struct {
	kind         record.RenameKind
	in, of, text string
}

func nameOf(kind record.RenameKind, in, of, text string) name {
	if !isCaseSensitive(kind) {
		text = strings.ToLower(strings.TrimSpace(text))
	}
	return name{kind, strings.ToLower(in), strings.ToLower(of), text}
}

// NewFormerNames needs the headers of the scene and of what it includes, and their components in the Registry.
func NewFormerNames(s *record.Scene, registry *world.Registry) *FormerNames {
	f := &FormerNames{scene: s, registry: registry, today: map[name]record.Rename{}}
	later := map[name]string{} // what each name at this point of the history ends up as
	for _, r := range slices.Backward(s.AllRenames()) {
		if r.Kind == record.RenameFile {
			f.moves = append(f.moves, r)
			continue
		}
		r = followed(r, later)
		from, to := nameOf(r.Kind, r.In, r.Of, r.From), nameOf(r.Kind, r.In, r.Of, r.To)
		if last, again := later[to]; again {
			r.To = last
		}
		delete(later, to)
		if later[from] = r.To; f.today[from].Kind == "" && r.From != "" && r.To != "" {
			f.today[from] = r
		}
	}
	slices.Reverse(f.moves)
	return f
}

// ownerKinds gives the kind of what the Of of a Rename names.
var ownerKinds = map[record.RenameKind]record.RenameKind{
	record.RenameActionParam:    record.RenameAction,
	record.RenameConditionParam: record.RenameCondition,
	record.RenamePayload:        record.RenameEvent,
}

// followed gives a Rename the In and Of that later renames leave it with.
func followed(r record.Rename, later map[name]string) record.Rename {
	follow := func(kind record.RenameKind, in, of, text string) string {
		if last, renamed := later[nameOf(kind, in, of, text)]; renamed && text != "" {
			return last
		}
		return text
	}
	if r.Kind == record.RenameThing {
		r.In = follow(record.RenameBlueprint, "", "", r.In)
		return r
	}
	if r.In = follow(record.RenameComponent, "", "", r.In); r.Kind != record.RenameMember {
		r.Of = follow(ownerKinds[r.Kind], r.In, "", r.Of)
		return r
	}
	steps := r.Members()
	r.Of = follow(record.RenameField, r.In, "", steps[0])
	for _, step := range steps[1:] {
		r.Of += "." + follow(record.RenameMember, r.In, r.Of, step)
	}
	return r
}

// Today returns today's name for a component, or if one is given, for a field of it.
func (f *FormerNames) Today(component, text string) string {
	kind := record.RenameField
	if component == "" {
		kind = record.RenameComponent
	}
	if r, renamed := f.today[nameOf(kind, component, "", text)]; renamed && f.applies(r) {
		return r.To
	}
	return text
}

// MovedTo returns where some renames have taken a file that is gone, or else its name. Paths are from the root.
// It starts from the newest move that fits, since the path may have been written at any time.
func MovedTo(moves []record.Rename, file string, exists func(name string) bool) string {
	for first := len(moves) - 1; first >= 0; first-- {
		if Moved(moves[first], file) == file {
			continue
		}
		if exists(file) {
			break
		}
		now := file
		for _, r := range moves[first:] {
			now = Moved(r, now)
		}
		if exists(now) {
			return now
		}
	}
	return file
}

// applies reports whether a Rename's old name means nothing today, and its new one does.
func (f *FormerNames) applies(r record.Rename) bool {
	return !f.knows(r, r.From) && f.knows(r, r.To) && !f.migrates(r)
}

// knows reports whether a name is declared among those that the renamed one is among.
func (f *FormerNames) knows(r record.Rename, text string) bool {
	def := f.registry.Get(r.In)
	switch r.Kind {
	case record.RenameComponent:
		return f.registry.Get(text) != nil || f.defines(text)
	case record.RenameVariable:
		return f.hasVariable(text)
	case record.RenameInput:
		_, isKey := field.KeyName(text)
		return isKey || slices.ContainsFunc(f.scene.Inputs().Names(), func(other string) bool { return strings.EqualFold(other, text) })
	case record.RenameBlueprint:
		b, _ := f.scene.Blueprint(text)
		return b != nil
	case record.RenameThing:
		return f.hasPart(r.In, text)
	}
	return def != nil && hasMember(def, r, text)
}

func (f *FormerNames) hasVariable(text string) bool {
	if f.variables == nil {
		f.variables = map[string]bool{}
		for _, m := range f.scene.AllVariables().Members() {
			f.variables[m.Key] = true
		}
	}
	return f.variables[text]
}

// defines reports whether a file declares a component, even a broken one.
func (f *FormerNames) defines(id string) bool {
	has := func(s *record.Scene) bool {
		return slices.ContainsFunc(s.Definitions, func(d value.Value) bool { return strings.EqualFold(d.Fold("id").Str(), id) })
	}
	return has(f.scene) || slices.ContainsFunc(f.scene.Included, func(file record.Included) bool { return has(file.Scene) })
}

func (f *FormerNames) hasPart(blueprint, text string) bool {
	if b, _ := f.scene.Blueprint(blueprint); b != nil && b.Object != nil {
		for t := range b.Object.Records {
			if t.Name() == text {
				return true
			}
		}
	}
	return false
}

func hasMember(def *world.Definition, r record.Rename, text string) bool {
	var err error
	switch r.Kind {
	case record.RenameAction:
		_, err = def.Action(text)
	case record.RenameCondition:
		_, err = def.Condition(text)
	case record.RenameEvent:
		return def.Event(text) != nil
	case record.RenameMember:
		specs := def.Fields
		for _, step := range r.Members() {
			spec := specs.Get(step)
			for spec != nil && spec.Of != nil {
				spec = spec.Of
			}
			if spec == nil {
				return false
			}
			specs = spec.Fields
		}
		return specs.Get(text) != nil
	default:
		return script.Owner{Kind: r.Kind, In: r.In, Of: r.Of}.Specs(def).Get(text) != nil
	}
	return err == nil
}

// migrates reports whether the component's own migrations speak of a former field or member, which is then theirs to deal with.
func (f *FormerNames) migrates(r record.Rename) bool {
	if r.Kind != record.RenameField && r.Kind != record.RenameMember {
		return false
	}
	return AnyText(f.registry.Get(r.In).Record.Fold("migrate"), func(text string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(text, isNoLetter), func(word string) bool { return strings.EqualFold(word, r.From) })
	})
}
