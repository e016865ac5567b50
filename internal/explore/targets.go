package explore

import (
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// Target is a pickup, a trigger or a button: one of a scene's own Things that waits to be touched or clicked.
type Target struct {
	Scene  string    // as play.Game.Scene gives it
	Path   string    // as world.Thing.Path does
	Kind   string    // "pickup", "trigger" or "button"
	File   string    // of its scene
	Number int       // its place in document order
	Box    geom.Rect // where it starts, in the world
	Pinned bool      // it is fixed to the view
	// Shown says that it is visible when its scene starts.
	Shown bool
}

type target struct {
	Target
	key uint64
	// by holds its events that show it was reached.
	by []world.Topic
	// reached is the first play that did so.
	reached *node
}

func (l *level) thingKey(number int) uint64 { return mix(l.hash, uint64(number)) }

func (l *level) hasUnreached() bool {
	return slices.ContainsFunc(l.targets, func(x *target) bool { return x.reached == nil })
}

func (l *level) findTargets(w *world.World) {
	book := traitBook{}
	for _, t := range w.Things()[1:] {
		if kind, by := targetKind(t, book); by != nil && t.SpawnedFrom() == "" {
			found := Target{l.name, t.Path(), kind, l.options.Path, t.Origin().Number, book.box(t), t.Pinned(), t.Shown()}
			x := &target{Target: found, key: l.thingKey(t.Origin().Number), by: by}
			l.targets, l.byNumber[t.Origin().Number] = append(l.targets, x), x
		}
	}
}

// targetKind says what kind of target a Thing is, and by which events it is reached: none if it is no target.
func targetKind(t *world.Thing, book traitBook) (kind string, by []world.Topic) {
	if i := slices.IndexFunc(t.Instances(), isControl); i >= 0 {
		def := t.Instances()[i].Definition()
		for _, e := range def.Events {
			if topic := world.TopicOf(def.ID + "." + e.Name); t.Listened(topic) {
				by = append(by, topic)
			}
		}
		if by == nil {
			by = append(by, topicClicked)
		}
		return "button", by
	}
	for _, i := range t.Instances() {
		if touched := book.of(i).touched; touched != nil && t.Listened(*touched) {
			kind, by = "trigger", append(by, *touched)
		}
	}
	if slices.ContainsFunc(t.Instances(), func(i *world.Instance) bool { return book.of(i).collected != nil }) {
		kind = "pickup"
	}
	if by == nil && isClickable(t) {
		return "button", []world.Topic{topicClicked}
	}
	return kind, by
}

// counts reports whether an event of a target, with another Thing, shows that the player has reached it. A touch
// by a wall that it starts in does not, and nor does a pickup's by anything but a hero.
func (x *target) counts(topic world.Topic, other *world.Thing, isHero func(*world.Thing) bool) bool {
	switch {
	case !slices.Contains(x.by, topic):
		return false
	case x.Kind == "button" || other == nil:
		return true
	}
	for above := other; above != nil; above = above.Parent() {
		if isHero(above) {
			return true
		}
	}
	return x.Kind == "trigger" && (other.SpawnedFrom() != "" || hasMoved(other))
}

func hasMoved(t *world.Thing) bool {
	first := t.Origin().Pose
	return t.X != first.X || t.Y != first.Y
}
