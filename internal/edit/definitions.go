package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diorama/internal/safefile"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// ProjectComponent is one of the scene's own or included component records.
type ProjectComponent struct {
	ID         string
	Record     value.Value
	Origin     string            // the included file that holds it, which makes it read-only here; or ""
	Definition *world.Definition // nil while an error keeps it out of the Registry
}

// ProjectComponents lists the scene's own components, broken ones too, and then the included ones.
func (e *Editor) ProjectComponents() (list []ProjectComponent) {
	add := func(records []value.Value, origin string) {
		for _, v := range records {
			c := ProjectComponent{ID: v.Fold("id").Str(), Record: v, Origin: origin}
			if def := e.registry.Get(c.ID); def != nil && def.Record.Equal(v) {
				c.Definition = def
			}
			list = append(list, c)
		}
	}
	add(e.scene.Definitions, "")
	for _, file := range e.scene.Included {
		add(file.Scene.Definitions, file.Path)
	}
	return list
}

func (e *Editor) definitionIndex(id string) int {
	return slices.IndexFunc(e.scene.Definitions, func(v value.Value) bool { return strings.EqualFold(v.Fold("id").Str(), id) })
}

// ownDefinition returns the index of a project component that may be changed here.
func (e *Editor) ownDefinition(id string) (int, error) {
	if i := e.definitionIndex(id); i >= 0 {
		return i, nil
	}
	switch def, err := e.registry.Lookup(id); {
	case err != nil:
		return -1, err
	case def.IsProject():
		return -1, fmt.Errorf("%s is included from %s; open that file to change it", def.ID, def.Origin)
	default:
		return -1, fmt.Errorf("%s is a built-in, and cannot be changed", def.ID)
	}
}

// DefinitionProblems returns the problems of one project component, in its record and in its code.
func (e *Editor) DefinitionProblems(id string) []diag.Diagnostic {
	problems := scene.NewChecker(e.scene, e.registry, e.assets).Scene()
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Record != 0 || !strings.EqualFold(d.Component, id) })
}

// Define adds a project component, or replaces the one with its id. It refuses a record that cannot be registered.
// Errors in its code, and saved values that no longer fit, are warnings.
func (e *Editor) Define(definition value.Value) error {
	id := definition.Fold("id").Str()
	if definition.Kind() != value.KindRecord || id == "" {
		return errors.New(`a component is a record with an id, such as {id: "poison"}`)
	}
	if _, err := e.ownDefinition(id); err != nil && e.registry.Get(id) != nil {
		return fmt.Errorf("the id %q is taken: %w", id, err)
	}
	return e.Do("Define "+id, func() error {
		losses, registered := e.Losses(id, definition), e.registry.List()
		if err := e.SetDefinition(id, "", definition); err != nil {
			return err
		}
		problems := e.DefinitionProblems(id)
		if i := slices.IndexFunc(problems, isError); i >= 0 && e.registry.Get(id) == nil {
			return problems[i]
		}
		for _, def := range registered {
			if e.registry.Get(def.ID) == nil {
				return fmt.Errorf("that would break %s: %v", def.ID, errors.Join(mapped(e.DefinitionProblems(def.ID), func(d diag.Diagnostic) error { return d })...))
			}
		}
		for _, d := range slices.Concat(problems, losses[:min(len(losses), maxWarnings)]) {
			d.Severity = diag.Warning
			e.warnings = append(e.warnings, d)
		}
		return nil
	})
}

// SetDefinition replaces the record of one of the scene's own components, or adds it if there is none with that id.
// A broken record is stored too. If its version rises, saved values are migrated in the same step; so write
// the migration first. To change the id, or a member's name, use RenameMember. In play it reaches the game at once.
func (e *Editor) SetDefinition(id, label string, definition value.Value) error {
	return e.Do(label, func() error {
		definition, err := e.prepared(definition, 0)
		if err != nil {
			return err
		}
		versions := e.versions()
		e.changeHeader(func(h *header) {
			if i := e.definitionIndex(id); i >= 0 {
				h.definitions[i] = definition
			} else {
				h.definitions = append(h.definitions, definition)
			}
		})
		if !maps.Equal(versions, e.versions()) {
			e.migrate()
		}
		return nil
	})
}

// versions returns the version of each registered component, by its id.
func (e *Editor) versions() map[string]int {
	versions := map[string]int{}
	for _, def := range e.registry.List() {
		versions[def.ID] = def.Version
	}
	return versions
}

