//go:build !purego

package lanes

import (
	"golang.org/x/sys/cpu"

	"diorama/runtime/world"
)

//lint:ignore U1000 the assembly reads it
const storageOffset = world.TickStorageOffset

func init() {
	if cpu.X86.HasAVX2 {
		add, subtract, multiply, divide = vectorAdd, vectorSubtract, vectorMultiply, vectorDivide
		less, lessOrEqual, allWithin = vectorLess, vectorLessOrEqual, vectorAllWithin
		loadPairs, storePairs = vectorLoadPairs, vectorStorePairs
	}
}

func vectorAdd(out, a, b *numbers)
func vectorSubtract(out, a, b *numbers)
func vectorMultiply(out, a, b *numbers)
func vectorDivide(out, a, b *numbers)
func vectorLess(a, b *numbers) mask
func vectorLessOrEqual(a, b *numbers) mask
func vectorAllWithin(a *numbers, least, most float64) bool
func vectorLoadPairs(a, b *numbers, things *[width]*world.Thing, at place)
func vectorStorePairs(a, b *numbers, things *[width]*world.Thing, at place)
