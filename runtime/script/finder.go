package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script/internal/syntax"
)

// found is a Mention and where it is written.
type found struct {
	record.Mention
	spot
	whole  string // all the text there, as "health.died" is for "died"
	start  int    // of the Mention's text in that
	object string // for a property of one of the context's objects, which is no Mention, that object
}

// finder finds the Mentions in one script.
type finder struct {
	tree     *syntax.Tree
	site     Site
	blocks   map[*ast.Identifier]*block
	patterns []patternKey
	shapes   map[ast.Expression]shape
	locals   map[int]shape

	found []found
	read  map[ast.Node]bool // the literals whose meaning is known
	again bool              // a variable's shape was learnt after its first use
	// What cannot be followed is a doubt only where two halves meet in one script: a lost shape and a stray
	// property, or a name that the code works out and a literal of no known meaning.
	lost     []shape
	strays   []found
	computed []record.Mention
}

func newFinder(tree *syntax.Tree, site Site) *finder {
	f := &finder{tree: tree, site: site, blocks: map[*ast.Identifier]*block{}, shapes: map[ast.Expression]shape{}, locals: map[int]shape{}}
	f.bind()
	return f
}

// find returns all that there is, in the order of the source.
func (f *finder) find() []found {
	if f.survey(); f.again {
		clear(f.shapes)
		f.survey()
	}
	for _, stray := range f.strays {
		for _, s := range f.lost {
			f.doubt(stray, s)
		}
	}
	sortFound(f.found)
	return f.found
}

func (f *finder) survey() {
	f.found, f.strays, f.computed, f.read = nil, nil, nil, map[ast.Node]bool{}
	if f.tree.Form == syntax.Expression {
		f.given(f.tree.Return().Argument, f.site.Gives)
	}
	for _, k := range f.patterns {
		f.read[k.node] = true
		f.property(k.of(), k.name, spot{k.node, k.property})
	}
	var literals []ast.Node
	syntax.Inspect(f.tree.Function, func(n ast.Node) {
		if _, isText := syntax.Text(n); isText && isQuote(f.tree.Text(n)) {
			literals = append(literals, n)
		}
		f.visit(n)
	})
	for _, n := range literals {
		if text, _ := syntax.Text(n); !f.read[n] {
			f.looseText(n, text, Holder{})
		}
	}
}

func (f *finder) note(m record.Mention, at spot) {
	f.read[at.node], f.found = true, append(f.found, found{Mention: m, spot: at, whole: m.Text})
}

func (f *finder) visit(n ast.Node) {
	switch n := n.(type) {
	case *ast.DotExpression:
		f.property(f.shapeOf(n.Left), n.Identifier.Name.String(), spot{node: &n.Identifier})
	case *ast.BracketExpression:
		f.index(n.Left, n.Member)
	case *ast.CallExpression:
		f.call(n)
	case *ast.Binding:
		if v := f.variableOf(n.Target); v != nil && v.becomes != (shape{}) {
			f.given(n.Initializer, v.becomes.Holder)
		}
	case *ast.AssignExpression:
		if v := f.variableOf(n.Left); n.Operator == token.ASSIGN && (v == nil || v.becomes != shape{}) {
			f.given(n.Right, f.shapeOf(n.Left).Holder)
		}
	case *ast.BinaryExpression:
		f.binary(n)
	case *ast.SwitchStatement:
		for _, c := range n.Body {
			f.compared(c.Test, n.Discriminant)
		}
	case *ast.TemplateLiteral:
		f.builtPath(n)
	case *ast.ObjectLiteral, *ast.ArrayLiteral:
		if e := n.(ast.Expression); !f.read[n] {
			f.given(e, f.shapeOf(e).Holder)
		}
	case *ast.ReturnStatement:
		f.lose(f.shapeOf(n.Argument))
	case *ast.ExpressionBody:
		f.lose(f.shapeOf(n.Expression))
	}
}

