package world

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Pose holds the properties of a Thing that nothing indexes. Code may write them directly,
// and must keep the numbers finite.
type Pose struct {
	X, Y, Rotation, ScaleX, ScaleY, Layer float64
	Color                                 color.NRGBA
	Visible                               bool
}

var restingPose = Pose{ScaleX: 1, ScaleY: 1, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, Visible: true}

// Number returns the storage of a numeric property by its proper name, or nil.
func (p *Pose) Number(name string) *float64 {
	switch name {
	case "x":
		return &p.X
	case "y":
		return &p.Y
	case "rotation":
		return &p.Rotation
	case "scaleX":
		return &p.ScaleX
	case "scaleY":
		return &p.ScaleY
	case "layer":
		return &p.Layer
	}
	return nil
}

func (p *Pose) get(name string) value.Value {
	switch name {
	case "color":
		return value.Color(p.Color)
	case "visible":
		return value.Bool(p.Visible)
	}
	return value.Num(*p.Number(name))
}

func (p *Pose) set(name string, coerced value.Value) {
	switch name {
	case "color":
		p.Color = coerced.Color()
	case "visible":
		p.Visible = coerced.Bool()
	default:
		*p.Number(name) = coerced.Num()
	}
}

// Thing is a name, a pose and a Host of components, at a place in a World's tree.
type Thing struct {
	instances []*Instance // replaced at each change, so a loop over it is safe
	flow      *Flow
	alive     bool
	dying     bool
	spawned   bool
	hearsTick bool // a handler or its flow names game.tick
	id        value.ThingID
	Pose

	// Jumps counts the moves that were not travelled, so that collision knows not to sweep them.
	Jumps uint32

	depth    int32
	rank     int // rises from each sibling to the next
	parent   *Thing
	children []*Thing
	pin      *Instance
	world    *World
	plan     *plan
	name     string
	tags     []string // replaced at each change
}

// ID returns the Thing's id in its World.
func (t *Thing) ID() value.ThingID { return t.id }

// Handle returns the Thing as a Value; null for nil.
func (t *Thing) Handle() value.Value {
	if t == nil {
		return value.Null()
	}
	return value.Thing(t.id)
}

// World returns the World that the Thing is in.
func (t *Thing) World() *World { return t.world }

// Record returns the id of the record or part that the Thing was built from, or 0 if it was spawned.
func (t *Thing) Record() record.ID {
	if t.spawned {
		return 0
	}
	return t.plan.record
}

// SpawnedFrom returns the blueprint that the Thing, or the one that it is part of, was spawned from, or "".
func (t *Thing) SpawnedFrom() string { return t.plan.blueprint }

// Alive reports whether t is a Thing that has not been destroyed. It is false for nil.
func (t *Thing) Alive() bool { return t != nil && t.alive }

// InWorld reports whether the Thing is alive, or was until this tick.
func (t *Thing) InWorld() bool { return t.world.byID[t.id] == t }

// IsScene reports whether t is the scene itself.
func (t *Thing) IsScene() bool { return t == t.world.root }

// Parent returns the Thing above; that is the scene for one at the top, and nil for the scene.
func (t *Thing) Parent() *Thing { return t.parent }

// Children returns the Things below, with those destroyed in this tick. Callers must not change it.
func (t *Thing) Children() []*Thing { return t.children }

// Name returns the Thing's name.
func (t *Thing) Name() string { return t.name }

// Path returns the names from the top down to the Thing, as in "level/hero".
func (t *Thing) Path() string {
	if t.parent == nil || t.parent.IsScene() {
		return t.Title()
	}
	return t.parent.Path() + "/" + t.Title()
}

// Title returns what messages call the Thing: its name, if it has one.
func (t *Thing) Title() string {
	switch {
	case t.name != "":
		return t.name
	case t.IsScene():
		return "@scene"
	}
	return "(unnamed)"
}

// SetName renames the Thing.
func (t *Thing) SetName(name string) { t.rekey(byName, func() { t.name = name }) }

// Tags returns the Thing's tags. Callers must not change it.
func (t *Thing) Tags() []string { return t.tags }

// HasTag reports whether the Thing has a tag.
func (t *Thing) HasTag(tag string) bool { return slices.Contains(t.tags, tag) }

