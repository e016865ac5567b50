package codeedit

import (
	"sort"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// ink is the colour that a piece of code is drawn in.
type ink uint8

const (
	inkPlain ink = iota
	inkKeyword
	inkContext // the names that every script sees
	inkCall
	inkNumber
	inkString
	inkComment
	inkCount
)

// Language is what an Editor edits.
type Language uint8

// The languages.
const (
	JavaScript Language = iota
	Yarn
)

var lexers = [...]func() chroma.Lexer{JavaScript: javaScript, Yarn: yarn}

var yarn = sync.OnceValue(func() chroma.Lexer {
	return chroma.MustNewLexer(&chroma.Config{Name: "Yarn"}, func() chroma.Rules {
		return chroma.Rules{"root": {
			{Pattern: `//.*|#\S+|---|===`, Type: chroma.Comment},
			{Pattern: `title:.*`, Type: chroma.NameBuiltin},
			{Pattern: `->|<<.*?(>>|$)`, Type: chroma.Keyword},
			{Pattern: `\{.*?(\}|$)`, Type: chroma.Number},
			{Pattern: `\[.*?(\]|$)`, Type: chroma.String},
			{Pattern: `\\.|\s+`, Type: chroma.Text},
			{Pattern: `[^\n:#<{\[\\/]{1,30}:(?= )`, Type: chroma.NameFunction},
			{Pattern: `[^\n#<{\[\\/]+|.`, Type: chroma.Text},
		}}
	})
})

// javaScript has its rules here because chroma's own lexers are all read when the program starts.
// They have one state, so lexing can go on from the end of any token.
var javaScript = sync.OnceValue(func() chroma.Lexer {
	words := func(list ...string) string { return chroma.Words(`(?<![.\w$])`, `(?![\w$])`, list...) }
	return chroma.MustNewLexer(&chroma.Config{Name: "JavaScript"}, func() chroma.Rules {
		return chroma.Rules{"root": {
			{Pattern: `\s+`, Type: chroma.Text},
			{Pattern: `//.*|/\*[\s\S]*?(\*/|\z)`, Type: chroma.Comment},
			{Pattern: `"(\\.|[^"\\\n])*"?|'(\\.|[^'\\\n])*'?` + "|`(\\\\[\\s\\S]|[^`\\\\])*`?", Type: chroma.String},
			{Pattern: `0[xXbBoO][\da-fA-F_]+|(\d[\d_]*\.?\d*|\.\d+)([eE][+-]?\d+)?`, Type: chroma.Number},
			{Pattern: words("true", "false", "null", "undefined", "NaN", "Infinity"), Type: chroma.Number},
			{Pattern: words("break", "case", "catch", "class", "const", "continue", "default", "delete", "do", "else",
				"finally", "for", "function", "if", "in", "instanceof", "let", "new", "of", "return", "switch", "this",
				"throw", "try", "typeof", "var", "void", "while"), Type: chroma.Keyword},
			{Pattern: words("self", "thing", "params", "dt", "event", "source", "target", "vars", "runtime", "input",
				"instance", "definition", "components", "ctx", "Math"), Type: chroma.NameBuiltin},
			{Pattern: `(?>[\w$]+)(?=\()`, Type: chroma.NameFunction},
			{Pattern: `[\w$]+|.`, Type: chroma.Text},
		}}
	})
})

func inkOf(t chroma.TokenType) ink {
	switch t {
	case chroma.Keyword:
		return inkKeyword
	case chroma.NameBuiltin:
		return inkContext
	case chroma.NameFunction:
		return inkCall
	case chroma.Number:
		return inkNumber
	case chroma.String:
		return inkString
	case chroma.Comment:
		return inkComment
	}
	return inkPlain
}

// highlighter lexes only as far as it is asked about, and after an edit only from the edited line.
type highlighter struct {
	language Language
	spans    []span
	next     chroma.Iterator // goes on after the last span; nil after an edit
}

type span struct {
	end int
	ink ink
}

// forget drops what is known from a position on.
func (h *highlighter) forget(from int) {
	h.spans = h.spans[:sort.Search(len(h.spans), func(i int) bool { return h.spans[i].end >= from })]
	h.next = nil
}

func (h *highlighter) known() int {
	if len(h.spans) == 0 {
		return 0
	}
	return h.spans[len(h.spans)-1].end
}

// at returns the ink of the rune at a position.
func (h *highlighter) at(text []rune, pos int) ink {
	for h.known() <= pos {
		if h.next == nil {
			var err error
			if h.next, err = lexers[h.language]().Tokenise(nil, string(text[h.known():])); err != nil {
				return inkPlain
			}
		}
		token := h.next()
		if token == chroma.EOF {
			return inkPlain
		}
		h.spans = append(h.spans, span{h.known() + utf8.RuneCountInString(token.Value), inkOf(token.Type)})
	}
	return h.spans[sort.Search(len(h.spans), func(i int) bool { return h.spans[i].end > pos })].ink
}
