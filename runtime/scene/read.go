package scene

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// reader turns a document's Value into records. What it cannot read goes into Extra, where
// the Checker finds it, so that the problem lasts for as long as its cause.
type reader struct {
	ids      *record.Scene // one for a scene and all that it includes
	registry *world.Registry
	guids    map[uuid.UUID]bool
	minted   map[uuid.UUID]bool // for the handles of an MMS file, which did not give them
	problems []diag.Diagnostic
	things   []record.Thing // a slab
	made     int
}

func (r *reader) scene(doc value.Value, s *record.Scene) {
	s.Root.Pos = doc.Pos()
	s.Extra = sceneKeys.sift(doc, func(m value.Member) value.Value {
		switch v := m.Value; m.Key {
		case "version", "include", "projectComponents", "renames":
			return readHeader(&record.Scene{}, m)
		case "name":
			return siftText(v, &s.Name)
		case "settings":
			return siftRecord(tidyFields(record.Settings(), v), &s.Settings)
		case "variables":
			return siftRecord(v, &s.Variables)
		case mms.KeyJSONComments:
			s.JSONComments = v.Bool()
			return value.Value{}
		case "blueprints":
			return siftList(v, func(item value.Value) bool { return r.blueprint(item, s) })
		case "objects":
			return r.children(s.Root, v)
		}
		return r.thingKey(s.Root, m)
	})
}

// readHeader reads the keys that are needed before any Definition is known.
func readHeader(s *record.Scene, m value.Member) value.Value {
	switch m.Key {
	case "include":
		return siftPaths(m.Value, &s.Include)
	case "renames":
		return siftRenames(m.Value, &s.Renames)
	case "projectComponents":
		return siftList(m.Value, func(item value.Value) bool {
			s.Definitions = append(s.Definitions, definitionShape.tidy(item))
			return true
		})
	}
	return value.Value{}
}

func (r *reader) blueprint(v value.Value, s *record.Scene) bool {
	b := &record.Blueprint{Pos: v.Pos()}
	var object value.Value
	b.Extra = blueprintKeys.sift(v, func(m value.Member) value.Value {
		if m.Key == "id" {
			return siftText(m.Value, &b.ID)
		}
		return siftRecord(m.Value, &object)
	})
	if b.ID == "" {
		return false
	}
	outer := r.guids
	r.guids = nil // a blueprint's GUIDs name its parts, and are not those of any Thing in the scene
	b.Object = r.thing(object)
	r.guids = outer
	s.Blueprints = append(s.Blueprints, b)
	return true
}

func (r *reader) newThing() *record.Thing {
	if len(r.things) == 0 {
		r.things = make([]record.Thing, min(r.made+1, 256))
	}
	t := &r.things[0]
	r.things, r.made = r.things[1:], r.made+1
	t.ID = r.ids.NewID()
	return t
}

func (r *reader) thing(v value.Value) *record.Thing {
	t := r.newThing()
	t.Pos = v.Pos()
	r.claimGUID(t, v.Fold("guid")) // before its children, which come later in the scene
	var room [16]value.Member
	props := room[:0]
	t.Extra = thingKeys.sift(v, func(m value.Member) value.Value {
		if i := slices.Index(thingKeys, m.Key); i < len(record.Properties()) {
			m.Value = tidy(record.Properties()[i], m.Value)
			props = append(props, m)
			return value.Value{}
		}
		return r.thingKey(t, m)
	})
	if same := v.Members()[:len(props)]; slices.EqualFunc(props, same, sameMember) {
		t.Props = value.Record(same...)
	} else {
		t.Props = value.Record(slices.Clone(props)...)
	}
	return t
}

func sameMember(a, b value.Member) bool { return a.Key == b.Key && a.Value.Same(b.Value) }

