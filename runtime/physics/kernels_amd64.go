//go:build !purego

package physics

import "golang.org/x/sys/cpu"

// The assembly checks nothing: it takes at least one batch, and trusts the slots in it.

//go:noescape
func warmAVX2(batches *batch, count int, speeds *motion)

//go:noescape
func solveAVX2(batches *batch, count int, speeds *motion, soft *softness, perSubstep, leastBias float32)

//go:noescape
func measureAVX2(batches *batch, count int, moves *motion)

func warm(batches []batch, speeds []motion) {
	if cpu.X86.HasAVX2 && len(batches) > 0 {
		warmAVX2(&batches[0], len(batches), &speeds[0])
	} else {
		warmGo(batches, speeds)
	}
}

func solve(batches []batch, speeds []motion, soft *softness) {
	if cpu.X86.HasAVX2 && len(batches) > 0 {
		solveAVX2(&batches[0], len(batches), &speeds[0], soft, 1/substep, -maxPush)
	} else {
		solveGo(batches, speeds, soft)
	}
}

func measure(batches []batch, moves []motion) {
	if cpu.X86.HasAVX2 && len(batches) > 0 {
		measureAVX2(&batches[0], len(batches), &moves[0])
	} else {
		measureGo(batches, moves)
	}
}
