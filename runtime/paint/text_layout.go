package paint

import (
	"image/color"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Within a text, a change of style stands between two control characters that no player can type.
const styleStart, styleEnd = "\x0e", "\x0f"

var markup = regexp.MustCompile(`(?i)\[(/?b|/?i|/colou?r|colou?r=[#\w]+)\]`)

// Styled returns an author's text with its markup made into changes of style: [b]bold[/b], [i]italic[/i] and
// [color=gold]a colour[/color]. Other brackets stay as they are, and so does all markup in a text that is drawn without this.
func Styled(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return markup.ReplaceAllString(text, styleStart+"$1"+styleEnd)
}

// Emphasised returns plain words in a style of their own. The colour is written as in a scene file, or is "".
func Emphasised(words string, e asset.Emphasis, colour string) string {
	within := func(on bool, name, argument string) {
		if on {
			words = styleStart + name + argument + styleEnd + words + styleStart + "/" + name + styleEnd
		}
	}
	within(e.Bold, "b", "")
	within(e.Italic, "i", "")
	within(colour != "", "color", "="+colour)
	return words
}

// letterStyle is what the markup says of one character.
type letterStyle struct {
	asset.Emphasis
	coloured bool
	colour   color.NRGBA
}

var colourField = field.New("color", field.TypeColor, "")

// unstyled returns the characters to be seen, and their styles if there is any markup.
func unstyled(text string) (letters []rune, styles []letterStyle) {
	var now letterStyle
	var outer []letterStyle // before each colour that is open
	for hasMarkup := strings.Contains(text, styleStart); text != ""; {
		var plain, tag string
		plain, text, _ = strings.Cut(text, styleStart)
		for _, r := range strings.ReplaceAll(plain, "\t", "    ") {
			if r == '\n' || !unicode.IsControl(r) {
				if letters = append(letters, r); hasMarkup {
					styles = append(styles, now)
				}
			}
		}
		tag, text, _ = strings.Cut(text, styleEnd)
		switch name, argument, _ := strings.Cut(strings.ToLower(tag), "="); name {
		case "b", "/b":
			now.Bold = name == "b"
		case "i", "/i":
			now.Italic = name == "i"
		case "color", "colour":
			outer = append(outer, now)
			if c, err := colourField.Coerce(value.Str(argument)); err == nil {
				now.coloured, now.colour = true, c.Color()
			}
		case "/color", "/colour":
			if n := len(outer) - 1; n >= 0 {
				now.coloured, now.colour, outer = outer[n].coloured, outer[n].colour, outer[:n]
			}
		}
	}
	return letters, styles
}

// layout is text set at size 1.
type layout struct {
	lines   []asset.Line // whose Letters count from the start of the whole text
	size    geom.Vec
	letters []rune
	styles  []letterStyle // nil if there is no markup
}

type layoutKey struct {
	text string
	font *asset.Font
	wrap float64
}

const maxLayouts = 1 << 13

func (s *TextStyle) key(text string) layoutKey {
	key := layoutKey{text: text, font: s.font()}
	if wrap := s.Wrap / s.Size; wrap > 0 {
		key.wrap = wrap
	}
	return key
}

func (c *Canvas) layout(key layoutKey) *layout {
	l := c.layouts[key]
	if l == nil {
		if c.layouts == nil || len(c.layouts) >= maxLayouts {
			c.layouts = map[layoutKey]*layout{}
		}
		l = key.set()
		c.layouts[key] = l
	}
	return l
}

func (l *layout) styleAt(index int) letterStyle {
	if l.styles == nil {
		return letterStyle{}
	}
	return l.styles[index]
}

func (k layoutKey) set() *layout {
	l := &layout{}
	l.letters, l.styles = unstyled(k.text)
	for start := 0; start <= len(l.letters); {
		paragraph := l.letters[start:]
		if end := slices.Index(paragraph, '\n'); end >= 0 {
			paragraph = paragraph[:end]
		}
		for _, line := range k.font.Set(paragraph, k.wrap, func(i int) asset.Emphasis { return l.styleAt(start + i).Emphasis }) {
			for i := range line.Letters {
				line.Letters[i].Index += start
			}
			l.lines, l.size.X = append(l.lines, line), max(l.size.X, line.Width)
		}
		start += len(paragraph) + 1
	}
	l.size.Y = k.font.Ascent + k.font.Descent + float64(float64(len(l.lines)-1)*k.font.LineHeight)
	return l
}
