package world

import (
	"image/color"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Pose holds the properties of a Thing that nothing indexes. Code may write them directly,
// and must keep the numbers finite.
type Pose struct {
	X, Y, Rotation, ScaleX, ScaleY, Layer, Opacity float64
	Color                                          color.NRGBA
	Visible                                        bool
}

var restingPose = Pose{ScaleX: 1, ScaleY: 1, Opacity: 1, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, Visible: true}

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
	case "opacity":
		return &p.Opacity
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
// It is three cache lines long, and the first holds all that a crowd's tick reads.
type Thing struct {
	instances []*Instance // replaced at each change, so a loop over it is safe
	sole      soleTick
	alive     bool
	dying     bool
	spawned   bool
	hearsTick bool // a handler or its flow names game.tick
	id        value.ThingID
	Pose

	// Jumps counts the moves that were not travelled, so that collision knows not to sweep them.
	Jumps uint32

	depth    int32
	pin      *Instance // beside depth, since Position reads both
	rank     int       // rises from each sibling to the next
	parent   *Thing
	children []*Thing
	world    *World
	plan     *plan
	*labels
}

// labels are what selectors know a Thing by. They never change, so a Thing shares its plan's until it is given others.
type labels struct {
	name string
	tags []string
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

// setName renames the Thing.
func (t *Thing) setName(name string) { t.rekey(byName, func() { t.labels = &labels{name, t.tags} }) }

// Tags returns the Thing's tags. Callers must not change it.
func (t *Thing) Tags() []string { return t.tags }

// HasTag reports whether the Thing has a tag.
func (t *Thing) HasTag(tag string) bool { return slices.Contains(t.tags, tag) }

// SetTags replaces the Thing's tags. Repeats are dropped.
func (t *Thing) SetTags(tags []string) {
	t.rekey(byTag, func() { t.labels = &labels{t.name, uniqueTags(tags)} })
}

func uniqueTags(tags []string) []string {
	seen := make(map[string]bool, len(tags))
	return slices.Clip(slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		repeat := seen[tag]
		seen[tag] = true
		return repeat
	}))
}
