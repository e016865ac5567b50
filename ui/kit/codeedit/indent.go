package codeedit

import (
	"slices"
	"strings"
)

const indentUnit = "  "

// closerOf returns the bracket that closes an opening one, or 0.
func closerOf(r rune) rune {
	if i := strings.IndexRune("([{", r); i >= 0 {
		return rune(")]}"[i])
	}
	return 0
}

func isCloser(r rune) bool { return strings.ContainsRune(")]}", r) }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// beforeCaret returns the caret's line, up to the caret.
func (b *buffer) beforeCaret() string { return string(b.text[b.starts[b.lineOf(b.caret)]:b.caret]) }

// typeRune types a character. A closing bracket that starts a line moves out to its partner's indent,
// or steps over the one that newLine put there.
func (b *buffer) typeRune(r rune) {
	before := b.beforeCaret()
	if !isCloser(r) || b.anchor != b.caret || before != indentOf(before) {
		b.typeOn(r)
		return
	}
	rest := string(b.text[b.caret:b.lineEnd(min(b.lineOf(b.caret)+1, len(b.starts)-1))])
	start := b.caret - len(before)
	if strings.TrimSpace(rest) == string(r) && strings.Contains(rest, "\n") && start > 0 && b.unclosed() <= 0 {
		b.replace(start-1, b.caret, nil)
		b.moveTo(b.lineEnd(b.lineOf(b.caret)+1), false)
		return
	}
	b.replace(start, b.caret, []rune(strings.TrimSuffix(before, indentUnit)+string(r)))
}

// unclosed counts the opening braces that have no closing one.
func (b *buffer) unclosed() int {
	depth := 0
	for pos, r := range b.text {
		if r == '{' && b.isCode(pos) {
			depth++
		} else if r == '}' && b.isCode(pos) {
			depth--
		}
	}
	return depth
}

// isCode reports whether a position is outside strings and comments.
func (b *buffer) isCode(pos int) bool {
	if b.colours.language != JavaScript {
		return false
	}
	kind := b.colours.at(b.text, pos)
	return kind != inkString && kind != inkComment
}

// newLine breaks the line and keeps its indent. After an opening bracket it indents further,
// and closes a brace that nothing closes yet.
func (b *buffer) newLine() {
	from, to := b.selection()
	before := string(b.text[b.starts[b.lineOf(from)]:from])
	head, tail := "\n"+indentOf(before), ""
	last := from - 1 - (len(before) - len(strings.TrimRight(before, " ")))
	if closer := closerOf(b.at(last)); closer != 0 && b.isCode(last) {
		switch {
		case b.at(to) == closer:
			tail = head
		case closer == '}' && to == b.lineEnd(b.lineOf(to)) && b.unclosed() > 0:
			tail = head + "}"
		}
		head += indentUnit
	}
	b.replace(from, to, []rune(head+tail))
	b.moveTo(from+len(head), false)
}

// erase removes the selection, or else the text from the caret to a position.
func (b *buffer) erase(pos int) {
	from, to := b.selection()
	if from == to {
		from, to = max(0, min(pos, from)), min(max(pos, to), len(b.text))
	}
	b.replace(from, to, nil)
}

// backspace removes a character, or a whole step of indent.
func (b *buffer) backspace() {
	count := 1
	if before := b.beforeCaret(); before != "" && strings.Trim(before, " ") == "" {
		count += (len(before) - 1) % len(indentUnit)
	}
	b.erase(b.caret - count)
}

// home returns the start of the line's code, or of the line if the caret is there already.
func (b *buffer) home() int {
	n := b.lineOf(b.caret)
	if code := b.starts[n] + len(indentOf(string(b.line(n)))); code != b.caret {
		return code
	}
	return b.starts[n]
}

// selectedLines returns the first and last line that the selection has a part of.
func (b *buffer) selectedLines() (first, last int) {
	from, to := b.selection()
	return b.lineOf(from), b.lineOf(max(from, to-1))
}

