package explore

import (
	"image"
	"math"

	"diorama/runtime/geom"
)

// CellSize is the side, in pixels, of the squares by which places are told apart.
const CellSize = 32

// A feature is one thing about a game that can change: a variable, a field, a Thing's place, whether it is there.
// It is named by a hash, which is the same in every play.

// role is what watching a feature has shown it to be.
type role uint8

const (
	telling role = iota // its value tells one situation from another
	counter             // it only grows, as a score does, so only its greatest value is of interest
	ambient             // it changes with no input, as a timer or a patrol does
)

// fact says that a feature differs from how it began.
type fact struct {
	feature, value uint64
	thing          uint64  // whose it is, or 0 for a variable
	amount         float64 // how far a number is from its first value; 0 for any other value
	weight         int32   // how much of an achievement it seems
	outward        bool    // it is a Thing's place or look, which says nothing new about a hero
	announces      bool    // it may be how the game tells the player that it is over
}

// situation is the state of a game apart from where its heroes are.
type situation struct {
	level    *level
	facts    []fact
	hash     uint64
	progress int
	notices  uint64 // a hash of the facts that announce
}

// sum works out the hash and the progress from the facts, whatever their order.
func (s *situation) sum() {
	s.hash, s.progress, s.notices = s.level.hash, 0, 0
	for _, f := range s.facts {
		s.hash += mix(f.feature, f.value)
		if s.progress += int(f.weight); f.announces {
			s.notices += mix(f.feature, f.value)
		}
	}
}

// place is where a hero is.
type place struct {
	at          geom.Vec
	cell        image.Point
	key, detail uint64 // name it by its cell, and more finely
	outside     bool   // of its level, where it has only a detail
	resting     bool   // it is neither rising nor falling
	firm        bool   // it could jump from there
}

func cellAt(p geom.Vec, size float64) image.Point {
	return image.Pt(int(math.Floor(p.X/size)), int(math.Floor(p.Y/size)))
}

func hashPoint(p image.Point) uint64 { return uint64(uint32(p.X))<<32 | uint64(uint32(p.Y)) }

// The features of every Thing, and then those of every game.
const (
	featureThere uint64 = iota + 1
	featurePlace
	featureTurn
	featureScale
	featureColor
	featureVisible
	featureTags
	featureComponents
	featurePaused
	featureLife
)
