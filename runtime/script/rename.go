package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"diorama/runtime/script/internal/syntax"
)

// RenameKind says what a Rename is of.
type RenameKind uint8

// The things that can be renamed.
const (
	RenameField RenameKind = iota
	RenameAction
	RenameCondition
	RenameEvent
	RenameComponent
	RenameVariable // vars.old; it has no Component
	RenameParam    // of the action or condition Member
	RenamePayload  // a member of the event Member
)

// Rename is a change of one of a component's names. For RenameComponent, Old is the component.
type Rename struct {
	Component string
	Kind      RenameKind
	Old, New  string
	// Member is the action, condition or event whose parameter or payload member is renamed.
	// Its callers and emitters are rewritten wherever they are.
	Member string
	// Inside says that the source is that action's body, or handles that event, so that params.old or event.old is rewritten too.
	Inside bool
}

// Apply rewrites the plain uses of the old name in a body or an expression that belongs to the
// component owner, or to none for "". Missed lists the lines that may still use it.
func (r Rename) Apply(source, owner string) (rewritten string, missed []int) {
	if r.Kind == RenameComponent {
		r.Component = r.Old
	}
	if !strings.Contains(strings.ToLower(source), strings.ToLower(r.Old)) {
		return source, nil
	}
	tree := parseAny(source)
	if tree == nil {
		return source, linesWithWord(source, r.Old)
	}
	var edits []edit
	understood := map[ast.Node]bool{}
	for _, m := range surveyOf(tree, owner).found {
		understood[m.node] = true
		switch {
		case m.kind == mentionsSelector && r.Kind == RenameComponent && len(linesWithWord(m.name, r.Old)) > 0:
			missed = append(missed, tree.Line(m.node.Idx0()))
		case m.kind != r.Kind || !strings.EqualFold(m.name, r.Old):
		case r.Kind == RenameParam || r.Kind == RenamePayload:
			if m.call == "" && m.component == "" && r.Inside || m.call != "" && strings.EqualFold(m.component+"."+m.call, r.Component+"."+r.Member) {
				edits = append(edits, m.spelled(tree, r.New))
			}
		case r.Kind == RenameVariable:
			if m.name == r.Old {
				edits = append(edits, m.spelled(tree, r.New))
			}
		case strings.EqualFold(m.component, r.Component):
			edits = append(edits, m.spelled(tree, r.New))
		case m.component == "":
			missed = append(missed, tree.Line(m.node.Idx0()))
		}
	}
	syntax.Inspect(tree.Function, func(n ast.Node) {
		if text, ok := syntax.Text(n); ok && !understood[n] && text == r.Old && isQuote(tree.Text(n)) {
			missed = append(missed, tree.Line(n.Idx0()))
		}
	})
	slices.Sort(missed)
	return applyEdits(source, edits), slices.Compact(missed)
}

// RewriteLiterals passes each literal in a body or an expression that may name a Thing or a blueprint
// through change. All else stays as it was typed. Call is
// "find" (also for distance), "findAll", "closest", "getObjects" or "spawn", or else names the parameter
// that the text is given for, as in "team.isEnemy.other".
func RewriteLiterals(source string, change func(call, literal string) string) string {
	if !strings.ContainsAny(source, "'\"`") {
		return source
	}
	tree := parseAny(source)
	if tree == nil {
		return source
	}
	var edits []edit
	for _, m := range surveyOf(tree, "").found {
		if m.kind != mentionsSelector && m.kind != mentionsBlueprint && m.kind != mentionsArgument {
			continue
		}
		if changed := change(m.call, m.name); changed != m.name {
			edits = append(edits, m.spelled(tree, changed))
		}
	}
	return applyEdits(source, edits)
}

// parseAny reads an expression or else a body. It returns nil if the source is neither.
func parseAny(source string) *syntax.Tree {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		tree, _ = syntax.Parse(source, syntax.Body)
	}
	return tree
}

func linesWithWord(source, word string) (lines []int) {
	pattern := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(strings.ToValidUTF8(word, "")) + `\b`)
	for i, line := range strings.Split(source, "\n") {
		if pattern.MatchString(line) {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// edit replaces a range of bytes.
type edit struct {
	from, to int
	text     string
}

func isQuote(text string) bool { return text != "" && strings.ContainsRune("'\"`", rune(text[0])) }

// spelled returns the edit that gives a mention another name.
func (m mention) spelled(tree *syntax.Tree, name string) edit {
	from := tree.Offset(m.node.Idx0())
	if _, short := m.node.(*ast.PropertyShort); short {
		return edit{from, from, name + ": "} // the variable keeps its name
	}
	_, afterDot := m.node.(*ast.Identifier)
	switch old := tree.Text(m.node); {
	case isQuote(old):
		name = quote(m.before+name+m.after, rune(old[0]))
	case !afterDot:
		name = literalKey(name)
	case !plainKey.MatchString(name): // a variable's name may be any text
		from, name = strings.LastIndexByte(tree.Source[:from], '.'), "["+quote(name, '\'')+"]"
		if tree.Source[from-1] == '?' {
			from++
		}
	}
	return edit{from, tree.Offset(m.node.Idx1()), name}
}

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
