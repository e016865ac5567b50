package uses

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

var aScene = record.Mention{Kind: record.RenameFile, Type: field.TypeScene}

// Settings walks a scene's or a project's settings: the inputs that they declare, the variables that persist,
// and what the types of the others say that they name.
func (w Walk) Settings(settings value.Value) value.Value {
	k := w.start(diag.Place{})
	settings = mapMembers(settings, func(m value.Member) value.Member {
		if spec := record.Settings().Get(m.Key); spec != nil && spec.Name != "inputs" && spec.Name != "persist" {
			m.Value = k.value(m.Value, script.Holder{Spec: spec}, nowhere)
		}
		return m
	})
	settings = mapAt(settings, func(inputs value.Value) value.Value {
		return k.keys(inputs, record.Mention{Kind: record.RenameInput, Form: record.Declared})
	}, "inputs")
	return mapAt(settings, func(names value.Value) value.Value {
		return names.MapLeaves(func(name value.Value) value.Value { return k.text(name, record.Mention{Kind: record.RenameVariable}) })
	}, "persist")
}

// Variables walks a record of variables: the names that it declares, and their values.
func (w Walk) Variables(variables value.Value) value.Value {
	k, owner := w.start(diag.Place{}), script.Owner{Kind: record.RenameVariable}
	variables = mapMembers(variables, func(m value.Member) value.Member {
		m.Value = k.value(m.Value, owner.Holder(nil, m.Key), nowhere)
		return m
	})
	return k.keys(variables, record.Mention{Kind: record.RenameVariable, Form: record.Declared})
}

// Includes walks the paths that a file includes. The result is a new slice only if one changed.
func (w Walk) Includes(paths []string) []string {
	k := w.start(diag.Place{})
	return k.names(paths, aScene, 0)
}

// Project walks a project file. If nothing changes, it returns the Project that it was given.
func (w Walk) Project(p *record.Project) *record.Project {
	if p == nil {
		return nil
	}
	k, c := w.start(diag.Place{}), *p
	c.Start, c.Include = k.text(value.Str(p.Start), aScene).Str(), w.Includes(p.Include)
	c.Settings, c.Variables = w.Settings(p.Settings), w.Variables(p.Variables)
	c.Stored = k.names(p.Stored, record.Mention{Kind: record.RenameVariable}, 0)
	aTable := record.Mention{Kind: record.RenameFile, Type: field.TypeFile}
	c.Translations = k.text(value.Str(p.Translations), aTable).Str()
	c.Tables, _ = mapSlice(p.Tables, func(t record.TableFile) (record.TableFile, bool) {
		path := k.text(value.Str(t.Path), aTable).Str()
		return record.TableFile{Name: t.Name, Path: path}, path != t.Path
	})
	if c.Start == p.Start && c.Translations == p.Translations && slices.Equal(c.Tables, p.Tables) && slices.Equal(c.Include, p.Include) && slices.Equal(c.Stored, p.Stored) &&
		c.Settings.Same(p.Settings) && c.Variables.Same(p.Variables) {
		return p
	}
	return &c
}

// Changes is what a Walk makes of one scene file.
type Changes struct {
	Records    []ChangedRecord
	Blueprints map[*record.Blueprint]string // the new ids
	// Header says whether any of those below differs from the scene's. Each is given whole.
	Header              bool
	Settings, Variables value.Value
	Include             []string
	Definitions         []value.Value
}

// ChangedRecord is one of a scene's records, and what it becomes.
type ChangedRecord struct {
	Record *record.Thing
	To     record.Thing
}

// Any reports whether anything changes.
func (c Changes) Any() bool { return c.Header || len(c.Records)+len(c.Blueprints) > 0 }

// Scene walks all of one scene's own file, and changes nothing. What it includes, and its project, are other files.
func (w Walk) Scene(s *record.Scene) Changes {
	c := w.header(s)
	for _, b := range s.Blueprints {
		k := w.start(diag.Place{Blueprint: b.ID})
		if id := k.mention(record.Mention{Kind: record.RenameBlueprint, Text: b.ID, Form: record.Declared}, b.Pos); id != b.ID {
			if c.Blueprints == nil {
				c.Blueprints = map[*record.Blueprint]string{}
			}
			c.Blueprints[b] = id
		}
		if b.Object != nil {
			c.Records = w.inBlueprint(b.ID).records(b.Object, c.Records)
		}
	}
	c.Records = w.records(s.Root, c.Records)
	return c
}

func (w Walk) header(s *record.Scene) Changes {
	c := Changes{Settings: w.Settings(s.Settings), Variables: w.Variables(s.Variables), Include: w.Includes(s.Include)}
	c.Definitions, c.Header = w.Definitions(s.Definitions)
	c.Header = c.Header || !c.Settings.Same(s.Settings) || !c.Variables.Same(s.Variables) || !slices.Equal(c.Include, s.Include)
	return c
}

// inBlueprint returns the Walk whose Places name a blueprint.
func (w Walk) inBlueprint(id string) Walk {
	change := w.Change
	w.Change = func(m record.Mention) string {
		m.Place.Blueprint = id
		return change(m)
	}
	return w
}

func (w Walk) records(top *record.Thing, list []ChangedRecord) []ChangedRecord {
	for t := range top.Records {
		if to, changed := w.Thing(*t); changed {
			list = append(list, ChangedRecord{t, to})
		}
	}
	return list
}

// Apply makes the changes in the scene that they were found in.
func (c Changes) Apply(s *record.Scene) {
	s.Settings, s.Variables, s.Include, s.Definitions = c.Settings, c.Variables, c.Include, c.Definitions
	for _, changed := range c.Records {
		*changed.Record = changed.To
	}
	for b, id := range c.Blueprints {
		b.ID = id
	}
	s.BlueprintsChanged()
}
