package edit

import (
	"errors"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// The commands that rename. Each reaches every scene and play-test of the project as one step, or refuses and
// names what it could not rewrite.

// RenameVariable renames one of the variables that the scene has.
func (d *Document) RenameVariable(from, to string) error {
	if variables := d.Variables(); !variables.Get(from).IsSet() {
		return diag.Unknown("the scene", "variable", from, variables.Keys())
	}
	if err := checkVariableName(to); err != nil || from == to {
		return err
	}
	return d.renameEverywhere(record.Rename{Kind: record.RenameVariable, From: from, To: to}, "variable",
		func(scene *Document) bool { return scene.Variables().Get(to).IsSet() })
}

// RenameInput renames one of the named inputs that the scene has. One that was there by default is declared first.
func (d *Document) RenameInput(from, to string) error {
	inputs, to := d.Scene().Inputs(), strings.TrimSpace(to)
	i := slices.IndexFunc(inputs.List, func(in record.NamedInput) bool { return strings.EqualFold(in.Name, from) })
	switch {
	case i < 0:
		return diag.Unknown("the scene", "input", from, inputs.Names())
	case to == inputs.List[i].Name:
		return nil
	}
	if err := checkInputName(to); err != nil {
		return err
	}
	input := inputs.List[i]
	return d.history.Do("Rename input "+input.Name, func() error {
		if input.Default {
			if err := d.bindInput(input.Name, value.Strings(input.Keys)); err != nil {
				return err
			}
		}
		return d.renameEverywhere(record.Rename{Kind: record.RenameInput, From: input.Name, To: to}, "input", func(scene *Document) bool {
			return !strings.EqualFold(to, input.Name) && slices.ContainsFunc(scene.Scene().Inputs().Names(), func(name string) bool { return strings.EqualFold(name, to) })
		})
	})
}

// Rename renames a blueprint.
func (bs *BlueprintSet) Rename(from, to string) error {
	owner, b, err := bs.find(from)
	if to = strings.ToValidUTF8(strings.TrimSpace(to), "\uFFFD"); err != nil || to == b.ID {
		return err
	}
	if to == "" {
		return errors.New("a blueprint needs a name")
	}
	return owner.renameEverywhere(record.Rename{Kind: record.RenameBlueprint, From: b.ID, To: to}, "blueprint", func(scene *Document) bool {
		other, _ := scene.Scene().Blueprint(to)
		return other != nil && !strings.EqualFold(b.ID, to)
	})
}

// memberKinds says what each kind of a component's member is called, and where the component declares it.
var memberKinds = map[record.RenameKind]struct{ noun, section, inner string }{
	record.RenameField:          {"field", "fields", ""},
	record.RenameMember:         {"member", "fields", ""},
	record.RenameAction:         {"action", "actions", ""},
	record.RenameCondition:      {"condition", "conditions", ""},
	record.RenameEvent:          {"event", "events", ""},
	record.RenameActionParam:    {"parameter", "actions", "params"},
	record.RenameConditionParam: {"parameter", "conditions", "params"},
	record.RenamePayload:        {"payload member", "events", "payload"},
}

// Rename renames a project component, or a member of one, with its saved values and its defaults.
func (cs *ComponentSet) Rename(r record.Rename) error {
	if err := field.CheckName(r.To); err != nil {
		return err
	}
	if r.Kind == record.RenameComponent {
		return cs.renameComponent(r)
	}
	owner, i, err := cs.find(r.In)
	if err != nil {
		return err
	}
	definition, noun := owner.scene.Definitions[i], memberKinds[r.Kind].noun
	r.In = definition.Fold("id").Str()
	names := siblingsOf(r, definition).Keys()
	at := slices.Index(names, r.From)
	if at < 0 {
		at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, r.From) })
	}
	if at < 0 {
		return diag.Unknown(strings.TrimSuffix(r.In+"."+r.Of, "."), noun, r.From, names)
	}
	if r.From = names[at]; r.From == r.To {
		return nil
	}
	return owner.renameEverywhere(r, noun, func(scene *Document) bool {
		i := scene.Components.index(r.In)
		return i >= 0 && !strings.EqualFold(r.From, r.To) && siblingsOf(r, scene.scene.Definitions[i]).Fold(r.To).IsSet()
	})
}

// siblingsOf returns the record, inside a component's, that has the renamed member as a key.
func siblingsOf(r record.Rename, definition value.Value) value.Value {
	kind := memberKinds[r.Kind]
	declared := definition.Fold(kind.section)
	if kind.inner != "" {
		return declared.At(r.Of, kind.inner)
	}
	if r.Kind != record.RenameMember {
		return declared
	}
	for name := range strings.SplitSeq(r.Of, ".") {
		spec := declared.Fold(name)
		for spec.Fold("of").IsSet() {
			spec = spec.Fold("of")
		}
		declared = spec.Fold("fields")
	}
	return declared
}

func (cs *ComponentSet) renameComponent(r record.Rename) error {
	owner, i, err := cs.find(r.From)
	if err != nil {
		return err
	}
	if r.From, r.In = owner.scene.Definitions[i].Fold("id").Str(), ""; r.From == r.To {
		return nil
	}
	return cs.doc.history.Do("Rename component "+r.From, func() error {
		worked := cs.isRegistered(r.From)
		err := owner.renameEverywhere(r, "component", func(scene *Document) bool {
			return !strings.EqualFold(r.From, r.To) && (scene.Registry().Get(r.To) != nil || scene.Components.index(r.To) >= 0)
		})
		if err == nil && worked && !cs.isRegistered(r.To) {
			if problems := cs.Problems(r.To); len(problems) > 0 {
				return problems[0]
			}
		}
		return err
	})
}
