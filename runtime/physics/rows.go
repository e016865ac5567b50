package physics

import (
	"math"

	"diorama/runtime/geom"
)

// link is a Joint as the solver takes it. Every kind is made of rows: up to three that are locked,
// and one that is free but for a spring, a motor and limits. The locked rows are solved as one, and
// a push on the free row comes with the pushes on them that keep them still.
type link struct {
	*Joint
	tie        *tie
	other, own end
	unit       float64 // of the free row: 1 for pixels, or what turns degrees into radians
	low, high  float64 // its limits
	drive      float64 // the most impulse of the motor in a substep
	spring     softness

	locks  int
	locked [3]row
	free   row
	// The matrix of how the locked rows move each other, as L and 1/D of its L·D·Lᵀ.
	lower    [3][3]float64
	masses   [3]float64
	freeMass float64
	coupling [3]float64 // the impulses on the locked rows that go against one of 1 on the free row
}

// end is an End as the tick begins.
type end struct {
	slot        int32
	centre, arm geom.Vec
	angle       float64
	reach       float64
}

// row is one way in which two ends can move against each other.
type row struct {
	along            geom.Vec
	armOther, armOwn float64
	stretch          float64 // how far they have
}

// The places in tie.Impulses, after those of the locked rows.
const (
	springImpulse = 3 + iota
	motorImpulse
	lowImpulse
	highImpulse
	jointImpulses
)

// maxPull is the fastest that a joint is drawn back together, in pixels a second.
const maxPull = 2000

// now returns an end's arm, its point and its angle as far as the tick has come.
func (e *end) now(s *solver) (arm, at geom.Vec, degrees float64) {
	d := &s.moves[e.slot]
	turn := float64(d.turn) / radians
	if arm = e.arm; turn != 0 && arm != (geom.Vec{}) {
		arm = turned(arm, geom.Heading(turn))
	}
	return arm, e.centre.Add(d.linear()).Add(arm), e.angle + turn
}

// measure makes the rows for where the ends now are.
func (k *link) measure(s *solver) {
	armOther, from, angleOther := k.other.now(s)
	armOwn, to, angleOwn := k.own.now(s)
	way := to.Sub(from)
	line := func(along, armOther geom.Vec) row {
		return row{along, cross(armOther, along), cross(armOwn, along), way.Dot(along)}
	}
	bent := angleOwn - angleOther - k.Angle
	if k.Kind != Hinge {
		bent = math.Remainder(bent, 360)
	}
	angle := row{armOther: 1, armOwn: 1, stretch: within(float64(bent*radians), maxAway)}
	switch x, y := (geom.Vec{X: 1}), (geom.Vec{Y: 1}); k.Kind {
	case Hinge:
		k.locks, k.locked, k.free = 2, [3]row{line(x, armOther), line(y, armOther)}, angle
	case Weld:
		k.locks, k.locked = 3, [3]row{line(x, armOther), line(y, armOther), angle}
	case Slider:
		axis, rail := geom.Heading(angleOther+k.Axis), armOther.Add(way)
		k.locks, k.locked, k.free = 2, [3]row{line(across(axis), rail), angle}, line(axis, rail)
	default:
		if way != (geom.Vec{}) {
			y = way.Unit()
		}
		if k.free = line(y, armOther); k.Kind == Rod {
			k.locks, k.locked[0] = 1, k.free
			k.locked[0].stretch, k.free = k.free.stretch-k.Length, row{stretch: k.free.stretch}
		}
	}
	k.factor(s)
}

// effect returns the speed along one row that an impulse of 1 on another gives.
func (k *link) effect(s *solver, a, b *row) float64 {
	other, own := &s.masses[k.other.slot], &s.masses[k.own.slot]
	return float64(float64(other.ease+own.ease)*a.along.Dot(b.along)) +
		float64(float64(other.agility)*a.armOther*b.armOther) + float64(float64(own.agility)*a.armOwn*b.armOwn)
}

// massOfRow is 1 over what is left of a row's effect on itself, or 0 if nothing is: the row cannot move.
func massOfRow(left, whole float64) float64 {
	if left > whole*1e-9 {
		return 1 / left
	}
	return 0
}

func (k *link) factor(s *solver) {
	var pivots, shared [3]float64
	for i := range k.locks {
		for j := range i + 1 {
			whole := k.effect(s, &k.locked[i], &k.locked[j])
			left := whole
			for n := range j {
				left -= float64(k.lower[i][n] * k.lower[j][n] * pivots[n])
			}
			if j < i {
				k.lower[i][j] = left * k.masses[j]
			} else {
				pivots[i], k.masses[i] = left, massOfRow(left, whole)
			}
		}
		shared[i] = k.effect(s, &k.locked[i], &k.free)
	}
	k.coupling = k.impulsesFor(shared)
	whole := k.effect(s, &k.free, &k.free)
	left := whole
	for i := range k.locks {
		left -= float64(shared[i] * k.coupling[i])
	}
	k.freeMass = massOfRow(left, whole)
}

