// Package record is the document: an ordered tree of plain records, in which present means
// set, absent means inherited, and what cannot be read stays as it came.
// Commands change records, Save writes them, and Worlds are built from them.
package record

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"diorama/runtime/value"
)

// The limits of a scene.
const (
	MaxThings = 200_000 // with blueprints expanded; Things spawned in play count too
	MaxDepth  = 256
)

// ID names a Thing's record for as long as the scene is open. It is never reused, and undo restores it.
type ID uint64

// Scene is one scene file.
type Scene struct {
	Name        string
	Settings    value.Value   // a record; read it with Setting
	Variables   value.Value   // a record of names and first values
	Include     []string      // paths, as written
	Definitions []value.Value // the project components, as written
	Blueprints  []*Blueprint
	// Root is the scene as a Thing: its own components, flow and comments. Its children are the scene's objects.
	Root    *Thing
	Renames []Rename    // of the names that this file declares, oldest first
	Extra   value.Value // a record of the keys that mean nothing here
	// JSONComments says that the scene's JSON had comments in it, so that is how it gets them back.
	// Otherwise it stays plain JSON, and lists them under a key.
	JSONComments bool

	// Project is the project file that the scene is under, or nil. Loading fills it, and ToRoot, which is
	// the path from the scene's folder to that file's: ".", ".." and so on.
	Project *Project
	ToRoot  string
	// Included holds every file that Include and the project bring in, directly or not, once each. Loading fills it.
	Included []Included
	// Noted is what NoteIdentities has seen, or nil.
	Noted Noted

	lastID ID
	shelf  *shelf // what is known of the blueprints; nil until something asks
	guard  sync.Mutex
}

// Included is another scene file, whose project components and blueprints this scene can use.
type Included struct {
	Path  string // relative to the including scene's folder, with slashes
	Scene *Scene
}

// Blueprint is a Thing that others are instances of.
type Blueprint struct {
	ID     string
	Object *Thing
	Extra  value.Value
	Pos    int // as in value.Value.Pos
}

// Thing is one Thing as it was authored.
type Thing struct {
	ID ID
	// GUID is uuid.Nil until the file gives one or something needs one.
	GUID uuid.UUID
	// KeepGUID says that the file gave the GUID, so it is saved even if nothing refers to it.
	KeepGUID bool

	Props      value.Value // a record of the Properties that are set, under their proper names
	Components []Component // in attach order
	Flow       value.Value
	Comments   value.Value
	Extra      value.Value // a record of the keys that mean nothing here, or could not be read

	Blueprint string   // the id of the blueprint that it is an instance of
	Removed   []string // components that it would inherit, or that others require, but does without
	Overrides []Override

	Parent   *Thing
	Children []*Thing
	Pos      int

	// Aliases are the GUIDs that a part has inside the blueprints it came through. Only expansion sets them.
	Aliases []uuid.UUID
	// Origin is the path of the included file that an expanded Thing's blueprint came from, or "".
	Origin string
	// From says what an expanded Thing was made of. Its Base is nil in every other record.
	From Sources
}

// Sources are the records behind an expanded instance or part.
type Sources struct {
	Base     *Thing // what it inherits: its counterpart in the blueprint, itself expanded
	Own      *Thing // what is set here: the instance's record, a part's override, or nil
	Instance *Thing // the record of the instance that it is, or is a part of
}

// Component is a component as it was authored.
type Component struct {
	Type    string      // the proper id if the component is known, else as written
	Version int         // 0 if none was given, which means the current one
	Fields  value.Value // a record of the fields that are set
	Enabled value.Value // a boolean, or absent
	Extra   value.Value
	Pos     int
}

// KeySource is the key in Extra that holds the MMS text of what means nothing here.
const KeySource = "mms"

// IsForeign reports whether the component is another engine's, kept from an MMS file.
func (c *Component) IsForeign() bool { return c.Extra.Get(KeySource).IsSet() }

// Override is what an instance sets on one of its blueprint's parts.
type Override struct {
	Part value.Value // a ref, or a list of refs through nested instances
	Set  *Thing
}

// New returns an empty scene.
func New() *Scene {
	s := &Scene{}
	s.Root = s.NewThing()
	return s
}

// NewID returns an id that this scene has never used.
func (s *Scene) NewID() ID {
	s.lastID++
	return s.lastID
}

// ShiftIDs adds to the id of each of the scene's own records, and to those that NewID will give,
// so that several open scenes share none.
func (s *Scene) ShiftIDs(by ID) {
	for t := range s.Records {
		t.ID += by
	}
	s.lastID += by
	s.BlueprintsChanged()
}

// NewThing returns an empty record with a new id, not yet in the tree.
func (s *Scene) NewThing() *Thing { return &Thing{ID: s.NewID()} }

// Name returns the name that is set on this record.
func (t *Thing) Name() string { return t.Props.Get("name").Str() }

// Add puts a child last.
func (t *Thing) Add(child *Thing) {
	child.Parent = t
	t.Children = append(t.Children, child)
}

// Component returns the record's own component of a type, in any letter case, or nil.
func (t *Thing) Component(id string) *Component {
	i := slices.IndexFunc(t.Components, func(c Component) bool { return strings.EqualFold(c.Type, id) })
	if i < 0 {
		return nil
	}
	return &t.Components[i]
}

// All yields the Thing and all below it, in document order.
func (t *Thing) All(yield func(*Thing) bool) { t.walk(yield) }

func (t *Thing) walk(yield func(*Thing) bool) bool {
	if !yield(t) {
		return false
	}
	for _, child := range t.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Records yields all that is authored at and below the Thing: what All does, and also each
// override's Set with the children that it adds.
func (t *Thing) Records(yield func(*Thing) bool) { t.walkRecords(yield) }

func (t *Thing) walkRecords(yield func(*Thing) bool) bool {
	if !yield(t) {
		return false
	}
	for _, o := range t.Overrides {
		if o.Set != nil && !o.Set.walkRecords(yield) {
			return false
		}
	}
	for _, child := range t.Children {
		if !child.walkRecords(yield) {
			return false
		}
	}
	return true
}

// Records yields every authored record of this file: the blueprints', then the scene's own.
func (s *Scene) Records(yield func(*Thing) bool) {
	for _, b := range s.Blueprints {
		if b.Object != nil && !b.Object.walkRecords(yield) {
			return
		}
	}
	s.Root.walkRecords(yield)
}

// IsPart reports whether the Thing is an expanded part of an instance, which has no record of its own.
func (t *Thing) IsPart() bool { return t.From.Base != nil && t.From.Instance.ID != t.ID }

// Removes reports whether Removed lists a component, in any letter case.
func (t *Thing) Removes(id string) bool {
	return slices.ContainsFunc(t.Removed, func(other string) bool { return strings.EqualFold(other, id) })
}

// IsBlank reports whether a record sets nothing, its GUID aside, and has no children.
func (t *Thing) IsBlank() bool {
	return t.Blueprint == "" && !t.Flow.IsSet() && !t.Comments.IsSet() &&
		t.Props.Len()+t.Extra.Len()+len(t.Components)+len(t.Removed)+len(t.Overrides)+len(t.Children) == 0
}
