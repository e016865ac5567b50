package sentence

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/field"
	"diorama/runtime/script/internal/syntax"
)

// It is what a sentence calls the item, in a part that is worked out for each of a list's.
const It = "it"

// Operation is one way to make a value of others.
type Operation struct {
	Name                   string // a data node's "operation"
	Label, Group, Keywords string // one with no Label is read, but never offered
	Slots                  []Slot // in the order that they are worked out
	Gives                  field.Type
	NodeOnly               bool // the picker has no use for it

	words   string // with {slot} for each part
	code    string // JavaScript, with $slot for each part
	follows rule   // how its type follows from its parts'
	alike   bool   // its second part should be of the first's type
	first   bool   // it is a special case of another, so it is tried before the rest
	// needs says whether a later slot is worked out, given whether the first is true, and whether it is missing.
	needs func(slot int, first, missing bool) bool

	pattern ast.Expression
	binding binding
}

// Slot is a part that an Operation takes.
type Slot struct {
	Spec  *field.Spec
	Start string // the JavaScript that a new node or step has there
	Each  bool   // it is worked out for each item of the first slot, which it calls It

	least binding // of code that can stand there with no brackets
}

// Operations lists those that menus offer.
func Operations() []*Operation {
	return slices.DeleteFunc(slices.Clone(operations), func(o *Operation) bool { return o.Label == "" })
}

// Named returns the offered Operation with a name in any letter case, or nil.
func Named(name string) *Operation {
	for _, o := range operations {
		if o.Label != "" && strings.EqualFold(o.Name, name) {
			return o
		}
	}
	return nil
}

// Blank returns the Operation with none of its parts chosen.
func (o *Operation) Blank() Term {
	return Term{Kind: Apply, Operation: o, Parts: make([]Term, len(o.Slots))}
}

// Describe returns its sentence, with each slot's name in its place.
func (o *Operation) Describe() string {
	return "Gives " + slotInWords.ReplaceAllStringFunc(o.words, func(slot string) string { return strings.ToUpper(slot[1 : len(slot)-1]) }) + "."
}

// Needs reports whether a slot is worked out at all, given whether the first is true and whether it is missing.
func (o *Operation) Needs(slot int, first, missing bool) bool {
	return slot == 0 || o.needs == nil || o.needs(slot, first, missing)
}

// Source returns its JavaScript with an expression in each slot.
func (o *Operation) Source(parts []string) string {
	return o.write(It, func(i int, least binding) string {
		e, ok := parse(parts[i])
		return bracketed(parts[i], !ok || bindingOf(e) < least)
	})
}

var (
	slotInWords = regexp.MustCompile(`\{(\w+)\}`)
	slotInCode  = regexp.MustCompile(`\$\w+|\bit\b`)
)

func (o *Operation) slot(name string) int {
	return slices.IndexFunc(o.Slots, func(s Slot) bool { return s.Spec.Name == name })
}

func (o *Operation) write(it string, part func(slot int, least binding) string) string {
	return slotInCode.ReplaceAllStringFunc(o.code, func(word string) string {
		if word == It {
			return cmp.Or(it, It)
		}
		i := o.slot(word[1:])
		return part(i, o.Slots[i].least)
	})
}

// binding is how tightly JavaScript holds an expression together.
type binding uint8

const (
	loosest binding = iota
	conditional
	coalescing
	disjunction
	conjunction
	equality
	relation
	addition
	multiplication
	unary
	primary
)

var operatorBindings = map[token.Token]binding{
	token.COALESCE: coalescing, token.LOGICAL_OR: disjunction, token.LOGICAL_AND: conjunction,
	token.EQUAL: equality, token.NOT_EQUAL: equality, token.STRICT_EQUAL: equality, token.STRICT_NOT_EQUAL: equality,
	token.LESS: relation, token.GREATER: relation, token.LESS_OR_EQUAL: relation, token.GREATER_OR_EQUAL: relation,
	token.PLUS: addition, token.MINUS: addition, token.MULTIPLY: multiplication, token.SLASH: multiplication, token.REMAINDER: multiplication,
}

func bindingOf(e ast.Expression) binding {
	switch e := e.(type) {
	case *ast.BinaryExpression:
		return operatorBindings[e.Operator]
	case *ast.ConditionalExpression:
		return conditional
	case *ast.UnaryExpression, *ast.NumberLiteral:
		return unary
	case *ast.Identifier, *ast.DotExpression, *ast.BracketExpression, *ast.CallExpression, *ast.ArrayLiteral,
		*ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return primary
	}
	return loosest
}

func parse(source string) (ast.Expression, bool) {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		return nil, false
	}
	return tree.Return().Argument, true
}

// prepared parses the code of each Operation, and notes where its parts need brackets.
func prepared(all []*Operation) []*Operation {
	for _, o := range all {
		o.pattern, _ = parse(o.code)
		o.binding, o.Slots = bindingOf(o.pattern), slices.Clone(o.Slots)
		need := func(e ast.Expression, least binding) {
			if name, isSlot := strings.CutPrefix(syntax.Name(e), "$"); isSlot {
				o.Slots[o.slot(name)].least = least
			}
		}
		for i := range o.Slots {
			o.Slots[i].least = conditional
		}
		syntax.Inspect(o.pattern, func(n ast.Node) {
			switch n := n.(type) {
			case *ast.BinaryExpression:
				own := bindingOf(n)
				if own == coalescing { // it cannot be mixed with && or ||
					own = equality
				}
				need(n.Left, own)
				need(n.Right, own+1)
			case *ast.ConditionalExpression:
				need(n.Test, coalescing)
			case *ast.UnaryExpression:
				need(n.Operand, primary)
			case *ast.DotExpression:
				need(n.Left, primary)
			case *ast.BracketExpression:
				need(n.Left, primary)
			}
		})
	}
	return all
}
