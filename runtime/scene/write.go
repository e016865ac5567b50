package scene

import (
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Marshal returns the file for a scene: MMS if the name ends in .mms, else JSON.
// The same scene always gives the same bytes.
func Marshal(s *record.Scene, registry *world.Registry, name string) []byte {
	doc := document(s, registry)
	if IsMMS(name) {
		return mms.Format(doc, registry)
	}
	return doc.Pretty()
}

// ThingValue returns a Thing and all below it as a scene file holds them, for the clipboard.
// Every GUID that it has is written, so that refs among copies can follow them.
func ThingValue(t *record.Thing, registry *world.Registry) value.Value {
	return (&writer{registry: registry, allGUIDs: true}).thing(t, nil)
}

type writer struct {
	registry *world.Registry
	allGUIDs bool
	scene    *record.Scene
	wanted   map[uuid.UUID]bool // every GUID that some text mentions; made on first need
}

// entries builds a record, leaving out what is absent.
type entries []value.Member

func (e *entries) add(key string, v value.Value) {
	if v.IsSet() {
		*e = append(*e, value.M(key, v))
	}
}

func (e *entries) addText(key, text string) { e.add(key, unless(text == "", value.Str(text))) }

// addFilled adds a list or record unless it is empty.
func (e *entries) addFilled(key string, v value.Value) { e.add(key, unless(v.Len() == 0, v)) }

// with ends the record with what was not read. Items that a list refused go back to its end,
// and any other key that is now in use gets a new name.
func (e entries) with(extra value.Value) value.Value {
	written := e[:len(e):len(e)]
	if extra.Len() > 1 {
		extra = value.Record(slices.SortedStableFunc(slices.Values(extra.Members()), func(a, b value.Member) int { return extraRank(a) - extraRank(b) })...)
	}
	for _, m := range extra.Members() {
		i := slices.IndexFunc(written, func(other value.Member) bool { return other.Key == m.Key })
		if i >= 0 && e[i].Value.Kind() == value.KindList && m.Value.Kind() == value.KindList {
			e[i].Value = e[i].Value.Append(m.Value.Items()...)
			continue
		}
		for key := m.Key; i >= 0 && (m.Key == key || extra.Get(m.Key).IsSet()); {
			m.Key += " (unread)"
		}
		e = append(e, m)
	}
	return value.Record(e...)
}

// extraOrder fixes the place of the keys whose order MMS does not keep. All others stand at "", as they came.
var extraOrder = []string{"include", "projectComponents", "blueprints", "components", "removed", "overrides", "children", "objects", "", mms.KeyKept, mms.KeySource}

func extraRank(m value.Member) int {
	others := slices.Index(extraOrder, "")
	if i := slices.Index(extraOrder, m.Key); i > others || i >= 0 && m.Value.Kind() == value.KindList {
		return i
	}
	return others
}

func listFrom[T any](parts []T, convert func(T) value.Value) value.Value {
	items := make([]value.Value, 0, len(parts))
	for _, part := range parts {
		if v := convert(part); v.IsSet() {
			items = append(items, v)
		}
	}
	return value.List(items...)
}

func document(s *record.Scene, registry *world.Registry) value.Value {
	w := &writer{registry: registry, scene: s}
	e := entries{value.M("version", value.Int(Version))}
	e.addText("name", s.Name)
	e.addFilled("settings", ordered(record.Settings(), s.Settings))
	e.addFilled("variables", s.Variables)
	e.addFilled("include", value.Strings(s.Include))
	e.addFilled("projectComponents", listFrom(s.Definitions, definitionShape.saved))
	e.addFilled("blueprints", listFrom(s.Blueprints, w.blueprint))
	w.behaviour(&e, s.Root)
	e.add("comments", mms.TidyComments(s.Root.Comments))
	if unread := s.Extra.Get("objects"); len(s.Root.Children) > 0 || !unread.IsSet() || unread.Kind() == value.KindList {
		e.add("objects", w.children(s.Root))
	}
	return e.with(s.Extra)
}

func (w *writer) blueprint(b *record.Blueprint) value.Value {
	e := entries{value.M("id", value.Str(b.ID))}
	if b.Object != nil {
		inside := writer{registry: w.registry, allGUIDs: true} // overrides in other files name parts by GUID
		if object := inside.thing(b.Object, nil); object.Len() > 0 || !b.Extra.Get("object").IsSet() {
			e.add("object", object)
		}
	}
	return e.with(b.Extra)
}

func (w *writer) thing(t *record.Thing, first entries) value.Value {
	e := append(make(entries, 0, len(first)+t.Props.Len()+2), first...)
	e.add("comments", mms.TidyComments(t.Comments))
	props := ordered(record.Properties(), t.Props).Members()
	if len(props) > 0 && props[0].Key == "name" {
		e, props = append(e, props[0]), props[1:]
	}
	if w.needsGUID(t) {
		e.addText("guid", t.GUID.String())
	}
	e.addText("blueprint", t.Blueprint)
	e = append(e, props...)
	w.behaviour(&e, t)
	e.addFilled("overrides", listFrom(t.Overrides, w.override))
	e.addFilled("children", w.children(t))
	return e.with(t.Extra)
}

func (w *writer) behaviour(e *entries, t *record.Thing) {
	e.addFilled("components", listFrom(t.Components, w.component))
	e.addFilled("removed", value.Strings(t.Removed))
	e.add("flow", flowShape.saved(t.Flow))
}

func (w *writer) children(t *record.Thing) value.Value {
	return listFrom(t.Children, func(child *record.Thing) value.Value { return w.thing(child, nil) })
}

func (w *writer) override(o record.Override) value.Value {
	if o.Set == nil {
		return value.Value{}
	}
	v := w.thing(o.Set, entries{value.M("part", o.Part)})
	return unless(v.Len() == 1, v)
}

func (w *writer) component(c record.Component) value.Value {
	if def := w.registry.Get(c.Type); def != nil && !isForeign(&c) {
		if settle(&c, def); c.Version == def.Version {
			c.Fields = ordered(def.Fields, c.Fields)
		}
	}
	e := append(make(entries, 0, 3), value.M("type", value.Str(c.Type)))
	e.add("version", unless(c.Version == 0, value.Int(c.Version)))
	e.add("enabled", c.Enabled)
	e.addFilled("fields", c.Fields)
	return e.with(c.Extra)
}

func (w *writer) needsGUID(t *record.Thing) bool {
	if t.GUID == uuid.Nil || t.KeepGUID || w.allGUIDs {
		return t.GUID != uuid.Nil
	}
	if w.wanted == nil {
		w.wanted = mentionedGUIDs(w.scene)
	}
	return w.wanted[t.GUID] || len(w.wanted) > 0 && w.hasWantedPart(t)
}

// hasWantedPart reports whether something refers to a part of an instance, whose GUID derives from the instance's.
func (w *writer) hasWantedPart(t *record.Thing) bool {
	expanded, _ := w.scene.Expand(t)
	return expanded != t && w.wantedBelow(expanded)
}

func (w *writer) wantedBelow(t *record.Thing) bool {
	return slices.ContainsFunc(t.Children, func(part *record.Thing) bool {
		own := part.From.Own != nil && part.From.Own.GUID != uuid.Nil
		return part.IsPart() && (w.wanted[part.GUID] && !own || w.wantedBelow(part))
	})
}

func mentionedGUIDs(s *record.Scene) map[uuid.UUID]bool {
	found := map[uuid.UUID]bool{}
	note := func(leaf value.Value) value.Value {
		ref.GUIDsIn(leaf.Str(), func(id uuid.UUID, _ ref.Span) { found[id] = true })
		return leaf
	}
	scan := func(values ...value.Value) {
		for _, v := range values {
			v.MapLeaves(note)
		}
	}
	scanFile := func(s *record.Scene) {
		scan(s.Settings, s.Variables, s.Extra)
		scan(s.Definitions...)
		for t := range s.Records {
			scan(t.Props, t.Flow, t.Extra)
			for _, c := range t.Components {
				scan(c.Fields, c.Extra)
			}
		}
	}
	scanFile(s)
	for _, file := range s.Included {
		scanFile(file.Scene)
	}
	return found
}
