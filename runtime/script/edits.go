package script

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/script/internal/syntax"
)

// parseAny reads an expression or else a body. It returns nil if the source is neither.
func parseAny(source string) *syntax.Tree {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		tree, _ = syntax.Parse(source, syntax.Body)
	}
	return tree
}

// edit replaces a range of bytes.
type edit struct {
	from, to int
	text     string
}

func isQuote(text string) bool { return text != "" && strings.ContainsRune("'\"`", rune(text[0])) }

func applyEdits(source string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.from >= done {
			out.WriteString(source[done:e.from] + e.text)
			done = e.to
		}
	}
	return out.String() + source[done:]
}
