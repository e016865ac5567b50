package scene

import (
	"bytes"
	"io"
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Write writes the file for a scene: MMS if the name ends in .mms, else JSON. The same scene
// always gives the same bytes. It holds one Thing's text at a time, and fails only if out does.
func Write(out io.Writer, s *record.Scene, registry *world.Registry, name string) error {
	w := &writer{registry: registry, scene: s, current: s.Root, renames: s.AllRenames(), kept: s.KeptGUIDs()}
	w.follows = s.JSONComments || len(w.renames) > 0
	if IsMMS(name) {
		return mms.Write(out, w.document(unless(!s.JSONComments, value.Bool(true))), w.list, registry)
	}
	if s.JSONComments {
		w.current = nil // placing comments takes the whole document
		_, err := out.Write(mms.CommentedJSON(w.document(value.Value{})))
		return err
	}
	return w.document(value.Value{}).WritePretty(out, w.list)
}

// Marshal returns what Write writes.
func Marshal(s *record.Scene, registry *world.Registry, name string) []byte {
	var text pieces
	_ = Write(&text, s, registry, name) // pieces takes everything
	return bytes.Join(text, nil)
}

// pieces gathers text without the copying that one growing buffer does.
type pieces [][]byte

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, bytes.Clone(data))
	return len(data), nil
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
	wanted   map[uuid.UUID]bool          // every GUID that some text mentions; made on first need
	kept     map[*record.Thing]uuid.UUID // for the Things whose identity an edit would change
	renames  []record.Rename
	follows  bool // comments may name their items otherwise than the file will

	current *record.Thing // the one that is being written, whose children list makes in turn
	room    room          // for its Value
	spare   []room
}

// later stands in a Value for the children of the writer's current Thing.
var later = value.List(value.Record(value.M("later", value.Null())))

// list is the value.Lister of a document in which later stands. Siblings take turns in one room.
func (w *writer) list(list value.Value, write func(value.Value)) {
	if !list.Same(later) {
		value.EachItem(list, write)
		return
	}
	if len(w.spare) == 0 {
		w.spare = append(w.spare, room{make([]value.Member, 48), make([]value.Value, 8)})
	}
	parent, whole := w.current, w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	for _, child := range parent.Children {
		w.current, w.room = child, whole
		write(w.thing(child, nil))
	}
	w.current, w.spare = parent, append(w.spare, whole)
}

// room is memory that a short-lived Value is built in.
type room struct {
	members []value.Member
	items   []value.Value
}