func (r *reader) thingKey(t *record.Thing, m value.Member) value.Value {
	switch v := m.Value; m.Key {
	case "components":
		t.Components = make([]record.Component, 0, v.Len())
		return siftList(v, func(item value.Value) bool { return r.component(t, item) })
	case "children":
		return r.children(t, v)
	case "blueprint":
		return siftText(v, &t.Blueprint)
	case "guid":
		return unless(t.GUID != uuid.Nil || v.IsNil(), v)
	case "flow":
		return siftRecord(flowShape.tidy(v), &t.Flow)
	case "removed":
		rest := siftTexts(v, &t.Removed)
		for i, id := range t.Removed {
			if def := r.registry.Get(id); def != nil {
				t.Removed[i] = def.ID
			}
		}
		return rest
	case "overrides":
		return siftList(v, func(item value.Value) bool { return r.override(t, item) })
	case "comments":
		if v.Kind() == value.KindString {
			v = value.List(v)
		}
		t.Comments = unless(v.IsNil(), v)
	}
	return value.Value{}
}

func (r *reader) children(t *record.Thing, list value.Value) value.Value {
	t.Children = make([]*record.Thing, 0, list.Len())
	return siftList(list, func(item value.Value) bool {
		if item.Kind() == value.KindRecord && r.made <= maxRecords { // beyond it the file is refused
			t.Add(r.thing(item))
		}
		return item.Kind() == value.KindRecord
	})
}

func (r *reader) claimGUID(t *record.Thing, v value.Value) {
	if v.Kind() != value.KindString {
		return
	}
	id, err := uuid.Parse(strings.TrimPrefix(strings.TrimSpace(v.Str()), "@uuid:"))
	if err != nil || id == uuid.Nil {
		return
	}
	if r.guids[id] {
		at := diag.Place{Offset: v.Pos(), Record: uint64(t.ID)}
		r.problems = append(r.problems, diag.Errorf(at, "the GUID %s is given twice; this Thing gets a new one", id))
		for r.guids[id] {
			id = uuid.NewSHA1(id, []byte(value.Int(r.made).JSON()))
		}
	}
	if r.guids == nil {
		r.guids = map[uuid.UUID]bool{}
	}
	t.GUID, t.KeepGUID, r.guids[id] = id, !r.minted[id], true
}

func (r *reader) override(t *record.Thing, v value.Value) bool {
	part := v.Fold("part")
	if part.IsNil() {
		return false
	}
	set := r.thing(v.WithAt([]string{"part"}, value.Value{}))
	set.Parent = t
	t.Overrides = append(t.Overrides, record.Override{Part: part, Set: set})
	return true
}

func (r *reader) component(t *record.Thing, v value.Value) bool {
	c := record.Component{Type: v.Str(), Pos: v.Pos()} // a bare id is a component with nothing set
	c.Extra = componentKeys.sift(v, func(m value.Member) value.Value {
		switch m.Key {
		case "type":
			c.Type = m.Value.Str()
		case "fields":
			return siftRecord(m.Value, &c.Fields)
		case "version":
			c.Version = versionOf(m.Value)
			return unless(c.Version > 0 || m.Value.IsNil(), m.Value)
		case "enabled":
			c.Enabled, _ = flagSpec.Coerce(m.Value)
			return unless(c.Enabled.IsSet() || m.Value.IsNil(), m.Value)
		}
		return value.Value{}
	})
	if c.Type == "" {
		return false
	}
	settle(&c, r.registry.Get(strings.TrimSpace(c.Type)))
	t.Components = append(t.Components, c)
	return true
}

var (
	flagSpec   = field.Boolean("flag", false, "")
	numberSpec = field.Number("number", 0, "")
)

// versionOf reads a whole number from 1 up, or returns 0.
func versionOf(v value.Value) int {
	n, _ := numberSpec.Coerce(v)
	if n.Num() < 1 || n.Num() > 1e9 || n.Num() != float64(n.Int()) || v.Kind() == value.KindBool {
		return 0
	}
	return n.Int()
}

// settle gives a component of a known type its proper spelling and a version. Fields of
// another version than the Definition's are left as they came.
func settle(c *record.Component, def *world.Definition) {
	if def == nil || c.IsForeign() {
		return
	}
	if c.Type = def.ID; c.Version == 0 && !c.Extra.Fold("version").IsSet() {
		c.Version = def.Version
	}
	if c.Version == def.Version {
		c.Fields = tidyFields(def.Fields, c.Fields)
	}
}