// rewriteLines changes the selected lines as one undo step.
func (b *buffer) rewriteLines(rewrite func(lines []string)) {
	first, last := b.selectedLines()
	from, to := b.starts[first], b.lineEnd(last)
	lines := strings.Split(string(b.text[from:to]), "\n")
	rewrite(lines)
	next := []rune(strings.Join(lines, "\n"))
	if slices.Equal(next, b.text[from:to]) {
		return
	}
	selecting, caret := b.anchor != b.caret, b.caret+len(next)-(to-from)
	b.replace(from, to, next)
	if selecting {
		b.selectRange(from, from+len(next))
	} else {
		b.moveTo(max(from, caret), false)
	}
}

func (b *buffer) indent() {
	if b.anchor == b.caret {
		b.insert(indentUnit)
		return
	}
	b.rewriteLines(func(lines []string) {
		for i, line := range lines {
			if line != "" {
				lines[i] = indentUnit + line
			}
		}
	})
}

func (b *buffer) outdent() {
	b.rewriteLines(func(lines []string) {
		for i, line := range lines {
			for _, step := range []string{indentUnit, "\t", " "} {
				if rest, ok := strings.CutPrefix(line, step); ok {
					lines[i] = rest
					break
				}
			}
		}
	})
}

// duplicateLines copies the selected lines below themselves, and takes the selection along.
func (b *buffer) duplicateLines() {
	first, last := b.selectedLines()
	anchor, caret, end := b.anchor, b.caret, b.lineEnd(last)
	copied := append([]rune{'\n'}, b.text[b.starts[first]:end]...)
	b.replace(end, end, copied)
	b.selectRange(anchor+len(copied), caret+len(copied))
}

// shiftLines moves the selected lines up (-1) or down (1) past their neighbour.
func (b *buffer) shiftLines(direction int) {
	first, last := b.selectedLines()
	if first+direction < 0 || last+direction >= len(b.starts) {
		return
	}
	anchor, caret, lines := b.anchor, b.caret, b.text[b.starts[first]:b.lineEnd(last)]
	var other []rune
	if direction < 0 {
		other = b.line(first - 1)
		b.replace(b.starts[first-1], b.lineEnd(last), slices.Concat(lines, []rune{'\n'}, other))
	} else {
		other = b.line(last + 1)
		b.replace(b.starts[first], b.lineEnd(last+1), slices.Concat(other, []rune{'\n'}, lines))
	}
	by := direction * (len(other) + 1)
	b.selectRange(anchor+by, caret+by)
}

// toggleComment comments the selected lines out, or back in if they all are comments.
func (b *buffer) toggleComment() {
	b.rewriteLines(func(lines []string) {
		hasCode := slices.ContainsFunc(lines, func(line string) bool {
			code := strings.TrimSpace(line)
			return code != "" && !strings.HasPrefix(code, "//")
		})
		for i, line := range lines {
			indent := indentOf(line)
			switch code := line[len(indent):]; {
			case code == "":
			case hasCode:
				lines[i] = indent + "// " + code
			default:
				lines[i] = indent + strings.TrimPrefix(strings.TrimPrefix(code, "//"), " ")
			}
		}
	})
}

// partner returns the position of the bracket that pairs with the one at pos, or -1.
func (b *buffer) partner(pos int) int {
	const reach = 5000
	own := b.at(pos)
	other, direction := closerOf(own), 1
	if i := strings.IndexRune(")]}", own); i >= 0 {
		other, direction = rune("([{"[i]), -1
	}
	if other == 0 || !b.isCode(pos) {
		return -1
	}
	for at, depth := pos, 0; at >= max(0, pos-reach) && at < min(len(b.text), pos+reach); at += direction {
		if r := b.text[at]; r == own && b.isCode(at) {
			depth++
		} else if r == other && b.isCode(at) {
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return -1
}
