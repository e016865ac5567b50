package world

import "diorama/runtime/geom"

// Backdrop says where the picture of a Thing and its children is drawn, other than where they stand.
type Backdrop struct {
	Shift            geom.Vec // in the world
	RepeatX, RepeatY bool
	Every            geom.Vec  // from one repeat to the next; 0 is the picture's own size
	Within           geom.Rect // the part of the world that repeats cover, or empty for all
}
