package flowgraph

import (
	"slices"
	"strings"
	"unicode"

	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
)

// explain puts a note under the box.
func (s *shaper) explain(problems []diag.Diagnostic, mend remedy) {
	worst := slices.MaxFunc(problems, func(a, b diag.Diagnostic) int { return int(a.Severity) - int(b.Severity) })
	n := &note{text: reason(worst), ink: theme.Warning, remedy: mend}
	if worst.Severity == diag.Error {
		n.ink = theme.Error
	}
	if len(problems) > 1 {
		n.text += " (and " + form.Count(len(problems)-1, "more problem") + ")"
	}
	size, style := s.rect.Size(), s.look.label
	width := max(size.X, noteWidth)
	style.Wrap = width - 16
	bottom := size.Y + 4 + 10 + s.look.canvas.Measure(n.text, style).Y
	if mend.label != "" {
		n.button = paint.Box(8, bottom-1, min(s.look.width(mend.label, s.look.label)+16, width-16), 20)
		bottom += 26
	}
	n.rect = geom.Rect{Min: geom.Vec{Y: size.Y + 4}, Max: geom.Vec{X: width, Y: bottom}}
	s.note = n
}

// reason returns a problem as a sentence, without the place at which it is shown.
func reason(d diag.Diagnostic) string {
	d.Place = diag.Place{ScriptLine: d.ScriptLine}
	return sentence(d.Error())
}

// sentence gives a message a capital, unless it starts with a name from the scene, and cuts a long one short.
func sentence(message string) string {
	text := []rune(message)
	if first, _, _ := strings.Cut(message, " "); slices.Contains(openers, first) {
		text[0] = unicode.ToUpper(text[0])
	}
	if len(text) > 240 {
		text = append(text[:240], '…')
	}
	return string(text)
}

var openers = strings.Fields("a an both it line running that the there this")
