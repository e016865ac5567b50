package physics

// These are the inner loops of the solver. Each has a twin in assembly, which does the same
// operations in the same order on all the lanes of a batch at once.

func mul(a, b float32) float32 { return float32(a * b) }

// warmGo gives each contact's impulses again.
func warmGo(batches []batch, speeds []motion) {
	for n := range batches {
		b := &batches[n]
		for l := range b.own[:b.count] {
			other, own := &speeds[b.other[l]], &speeds[b.own[l]]
			first, second, rub := b.first.impulse[l], b.second.impulse[l], b.rub[l]
			other.turn -= mul(mul(first, b.first.armOther[l])+mul(second, b.second.armOther[l])+mul(rub, b.rubOther[l]), b.agilityOther[l])
			own.turn += mul(mul(first, b.first.armOwn[l])+mul(second, b.second.armOwn[l])+mul(rub, b.rubOwn[l]), b.agilityOwn[l])
			b.shove(l, other, own, first+second, rub)
		}
	}
}

// shove changes the linear velocities by an impulse along the normal and one across it.
func (b *batch) shove(l int, other, own *motion, push, rub float32) {
	x, y := mul(push, b.nx[l])-mul(rub, b.ny[l]), mul(push, b.ny[l])+mul(rub, b.nx[l])
	other.x, other.y = other.x-mul(x, b.easeOther[l]), other.y-mul(y, b.easeOther[l])
	own.x, own.y = own.x+mul(x, b.easeOwn[l]), own.y+mul(y, b.easeOwn[l])
}

// solveGo corrects the impulses once: first those that keep each point from closing, then friction.
func solveGo(batches []batch, speeds []motion, soft *softness) {
	for n := range batches {
		b := &batches[n]
		for l := range b.own[:b.count] {
			other, own := &speeds[b.other[l]], &speeds[b.own[l]]
			x, y, turnOther, turnOwn := own.x-other.x, own.y-other.y, other.turn, own.turn
			parting, sliding := mul(x, b.nx[l])+mul(y, b.ny[l]), mul(y, b.nx[l])-mul(x, b.ny[l])
			var pushed float32
			for _, p := range [...]*widePoint{&b.first, &b.second} {
				// An open gap may close within the substep, and no faster.
				bias, scale, leak := mul(p.gap[l], 1/substep), float32(1), float32(0)
				if !(p.gap[l] > 0) {
					bias, scale, leak = greater(mul(p.gap[l], soft.rate), -maxPush), soft.scale, soft.leak
				}
				old, speed := p.impulse[l], mul(turnOwn, p.armOwn[l])-mul(turnOther, p.armOther[l])+(parting+bias)
				p.impulse[l] = greater(old-mul(old, leak)-mul(speed, mul(scale, p.mass[l])), 0)
				change := p.impulse[l] - old
				turnOther -= mul(change, mul(p.armOther[l], b.agilityOther[l]))
				turnOwn += mul(change, mul(p.armOwn[l], b.agilityOwn[l]))
				parting, pushed = parting+mul(change, b.easeOther[l]+b.easeOwn[l]), pushed+change
			}
			load := b.first.impulse[l] + b.second.impulse[l]
			b.peak[l] = greater(load, b.peak[l])
			old, most := b.rub[l], mul(load, b.friction[l])
			speed := mul(turnOwn, b.rubOwn[l]) - mul(turnOther, b.rubOther[l]) + sliding
			b.rub[l] = greater(lesser(old-mul(speed, b.rubMass[l]), most), 0-most)
			change := b.rub[l] - old
			other.turn = turnOther - mul(change, mul(b.rubOther[l], b.agilityOther[l]))
			own.turn = turnOwn + mul(change, mul(b.rubOwn[l], b.agilityOwn[l]))
			b.shove(l, other, own, pushed, change)
		}
	}
}

// measureGo finds each point's gap from how far the bodies have come, with the normal and arms held as they were.
func measureGo(batches []batch, moves []motion) {
	for n := range batches {
		b := &batches[n]
		for l := range b.own[:b.count] {
			other, own := &moves[b.other[l]], &moves[b.own[l]]
			parted := mul(own.x-other.x, b.nx[l]) + mul(own.y-other.y, b.ny[l])
			for _, p := range [...]*widePoint{&b.first, &b.second} {
				p.gap[l] = mul(own.turn, p.armOwn[l]) - mul(other.turn, p.armOther[l]) + parted + p.start[l]
			}
		}
	}
}
