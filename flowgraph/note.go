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
func (s *shaper) explain(problems []diag.Diagnostic, remedies []remedy) {
	worst := slices.MaxFunc(problems, func(a, b diag.Diagnostic) int { return int(a.Severity) - int(b.Severity) })
	n := &note{text: reason(worst, s.Kind), ink: theme.Warning, remedies: remedies}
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
	x := width // so that the first button starts a line
	for i, r := range remedies {
		length := min(s.look.width(r.label, s.look.label)+16, width-16)
		if x+length > width-8 {
			x, bottom = 8, bottom+26
		}
		remedies[i].button = paint.Box(x, bottom-27, length, 20)
		x += length + 6
	}
	n.rect = geom.Rect{Min: geom.Vec{Y: size.Y + 4}, Max: geom.Vec{X: width, Y: bottom}}
	s.note = n
}

// reason returns the problem of a kind of node as a sentence, without the place at which it is shown.
func reason(d diag.Diagnostic, kind string) string {
	if d.Place = (diag.Place{ScriptLine: d.ScriptLine}); d.ScriptLine == 1 && kind != "script" { // a sentence has no lines
		d.ScriptLine = 0
	}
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
