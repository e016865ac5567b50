package importers

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// number reads a member that may be a number or, as in XML, text.
func number(v value.Value, key string, fallback float64) float64 {
	return numberOf(v.Get(key), fallback)
}

func numberOf(v value.Value, fallback float64) float64 {
	if v.Kind() == value.KindString {
		v, _ = value.ParseNumber(strings.TrimSpace(v.Str()))
	}
	if v.Kind() != value.KindNumber || math.IsInf(v.Num(), 0) {
		return fallback
	}
	return v.Num()
}

// whole reads a whole number, held far enough inside an int that sums and products of two are safe.
func whole(v value.Value, key string) int { return wholeOf(number(v, key, 0)) }

func wholeOf(n float64) int { return int(min(max(n, -1<<28), 1<<28)) }

func flag(v value.Value, key string, fallback bool) bool {
	switch v = v.Get(key); v.Kind() {
	case value.KindBool:
		return v.Bool()
	case value.KindAbsent, value.KindNull:
		return fallback
	}
	return v.Str() == "true" || numberOf(v, 0) != 0
}

func vec(v value.Value, x, y string) geom.Vec {
	return geom.Vec{X: number(v, x, 0), Y: number(v, y, 0)}
}
func pt(v value.Value, x, y string) image.Point { return image.Pt(whole(v, x), whole(v, y)) }
func vecOf(p image.Point) geom.Vec              { return geom.Vec{X: float64(p.X), Y: float64(p.Y)} }
func times(a, b geom.Vec) geom.Vec              { return geom.Vec{X: a.X * b.X, Y: a.Y * b.Y} }

// colorOf reads #RRGGBB or #AARRGGBB, with or without the #.
func colorOf(v value.Value, fallback color.NRGBA) color.NRGBA {
	digits := strings.TrimPrefix(v.Str(), "#")
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 && len(digits) != 8 {
		return fallback
	}
	if len(digits) == 6 {
		n |= 0xff << 24
	}
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), uint8(n >> 24)}
}
