package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
)

// handleReach is how near, in screen units, a press must be to a handle or a marker.
const handleReach = 8

// pressWith starts the drag for a press: of a component's handle, else the tool's, else of the selection.
func pressWith(ed *edit.Editor, t tool, p pointer) *drag {
	if ed.IsPicking() {
		ed.Choose(ed.IDOf(thingAt(ed, p)))
		return nil
	}
	if d := pressHandle(ed, p); d != nil {
		return d
	}
	if d := t.press(p); d != nil {
		return d
	}
	return pressThing(ed, p)
}

// handle is a point of a selected Thing's component that can be dragged.
type handle struct {
	world.Handle
	id        edit.ID
	component *world.Definition
}

func handlesOf(ed *edit.Editor) []handle {
	var handles []handle
	things := selectedThings(ed)
	for _, t := range things[:min(len(things), 20)] {
		for _, i := range t.Instances() {
			if def := i.Definition(); def.Handles != nil && i.Enabled() {
				for _, h := range def.Handles(i) {
					handles = append(handles, handle{h, ed.IDOf(t), def})
				}
			}
		}
	}
	return handles
}

// shownHandles leaves out those that add a point, while they would crowd the corner that they follow.
func shownHandles(ed *edit.Editor, p pointer) (shown []handle) {
	all := handlesOf(ed)
	for n, h := range all {
		if !h.Adds || n == 0 || h.At.Sub(all[n-1].At).Len() > 1.5*handleReach*p.pixel {
			shown = append(shown, h)
		}
	}
	return shown
}

// pressHandle drags the handle nearest to a press; of two in one place, the later.
func pressHandle(ed *edit.Editor, start pointer) *drag {
	near := slices.DeleteFunc(shownHandles(ed, start), func(h handle) bool { return !start.near(h.At, handleReach) })
	if len(near) == 0 {
		return nil
	}
	slices.Reverse(near)
	h := slices.MinFunc(near, func(a, b handle) int { return cmp.Compare(a.At.Sub(start.at).Len(), b.At.Sub(start.at).Len()) })
	return gesture(ed, "Change "+h.component.Label, start, func(p pointer) error {
		to := p.rounded(h.At.Add(p.at.Sub(start.at)))
		return ed.Set([]edit.ID{h.id}, h.component.ID+"."+h.Field, h.Move(to))
	}, nil)
}

// marked lists the Things that would be invisible without a marker.
func marked(w *world.World) []*world.Thing {
	var things []*world.Thing
	if w.Count() <= largeScene && !w.Playing() {
		for _, t := range w.Things()[1:] {
			if len(t.Children()) == 0 && t.Bounds().Empty() && t.Shown() && !isCamera(t) && !t.Parent().Covers(t.Position()) {
				things = append(things, t)
			}
		}
	}
	return things
}

func isCamera(t *world.Thing) bool {
	return slices.ContainsFunc(t.Instances(), func(i *world.Instance) bool { return i.Definition().View != nil })
}

// thingAt returns the Thing whose painted pixel or marker is under the pointer, or nil.
func thingAt(ed *edit.Editor, p pointer) *world.Thing {
	hit := ed.World().ThingAmong(p.at, func(t *world.Thing) bool { return !isLocked(ed, t) })
	if hit != nil && !isBackdrop(hit, p) {
		return hit
	}
	for _, t := range slices.Backward(marked(ed.World())) {
		if p.near(t.Position(), handleReach) && !isLocked(ed, t) {
			return t
		}
	}
	return hit
}

func isLocked(ed *edit.Editor, t *world.Thing) bool {
	locked, _ := ed.Doc.Locked(ed.IDOf(t))
	return locked
}

// whole returns the instance that a Thing is a part of, or else the Thing itself.
func whole(ed *edit.Editor, id edit.ID) edit.ID {
	for {
		parent := ed.Parent(id)
		if r := ed.Record(id); r == nil || !r.IsPart() || parent == 0 || parent == ed.Doc.Root() {
			return id
		}
		id = parent
	}
}

// isBackdrop reports whether a Thing fills so much of the view that a drag on it more likely means a box.
func isBackdrop(t *world.Thing, p pointer) bool {
	size, view, scene := t.Transform().Bounds(t.Bounds()).Size(), p.view.Size(), t.World().Size()
	return size.X*size.Y > min(view.X*view.Y, scene.X*scene.Y)/2
}

// pressThing selects what is under the pointer and moves the selection. A click on an instance selects
// all of it, and a second click the part.
func pressThing(ed *edit.Editor, p pointer) *drag {
	t := thingAt(ed, p)
	if t == nil || t.IsScene() {
		return boxSelect(ed, p, 0)
	}
	exact := ed.IDOf(t)
	id := exact
	if !ed.Selected(exact) {
		id = whole(ed, exact)
	}
	switch {
	case !ed.Selected(id) && isBackdrop(t, p):
		return boxSelect(ed, p, id)
	case p.shift():
		ed.Toggle(id)
		return nil
	case !ed.Selected(id):
		ed.Select(id)
		return moveDrag(ed, p, bothAxes, nil)
	case len(ed.Selection()) > 1:
		exact = id
	}
	return moveDrag(ed, p, bothAxes, func() { ed.Select(exact) })
}

// clickThing selects as a press and its release would.
func clickThing(ed *edit.Editor, p pointer) {
	if d := pressThing(ed, p); d != nil {
		d.release(p)
	}
}

func boxOf(a, b geom.Vec) geom.Rect {
	return geom.Rect{Min: geom.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: geom.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

// boxSelect selects what a dragged box holds, or for a click, one Thing or none (0).
func boxSelect(ed *edit.Editor, start pointer, clicked edit.ID) *drag {
	return &drag{
		release: func(p pointer) {
			ids := []edit.ID{clicked}
			if !p.near(start.at, dragThreshold) {
				ids = thingsIn(ed, boxOf(start.at, p.at))
			}
			if start.held&fyne.KeyModifierShift != 0 {
				ids = append(slices.Clone(ed.Selection()), ids...)
			}
			ed.Select(ids...)
		},
		draw: func(c *paint.Canvas, p pointer) {
			box := boxOf(start.at, p.at)
			c.Rect(box, 0, theme.Accent.Alpha(0x28).NRGBA())
			c.RectOutline(box, 0, p.pixel, theme.Accent.NRGBA())
		},
	}
}

// thingsIn returns the Things that lie wholly within a box.
func thingsIn(ed *edit.Editor, box geom.Rect) []edit.ID {
	var ids []edit.ID
	for _, t := range ed.World().Things()[1:] {
		own := t.Bounds()
		if own.Empty() && len(t.Children()) > 0 || !t.Shown() || isLocked(ed, t) {
			continue
		}
		if extent := t.Transform().Bounds(own); box.Contains(extent.Min) && box.Contains(extent.Max) {
			ids = append(ids, whole(ed, ed.IDOf(t)))
		}
	}
	return ids
}
