package collide

import (
	"cmp"
	"slices"

	"diorama/runtime/geom"
)

// Around returns the corners, in order, of the way that a body's origin takes as it slides round a
// convex obstacle. Where either is round, the way is straight lines just outside the curve.
func Around(body, obstacle *Shape) []geom.Vec {
	var rooms [2]Hull
	ours, theirs := body.Hull(&rooms[0]), obstacle.Hull(&rooms[1])
	radius, step := ours.Radius+theirs.Radius, 90.0
	if radius > 0 {
		step = 15
	}
	normals := slices.Clone(theirs.Normals[:theirs.Count])
	for _, normal := range ours.Normals[:ours.Count] {
		normals = append(normals, normal.Mul(-1))
	}
	for angle := 0.0; angle < 360; angle += step {
		normals = append(normals, geom.Heading(angle))
	}
	normals = slices.DeleteFunc(normals, func(n geom.Vec) bool { return n == geom.Vec{} })
	slices.SortStableFunc(normals, func(a, b geom.Vec) int { return cmp.Compare(bearing(a), bearing(b)) })
	reach := func(along geom.Vec) float64 {
		low, _ := ours.Span(along)
		_, high := theirs.Span(along)
		return high - low + radius
	}
	var corners []geom.Vec
	for n, a := range normals {
		b := normals[(n+1)%len(normals)]
		if sine := float64(a.X*b.Y) - float64(a.Y*b.X); sine > hair {
			meeting := geom.Vec{X: b.Y, Y: -b.X}.Mul(reach(a) / sine).Add(geom.Vec{X: -a.Y, Y: a.X}.Mul(reach(b) / sine))
			corners = append(corners, meeting.Add(obstacle.Center).Sub(body.Center))
		}
	}
	return slices.CompactFunc(corners, same)
}

// bearing is a number that rises with the angle of a direction of length 1.
func bearing(v geom.Vec) float64 {
	if v.Y < 0 {
		return 2 + v.X
	}
	return -v.X
}
