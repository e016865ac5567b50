package script

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
)

// The kinds of mention that are not renamed, after those of RenameKind.
const (
	mentionsSelector RenameKind = iota + RenamePayload + 1
	mentionsArgument            // text given for an action's parameter, which may be a selector
	mentionsBlueprint
	mentionsMember // of one of the context's objects, named as the component
)

// mention is a place where a script names something in the scene.
type mention struct {
	kind      RenameKind
	component string // "" if it is the property of something unknown
	name      string
	node      ast.Node // an identifier, a string literal or a shorthand property
	// before and after are the rest of the literal, as "health." is in "health.died".
	before, after string
	// call is the function that a literal is given to, or the action or event that a key is given for.
	call string
}

// survey finds a script's mentions. It goes by names, not scopes: a name that is
// declared anywhere in the script is nowhere taken for the context's.
type survey struct {
	owner    string
	declared map[string]bool
	aliases  map[string]string // the component whose fields a variable holds
	found    []mention
}

func surveyOf(tree *syntax.Tree, owner string) *survey {
	s := &survey{owner: owner, declared: syntax.Declared(tree.Function), aliases: map[string]string{}}
	s.findAliases(tree.Function)
	syntax.Inspect(tree.Function, s.visit)
	return s
}

// findAliases follows "const h = get('health')", unless h is also given something else.
func (s *survey) findAliases(root ast.Node) {
	note := func(target ast.Node, value ast.Expression) {
		if name := syntax.Name(target); name != "" {
			component := s.fieldsOf(value)
			if old, seen := s.aliases[name]; seen && old != component {
				component = ""
			}
			s.aliases[name] = component
		}
	}
	syntax.Inspect(root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Binding:
			note(n.Target, n.Initializer)
		case *ast.ForDeclaration:
			note(n.Target, nil)
		case *ast.AssignExpression:
			note(n.Left, n.Right)
		}
	})
}

// context returns which of the context's names e is, bare or after ctx, or "".
func (s *survey) context(e ast.Expression) string {
	switch e := syntax.Bare(e).(type) {
	case *ast.Identifier:
		if name := e.Name.String(); !s.declared[name] {
			return name
		}
	case *ast.DotExpression:
		if left, name := s.context(e.Left), e.Identifier.Name.String(); left == "ctx" || left == "runtime" && name == "vars" {
			return name
		}
	}
	return ""
}

// called returns the name of the function or method that a call calls, unless it is the script's own.
func (s *survey) called(call *ast.CallExpression) (name string, isMethod bool) {
	if name := s.context(call.Callee); name != "" {
		return name, false
	}
	if dot, ok := syntax.Bare(call.Callee).(*ast.DotExpression); ok {
		return dot.Identifier.Name.String(), true
	}
	return "", false
}

// firstText returns a call's first argument if it is a literal and the call is of one of some names.
func (s *survey) firstText(e ast.Expression, names ...string) string {
	if call, ok := syntax.Bare(e).(*ast.CallExpression); ok && len(call.ArgumentList) > 0 {
		name, _ := s.called(call)
		for _, wanted := range names {
			if text, ok := syntax.Text(call.ArgumentList[0]); ok && name == wanted {
				return text
			}
		}
	}
	return ""
}

// fieldsOf returns the id of the component whose fields e gives, or "".
func (s *survey) fieldsOf(e ast.Expression) string {
	if s.context(e) == "self" {
		return s.owner
	}
	if dot, ok := syntax.Bare(e).(*ast.DotExpression); ok && (dot.Identifier.Name == "fields" || dot.Identifier.Name == "initial") {
		if s.context(dot.Left) == "instance" {
			return s.owner
		}
		return s.firstText(dot.Left, "getInstance")
	}
	if id := s.firstText(e, "get", "attach"); id != "" {
		return id
	}
	return s.aliases[syntax.Name(syntax.Bare(e))]
}

func (s *survey) visit(n ast.Node) {
	switch n := n.(type) {
	case *ast.DotExpression:
		s.property(n.Left, n.Identifier.Name.String(), &n.Identifier)
	case *ast.BracketExpression:
		if name, ok := syntax.Text(n.Member); ok {
			s.property(n.Left, name, n.Member)
		}
	case *ast.Binding:
		s.pattern(n.Target, n.Initializer)
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN {
			s.pattern(n.Left, n.Right)
		}
	case *ast.CallExpression:
		s.call(n)
	}
}

func (s *survey) property(of ast.Expression, name string, node ast.Node) {
	m := mention{kind: RenameField, component: s.fieldsOf(of), name: name, node: node}
	switch object := s.context(of); object {
	case "vars":
		m.kind = RenameVariable
	case "params":
		m.kind = RenameParam
	case "event":
		m.kind = RenamePayload
	case "", "self":
	default:
		m.kind, m.component = mentionsMember, object
	}
	s.found = append(s.found, m)
}

