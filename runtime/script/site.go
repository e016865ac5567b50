package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"diorama/runtime/record"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/world"
)

// Site says where a piece of code stands, and so what its names mean. Only Registry is needed.
type Site struct {
	Registry  *world.Registry
	Component string  // whose fields self holds
	Owners    []Owner // of params and of event
	Locals    []Local // a later one hides an earlier
	Gives     Holder  // where the value of an expression goes
}

// Local is a name that Steps or a flow give to their code.
type Local struct {
	Name   string
	Source string // the expression that gives its value, or "" if the value is written out
	Each   bool   // it is each item of that value in turn
	Until  int    // if it is not 0, the name ends with its block: a Site with this many Locals, or more, does not see it
}

// LocalHolder returns the Holder of a Local whose value is written out.
func LocalHolder(name string) Holder { return Holder{owner: Owner{Kind: "local"}, path: name} }

func (s Site) definition(id string) *world.Definition {
	if s.Registry == nil {
		return nil
	}
	return s.Registry.Get(id)
}

func (s Site) holder(o Owner, name string) Holder { return o.Holder(s.definition(o.In), name) }

// HolderAt returns what an assignable path such as self.rows[0].cost stands for.
func (s Site) HolderAt(path string) Holder { return s.shapeOf(path, map[int]shape{}).Holder }

func (s Site) shapeOf(source string, locals map[int]shape) shape {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		return shape{}
	}
	f := newFinder(tree, s)
	f.locals = locals
	return f.shapeOf(tree.Return().Argument)
}

// Rewrite passes each Mention in a body or an expression through change, in the order of the source. All else
// stays as it was typed. Of a Mention's Place it gives the line and column. In code that cannot be read, each word is Doubtful.
func (s Site) Rewrite(source string, change record.Change) string {
	tree := parseAny(source)
	if tree == nil {
		mentionWords(source, change)
		return source
	}
	var edits []edit
	all := newFinder(tree, s).find()
	for i := 0; i < len(all); {
		at, text := all[i].spot, all[i].whole
		for grown := 0; i < len(all) && all[i].spot == at; i++ {
			m := all[i]
			m.InCode, m.Place = true, tree.Place(at.node.Idx0())
			if m.object != "" {
				continue
			}
			if changed := change(m.Mention); changed != m.Text && m.Form < record.Doubtful {
				start := m.start + grown
				text, grown = text[:start]+changed+text[start+len(m.Text):], grown+len(changed)-len(m.Text)
			}
		}
		if text != all[i-1].whole {
			edits = append(edits, at.spell(tree, text))
		}
	}
	return applyEdits(source, edits)
}

var word = regexp.MustCompile(`[\pL\pN_$]+`)

func mentionWords(source string, change record.Change) {
	for i, line := range strings.Split(source, "\n") {
		for _, text := range word.FindAllString(line, -1) {
			m := record.Mention{Text: text, Form: record.Doubtful, InCode: true}
			m.Place.ScriptLine = i + 1
			change(m)
		}
	}
}

// spot is where a name is written.
type spot struct {
	node     ast.Node // an identifier after a dot, a string literal, a key or a shorthand property
	property ast.Node // that it is the key of, or nil
}

// spell returns the edit that writes another text there.
func (s spot) spell(tree *syntax.Tree, text string) edit {
	from, to := tree.Offset(s.node.Idx0()), tree.Offset(s.node.Idx1())
	_, afterDot := s.node.(*ast.Identifier)
	_, short := s.node.(*ast.PropertyShort)
	keyed, _ := s.property.(*ast.PropertyKeyed)
	switch old := tree.Text(s.node); {
	case short:
		return edit{from, from, Key(text) + ": "} // the variable keeps its name
	case isQuote(old):
		text = quoteWith(text, rune(old[0]))
	case keyed != nil && syntax.Name(keyed.Value) == text:
		return edit{from, tree.Offset(keyed.Value.Idx0()), ""}
	case !afterDot:
		text = Key(text)
	case !IsIdentifier(text): // a variable's name may be any text
		from, text = strings.LastIndexByte(tree.Source[:from], '.'), Property("", text)
		if tree.Source[from-1] == '?' {
			from++
		}
	}
	return edit{from, to, text}
}

func sortFound(all []found) {
	slices.SortStableFunc(all, func(a, b found) int {
		if a.node == b.node {
			return a.start - b.start
		}
		return int(a.node.Idx0() - b.node.Idx0())
	})
}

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
