package field

import (
	"encoding/hex"
	"errors"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"

	"diorama/runtime/value"
)

var errColor = errors.New("it needs a colour: #rrggbb, a name such as tomato, or [r, g, b] from 0 to 1")

func toColor(v value.Value) (value.Value, error) {
	channels := [4]uint8{3: 255}
	switch {
	case v.Kind() == value.KindColor:
		return v, nil
	case v.Kind() == value.KindString:
		return colorFromText(strings.ToLower(strings.TrimSpace(v.Str())))
	case v.Kind() != value.KindList || v.Len() < 3 || v.Len() > 4:
		return v, errColor
	}
	for i, item := range v.Items() {
		n, err := toNumber(item)
		if err != nil || n < 0 || n > 1 {
			return v, errColor
		}
		channels[i] = uint8(math.Round(n * 255))
	}
	return colorOf(channels), nil
}

func colorOf(c [4]uint8) value.Value {
	return value.Color(color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
}

func colorFromText(text string) (value.Value, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		// CSS has two names more than the SVG list that colornames holds.
		switch c, ok := colornames.Map[text]; {
		case ok:
			return value.Color(color.NRGBA(c)), nil
		case text == "transparent":
			return colorOf([4]uint8{}), nil
		case text == "rebeccapurple":
			return colorOf([4]uint8{0x66, 0x33, 0x99, 255}), nil
		}
		return value.Value{}, errColor
	}
	long := []byte(digits)
	if len(digits) == 3 || len(digits) == 4 {
		long = nil
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
	}
	channels := [4]uint8{3: 255}
	if len(long) != 6 && len(long) != 8 {
		return value.Value{}, errColor
	}
	if _, err := hex.Decode(channels[:], long); err != nil {
		return value.Value{}, errColor
	}
	return colorOf(channels), nil
}
