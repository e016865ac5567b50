package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds the rays and the sight of thing.

func castRayAction() *world.Action {
	return &world.Action{Name: "castRay", Description: "Sends a ray from its centre, and gives the first Collider or tile that it hits.", Body: always(castRay),
		Params: field.Specs{
			field.Number("angle", 0, "Degrees clockwise in the world: 0 is right and 90 is down.").In("°"),
			field.Number("distance", 300, "How far it reaches, in pixels.").In("px").Range(0, maxDistance),
			field.New("with", field.TypeSelector, "The Things that it can hit, besides solids and tiles, such as .enemy. Empty is all."),
			field.Boolean("onlySolids", false, "Whether it hits nothing but solids, ledges and tiles."),
		},
		Result: field.Record("result", "What the ray hit.",
			field.Boolean("hit", false, "Whether it hit anything."),
			field.Ref("thing", "What it hit, if anything."),
			field.Number("x", 0, "Where it ended, in the world."), field.Number("y", 0, "Where it ended, in the world."),
			field.Number("distance", 0, "How far it came.").In("px"),
			field.Number("angle", 0, "The way that the surface faces there: -90 for a level floor.").In("°"))}
}

func canSeeCondition() *world.Action {
	return &world.Action{Name: "canSee", Description: "No solid or solid tile is between it and another Thing.", Body: asks(canSee),
		Params: field.Specs{
			field.Ref("other", "The other Thing."),
			field.Number("distance", 0, "How far it sees, in pixels.").In("px").AtLeast(0).ZeroIs("any"),
			field.Number("view", 360, "The width of its view in degrees, about the way that it faces.").In("°").Range(0, 360),
		}}
}

func castRay(c *world.Call) {
	t, distance, onlySolids := c.Thing, c.Num("distance"), c.Param("onlySolids").Bool()
	var with *ref.Selector
	if source := c.Str("with"); source != "" {
		var err error
		if with, err = c.World.Selector(source); err != nil {
			c.Throw(err)
		}
	}
	ray := space.Ray{From: t.Position(), Way: geom.Heading(c.Num("angle")).Mul(distance), Ledges: true, Spend: c.Spend,
		Passes: func(other *world.Thing) bool { return isPartOf(t, other) }}
	if !onlySolids {
		ray.Hits = func(other *world.Thing) bool { return with == nil || t.Means(with, other) }
	}
	hit := ray.Cast(c.World)
	end := ray.From.Add(ray.Way.Mul(hit.Part))
	c.Result = value.Record(value.M("hit", value.Bool(hit.Thing != nil)), value.M("thing", hit.Thing.Handle()),
		value.M("x", value.Num(end.X)), value.M("y", value.Num(end.Y)),
		value.M("distance", value.Num(distance*hit.Part)), value.M("angle", value.Num(hit.Normal.Add(geom.Vec{}).Angle())))
}

// isPartOf reports whether another Thing is t, is below it, or has a collider and carries it.
func isPartOf(t, other *world.Thing) bool {
	return t.Contains(other) && !t.IsScene() || other.Contains(t) && !space.IsTileMap(other)
}

func canSee(c *world.Call) bool {
	t, other := c.Thing, c.Ref("other")
	if other == nil {
		return false
	}
	from := middleOf(t)
	way := middleOf(other).Sub(from)
	if distance := c.Num("distance"); distance > 0 && way.Len() > distance {
		return false
	}
	if view := c.Num("view"); view < 360 && gazeOf(t).Dot(way) < float64(way.Len()*geom.Heading(view/2).X) {
		return false
	}
	ray := space.Ray{From: from, Way: way, Spend: c.Spend, Passes: func(solid *world.Thing) bool { return isPartOf(t, solid) || isPartOf(other, solid) }}
	return ray.Cast(c.World).Thing == nil
}