func (f *finder) binary(e *ast.BinaryExpression) {
	switch e.Operator {
	case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
		f.compared(e.Left, e.Right)
		f.compared(e.Right, e.Left)
	case token.IN:
		for _, owner := range f.owners(f.shapeOf(e.Right)) {
			m := owner.Mention("")
			m.Form = record.Guessed // asking is no fault
			f.name(e.Left, m)
		}
	case token.PLUS:
		f.builtPath(e)
	}
}

// compared notes a literal that is compared with something whose text is a name.
func (f *finder) compared(literal, other ast.Expression) {
	if text, ok := syntax.Text(literal); ok && text != "" {
		if m := f.shapeOf(other).names(); m.Kind != "" && m.Type != field.TypeRef {
			f.name(literal, m)
		}
	}
}

func (f *finder) index(of, member ast.Expression) {
	s := f.shapeOf(of)
	if name, ok := syntax.Text(member); ok {
		f.property(s, name, spot{node: member})
		return
	}
	for _, owner := range f.owners(s) {
		f.name(member, owner.Mention(""))
	}
}

// property notes a name that is read of something, or is a key of it.
func (f *finder) property(of shape, name string, at spot) {
	owners := f.ownersOf(of, name)
	for _, owner := range owners {
		m := owner.Mention(name)
		if len(owners) > 1 || owner.Kind == record.RenameField && owner.In == "" {
			m.Form = record.Doubtful
		}
		f.note(m, at)
	}
	here := found{Mention: record.Mention{Text: name}, spot: at, whole: name}
	switch {
	case len(owners) > 0:
	case of.object == "":
		f.strays = append(f.strays, here)
	case of.object == dataObject && of.Untyped():
		f.note(record.Mention{Text: name, Of: of.label(), Form: record.Doubtful}, at)
	case of.object != dataObject:
		here.object = of.object
		f.found = append(f.found, here)
	}
}

// lose notes that something goes where its uses cannot be followed.
func (f *finder) lose(s shape) {
	if (s.is(field.TypeList) || len(f.owners(s)) > 0) && !slices.Contains(f.lost, s) {
		f.lost = append(f.lost, s)
	}
}

// doubt notes a property of something unknown as one that may be of a lost shape, or of a record inside that.
func (f *finder) doubt(stray found, lost shape) {
	for _, owner := range f.owners(lost) {
		m := owner.Mention(stray.Text)
		m.Form = record.Doubtful
		f.note(m, stray.spot)
	}
	var inner field.Specs
	switch {
	case lost.is(field.TypeList):
		f.doubt(stray, lost.item())
	case lost.is(field.TypeRecord):
		inner = lost.Spec.Fields
	case lost.object == fieldsObject:
		inner = Owner{Kind: record.RenameField}.Specs(f.site.definition(lost.component))
	}
	for _, spec := range inner {
		f.doubt(stray, f.member(lost, spec.Name))
	}
}

// given notes the names in an expression whose value goes to a Holder.
func (f *finder) given(e ast.Expression, h Holder) {
	e = syntax.Bare(e)
	if choices := branches(e); choices != nil {
		for _, choice := range choices {
			f.given(choice, h)
		}
		return
	}
	switch literal := e.(type) {
	case nil:
	case *ast.ObjectLiteral:
		f.read[e] = true
		of := f.shapeOf(e)
		if h != (Holder{}) {
			of = data(h)
		}
		for _, k := range keysOf(literal.Value) {
			f.read[k.node] = true
			f.property(of, k.name, spot{k.node, k.property})
			f.given(k.value, f.member(of, k.name).Holder)
		}
	case *ast.ArrayLiteral:
		f.read[e] = true
		for _, item := range literal.Value {
			if _, spread := item.(*ast.SpreadElement); !spread {
				f.given(item, h.Item())
			}
		}
	default:
		if m := h.names(); m.Kind != "" {
			f.name(e, m)
		} else if text, ok := syntax.Text(e); !ok {
			f.stored(e, h)
		} else if h != (Holder{}) {
			f.looseText(e, text, h)
		}
	}
}

