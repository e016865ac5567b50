//go:build !amd64 || purego

package physics

func warm(batches []batch, speeds []motion) { warmGo(batches, speeds) }

func solve(batches []batch, speeds []motion, soft *softness) { solveGo(batches, speeds, soft) }

func measure(batches []batch, moves []motion) { measureGo(batches, moves) }
