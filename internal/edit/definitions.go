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

// ComponentSet is the project components that a Document can use, and the commands on them.
// A command on an included component changes the file that holds it.
type ComponentSet struct{ doc *Document }

// ProjectComponent is one of the scene's own or included component records.
type ProjectComponent struct {
	ID         string
	Record     value.Value
	Origin     string            // the included file that holds it, or ""
	Definition *world.Definition // nil while an error keeps it out of the Registry
}

// List returns the scene's own components, broken ones too, and then the included ones.
func (cs *ComponentSet) List() (list []ProjectComponent) {
	add := func(records []value.Value, origin string) {
		for _, v := range records {
			c := ProjectComponent{ID: v.Fold("id").Str(), Record: v, Origin: origin}
			if def := cs.doc.registry.Get(c.ID); def != nil && def.Record.Equal(v) {
				c.Definition = def
			}
			list = append(list, c)
		}
	}
	add(cs.doc.Scene().Definitions, "")
	for _, file := range cs.doc.scene.Included {
		add(file.Scene.Definitions, file.Path)
	}
	return list
}

func (cs *ComponentSet) index(id string) int {
	return slices.IndexFunc(cs.doc.scene.Definitions, func(v value.Value) bool { return strings.EqualFold(v.Fold("id").Str(), id) })
}

// find returns the Document that holds a project component, and its index there.
func (cs *ComponentSet) find(id string) (*Document, int, error) {
	for _, d := range append([]*Document{cs.doc}, cs.doc.Included()...) {
		if i := d.Components.index(id); i >= 0 {
			return d, i, nil
		}
	}
	def, err := cs.doc.registry.Lookup(id)
	if err == nil {
		err = fmt.Errorf("%s is a built-in, and cannot be changed", def.ID)
	}
	return nil, -1, err
}

// Problems returns the problems of one project component, in its record and in its code.
func (cs *ComponentSet) Problems(id string) []diag.Diagnostic {
	problems := scene.NewChecker(cs.doc.Scene(), cs.doc.registry, cs.doc.assets).Scene()
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Record != 0 || !strings.EqualFold(d.Component, id) })
}

// Define adds a project component, or replaces the one with its id. It refuses a record that cannot be registered.
// Errors in its code, and saved values that no longer fit, are warnings.
func (cs *ComponentSet) Define(definition value.Value) error {
	id := definition.Fold("id").Str()
	if definition.Kind() != value.KindRecord || id == "" {
		return errors.New(`a component is a record with an id, such as {id: "poison"}`)
	}
	return cs.doc.history.Do("Define "+id, func() error {
		losses, registered := cs.Losses(id, definition), cs.doc.registry.List()
		if err := cs.Set(id, "", definition); err != nil {
			return err
		}
		problems := cs.Problems(id)
		if i := slices.IndexFunc(problems, isError); i >= 0 && !cs.isRegistered(id) {
			return problems[i]
		}
		for _, def := range registered {
			if cs.doc.registry.Get(def.ID) == nil {
				return fmt.Errorf("that would break %s: %v", def.ID, errors.Join(mapped(cs.Problems(def.ID), func(d diag.Diagnostic) error { return d })...))
			}
		}
		for _, d := range slices.Concat(problems, losses[:min(len(losses), maxWarnings)]) {
			d.Severity = diag.Warning
			cs.doc.history.warnings = append(cs.doc.history.warnings, d)
		}
		return nil
	})
}

// Set replaces the record of a component, or adds it to the scene if there is none with that id. A broken record is
// stored too. If its version rises, saved values are migrated in the same step; so write the migration first.
// To change the id, or a member's name, use Rename. In play it reaches the game at once.
func (cs *ComponentSet) Set(id, label string, definition value.Value) error {
	d := cs.doc
	return d.history.Do(label, func() error {
		definition, err := d.prepared(definition, 0)
		if err != nil {
			return err
		}
		owner, i, _ := cs.find(id)
		versions := cs.versions()
		if owner == nil {
			d.changeHeader(func(h *header) { h.definitions = append(h.definitions, definition) })
		} else {
			owner.changeHeader(func(h *header) { h.definitions[i] = d.pathsTo(owner).Definition(definition) })
		}
		if !maps.Equal(versions, cs.versions()) {
			for _, user := range d.project.loaded() { // the others are migrated as they are read
				if user == d || user == owner || user.includes.has(owner) {
					user.Components.migrate()
				}
			}
		}
		return nil
	})
}

