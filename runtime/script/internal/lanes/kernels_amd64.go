//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX {
		add, subtract, multiply, divide = vectorAdd, vectorSubtract, vectorMultiply, vectorDivide
		less, lessOrEqual = vectorLess, vectorLessOrEqual
	}
}

func vectorAdd(out, a, b *numbers)
func vectorSubtract(out, a, b *numbers)
func vectorMultiply(out, a, b *numbers)
func vectorDivide(out, a, b *numbers)
func vectorLess(a, b *numbers) mask
func vectorLessOrEqual(a, b *numbers) mask
