package svg

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"diorama/runtime/geom"
)

// scanner takes numbers off a text, in which "1.5.5-2" is three.
type scanner string

func (s *scanner) skip() { *s = scanner(strings.TrimLeft(string(*s), " \t\r\n,")) }

func (s *scanner) number() (float64, bool) {
	s.skip()
	text, end := string(*s), 0
	over := func(letters string, most int) bool {
		start := end
		for end < len(text) && end-start < most && strings.IndexByte(letters, text[end]) >= 0 {
			end++
		}
		return end > start
	}
	const digits = "0123456789"
	over("+-", 1)
	over(digits, len(text))
	over(".", 1)
	over(digits, len(text))
	if plain := end; over("eE", 1) {
		if over("+-", 1); !over(digits, len(text)) {
			end = plain
		}
	}
	n, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return 0, false
	}
	*s = (*s)[end:]
	return n, true
}

// flag takes one digit, since the flags of an arc need nothing between them.
func (s *scanner) flag() (float64, bool) {
	if s.skip(); len(*s) == 0 || (*s)[0] != '0' && (*s)[0] != '1' {
		return 0, false
	}
	digit := (*s)[0] - '0'
	*s = (*s)[1:]
	return float64(digit), true
}

func numbers(text string) (all []float64) {
	s := scanner(text)
	for n, ok := s.number(); ok; n, ok = s.number() {
		all = append(all, n)
	}
	return all
}

var units = map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16, "em": 16, "rem": 16, "ex": 8, "deg": 1}

// length returns a length in pixels, of which 100% is whole, or else usual.
func length(text string, whole, usual float64) float64 {
	s := scanner(text)
	n, ok := s.number()
	if ok && s == "%" {
		return n * whole / 100
	} else if unit := units[string(s)]; ok && unit != 0 {
		return n * unit
	}
	return usual
}

func share(text string) float64 { return min(max(length(text, 1, 1), 0), 1) }

var identity = geom.Affine{A: 1, D: 1}

func transform(text string) geom.Affine {
	m := identity
	for step := range strings.SplitSeq(text, ")") {
		name, list, _ := strings.Cut(step, "(")
		given := numbers(strings.NewReplacer("px", "", "deg", "").Replace(list))
		n := append(given, 0, 0, 0, 0, 0, 0)
		switch strings.Trim(name, " \t\n,") {
		case "matrix":
			m = m.Mul(geom.Affine{A: n[0], B: n[1], C: n[2], D: n[3], X: n[4], Y: n[5]})
		case "translate":
			m = m.Mul(geom.Shift(n[0], n[1]))
		case "scale":
			m = m.Mul(geom.Affine{A: n[0], D: n[max(min(len(given)-1, 1), 0)]})
		case "rotate":
			m = m.Mul(geom.Pose(n[1], n[2], n[0], 1, 1)).Mul(geom.Shift(-n[1], -n[2]))
		case "skewX":
			m = m.Mul(geom.Affine{A: 1, D: 1, C: math.Tan(n[0] * math.Pi / 180)})
		case "skewY":
			m = m.Mul(geom.Affine{A: 1, D: 1, B: math.Tan(n[0] * math.Pi / 180)})
		}
	}
	return m
}

// viewOf returns what fits an element's view box into a size, and the size that its percentages count from.
func viewOf(e *element, size geom.Vec) (geom.Affine, geom.Vec) {
	box := numbers(e.values["viewBox"])
	if len(box) != 4 || !(box[2] > 0 && box[3] > 0) {
		return identity, size
	}
	m, fit := geom.Affine{A: size.X / box[2], D: size.Y / box[3]}, e.values["preserveAspectRatio"]
	if !strings.Contains(fit, "none") {
		scale := min(m.A, m.D)
		if strings.Contains(fit, "slice") {
			scale = max(m.A, m.D)
		}
		side := func(axis string) float64 {
			return 0.5 + 0.5*float64(strings.Count(fit, axis+"Max")-strings.Count(fit, axis+"Min"))
		}
		m = geom.Affine{A: scale, D: scale, X: (size.X - box[2]*scale) * side("x"), Y: (size.Y - box[3]*scale) * side("Y")}
	}
	return m.Mul(geom.Shift(-box[0], -box[1])), geom.Vec{X: box[2], Y: box[3]}
}

// ink is red, green, blue and alpha from 0 to 1, not premultiplied.
type ink [4]float64

func parseColour(text string) (c ink, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[text]; ok {
		return ink{float64(named.R) / 255, float64(named.G) / 255, float64(named.B) / 255, 1}, true
	}
	if hex, ok := strings.CutPrefix(text, "#"); ok {
		hex, _, _ = strings.Cut(hex, " ") // a colour for print may follow
		n, err := strconv.ParseUint(hex, 16, 32)
		digits := map[int]int{3: 1, 4: 1, 6: 2, 8: 2}[len(hex)]
		if err != nil || digits == 0 {
			return c, false
		}
		c[3] = 1
		for i, most := len(hex)/digits-1, uint64(1)<<(4*digits)-1; i >= 0; i, n = i-1, n>>(4*digits) {
			c[i] = float64(n&most) / float64(most)
		}
		return c, true
	}
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	parts := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '/' })
	if len(parts) < 3 {
		return c, text == "transparent"
	}
	c[3] = share(append(parts, "1")[3])
	for i := range 3 {
		if strings.HasPrefix(name, "rgb") {
			c[i] = min(max(length(parts[i], 255, 0)/255, 0), 1)
		} else {
			turn, light := math.Mod(float64(12-4*i)+math.Mod(length(parts[0], 0, 0), 360)/30+12, 12), share(parts[2])
			c[i] = light - share(parts[1])*min(light, 1-light)*max(min(turn-3, 9-turn, 1), -1)
		}
	}
	return c, strings.HasPrefix(name, "rgb") || strings.HasPrefix(name, "hsl")
}
