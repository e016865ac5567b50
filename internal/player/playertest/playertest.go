// Package playertest holds what the tests of the player share: a virtual screen, and the tolerance
// within which its pictures match the CPU's.
package playertest

import (
	"bufio"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
)

// Screen starts a virtual X server, and returns the value of DISPLAY for it.
func Screen(size image.Point) (display string, stop func(), err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y), "-nolisten", "tcp", "-noreset", "-nocursor")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt) // it may have ended by itself
		_ = server.Wait()
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, err
	}
	return ":" + strings.TrimSpace(number), stop, nil
}

// The tolerance: at most MaxShareOff of the pixels differ by more than MaxLevels, of 255, in any channel.
const (
	MaxLevels   = 4
	MaxShareOff = 0.001
)

// ShareOff returns the share of pixels that differ by more than MaxLevels, or 1 for pictures of two sizes.
func ShareOff(a, b image.Image) float64 {
	size := a.Bounds().Size()
	if size != b.Bounds().Size() {
		return 1
	}
	far := func(x, y uint32) bool { return max(x, y)>>8-min(x, y)>>8 > MaxLevels }
	off := 0
	for y := range size.Y {
		for x := range size.X {
			r1, g1, b1, a1 := a.At(x, y).RGBA()
			r2, g2, b2, a2 := b.At(x, y).RGBA()
			if far(r1, r2) || far(g1, g2) || far(b1, b2) || far(a1, a2) {
				off++
			}
		}
	}
	return float64(off) / float64(size.X*size.Y)
}