// stored notes what becomes of a value that is not written out.
func (f *finder) stored(e ast.Expression, h Holder) {
	from, to := f.shapeOf(e), data(h)
	_, hasMembers := h.Item().Members()
	if v := f.variableOf(e); hasMembers && v != nil && from == (shape{}) {
		v.becomes, f.again = to, true
	} else if made := f.mapped(e); hasMembers && made != nil {
		f.given(made, h.Item())
	} else if from != to && (h == Holder{} || hasMembers) {
		f.lose(from)
		f.lose(to)
	} else if owner, ok := from.Item().Members(); ok && from != to {
		m := owner.Mention(h.label())
		m.Form = record.Indirect
		f.note(m, spot{node: e})
	}
}

// mapped returns the expression of "list.map(item => expression)", or nil.
func (f *finder) mapped(e ast.Expression) ast.Expression {
	if call, ok := e.(*ast.CallExpression); ok {
		c := f.invocationOf(call)
		if arrow, ok := c.arg(0).(*ast.ArrowFunctionLiteral); ok && c.name == "map" {
			if body, ok := arrow.Body.(*ast.ExpressionBody); ok {
				return body.Expression
			}
		}
	}
	return nil
}

// name notes an expression whose value is a name, such as m is but for its Text.
func (f *finder) name(e ast.Expression, m record.Mention) {
	e = syntax.Bare(e)
	text, literal := syntax.Text(e)
	if m.Text = text; literal || isNothing(e) {
		if text != "" {
			f.note(m, spot{node: e})
		}
		return
	}
	if choices := branches(e); choices != nil {
		for _, choice := range choices {
			f.name(choice, m)
		}
		return
	}
	switch from, pattern := f.shapeOf(e), f.pattern(e); {
	case strings.ContainsFunc(pattern, unicode.IsLetter):
		m.Text, m.Form = pattern, record.Built
		f.note(m, spot{node: e})
	case from.isThing():
	case from.label() != "":
		m.Text, m.Form = from.label(), record.Indirect
		f.note(m, spot{node: e})
	case !slices.Contains(f.computed, m):
		f.computed = append(f.computed, m)
	}
}

// pattern returns the text that an expression puts together, with a Gap for each piece that is worked out.
func (f *finder) pattern(e ast.Expression) string {
	switch e := e.(type) {
	case *ast.StringLiteral:
		return e.Value.String()
	case *ast.TemplateLiteral:
		var pieces []string
		for _, piece := range e.Elements {
			pieces = append(pieces, piece.Parsed.String())
		}
		return strings.Join(pieces, record.Gap)
	case *ast.BinaryExpression:
		if e.Operator == token.PLUS {
			return f.pattern(e.Left) + f.pattern(e.Right)
		}
	}
	return record.Gap
}

// builtPath notes text that is put together and ends as a file's name does.
func (f *finder) builtPath(e ast.Expression) {
	if sum, ok := e.(*ast.BinaryExpression); ok {
		if _, inner := sum.Left.(*ast.BinaryExpression); inner {
			f.read[sum.Left] = true
		}
	}
	if _, whole := syntax.Text(e); whole || f.read[e] {
		return
	}
	if pattern := f.pattern(e); IsFileName(pattern) {
		f.note(record.Mention{Kind: record.RenameFile, Text: pattern, Form: record.Built}, spot{node: e})
	}
}

// looseText notes a literal whose place gives it no meaning. It may be any name that the script works out.
func (f *finder) looseText(n ast.Node, text string, h Holder) {
	m, ok := h.Mention(text)
	if f.read[n] = true; !ok {
		return
	}
	for _, maybe := range f.computed {
		maybe.Text, maybe.Form = text, record.Doubtful
		if m.Kind == "" && maybe.Kind == record.RenameThing && looksLikeRef(text) {
			m, m.Form = maybe, record.Guessed
		} else if m.Kind == "" {
			f.note(maybe, spot{node: n})
		}
	}
	f.note(m, spot{node: n})
}
