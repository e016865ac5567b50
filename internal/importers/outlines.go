package importers

import (
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// The limits of a collider's points, and of a tile's shapes.
const (
	maxObjectPoints = 4096
	maxTilePoints   = 256
	maxTileShapes   = 64
)

// roundCorners is how many corners stand for an ellipse.
const roundCorners = 24

// outlineOf returns the figure of one of Tiled's objects, from its own origin and before it is turned.
func outlineOf(v value.Value) (o tile.Outline) {
	size := vec(v, "width", "height")
	round, capsule := flag(v, "ellipse", false), flag(v, "capsule", false)
	switch given := v.Get("polygon").Or(v.Get("polyline")); {
	case given.IsSet():
		o.Open = !v.Get("polygon").IsSet()
		for _, p := range given.Items() {
			o.Points = append(o.Points, vec(p, "x", "y"))
		}
	case size.X <= 0 || size.Y <= 0:
	case round || capsule:
		radius := size.Mul(0.5)
		if capsule {
			radius = geom.Vec{X: 1, Y: 1}.Mul(min(radius.X, radius.Y))
		}
		for _, quarter := range []geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
			centre, arc := size.Mul(0.5).Add(times(size.Mul(0.5).Sub(radius), quarter)), []geom.Vec{}
			for n := range roundCorners/4 + 1 {
				arc = append(arc, centre.Add(times(radius, times(quarter, geom.Heading(float64(n)*360/roundCorners)))))
			}
			if quarter.X != quarter.Y {
				slices.Reverse(arc)
			}
			o.Points = append(o.Points, arc...)
		}
	default:
		o.Points = []geom.Vec{{}, {X: size.X}, size, {Y: size.Y}}
	}
	if o.Points = slices.Compact(o.Points); !o.Open && len(o.Points) > 1 && o.Points[0] == o.Points[len(o.Points)-1] {
		o.Points = o.Points[:len(o.Points)-1]
	}
	return o
}

// isWhole reports whether an outline has enough points to collide.
func isWhole(o tile.Outline) bool { return len(o.Points) > 2 || o.Open && len(o.Points) == 2 }

func figureOf(o tile.Outline) string {
	if o.Open {
		return "line"
	}
	return "polygon"
}

// thinned keeps at most so many of an outline's points, evenly spread.
func (j *job) thinned(o tile.Outline, most int, file string) tile.Outline {
	if len(o.Points) <= most {
		return o
	}
	j.warn(file, "an outline of %d points keeps %d of them, which is the limit", len(o.Points), most)
	kept := make([]geom.Vec, most)
	for i := range kept {
		kept[i] = o.Points[i*(len(o.Points)-1)/(most-1)]
	}
	return tile.Outline{Points: kept, Open: o.Open}
}

func boundsOf(points []geom.Vec) (r geom.Rect) {
	for i, p := range points {
		if i == 0 {
			r = geom.Rect{Min: p, Max: p}
		}
		r = geom.Rect{Min: geom.Vec{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}, Max: geom.Vec{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}}
	}
	return r
}

// isBox reports whether an outline is an upright rectangle.
func isBox(o tile.Outline) bool {
	if o.Open || len(o.Points) != 4 {
		return false
	}
	for i, p := range o.Points {
		if next := o.Points[(i+1)%4]; p.X != next.X && p.Y != next.Y || p == o.Points[(i+2)%4] {
			return false
		}
	}
	return !boundsOf(o.Points).Empty()
}

// collider returns one of a Kind. For Nothing it only notices touches.
func collider(kind Kind, fields ...value.Member) value.Value {
	return component("collider", append(fields, setFlag("solid", kind == Solid || kind == Ledge), setFlag("oneWay", kind == Ledge), setFlag("ladder", kind == Ladder))...)
}

// outlineCollider returns a collider whose points are measured from its Thing.
func outlineCollider(kind Kind, o tile.Outline) value.Value {
	if r := boundsOf(o.Points); isBox(o) {
		return collider(kind, setNumber("width", r.Size().X, 0), setNumber("height", r.Size().Y, 0), setNumber("offsetX", r.Center().X, 0), setNumber("offsetY", r.Center().Y, 0))
	}
	return collider(kind, setText("kind", figureOf(o), ""), setList("points", pointList(o.Points)))
}

func isSolidCollider(c value.Value) bool {
	return c.Get("type").Str() == "collider" && c.Get("fields").Get("solid").Bool() && !c.Get("fields").Get("oneWay").Bool()
}

// bodyOf returns the rigid body that an object's properties ask for, or absent.
func bodyOf(properties []property) value.Value {
	given := value.Record()
	for _, p := range properties {
		given = given.With(plainName(p.name), p.value)
	}
	if !hasWord(given.Get("bodytype").Str(), "dynamic") {
		return value.Value{}
	}
	return component("body", setNumber("friction", min(max(number(given, "friction", 0.5), 0), 100), 0.5),
		setNumber("bounce", min(max(number(given, "bounce", number(given, "restitution", 0)), 0), 1), 0))
}
