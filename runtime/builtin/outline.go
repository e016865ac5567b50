package builtin

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds outlines of points: their handles, and how they are traced from a look.

func listOf(points []geom.Vec) value.Value {
	items := make([]value.Value, len(points))
	for n, p := range points {
		items[n] = value.Vec(p)
	}
	return value.List(items...)
}

// wholePoint returns the item of a list of points for a handle that is dropped at a place of the world.
func wholePoint(toLocal geom.Affine, at geom.Vec) value.Value {
	at = toLocal.Apply(at)
	return value.Vec(geom.Vec{X: math.Round(at.X), Y: math.Round(at.Y)})
}

// pointHandles returns the handles of the field "points": one on each corner, and after it one
// in the middle of its side, which adds a corner. A corner that is dropped on its neighbour is removed.
func pointHandles(corners []geom.Vec, toWorld geom.Affine, closed bool) (handles []world.Handle) {
	const merging = 2 // pixels
	toLocal, _ := toWorld.Invert()
	points, count, sides, least := listOf(corners), len(corners), len(corners)-1, 2
	if closed {
		sides, least = count, 3
	}
	for n, corner := range corners {
		handles = append(handles, world.Handle{At: toWorld.Apply(corner), Field: "points", Move: func(to geom.Vec) value.Value {
			isOn := func(m int) bool {
				return (closed || m >= 0 && m < count) && toWorld.Apply(corners[(m+count)%count]).Sub(to).Len() <= merging
			}
			if count > least && (isOn(n-1) || isOn(n+1)) {
				return points.Splice(n, 1)
			}
			return points.Splice(n, 1, wholePoint(toLocal, to))
		}})
		if n < sides {
			handles = append(handles, world.Handle{At: toWorld.Apply(corner.Add(corners[(n+1)%count]).Mul(0.5)), Field: "points", Adds: true,
				Move: func(to geom.Vec) value.Value { return points.Splice(n+1, 0, wholePoint(toLocal, to)) }})
		}
	}
	return handles
}

// tracedShape is the outline of a shape that has no points.
type tracedShape struct {
	kind   string
	box    geom.Rect
	points value.Value
}

func traceShape(i *world.Instance, closed bool) value.Value {
	s := world.Fields[shape](i)
	switch {
	case closed == (s.kind == "line"):
		return value.Value{}
	case s.hasPoints():
		return s.points
	case s.traced == nil || s.traced.kind != s.kind || s.traced.box != s.box():
		corners := s.corners(nil)
		for angle := 0.0; s.kind == "ellipse" && angle < 360; angle += 22.5 {
			way := geom.Heading(angle)
			corners = append(corners, geom.Vec{X: way.X * s.width / 2, Y: way.Y * s.height / 2})
		}
		s.traced = &tracedShape{s.kind, s.box(), listOf(corners)}
	}
	return s.traced.points
}

// spritePose is a frame as it is drawn.
type spritePose struct {
	frame        int
	flipX, flipY bool
}

// authored returns the value that the scene gave a field.
func authored(i *world.Instance, name string) value.Value {
	def := i.Definition()
	return def.Slots()[def.Fields.Index(name)].Authored(i)
}

// traceSprite traces the frame that the scene starts the sprite on, so that no clip changes a collider.
func traceSprite(i *world.Instance, closed bool) value.Value {
	art := world.Fields[sprite](i).artOf(i)
	if !closed || art.sheet == nil {
		return value.Value{}
	}
	first := sprite{clip: authored(i, "clip").Str(), frame: authored(i, "frame").Num(), flipX: authored(i, "flipX").Bool(), flipY: authored(i, "flipY").Bool()}
	pose := spritePose{max(first.frameNumber(art), 0) % len(art.sheet.Frames), first.flipX, first.flipY}
	f := &art.sheet.Frames[pose.frame]
	points, known := art.traces[pose]
	if known || f.Image == nil {
		return points
	}
	corners, box := collide.Trace(f.Image.Size(), f.Image.Hit), first.boxOf(f)
	for n, p := range corners {
		if corners[n] = box.Min.Add(p); pose.flipX {
			corners[n].X = box.Max.X - p.X
		}
		if pose.flipY {
			corners[n].Y = box.Max.Y - p.Y
		}
	}
	if art.traces == nil {
		art.traces = map[spritePose]value.Value{}
	}
	art.traces[pose] = listOf(corners)
	return art.traces[pose]
}
