package physics

import (
	"math"

	"diorama/runtime/geom"
)

// A tick is cut into substeps. Each pushes once with springs that also undo overlap, moves the
// bodies, and pushes once more without the springs, which takes back the speed that they added.
const (
	substeps = 6
	substep  = Dt / substeps
)

// motion is a velocity in pixels and radians a second, or a move in pixels and radians.
type motion struct{ x, y, turn, _ float32 }

func (m *motion) linear() geom.Vec { return geom.Vec{X: float64(m.x), Y: float64(m.y)} }

// mass is how a slot answers to impulses, and what it gains and keeps of its velocity in a substep.
type mass struct {
	ease, agility float32
	x, y, turn    float32
	keeps         float32
}

// solver holds what moves in a tick, by slot. Slot 0 is all that stands still; then come the awake
// bodies, and then what moves and cannot be pushed.
type solver struct {
	speeds, moves []motion
	masses        []mass
	batches       []batch
	taken         []uint64 // the colours that each slot is in
	rebounds      []rebound
}

// softness makes a constraint a damped spring, whatever the masses.
type softness struct {
	rate  float32 // the share of the error that is undone in a second
	scale float32 // the share of a rigid constraint's impulse that is given
	leak  float32 // the share of the impulse so far that is taken back
}

func soft(hertz, damping float64) softness {
	omega := float64(2 * math.Pi * hertz)
	a := float64(2*damping) + float64(substep*omega)
	b := float64(substep * omega * a)
	return softness{float32(omega / a), float32(b / (1 + b)), float32(1 / (1 + b))}
}

var (
	rigid           = softness{scale: 1}
	contactSoftness = soft(60, 3) // any stiffer, and a stack would shake; any softer, and a tower would buckle
	jointSoftness   = soft(90, 2)
)

// maxPush is the fastest that overlap is undone, in pixels a second.
const maxPush = 200

func (s *solver) begin(bodies []Body, awake []int32) {
	s.speeds, s.moves, s.masses = append(s.speeds[:0], motion{}), append(s.moves[:0], motion{}), append(s.masses[:0], mass{keeps: 1})
	for _, n := range awake {
		b := &bodies[n]
		agility, gain := b.agility(), b.gain().Mul(substep)
		b.slot = s.add(b.Velocity, b.Spin, mass{ease: float32(1 / b.Mass), agility: float32(agility), x: float32(gain.X), y: float32(gain.Y),
			turn: float32(within(b.Torque*agility*substep, MaxSpin)), keeps: float32(1 / (1 + float64(b.Drag*substep)))})
	}
}

func (s *solver) add(velocity geom.Vec, spin float64, m mass) int32 {
	s.speeds = append(s.speeds, motion{x: float32(velocity.X), y: float32(velocity.Y), turn: float32(spin * radians)})
	s.moves, s.masses = append(s.moves, motion{}), append(s.masses, m)
	return int32(len(s.speeds) - 1)
}

// addMover returns a slot for what comes so far in this tick, whatever is in its way.
func (s *solver) addMover(moved geom.Vec, degrees float64) int32 {
	return s.add(limited(moved.Mul(1/Dt), MaxSpeed), within(degrees/Dt, MaxSpin), mass{keeps: 1})
}

func (s *solver) run(links []link) {
	for n := range links {
		links[n].measure(s)
	}
	for range substeps {
		s.accelerate()
		for n := range links {
			links[n].warm(s)
		}
		warm(s.batches, s.speeds)
		for n := range links {
			links[n].solve(s, true)
		}
		solve(s.batches, s.speeds, &contactSoftness)
		s.advance()
		measure(s.batches, s.moves)
		for n := range links {
			links[n].measure(s)
			links[n].solve(s, false)
		}
		solve(s.batches, s.speeds, &rigid)
	}
}

func (s *solver) accelerate() {
	masses := s.masses[:len(s.speeds)]
	for n := range s.speeds {
		v, m := &s.speeds[n], &masses[n]
		v.x, v.y = within(mul(v.x, m.keeps)+m.x, MaxSpeed), within(mul(v.y, m.keeps)+m.y, MaxSpeed)
		v.turn = within(mul(v.turn, m.keeps)+m.turn, MaxSpin*radians)
	}
}

func (s *solver) advance() {
	moves := s.moves[:len(s.speeds)]
	for n := range s.speeds {
		v, d := &s.speeds[n], &moves[n]
		d.x, d.y, d.turn = d.x+mul(v.x, substep), d.y+mul(v.y, substep), d.turn+mul(v.turn, substep)
	}
}
