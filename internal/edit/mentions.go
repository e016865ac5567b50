package edit

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// The questions that the editor asks of the walk.

// mention is a selector as it is written somewhere.
type mention struct {
	text  string
	place diag.Place
	many  bool // it means all that it matches, and not just the nearest
	// nearest says that a name in it means only its nearest bearers, though it is many.
	nearest bool
}

// selectors returns the Walk that passes each selector through a change.
func (d *Document) selectors(change func(mention) string) uses.Walk {
	return uses.Selectors(d.registry, func(m record.Mention) string {
		many := m.Type == field.TypeSelector
		return change(mention{m.Text, m.Place, many, many && !m.InCode && m.Place.Node == ""})
	})
}

func (d *Document) mapRefs(t record.Thing, change func(mention) string) record.Thing {
	t, _ = d.selectors(change).Thing(t)
	return t
}

// watching returns the Walk that shows each sure Mention to a function, and changes nothing.
func (d *Document) watching(see func(record.Mention)) uses.Walk {
	return uses.Walk{Registry: d.Registry(), Change: func(m record.Mention) string {
		if m.Form < record.Doubtful {
			see(m)
		}
		return m.Text
	}}
}

// eachMention shows a function each sure Mention in the scene and in what it includes.
func (d *Document) eachMention(see func(record.Mention)) {
	walk := d.watching(see)
	walk.Scene(d.scene)
	for _, file := range d.scene.Included {
		walk.Scene(file.Scene)
	}
}

// usesVariable reports whether the scene, or what it includes, names a variable.
func (d *Document) usesVariable(name string) (used bool) {
	d.eachMention(func(m record.Mention) {
		used = used || m.Kind == record.RenameVariable && m.Text == name && m.Form != record.Declared
	})
	return used
}

// Users lists the Things, blueprints, flows and other components of the file that use a component.
func (cs *ComponentSet) Users(component string) (list []Use) {
	d := cs.doc
	d.index.follow()
	renamer := uses.NewRenamer(d.registry, record.Rename{Kind: record.RenameComponent, From: component, To: component + "2"}, uses.Where{})
	var holder *record.Thing
	walk := d.watching(func(m record.Mention) {
		at := m.Place
		if at.Offset = 0; holder != nil && at.Member == "" {
			at.Component = ""
		}
		use := Use{Place: d.refs.placeOfSite(site{mention: mention{place: at}, holder: holder}), Text: component}
		if renamer.Change(m) != m.Text && (len(list) == 0 || list[len(list)-1] != use) {
			list = append(list, use)
		}
	})
	for holder = range d.scene.Records {
		if uses.MayHold(holder, uses.Containing(component)) {
			walk.Thing(*holder)
		}
	}
	holder = nil
	for _, c := range cs.List() {
		if !strings.EqualFold(c.ID, component) {
			walk.Definition(c.Record)
		}
	}
	return list
}

// needs is the project components and blueprints that some records use or name, however indirectly.
type needs struct {
	definitions []value.Value
	blueprints  []*record.Blueprint
}

func (d *Document) needs(things []*record.Thing, definitions []value.Value) needs {
	n, things := needs{definitions: slices.Clone(definitions)}, slices.Clone(things)
	components := d.Components.List()
	walk := d.watching(func(m record.Mention) {
		switch m.Kind {
		case record.RenameBlueprint:
			if b, _ := d.scene.Blueprint(m.Text); b != nil && b.Object != nil && !slices.Contains(n.blueprints, b) {
				n.blueprints, things = append(n.blueprints, b), append(things, b.Object)
			}
		case record.RenameComponent:
			i := slices.IndexFunc(components, func(c ProjectComponent) bool { return strings.EqualFold(c.ID, m.Text) })
			if i >= 0 && !slices.ContainsFunc(n.definitions, components[i].Record.Same) {
				n.definitions = append(n.definitions, components[i].Record)
			}
		}
	})
	for walked := 0; len(things) > 0 || walked < len(n.definitions); {
		if len(things) == 0 {
			walk.Definition(n.definitions[walked])
			walked++
			continue
		}
		top := things[0]
		things = things[1:]
		for t := range top.Records {
			walk.Thing(*t)
		}
	}
	return n
}

// movedTree passes a record that is in no document yet, and those below it, through a Walk.
func movedTree(walk uses.Walk, top *record.Thing) *record.Thing {
	for t := range top.Records {
		*t, _ = walk.Thing(*t)
	}
	return top
}