// versions returns the version of each registered component, by its id.
func (cs *ComponentSet) versions() map[string]int {
	versions := map[string]int{}
	for _, def := range cs.doc.Registry().List() {
		versions[def.ID] = def.Version
	}
	return versions
}

// migrate brings every record's components up to the versions that are now registered.
func (cs *ComponentSet) migrate() {
	cs.doc.includes.catchUp()
	outdated := func(c record.Component) bool {
		def := cs.doc.registry.Get(c.Type)
		return def != nil && (c.Version < def.Version || c.Type != def.ID)
	}
	for t := range cs.doc.scene.Records {
		if !slices.ContainsFunc(t.Components, outdated) {
			continue
		}
		cs.doc.change(t, func(t *record.Thing) {
			for _, d := range scene.Migrate(t, cs.doc.registry) {
				if d.Severity = diag.Warning; len(cs.doc.history.warnings) < maxWarnings {
					cs.doc.history.warnings = append(cs.doc.history.warnings, d)
				}
			}
		})
	}
}

// Undefine deletes a project component, and warns of who used it. Their data stays, as placeholders.
func (cs *ComponentSet) Undefine(id string) error {
	owner, i, err := cs.find(id)
	if err != nil {
		return err
	}
	return cs.doc.history.Do("Delete component "+id, func() error {
		docs, _ := owner.project.includersMentioning(owner, id) // a scene that cannot be read keeps its data too
		for _, d := range docs {
			if users := d.Components.Users(id); len(users) > 0 {
				d.history.warn(users[0].Place, "%s is deleted, and was used in %s%s; the data is kept", id, plural(len(users), "place"), d.elsewhere(cs.doc))
			}
		}
		owner.changeHeader(func(h *header) { h.definitions = slices.Delete(h.definitions, i, i+1) })
		return nil
	})
}

// Losses lists the saved values that would change or stop being read if a component had another record,
// as after a change of a field's type or range, or its removal. The values themselves are never dropped.
func (cs *ComponentSet) Losses(id string, definition value.Value) (list []diag.Diagnostic) {
	old := cs.doc.registry.Get(id)
	specs, problems := field.ParseAll(definition.Fold("fields"))
	if old == nil || diag.HasErrors(problems) || definition.Fold("version").Int() > old.Version {
		return nil
	}
	for t := range cs.doc.scene.Records {
		c, n := t.Component(id), cs.doc.index.holder(t)
		if c == nil || n == nil {
			continue
		}
		for _, m := range c.Fields.Members() {
			if reason := loss(old.Fields.Get(m.Key), specs.Get(m.Key), m.Value); reason != "" {
				at := cs.doc.placeOf(cs.doc.index.shownAs(n, t), old.ID)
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

// Export writes a project component to a file of its own.
func (cs *ComponentSet) Export(id, path string) error {
	cs.doc.notices.Flush()
	for _, c := range cs.List() {
		if strings.EqualFold(c.ID, id) {
			return safefile.Write(path, scene.MarshalComponent(c.Record))
		}
	}
	_, _, err := cs.find(id)
	return err
}

// ErrReplaces is what Import gives for a component whose id the scene already has.
var ErrReplaces = errors.New("the scene already has a component with this id")

// Import defines the component in a file that Export wrote, and returns its id.
// One that would replace another needs replace; without it the error is ErrReplaces.
func (cs *ComponentSet) Import(path string, replace bool) (id string, err error) {
	definition, err := scene.ReadComponent(path)
	if err != nil {
		return "", err
	}
	id = definition.Fold("id").Str()
	if owner, _, _ := cs.find(id); owner != nil && !replace {
		return id, ErrReplaces
	}
	return id, cs.doc.history.Do("Import "+id, func() error { return cs.Define(definition) })
}

// FreeID returns an id like the one wanted that no component has.
func (cs *ComponentSet) FreeID(wanted string) string {
	return freeName(wanted, func(id string) bool { return cs.doc.registry.Get(id) != nil || cs.index(id) >= 0 })
}

// Bench returns a scene to try a component in, for play.New with Keep: the document's components,
// blueprints and variables, and one Thing, named "bench", that has the component with some fields set.
func (cs *ComponentSet) Bench(component string, fields value.Value) *record.Scene {
	bench, t := cs.doc.withoutThings().Clone(), cs.doc.scene.NewThing()
	t.Props, t.Components = t.Props.With("name", value.Str("bench")), []record.Component{{Type: component, Fields: fields}}
	bench.Root.Add(t)
	return bench
}

func (cs *ComponentSet) isRegistered(id string) bool {
	def := cs.doc.Registry().Get(id)
	return def != nil && def.IsProject()
}
