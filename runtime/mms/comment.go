package mms

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"diorama/runtime/value"
)

// endAnchor names the place before a closing bracket.
const endAnchor = "end"

// comment is one comment and the item that it stands by. In a document it is plain text if it
// stands before its Thing, and else {at, text, after}.
type comment struct {
	text       string
	at         string // a path such as "health.hp"; while parsing, the path within the statement's value
	after      bool   // it ends the item's last line
	claimed    bool
	start, end int
}

func join(anchor, part string) string {
	if anchor == "" || part == "" {
		return anchor + part
	}
	return anchor + "." + part
}

// claim gives the unclaimed comments before an offset to the part of a value that is being read.
func (p *parser) claim(before int, after bool) {
	for i := len(p.pending) - 1; i >= 0 && !p.pending[i].claimed; i-- {
		if c := &p.pending[i]; c.start < before {
			c.claimed, c.after = true, after
			for _, step := range p.path {
				c.at = join(c.at, step)
			}
		}
	}
}

// claimTrailing gives the item that just ended the comments inside it, and one that ends its line.
// It returns the offset after them.
func (p *parser) claimTrailing() int {
	p.separators()
	p.claim(p.last, false)
	i := len(p.pending)
	for i > 0 && p.pending[i-1].start >= p.last {
		i--
	}
	if i == len(p.pending) || strings.Contains(p.text[p.last:p.pending[i].start], "\n") {
		return p.last
	}
	p.claim(p.pending[i].end, true)
	return p.pending[i].end
}

// take removes and returns the comments before an offset.
func (p *parser) take(before int) []comment {
	n := 0
	for n < len(p.pending) && p.pending[n].start < before {
		n++
	}
	if n == 0 {
		return nil
	}
	taken := slices.Clone(p.pending[:n])
	p.pending = p.pending[n:]
	return taken
}

func (p *parser) takeBetween(start, end int) []comment {
	n := len(p.pending)
	for n > 0 && p.pending[n-1].start >= start {
		n--
	}
	earlier := p.pending[:n]
	p.pending = p.pending[n:]
	taken := p.take(end)
	p.pending = append(earlier, p.pending...)
	return taken
}

func (s *statement) addComments(comments []comment) {
	if comments != nil {
		s.rarities().comments = append(s.rarities().comments, comments...)
	}
}

func (p *parser) keepComments(s *statement) {
	if p.separators(); len(p.pending) > 0 {
		s.addComments(p.take(p.claimTrailing()))
	}
}

// heading gives the scene itself the comments at the top of the file that a blank line sets apart.
func (p *parser) heading(root *statement) {
	p.peek()
	end := p.i
	for _, c := range slices.Backward(p.pending) {
		if strings.Count(p.text[c.end:end], "\n") > 1 {
			root.addComments(p.take(c.end))
			return
		}
		end = c.start
	}
}

func byPlace(a, b comment) int {
	if a.at != b.at || a.after == b.after {
		return cmp.Compare(a.at, b.at)
	}
	if a.after {
		return 1
	}
	return -1
}

func commentsValue(comments []comment) value.Value {
	slices.SortStableFunc(comments, byPlace)
	items := make([]value.Value, len(comments))
	for i, c := range comments {
		if items[i] = value.Str(c.text); c.at == "" && !c.after {
			continue
		}
		items[i] = value.Record(value.M("at", value.Str(c.at)), value.M("text", items[i]))
		if c.after {
			items[i] = items[i].With("after", value.Bool(true))
		}
	}
	return value.List(items...)
}

// commentsIn is the opposite of commentsValue. It fails for a Value that would not come back the same.
func commentsIn(v value.Value) (comments []comment, ok bool) {
	for _, item := range v.Items() {
		comments = append(comments, comment{text: item.Get("text").Or(item).Str(), at: item.Get("at").Str(), after: item.Get("after").Bool()})
	}
	return comments, len(comments) > 0 && commentsValue(comments).Equal(v)
}

// TidyComments returns a Thing's comments as reading MMS would give them: in order, and with no
// spaces at the end of a line. A Value that holds anything but comments comes back as it is.
func TidyComments(v value.Value) value.Value {
	var comments []comment
	for _, item := range v.Items() {
		one, ok := commentsIn(value.List(item))
		if !ok {
			return v
		}
		if !strings.Contains(one[0].text, "\n") {
			one[0].text = strings.TrimRightFunc(one[0].text, unicode.IsSpace)
		}
		comments = append(comments, one...)
	}
	if comments == nil {
		return v
	}
	return commentsValue(comments)
}

// writable reports whether the comment reads back as it is.
func (c comment) writable() bool {
	if len(c.at) > widestIndent || hasControls(c.text) {
		return false
	}
	if strings.Contains(c.text, "\n") {
		return !strings.Contains(c.text, "*/")
	}
	return strings.TrimRightFunc(c.text, unicode.IsSpace) == c.text
}

func hasControls(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' })
}

func (c comment) appendTo(out []byte) []byte {
	switch {
	case strings.Contains(c.text, "\n"):
		return appendIndented(out, "/*"+c.text+"*/")
	case c.text == "" || c.text[0] == '/':
		return append(append(out, "//"...), c.text...)
	}
	return append(append(out, "// "...), c.text...)
}
