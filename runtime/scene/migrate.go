package scene

import (
	"maps"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Migrate brings one record's components up to their Definitions' versions, and revives those that
// were kept as MMS text. If any changes, t gets a new slice of Components. One whose migration
// fails is reported and stays as it came, as a placeholder.
func Migrate(t *record.Thing, registry *world.Registry) (problems []diag.Diagnostic) {
	shared := true
	for i := range t.Components {
		c := t.Components[i]
		def := registry.Get(c.Type)
		if def == nil || c.Version == def.Version && c.Type == def.ID && !c.IsForeign() {
			continue
		}
		if c.IsForeign() {
			c = revived(t, c, registry)
		}
		if err := upgrade(&c, def); err != nil {
			d := diag.From(err, diag.Place{})
			d.Offset, d.Record, d.Thing, d.Component = c.Pos, uint64(t.ID), t.Name(), def.ID
			problems = append(problems, d)
			continue
		}
		if shared {
			t.Components, shared = slices.Clone(t.Components), false
		}
		t.Components[i] = c
	}
	return problems
}

func revived(t *record.Thing, c record.Component, registry *world.Registry) record.Component {
	v, comments := mms.Revive(c.Extra.Get(mms.KeySource), t.Comments, registry)
	var holder record.Thing
	if !v.IsSet() || c.Extra.Len() > 1 || !(&reader{registry: registry}).component(&holder, unplaced(v)) {
		return c
	}
	holder.Components[0].Pos, t.Comments = c.Pos, comments
	return holder.Components[0]
}

func upgrade(c *record.Component, def *world.Definition) error {
	if c.Version > 0 && c.Version < def.Version {
		fields := c.Fields.Or(value.Record())
		for _, from := range slices.Sorted(maps.Keys(def.Migrate)) {
			if from < c.Version || from >= def.Version {
				continue
			}
			var err error
			if fields, err = def.Migrate[from](fields); err != nil {
				d := diag.From(err, diag.Place{})
				d.Member = "migrate." + value.Int(from).JSON()
				return d
			}
		}
		c.Fields, c.Version = fields, def.Version
	}
	settle(c, def)
	return nil
}
