package world

import "diorama/runtime/geom"

// Camera returns the first enabled instance that has a View, or nil.
func (w *World) Camera() *Instance {
	for _, def := range w.registry.list {
		if def.View == nil {
			continue
		}
		for i := range w.Instances(def) {
			return i
		}
	}
	return nil
}

// View returns the transform from the world to the game's view: the Camera's, and with none,
// one that shows the scene's overview, or else changes nothing.
func (w *World) View() geom.Affine {
	if w.viewing { // a camera that is itself pinned asks for the view
		return geom.Shift(0, 0)
	}
	camera := w.Camera()
	if camera == nil {
		corner := geom.Vec{}.Sub(w.overview.Min)
		return geom.Shift(corner.X, corner.Y)
	}
	w.viewing = true
	view := camera.def.View(camera)
	w.viewing = false
	return view
}

// Size returns the width and height of the game's view.
func (w *World) Size() geom.Vec {
	if w.hasOverview {
		return w.sizeWithOverview() // apart, so that the rest is inlined
	}
	return w.size
}

func (w *World) sizeWithOverview() geom.Vec {
	if w.Camera() == nil {
		return w.overview.Size()
	}
	return w.size
}