// SetTags replaces the Thing's tags. Repeats are dropped.
func (t *Thing) SetTags(tags []string) { t.rekey(byTag, func() { t.tags = uniqueTags(tags) }) }

func uniqueTags(tags []string) []string {
	seen := make(map[string]bool, len(tags))
	return slices.Clip(slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		repeat := seen[tag]
		seen[tag] = true
		return repeat
	}))
}

// GUID returns the GUID that the scene gave the Thing, or else one derived from the seed and its id.
func (t *Thing) GUID() uuid.UUID {
	if !t.spawned && t.plan.guid != uuid.Nil {
		return t.plan.guid
	}
	var id uuid.UUID
	noise := scramble(t.world.seed ^ scramble(uint64(t.id)))
	binary.BigEndian.PutUint64(id[:], noise)
	binary.BigEndian.PutUint64(id[8:], scramble(noise))
	binary.BigEndian.PutUint32(id[12:], uint32(t.id)^uint32(noise>>32))
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return id
}

// idInGUID undoes the derivation in GUID, so that derived GUIDs need no index.
func idInGUID(id uuid.UUID) value.ThingID {
	return value.ThingID(binary.BigEndian.Uint32(id[12:]) ^ binary.BigEndian.Uint32(id[:]))
}

func scramble(n uint64) uint64 {
	for range 3 {
		n = (n + 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15
		n ^= n >> 31
	}
	return n
}

// Get reads a property, such as "x", or a field, such as "health.hp".
func (t *Thing) Get(path string) (value.Value, error) {
	get, err := t.Getter(path)
	if err != nil {
		return value.Value{}, err
	}
	return get(), nil
}

// Getter looks a path up once, and returns the function that reads it.
func (t *Thing) Getter(path string) (func() value.Value, error) {
	if id, name, isField := strings.Cut(path, "."); isField {
		i, slot, err := t.field(id, name)
		return func() value.Value { return slot.Get(i) }, err
	}
	switch spec := record.Properties().Get(path); {
	case spec == nil:
		return nil, unknownProperty(path)
	case spec.Name == "name":
		return func() value.Value { return value.Str(t.name) }, nil
	case spec.Name == "tags":
		return func() value.Value { return value.Strings(t.tags) }, nil
	default:
		return func() value.Value { return t.Pose.get(spec.Name) }, nil
	}
}

// Set coerces and writes a property or a field, named as for Get. After an error the old value stays.
func (t *Thing) Set(path string, v value.Value) error {
	if id, name, isField := strings.Cut(path, "."); isField {
		i, slot, err := t.field(id, name)
		if err != nil {
			return err
		}
		return slot.Set(i, v)
	}
	spec := record.Properties().Get(path)
	if spec == nil {
		return unknownProperty(path)
	}
	v, err := spec.Coerce(v)
	switch {
	case err != nil:
	case spec.Name == "name":
		t.SetName(v.Str())
	case spec.Name == "tags":
		t.SetTags(v.Strings())
	default:
		t.Pose.set(spec.Name, v)
	}
	return err
}

// Author is Set for a designer's own edit in play: the value then counts as authored,
// and a Thing that is moved does not sweep what lies between.
func (t *Thing) Author(path string, v value.Value) error {
	if err := t.Set(path, v); err != nil {
		return err
	}
	if id, name, isField := strings.Cut(path, "."); isField {
		i, slot, _ := t.field(id, name)
		i.authored = i.def.clone(i.authored)
		slot.copy(i.authored, i.fields)
	} else {
		t.Jumps++
	}
	return nil
}

func unknownProperty(name string) error {
	return diag.Unknown("a Thing", "property", name, record.Properties().Names())
}

func (t *Thing) field(id, name string) (*Instance, Slot, error) {
	i, err := t.attached(id)
	if err != nil {
		return nil, Slot{}, err
	}
	slot, err := i.def.Slot(name)
	return i, slot, err
}

func (t *Thing) attached(id string) (*Instance, error) {
	def, err := t.world.registry.Lookup(id)
	if err != nil {
		return nil, err
	}
	if i := t.Instance(def); i != nil {
		return i, nil
	}
	return nil, fmt.Errorf("%s has no %s", t.Title(), def.ID)
}
