package world

import (
	"slices"
	"unsafe"
)

// This file tells what a Thing was made from and who listens to it, for tools that watch a game play.

// Origin is what the scene or a blueprint made a Thing as. Callers must not change its list.
type Origin struct {
	// Number is the Thing's place in the document order of its scene, or of the blueprint that it was spawned
	// from. Unlike its id, it is the same in every play.
	Number int
	Pose   *Pose
	Tags   []string
}

// Origin returns what the Thing was made as.
func (t *Thing) Origin() Origin { return Origin{t.plan.number, &t.plan.pose, t.plan.tags} }

// KeepsComponents reports whether the Thing has just the components that it was made with, each on or off as it was.
func (t *Thing) KeepsComponents() bool {
	return slices.EqualFunc(t.instances, t.plan.parts, func(i *Instance, part partPlan) bool {
		return i.def == part.def && i.enabled == part.enabled
	})
}

// Planned returns how many Things the scene itself has, the scene among them.
func (w *World) Planned() int { return len(w.plan("").all) }

// Untouched reports quickly that no field has Changed. It may say no although none has.
func (i *Instance) Untouched() bool {
	return unsafe.String((*byte)(i.fields), i.def.bytes) == unsafe.String((*byte)(i.initial), i.def.bytes)
}

// Changed reports whether a field may differ from its Initial value.
func (s *Slot) Changed(i *Instance) bool { return !s.same(i.fields, i.initial) }

// Listened reports whether an event of this Thing would reach a handler or a flow. Heard is quicker, and less exact.
func (t *Thing) Listened(topic Topic) bool {
	listens := func(other *Thing) bool {
		return other.alive && other.plan.flow != nil && slices.ContainsFunc(other.plan.flow.listeners, func(l Listener) bool {
			return l.topic == topic && other.hears(l.From, t)
		})
	}
	return t.handles(topic) || listens(t) || slices.ContainsFunc(t.world.lookup(byTopic, topic.String()), listens)
}

func (t *Thing) handles(topic Topic) bool {
	return slices.ContainsFunc(t.instances, func(i *Instance) bool { return i.enabled && i.def.handles(topic) })
}
