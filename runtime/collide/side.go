package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Side is a side of a shape, as it lies on the screen.
type Side uint8

// The sides.
const (
	Top Side = iota
	Bottom
	Left
	Right
)

// SideNames returns the name of each Side, in order.
func SideNames() []string {
	return []string{Top.String(), Bottom.String(), Left.String(), Right.String()}
}

func (s Side) String() string { return [...]string{"top", "bottom", "left", "right"}[s&3] }

// Opposite returns the side across from s.
func (s Side) Opposite() Side { return s ^ 1 }

// Struck returns the side of a shape that is pushed along a normal: pushed up, it is the bottom.
func Struck(normal geom.Vec) Side {
	switch vertical := math.Abs(normal.Y) >= math.Abs(normal.X); {
	case vertical && normal.Y < 0:
		return Bottom
	case vertical:
		return Top
	case normal.X < 0:
		return Right
	}
	return Left
}