// impulsesFor returns the impulses on the locked rows that give them some speeds.
func (k *link) impulsesFor(x [3]float64) [3]float64 {
	for i := range k.locks {
		for j := range i {
			x[i] -= float64(k.lower[i][j] * x[j])
		}
	}
	for i := k.locks - 1; i >= 0; i-- {
		x[i] = float64(x[i] * k.masses[i])
		for j := i + 1; j < k.locks; j++ {
			x[i] -= float64(k.lower[j][i] * x[j])
		}
	}
	return x
}

func (k *link) speed(s *solver, r *row) float64 {
	other, own := &s.speeds[k.other.slot], &s.speeds[k.own.slot]
	return own.linear().Sub(other.linear()).Dot(r.along) + float64(float64(own.turn)*r.armOwn) - float64(float64(other.turn)*r.armOther)
}

// push gives impulses on the locked rows, and one on the free row with all that goes with it.
func (k *link) push(s *solver, locked [3]float64, free float64) {
	sum := row{along: k.free.along.Mul(free), armOther: float64(k.free.armOther * free), armOwn: float64(k.free.armOwn * free)}
	for i, r := range k.locked[:k.locks] {
		locked[i] -= float64(k.coupling[i] * free)
		sum.along = sum.along.Add(r.along.Mul(locked[i]))
		sum.armOther, sum.armOwn = sum.armOther+float64(r.armOther*locked[i]), sum.armOwn+float64(r.armOwn*locked[i])
	}
	x, y := float32(within(sum.along.X, maxImpulse)), float32(within(sum.along.Y, maxImpulse))
	s.push(k.other.slot, -x, -y, -float32(within(sum.armOther, maxImpulse)))
	s.push(k.own.slot, x, y, float32(within(sum.armOwn, maxImpulse)))
}

func (k *link) warm(s *solver) {
	given := &k.tie.Impulses
	k.push(s, [3]float64(given[:3]), given[springImpulse]+given[motorImpulse]+given[lowImpulse]+given[highImpulse])
}

// solve corrects the impulses once. Only a springy round undoes what has stretched.
func (k *link) solve(s *solver, springy bool) {
	soft, given := &rigid, &k.tie.Impulses
	if springy {
		soft = &jointSoftness
	}
	if k.Kind != Rod && k.Kind != Weld {
		k.solveFree(s, soft, springy)
	}
	var change [3]float64
	for i := range k.locks {
		change[i] = k.speed(s, &k.locked[i]) + within(float64(k.locked[i].stretch*float64(soft.rate)), maxPull)
	}
	change = k.impulsesFor(change)
	for i := range k.locks {
		change[i] = -float64(change[i]*float64(soft.scale)) - float64(given[i]*float64(soft.leak))
		given[i] += change[i]
	}
	k.push(s, change, 0)
}

func (k *link) solveFree(s *solver, soft *softness, springy bool) {
	endless, at := math.Inf(1), k.free.stretch
	if k.Kind == Spring && springy {
		k.correct(s, springImpulse, float64((at-k.Length)*float64(k.spring.rate)), &k.spring, -endless, endless)
	}
	if k.Motor {
		k.correct(s, motorImpulse, -float64(k.MotorSpeed*k.unit), &rigid, -k.drive, k.drive)
	} else {
		k.correct(s, motorImpulse, 0, &rigid, 0, 0)
	}
	// As with a contact, the room that is left before a limit may be used up within the substep.
	if room := at - k.low; room > 0 {
		k.correct(s, lowImpulse, min(room/substep, maxAway), &rigid, 0, endless)
	} else {
		k.correct(s, lowImpulse, within(float64(room*float64(soft.rate)), maxPull), soft, 0, endless)
	}
	if room := k.high - at; room > 0 {
		k.correct(s, highImpulse, -min(room/substep, maxAway), &rigid, -endless, 0)
	} else {
		k.correct(s, highImpulse, -within(float64(room*float64(soft.rate)), maxPull), soft, -endless, 0)
	}
}

// correct changes one impulse on the free row, within bounds, so that the row's speed is minus a bias.
func (k *link) correct(s *solver, which int, bias float64, soft *softness, least, most float64) {
	given := &k.tie.Impulses
	old, speed := given[which], k.speed(s, &k.free)+bias
	for i := range k.locks {
		speed -= float64(k.coupling[i] * k.speed(s, &k.locked[i]))
	}
	given[which] = greater(least, lesser(most, old-float64(old*float64(soft.leak))-float64(speed*k.freeMass*float64(soft.scale))))
	if change := given[which] - old; change != 0 {
		k.push(s, [3]float64{}, change)
	}
}
