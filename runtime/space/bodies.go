package space

import (
	"cmp"
	"encoding/base64"
	"errors"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/physics"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Memory is the body's Ledger: the solver's impulses, and who sleeps.
type Memory struct{ physics.Memory }

func memoryOf(w *world.World) *physics.Memory { return &w.Ledger("body").(*Memory).Memory }

// Clone implements world.Ledger.
func (m *Memory) Clone() world.Ledger { return &Memory{m.Memory.Clone()} }

// Save implements world.Ledger.
func (m *Memory) Save() value.Value { return value.Str(base64.StdEncoding.EncodeToString(m.Bytes())) }

// Load implements world.Ledger.
func (m *Memory) Load(saved value.Value) error {
	data, err := base64.StdEncoding.DecodeString(saved.Str())
	if err == nil {
		m.Memory, err = physics.Read(data)
	}
	return err
}

// Guest is a Thing that walks among bodies by rules of its own. To them it is a body with a mass of 1.
type Guest struct {
	Thing    *world.Thing
	Floor    *world.Thing // what carries it; may be nil
	Velocity geom.Vec     // that it presses with
	Gravity  float64
}

// bodies is a World's Things as package physics takes them. None of it is play state.
type bodies struct {
	physics.World
	scenery

	revision, generation uint32
	guests               []*world.Thing
	members              []member // one for each of World.Bodies
	nested               []int    // the members that have a Thing above them, in document order
	joints               []*world.Instance
	tied                 []*Joint // one for each of World.Joints

	// Until the search for contacts: whether there was a step in this tick, and whether all slept through it.
	stepped, quiet bool
}

// member is a body or a guest.
type member struct {
	thing    *world.Thing
	body     *Body     // nil for a guest
	collider *Collider // nil if it has none that is switched on
	rank     int
}

// StepBodies moves all bodies on by one tick.
func StepBodies(c *world.Call, guests []Guest) {
	w := c.World
	all := world.Local[bodies](w)
	guests = slices.DeleteFunc(guests, func(g Guest) bool {
		k := Of(g.Thing)
		return k == nil || k.Ladder || world.Active[Body](g.Thing) != nil
	})
	if all.revision != w.Revision() || all.generation != w.Generation() ||
		!slices.EqualFunc(guests, all.guests, func(g Guest, t *world.Thing) bool { return g.Thing == t }) {
		all.enrol(w, guests)
	}
	for n := range all.members {
		if m := &all.members[n]; m.body != nil {
			m.body.describe(&all.Bodies[n], m.thing, m.collider)
			m.body.force, m.body.torque = geom.Vec{}, 0
			if m.collider != nil {
				m.collider.fitBody(all.Bodies[n].Shape)
			}
		}
	}
	for _, g := range guests {
		all.describeGuest(g)
	}
	all.describeJoints()
	all.survey(w)
	all.stepped, all.quiet = true, !all.Step(memoryOf(w), all)
	if all.quiet {
		return
	}
	all.apply()
	if all.Crowded() {
		c.Report(errors.New("too many bodies lie on each other, so some pass through the rest; set \"with\" on those that need not meet"))
	}
}

// enrol lists the bodies, the guests, the joints and the colliders that are none of these.
func (all *bodies) enrol(w *world.World, guests []Guest) {
	all.revision, all.generation, all.allChanged = w.Revision(), w.Generation(), true
	all.guests, all.members, all.nested, all.joints, all.others = all.guests[:0], all.members[:0], all.nested[:0], all.joints[:0], all.others[:0]
	for b, i := range world.Each[Body](w) {
		if t := i.Thing(); !t.IsScene() {
			all.members = append(all.members, member{t, b, Of(t), len(all.members)})
		}
	}
	for _, g := range guests {
		all.guests, all.members = append(all.guests, g.Thing), append(all.members, member{thing: g.Thing, collider: Of(g.Thing)})
	}
	slices.SortFunc(all.members, func(a, b member) int { return cmp.Compare(a.thing.ID(), b.thing.ID()) })
	all.members = slices.CompactFunc(all.members, func(a, b member) bool { return a.thing == b.thing })
	all.Bodies = slices.Grow(all.Bodies[:0], len(all.members))[:len(all.members)] // each keeps its room
	for n, m := range all.members {
		if all.Bodies[n].ID, all.Bodies[n].Guest = uint32(m.thing.ID()), m.body == nil; m.body != nil && !m.thing.Parent().IsScene() {
			all.nested = append(all.nested, n)
		}
	}
	slices.SortFunc(all.nested, func(a, b int) int { return all.members[a].rank - all.members[b].rank })
	for k, i := range world.Each[Collider](w) {
		if world.Active[Body](i.Thing()) != nil && !i.Thing().IsScene() {
			continue
		}
		if k.reach = 0; all.find(i.Thing()) < 0 {
			all.others = append(all.others, i)
		}
	}
	for _, i := range world.Each[Joint](w) {
		all.joints = append(all.joints, i)
	}
	slices.SortFunc(all.joints, func(a, b *world.Instance) int { return cmp.Compare(a.Thing().ID(), b.Thing().ID()) })
}

// find returns a Thing's place among the members, or -1.
func (all *bodies) find(t *world.Thing) int {
	if n, found := slices.BinarySearchFunc(all.members, t.ID(), func(m member, id value.ThingID) int { return cmp.Compare(m.thing.ID(), id) }); found {
		return n
	}
	return -1
}

func (all *bodies) describeGuest(g Guest) {
	t, k := g.Thing, Of(g.Thing)
	b := &all.Bodies[all.find(t)]
	b.At, b.Angle, b.Shape, b.Picky = t.Position(), worldAngle(t.Parent()), k.bodyShape(t), k.With != ""
	b.Velocity, b.Spin, b.Force, b.Torque = g.Velocity, 0, geom.Vec{}, 0
	b.Material = physics.Material{Gravity: g.Gravity, Mass: 1, LockRotation: true}
	if g.Floor == nil {
		return
	}
	if n := all.find(g.Floor); n >= 0 && all.members[n].body != nil {
		b.Velocity = b.Velocity.Add(all.Bodies[n].VelocityAt(b.At))
	} else {
		motion := MotionOf(g.Floor)
		b.Velocity = b.Velocity.Add(motion.At(b.At).Mul(1 / physics.Dt))
	}
}

// apply gives the Things what the step found.
func (all *bodies) apply() {
	for n := range all.members {
		if m, b := &all.members[n], &all.Bodies[n]; m.body != nil {
			if m.body.VX, m.body.VY, m.body.Spin = b.Velocity.X, b.Velocity.Y, b.Spin; b.Moved && m.thing.Parent().IsScene() {
				pose(m.thing, b.At, b.Angle)
			}
		}
	}
	// A body keeps its place in the world when a body above it moves.
	for _, n := range all.nested {
		if t, b := all.members[n].thing, &all.Bodies[n]; t.Position() != b.At || angleOf(t) != b.Angle {
			pose(t, b.At, b.Angle)
		}
	}
	for n, j := range all.tied {
		j.Position = all.Joints[n].Position
	}
}

// Meet implements physics.Scenery.
func (all *bodies) Meet(i, j int) bool {
	a, b := &all.members[i], &all.members[j]
	return a.collider.Meets(a.thing, b.thing) && b.collider.Meets(b.thing, a.thing)
}

// Solids implements physics.Scenery.
func (all *bodies) Solids(body int, area geom.Rect) []collide.Obstacle {
	if !all.mayHold(&area) {
		return nil
	}
	return all.fixed.Around(all.members[body].thing, area)
}