func (s *survey) pattern(target ast.Node, source ast.Expression) {
	if pattern, ok := target.(*ast.ObjectPattern); ok {
		eachKey(pattern.Properties, func(name string, node ast.Node, _ ast.Expression) { s.property(source, name, node) })
	}
}

// eachKey calls f for each plain key of an object literal or pattern.
func eachKey(properties []ast.Property, f func(name string, node ast.Node, value ast.Expression)) {
	for _, p := range properties {
		switch p := p.(type) {
		case *ast.PropertyShort:
			f(p.Name.Name.String(), p, nil)
		case *ast.PropertyKeyed:
			if name, ok := syntax.Text(p.Key); ok {
				f(name, p.Key, p.Value)
			}
		}
	}
}

func (s *survey) call(call *ast.CallExpression) {
	if len(call.ArgumentList) == 0 {
		return
	}
	first, second := call.ArgumentList[0], ast.Expression(nil)
	if len(call.ArgumentList) > 1 {
		second = call.ArgumentList[1]
	}
	text, literal := syntax.Text(first)
	switch name, isMethod := s.called(call); {
	case name == "spawn":
		if s.spawnProperties(second); literal {
			s.found = append(s.found, mention{kind: mentionsBlueprint, name: text, node: first, call: name})
		}
	case name == "distance" && !isMethod:
		for _, arg := range call.ArgumentList {
			if text, ok := syntax.Text(arg); ok {
				s.found = append(s.found, mention{kind: mentionsSelector, name: text, node: arg, call: "find"})
			}
		}
	case !literal:
	case name == "getObjects", !isMethod && (name == "find" || name == "findAll" || name == "closest"):
		s.found = append(s.found, mention{kind: mentionsSelector, name: text, node: first, call: name})
	case name == "runEvent", name == "emit" && !isMethod:
		if !s.dotted(RenameEvent, text, first) && name == "emit" && s.owner != "" {
			s.found = append(s.found, mention{kind: RenameEvent, component: s.owner, name: text, node: first})
			text = s.owner + "." + text
		}
		id, event, _ := strings.Cut(text, ".")
		s.keys(mention{kind: RenamePayload, component: id, call: event}, second)
	default:
		s.hostCall(name, text, first, second)
		if action, ok := syntax.Text(second); ok && len(call.ArgumentList) > 2 && (name == "run" || name == "check") {
			s.keys(mention{kind: RenameParam, component: text, call: action}, call.ArgumentList[2])
		}
	}
}

// keys notes each key of an object literal as a mention like m.
func (s *survey) keys(m mention, e ast.Expression) {
	literal, ok := e.(*ast.ObjectLiteral)
	if !ok {
		return
	}
	eachKey(literal.Value, func(name string, node ast.Node, value ast.Expression) {
		m.name, m.node = name, node
		s.found = append(s.found, m)
		if text, ok := syntax.Text(value); ok && m.kind == RenameParam {
			s.found = append(s.found, mention{kind: mentionsArgument, name: text, node: value, call: m.component + "." + m.call + "." + name})
		}
	})
}

// hostCall notes the names in a call whose first argument is a component's id.
func (s *survey) hostCall(name, id string, first, second ast.Expression) {
	switch member, literal := syntax.Text(second); name {
	case "run", "check":
		if kind := RenameAction; literal {
			if name == "check" {
				kind = RenameCondition
			}
			s.found = append(s.found, mention{kind: kind, component: id, name: member, node: second})
		}
	case "attach", "update":
		s.fields(id, second)
	case "get", "has", "getInstance", "detach", "dependentsOf", "setEnabled":
	default:
		return
	}
	s.found = append(s.found, mention{kind: RenameComponent, component: id, name: id, node: first})
}

// dotted notes both halves of a text such as "health.hp", and reports whether it is one.
func (s *survey) dotted(kind RenameKind, text string, node ast.Node) bool {
	id, name, ok := strings.Cut(text, ".")
	if ok {
		s.found = append(s.found,
			mention{kind: RenameComponent, component: id, name: id, node: node, after: "." + name},
			mention{kind: kind, component: id, name: name, node: node, before: id + "."})
	}
	return ok
}

func (s *survey) fields(id string, e ast.Expression) {
	s.keys(mention{kind: RenameField, component: id}, e)
}

func (s *survey) spawnProperties(e ast.Expression) {
	if literal, ok := e.(*ast.ObjectLiteral); ok {
		eachKey(literal.Value, func(name string, node ast.Node, value ast.Expression) {
			if _, isRecord := value.(*ast.ObjectLiteral); !s.dotted(RenameField, name, node) && isRecord {
				s.found = append(s.found, mention{kind: RenameComponent, component: name, name: name, node: node})
				s.fields(name, value)
			}
		})
	}
}
