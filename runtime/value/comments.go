package value

import (
	"bytes"
	"strconv"
	"strings"
)

// Comments are those that stand by a Value in JSON text, and by its parts. Nil means none.
type Comments struct {
	Before []string
	After  []string // at most one, which ends the Value's last line
	End    []string // before its closing bracket
	// Parts goes by a member's key or an item's index, and Order lists its keys as they came.
	Parts map[string]*Comments
	Order []string
}

// At returns the Comments of the part at a path, or nil.
func (c *Comments) At(path ...string) *Comments {
	for _, step := range path {
		if c != nil {
			c = c.Parts[step]
		}
	}
	return c
}

// Make is At for a path that is to get some comments.
func (c *Comments) Make(path ...string) *Comments {
	for _, step := range path {
		if c.Parts[step] == nil {
			if c.Parts == nil {
				c.Parts = map[string]*Comments{}
			}
			c.Parts[step], c.Order = &Comments{}, append(c.Order, step)
		}
		c = c.Parts[step]
	}
	return c
}

// ReadComments finds what each comment stands by, in text that Parse accepts: the part whose line it
// ends, or else the next part, or else the closing bracket. Read gives the text of the comment at an offset.
func ReadComments(text string, read func(offset int) string) *Comments {
	r := commentReader{parser: parser{text: text}, root: &Comments{}}
	r.onComment = func(start int) { r.pending = append(r.pending, pendingComment{start, read(start)}) }
	r.peek()
	r.claimBefore(len(text))
	r.part()
	r.peek()
	r.root.End = append(r.root.End, r.take(len(text))...)
	return r.root
}

type commentReader struct {
	parser
	root    *Comments
	path    []string
	pending []pendingComment
}

type pendingComment struct {
	start int
	text  string
}

// take removes the pending comments that start before an offset, and returns their texts.
func (r *commentReader) take(offset int) (texts []string) {
	for len(r.pending) > 0 && r.pending[0].start < offset {
		texts, r.pending = append(texts, r.pending[0].text), r.pending[1:]
	}
	return texts
}

func (r *commentReader) claimBefore(offset int) {
	if texts := r.take(offset); texts != nil {
		c := r.root.Make(r.path...)
		c.Before = append(c.Before, texts...)
	}
}

// lineEnd returns the first line break between an offset and the next token, or 0 if that is on the same line.
func (r *commentReader) lineEnd(offset int) int {
	if r.peek(); len(r.pending) > 0 {
		if at := strings.IndexByte(r.text[offset:r.i], '\n'); at >= 0 {
			return offset + at
		}
	}
	return 0
}

// part reads the Value at the path.
func (r *commentReader) part() {
	opener := r.peek()
	if opener != '[' && opener != '{' {
		r.value(0, false)
		return
	}
	closer := map[byte]byte{'[': ']', '{': '}'}[opener]
	r.i++
	r.claimBefore(r.lineEnd(r.i))
	for n := 0; r.more(closer); n++ {
		key := strconv.Itoa(n)
		if opener == '{' {
			key = r.quoted()
			r.peek()
			r.i++
		}
		r.path = append(r.path, key)
		r.peek()
		r.claimBefore(r.i)
		r.part()
		r.claimAfter(closer)
		r.path = r.path[:len(r.path)-1]
	}
	if texts := r.take(r.i); texts != nil {
		r.root.Make(r.path...).End = texts
	}
}

// claimAfter steps past the comma after a part, and gives the part the comments that end its line or its list.
func (r *commentReader) claimAfter(closer byte) {
	end := r.i
	r.separator(closer)
	upTo := r.lineEnd(end)
	if upTo == 0 && r.peek() == closer {
		upTo = r.i
	}
	if texts := r.take(upTo); texts != nil {
		c, last := r.root.Make(r.path...), len(texts)-1
		c.Before, c.After = append(c.Before, texts[:last]...), texts[last:]
	}
}

// PrettyWith is Pretty with comments, each of which spell appends to the line that out ends in.
func (v Value) PrettyWith(comments *Comments, spell func(out []byte, text string) []byte) []byte {
	var text bytes.Buffer
	p := &printer{to: &text, each: EachItem, spell: spell}
	p.item = p.writeItem
	for _, comment := range comments.Before {
		p.out = append(spell(p.out, comment), '\n')
	}
	p.writeCommented(v, "", comments)
	p.out = append(p.out, '\n')
	p.flush()
	return text.Bytes()
}

// writeCommented gives each part a line of its own if a comment stands among them.
func (p *printer) writeCommented(v Value, key string, c *Comments) {
	if c == nil || len(c.Parts)+len(c.End) == 0 || v.kind != KindList && v.kind != KindRecord {
		p.write(v, key)
		return
	}
	brackets, parts := "{}", v.Members()
	if v.kind == KindList {
		brackets = "[]"
	}
	for i, item := range v.Items() {
		parts = append(parts, M(strconv.Itoa(i), item))
	}
	p.out = append(p.out, brackets[0])
	p.depth++
	for i, m := range parts {
		part := c.Parts[m.Key]
		if part == nil {
			part = &Comments{}
		}
		p.commentLines(part.Before)
		if p.out = AppendLineBreak(p.out, p.depth); v.kind == KindRecord {
			p.out = append(AppendQuoted(p.out, m.Key), ": "...)
		}
		if p.writeCommented(m.Value, m.Key, part); i < len(parts)-1 {
			p.out = append(p.out, ',')
		}
		for _, comment := range part.After {
			p.out = p.spell(append(p.out, ' '), comment)
		}
	}
	p.commentLines(c.End)
	p.depth--
	p.out = append(AppendLineBreak(p.out, p.depth), brackets[1])
}

func (p *printer) commentLines(comments []string) {
	for _, comment := range comments {
		p.out = p.spell(AppendLineBreak(p.out, p.depth), comment)
	}
}
