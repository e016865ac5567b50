package world

import (
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// This file holds what a Definition tells the renderer and the editor.

// Timeline says that a field holds clips of keyframes. The Timeline panel edits them,
// and MMS files spell each as a block of its own.
type Timeline struct {
	Field      string
	Shorthands []Shorthand
	// Pose puts the Things of a World that is not playing as a clip has them so many seconds in,
	// and returns those that it touched. It runs no authors' code.
	Pose func(i *Instance, clip int, seconds float64) []*Thing
	// Glides reports whether a keyframe may spread an action over time.
	Glides func(*Action) bool
}

// Shorthand is a keyframe action that MMS spells as Action.Name(targets, params...).
type Shorthand struct {
	Name, Component, Action string
	Params                  []string
}

// Look is how a component shows itself. Every part is optional, and none may change play state.
type Look struct {
	// Draw paints in the Thing's own space, under its transform and colour.
	Draw Painter
	// Overlay paints in world space, over all Things.
	Overlay Painter
	// Gizmo paints in world space, in the editor only.
	Gizmo Painter
	// Handles lists the points that a designer can drag in the viewport.
	Handles func(*Instance) []Handle
	// Bounds returns the box that Draw fills, in the Thing's own space.
	Bounds func(*Instance) geom.Rect
	// Hit reports whether a point within Bounds is painted. Without it, all of Bounds is.
	Hit func(*Instance, geom.Vec) bool
	// Outline returns a list of points round what Draw paints, or along it if that is a line and closed is
	// false, or no points. It is in the Thing's own space, and should be the same Value from call to call.
	Outline func(i *Instance, closed bool) value.Value
	// Tiles makes the instance a tile map, whose cells collide.
	Tiles func(*Instance) *tile.Map
	// Clip returns the box, in the Thing's own space, outside which its children are not seen, or an empty one.
	Clip func(*Instance) geom.Rect
	// Arranges says that the component places the Thing's children, so that a drag in the editor reorders them.
	Arranges bool
	// TakesClicks reports whether a click on the Thing is kept from the game's input.
	TakesClicks func(*Instance) bool
	// View makes the instance a camera: it returns the transform from the world to the view.
	View func(*Instance) geom.Affine
	// Backdrop moves or repeats the picture of the Thing and its children.
	Backdrop func(*Instance) Backdrop
	// Pin fixes the Thing and its children to the view: it returns the point of the view that
	// the Thing's x and y count from.
	Pin func(*Instance) geom.Vec
}

// Backdrop says where the picture of a Thing and its children is drawn, other than where they stand.
type Backdrop struct {
	Shift            geom.Vec // in the world
	RepeatX, RepeatY bool
	Every            geom.Vec  // from one repeat to the next; 0 is the picture's own size
	Within           geom.Rect // the part of the world that repeats cover, or empty for all
}

// Painter draws an instance.
type Painter func(*Instance, *paint.Canvas)

// Handle is a point of a component that is dragged in the viewport.
type Handle struct {
	At    geom.Vec // in the world
	Field string
	Adds  bool // it stands for no point yet, and a drag adds one
	// Move returns the field's value for the handle at another point of the world.
	Move func(to geom.Vec) value.Value
}
