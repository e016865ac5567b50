package ui

import (
	"math"

	"diorama/runtime/geom"
)

const (
	leastZoom = 1.0 / 128
	mostZoom  = 64
)

// camera is the editor's own view of a scene, which the game knows nothing of.
type camera struct {
	centre geom.Vec // the point of the world in the middle of the viewport
	zoom   float64
}

// transform maps the world to a viewport of some size. The origin lands on a whole pixel, so that
// pixel art stays sharp.
func (c camera) transform(size geom.Vec) geom.Affine {
	corner := size.Mul(0.5).Sub(c.centre.Mul(c.zoom))
	return geom.Pose(math.Round(corner.X), math.Round(corner.Y), 0, c.zoom, c.zoom)
}

// zoomed returns the camera at another zoom, with the world under a point of the viewport kept there.
func (c camera) zoomed(zoom float64, about, size geom.Vec) camera {
	zoom = min(max(zoom, leastZoom), mostZoom)
	offset := about.Sub(size.Mul(0.5))
	return camera{c.centre.Add(offset.Mul(1/c.zoom - 1/zoom)), zoom}
}

// framing returns the camera that shows all of a box with a margin, and is no nearer than a zoom.
func framing(box geom.Rect, size geom.Vec, margin, nearest float64) camera {
	zoom := min((size.X-2*margin)/box.Size().X, (size.Y-2*margin)/box.Size().Y, nearest)
	if !(zoom > leastZoom) {
		zoom = leastZoom
	}
	return camera{box.Center(), zoom}
}

// invert is the opposite of a transform that is known not to flatten the plane, or else near enough.
func invert(m geom.Affine) geom.Affine {
	inverse, _ := m.Invert()
	return inverse
}

// snapped rounds a number to a multiple of a step, with no trailing noise in its decimals.
func snapped(n, step float64) float64 {
	return math.Round(math.Round(n/step)*step*1e6)/1e6 + 0 // adding 0 turns -0 into 0
}
