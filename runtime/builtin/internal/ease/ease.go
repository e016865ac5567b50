// Package ease shapes the pace of a glide.
package ease

import (
	"math"
	"strings"

	"diorama/runtime/exact"
)

// Names lists the curves. The first is the default.
func Names() []string { return []string{"linear", "in", "out", "inOut", "back", "bounce", "elastic"} }

// Find returns the curve that a name means, in any letter case, with or without "ease" in front
// and with its words joined in any way: "ease-in-out" is "inOut".
func Find(name string) (string, bool) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	switch plain {
	case "":
		return "linear", true
	case "ease", "smooth":
		return "inOut", true
	}
	for _, known := range Names() {
		if strings.EqualFold(known, strings.TrimPrefix(plain, "ease")) {
			return known, true
		}
	}
	return "", false
}

// At returns how far along a curve is at a time from 0 to 1. It starts at exactly 0 and ends at
// exactly 1; "back" and "elastic" overshoot in between.
func At(name string, t float64) float64 {
	if t <= 0 || t >= 1 {
		return max(0, min(1, t))
	}
	left := 1 - t
	switch name {
	case "in":
		return t * t
	case "out":
		return 1 - float64(left*left)
	case "inOut":
		return t * t * (3 - 2*t)
	case "back":
		return 1 - float64(left*left*(float64(2.7*left)-1.7))
	case "bounce":
		return 1 - float64(left*left*math.Abs(exact.Cos(3.5*math.Pi*t*t)))
	case "elastic":
		return 1 - float64(left*left*left*exact.Cos(6.5*math.Pi*t))
	}
	return t
}