// migrate brings every record's components up to the versions that are now registered.
func (e *Editor) migrate() {
	outdated := func(c record.Component) bool {
		def := e.registry.Get(c.Type)
		return def != nil && (c.Version < def.Version || c.Type != def.ID)
	}
	for t := range e.scene.Records {
		if !slices.ContainsFunc(t.Components, outdated) {
			continue
		}
		e.change(t, func(t *record.Thing) {
			for _, d := range scene.Migrate(t, e.registry) {
				if d.Severity = diag.Warning; len(e.warnings) < maxWarnings {
					e.warnings = append(e.warnings, d)
				}
			}
		})
	}
}

// Undefine deletes a project component, and warns of who used it. Their data stays, as placeholders.
func (e *Editor) Undefine(id string) error {
	i, err := e.ownDefinition(id)
	if err != nil {
		return err
	}
	return e.Do("Delete component "+id, func() error {
		if users := e.Users(id); len(users) > 0 {
			e.warn(users[0].Place, "%s is deleted, and was used in %s; the data is kept", id, plural(len(users), "place"))
		}
		e.warnOfIncluders(id)
		e.changeHeader(func(h *header) { h.definitions = slices.Delete(h.definitions, i, i+1) })
		return nil
	})
}

// Losses lists the saved values that would change or stop being read if a component had another record,
// as after a change of a field's type or range, or its removal. The values themselves are never dropped.
func (e *Editor) Losses(id string, definition value.Value) (list []diag.Diagnostic) {
	old := e.registry.Get(id)
	specs, problems := field.ParseAll(definition.Fold("fields"))
	if old == nil || diag.HasErrors(problems) || definition.Fold("version").Int() > old.Version {
		return nil
	}
	for t := range e.scene.Records {
		c, n := t.Component(id), e.holder(t)
		if c == nil || n == nil {
			continue
		}
		for _, m := range c.Fields.Members() {
			if reason := loss(old.Fields.Get(m.Key), specs.Get(m.Key), m.Value); reason != "" {
				at := e.placeOf(e.shownAs(n, t), old.ID)
				at.Member = m.Key
				list = append(list, diag.Warningf(at, "%s", reason))
			}
		}
	}
	return list
}

// loss says what a saved value loses when another Spec reads it, or "" if nothing.
func loss(old, now *field.Spec, saved value.Value) string {
	if old == nil {
		return ""
	}
	was, _, err := old.Authored(saved)
	if err != nil {
		return ""
	}
	if now == nil {
		return fmt.Sprintf("%v would no longer be used", saved)
	}
	is, formulas, err := now.Authored(saved)
	if err != nil {
		return err.Error()
	}
	if back, err := old.Coerce(is); len(formulas) == 0 && (err != nil || !back.Equal(was)) {
		return fmt.Sprintf("%v would become %v", saved, is)
	}
	return ""
}

// ExportComponent writes a project component to a file of its own.
func (e *Editor) ExportComponent(id, path string) error {
	e.Flush()
	for _, c := range e.ProjectComponents() {
		if strings.EqualFold(c.ID, id) {
			return safefile.Write(path, scene.MarshalComponent(c.Record))
		}
	}
	_, err := e.ownDefinition(id)
	return err
}

// ErrReplaces is what ImportComponent gives for a component whose id the scene already has.
var ErrReplaces = errors.New("the scene already has a component with this id")

// ImportComponent defines the component in a file that ExportComponent wrote, and returns its id.
// One that would replace another needs replace; without it the error is ErrReplaces.
func (e *Editor) ImportComponent(path string, replace bool) (id string, err error) {
	definition, err := scene.ReadComponent(path)
	if err != nil {
		return "", err
	}
	if id = definition.Fold("id").Str(); e.definitionIndex(id) >= 0 && !replace {
		return id, ErrReplaces
	}
	return id, e.Do("Import "+id, func() error { return e.Define(definition) })
}

// FreeComponentID returns an id like the one wanted that no component has.
func (e *Editor) FreeComponentID(wanted string) string {
	return freeName(wanted, func(id string) bool { return e.registry.Get(id) != nil || e.definitionIndex(id) >= 0 })
}

// Bench returns a scene to try a component in, for play.New with Keep: the document's components,
// blueprints and variables, and one Thing, named "bench", that has the component with some fields set.
func (e *Editor) Bench(component string, fields value.Value) *record.Scene {
	stage, t := e.emptyStage().Clone(), e.scene.NewThing()
	t.Props, t.Components = t.Props.With("name", value.Str("bench")), []record.Component{{Type: component, Fields: fields}}
	stage.Root.Add(t)
	return stage
}