// claim returns an empty slice that has space for size parts, out of free if that has enough.
func claim[T any](free *[]T, size int) []T {
	if size > len(*free) {
		return make([]T, 0, size)
	}
	parts := (*free)[:0:size]
	*free = (*free)[size:]
	return parts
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
var extraOrder = []string{"include", "projectComponents", "blueprints", "components", "removed", "overrides", "renames", "children", "objects", "", mms.KeyKept, mms.KeySource}

func extraRank(m value.Member) int {
	others := slices.Index(extraOrder, "")
	if i := slices.Index(extraOrder, m.Key); i > others || i >= 0 && m.Value.Kind() == value.KindList {
		return i
	}
	return others
}

func listFrom[T any](w *writer, parts []T, convert func(T) value.Value) value.Value {
	items := claim(&w.room.items, len(parts))
	for _, part := range parts {
		if v := convert(part); v.IsSet() {
			items = append(items, v)
		}
	}
	return value.List(items...)
}

// document returns the whole scene. JSONComments is what it is to hold under that key, or absent.
func (w *writer) document(jsonComments value.Value) value.Value {
	s := w.scene
	e := entries{value.M("version", value.Int(Version))}
	e.addText("name", s.Name)
	e.add(mms.KeyJSONComments, jsonComments)
	e.addFilled("settings", ordered(record.Settings(), s.Settings))
	e.addFilled("variables", s.Variables)
	e.addFilled("include", value.Strings(s.Include))
	e.addFilled("projectComponents", listFrom(w, s.Definitions, definitionShape.saved))
	e.addFilled("blueprints", listFrom(w, s.Blueprints, w.blueprint))
	w.behaviour(&e, s.Root)
	e.addFilled("renames", renamesValue(s.Renames))
	e.add("comments", mms.TidyComments(s.Root.Comments))
	if unread := s.Extra.Get("objects"); len(s.Root.Children) > 0 || !unread.IsSet() || unread.Kind() == value.KindList {
		e.add("objects", w.children(s.Root))
	}
	return w.followed(e.with(s.Extra), s.Root)
}

// followed keeps the comments in a record's Value by their items, whose names may have changed.
func (w *writer) followed(v value.Value, t *record.Thing) value.Value {
	if !w.follows || !t.Comments.IsSet() {
		return v
	}
	return mms.FollowRenames(v, w.scene != nil && t == w.scene.Root, w.renames)
}

func (w *writer) blueprint(b *record.Blueprint) value.Value {
	e := entries{value.M("id", value.Str(b.ID))}
	if b.Object != nil {
		inside := writer{registry: w.registry, allGUIDs: true, kept: w.kept, renames: w.renames, follows: w.follows} // overrides in other files name parts by GUID
		if object := inside.thing(b.Object, nil); object.Len() > 0 || !b.Extra.Get("object").IsSet() {
			e.add("object", object)
		}
	}
	return e.with(b.Extra)
}

func (w *writer) thing(t *record.Thing, first entries) value.Value {
	e := entries(append(claim(&w.room.members, len(first)+t.Props.Len()+6), first...))
	e.add("comments", mms.TidyComments(t.Comments))
	props := ordered(record.Properties(), t.Props).Members()
	if len(props) > 0 && props[0].Key == "name" {
		e, props = append(e, props[0]), props[1:]
	}
	if w.needsGUID(t) {
		e.addText("guid", t.GUID.String())
	} else if guid, kept := w.kept[t]; kept {
		e.addText("guid", guid.String())
	}
	e.addText("blueprint", t.Blueprint)
	e = append(e, props...)
	w.behaviour(&e, t)
	e.addFilled("overrides", listFrom(w, t.Overrides, w.override))
	e.addFilled("children", w.children(t))
	return w.followed(e.with(t.Extra), t)
}

func (w *writer) behaviour(e *entries, t *record.Thing) {
	e.addFilled("components", listFrom(w, t.Components, w.component))
	e.addFilled("removed", value.Strings(t.Removed))
	e.add("flow", flowShape.saved(t.Flow))
}

// children puts off those of the current Thing, unless they would fit on a line or unread items join them.
func (w *writer) children(t *record.Thing) value.Value {
	filled := func(child *record.Thing) bool {
		return child.Props.Len()+len(child.Components)+len(child.Children)+len(child.Blueprint) > 0
	}
	unread := t.Extra.Get("children")
	if w.scene != nil && t == w.scene.Root {
		unread = w.scene.Extra.Get("objects")
	}
	if t == w.current && !unread.IsSet() && slices.ContainsFunc(t.Children, filled) {
		return later
	}
	return listFrom(w, t.Children, func(child *record.Thing) value.Value { return w.thing(child, nil) })
}

func (w *writer) override(o record.Override) value.Value {
	if o.Set == nil {
		return value.Value{}
	}
	v := w.thing(o.Set, entries{value.M("part", o.Part)})
	return unless(v.Len() == 1, v)
}

func (w *writer) component(c record.Component) value.Value {
	if def := w.registry.Get(c.Type); def != nil && !c.IsForeign() {
		if settle(&c, def); c.Version == def.Version {
			c.Fields = ordered(def.Fields, c.Fields)
		}
	}
	e := entries(append(claim(&w.room.members, 4), value.M("type", value.Str(c.Type))))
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
