package world

import (
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// What the player can see of a Thing, and so click.

// TotalOpacity returns the Thing's opacity, times that of each Thing above it.
func (t *Thing) TotalOpacity() float64 {
	total := 1.0
	for ; t != nil; t = t.parent {
		total *= t.Opacity
	}
	return total
}

// SeenAt reports whether nothing hides, fades out or clips the Thing at a point of the world.
func (t *Thing) SeenAt(p geom.Vec) bool {
	for above := t.parent; above != nil; above = above.parent {
		if box := above.Clip(); !box.Empty() {
			if toLocal, _ := above.Transform().Invert(); !box.Contains(toLocal.Apply(p)) {
				return false
			}
		}
	}
	return t.Shown() && float64(t.Color.A)*t.TotalOpacity() >= 0.5
}

// Clip returns the box, in the Thing's own space, outside which its children are not seen. It is empty if there is none.
func (t *Thing) Clip() geom.Rect {
	for _, i := range t.instances {
		if i.def.Clip != nil && i.enabled {
			return i.def.Clip(i)
		}
	}
	return geom.Rect{}
}

// InFrontOf reports whether the Thing is drawn over one that comes before it in the document.
func (t *Thing) InFrontOf(earlier *Thing) bool {
	if pinned := t.Pinned(); pinned != earlier.Pinned() {
		return pinned
	}
	return t.Layer >= earlier.Layer
}

// Item returns what the nearest repeater above the Thing has made it for, and the place of that in its list; or absent and -1.
func (t *Thing) Item() (value.Value, int) {
	for ; t != nil && t.parent != nil; t = t.parent {
		for _, i := range t.parent.instances {
			if i.def.ItemOf == nil {
				continue
			}
			if item, index := i.def.ItemOf(i, t); index >= 0 {
				return item, index
			}
		}
	}
	return value.Value{}, -1
}

// Arranges reports whether one of the Thing's components places its children.
func (t *Thing) Arranges() bool {
	return t != nil && slices.ContainsFunc(t.instances, func(i *Instance) bool { return i.def.Arranges && i.enabled })
}
