package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script/internal/syntax"
)

// This file finds the Mentions among the arguments of a call.

var (
	oneThing    = record.Mention{Kind: record.RenameThing, Type: field.TypeRef}
	manyThings  = record.Mention{Kind: record.RenameThing, Type: field.TypeSelector}
	anInput     = record.Mention{Kind: record.RenameInput, Type: field.TypeKey}
	aBlueprint  = record.Mention{Kind: record.RenameBlueprint, Type: field.TypeBlueprint}
	hostMethods = strings.Fields("get has getInstance attach update detach dependentsOf setEnabled run check")
)

func (f *finder) call(call *ast.CallExpression) {
	c := f.invocationOf(call)
	name, of, first, second := c.name, c.of, c.arg(0), c.arg(1)
	firstItem, adds := itemsFrom[name]
	switch own := of.object == "ctx"; {
	case first == nil:
	case own && name == "find":
		f.name(first, oneThing)
	case own && (name == "findAll" || name == "closest"), name == "getObjects":
		f.name(first, manyThings)
	case own && name == "row":
		f.name(first, record.Mention{Kind: record.RenameTable})
		if table, literal := syntax.Text(first); literal && second != nil {
			f.name(second, record.Mention{Kind: record.RenameRow, In: table})
		}
	case own && name == "distance":
		f.name(first, oneThing)
		f.name(second, oneThing)
	case name == "spawn" && !own:
		f.name(first, aBlueprint)
		f.spawnProperties(second)
	case own && name == "emit":
		f.emit(first, second, f.site.Component)
	case name == "runEvent":
		f.emit(first, second, "")
	case of.object == "input":
		if f.name(first, anInput); name == "axis" { // what follows the keys is a player
			f.name(second, anInput)
		}
	case of.is(field.TypeList) && adds:
		for i := firstItem; i < len(c.args); i++ {
			f.given(c.args[i], of.Item())
		}
	case of.is(field.TypeList) && itemParams[name] != nil && !syntax.IsFunction(first):
		f.lose(of)
	case of.is(field.TypeList) && name == "concat":
		f.given(first, of.Holder)
	case slices.Contains(seekAnItem, name):
		f.search(call, of, first)
	case slices.Contains(hostMethods, name) && of.object != madeObject:
		f.hostCall(c, own || of.isThing())
	case of.object == "Object" && name == "assign":
		f.members(second, f.owners(f.shapeOf(first))...)
	case own, of.object == "console", of.object == "JSON":
	default:
		followed := 0
		if arrow, ok := call.Callee.(*ast.ArrowFunctionLiteral); ok {
			followed = len(arrow.ParameterList.List)
		}
		for i := followed; i < len(c.args); i++ {
			f.lose(f.shapeOf(c.args[i]))
		}
	}
}

// search notes the names in "self.keys.includes('jump')", "contains(self.rows, {cost: 1})" and "['jump', 'fire'].includes(event.input)".
func (f *finder) search(call *ast.CallExpression, of shape, sought ast.Expression) {
	if _, isRecord := sought.(*ast.ObjectLiteral); of.is(field.TypeList) && (isRecord || of.Item().Names() != "") {
		f.given(sought, of.Item())
	}
	searched := call.ArgumentList[0]
	if dot, ok := syntax.Bare(call.Callee).(*ast.DotExpression); ok && searched == sought {
		searched = dot.Left
	}
	if list, ok := searched.(*ast.ArrayLiteral); ok {
		for _, item := range list.Value {
			f.compared(item, sought)
		}
	}
}

// hostCall notes the names in a call whose first argument is a component's id. Unless it is sure, it may be a Map's.
func (f *finder) hostCall(c invocation, sure bool) {
	id, literal := syntax.Text(c.arg(0))
	if !literal && !sure {
		return
	}
	component := record.Mention{Kind: record.RenameComponent}
	if !sure {
		component.Form = record.Guessed
	}
	f.name(c.arg(0), component)
	member, params := record.Mention{Kind: record.RenameAction, In: id}, record.RenameActionParam
	switch c.name {
	case "attach", "update":
		f.members(c.arg(1), Owner{Kind: record.RenameField, In: id})
	case "check":
		member.Kind, params = record.RenameCondition, record.RenameConditionParam
		fallthrough
	case "run":
		if !literal {
			member.Form = record.Doubtful
		}
		f.name(c.arg(1), member)
		action, _ := syntax.Text(c.arg(1))
		f.members(c.arg(2), Owner{params, id, action})
	}
}

// members notes the keys and values of a record that is given for the members of an Owner.
func (f *finder) members(e ast.Expression, owners ...Owner) {
	literal, written := e.(*ast.ObjectLiteral)
	for _, owner := range owners {
		if !written {
			f.loseMembers(e, owner)
			continue
		}
		f.read[e] = true
		for _, k := range keysOf(literal.Value) {
			m := owner.Mention(k.name)
			if owner.In == "" && owner.Kind != record.RenamePayload && owner.Kind != record.RenameVariable {
				m.Form = record.Doubtful
			}
			f.note(m, spot{k.node, k.property})
			f.given(k.value, f.site.holder(owner, k.name))
		}
	}
}

// loseMembers notes that a record which is made elsewhere gives the members of an Owner.
func (f *finder) loseMembers(e ast.Expression, owner Owner) {
	if e != nil {
		f.lose(shape{object: givenObject, Holder: Holder{owner: owner}})
		f.lose(f.shapeOf(e))
	}
}

// emit notes an event's name and payload. A name with no dot is an event of the component given, if one is.
func (f *finder) emit(name, payload ast.Expression, component string) {
	text, literal := syntax.Text(name)
	switch {
	case !literal:
		f.name(name, record.Mention{Kind: record.RenameEvent, In: component})
	case f.dotted(record.RenameEvent, text, spot{node: name}):
		f.members(payload, PayloadOf(text))
	default:
		f.name(name, record.Mention{Kind: record.RenameEvent, In: component})
		f.members(payload, Owner{record.RenamePayload, component, text})
	}
}

// dotted notes both halves of a text such as "health.hp", and reports whether it is one.
func (f *finder) dotted(kind record.RenameKind, text string, at spot) bool {
	p := field.ParseMember(text)
	if p.Component != "" {
		f.read[at.node] = true
		f.found = append(f.found,
			found{Mention: record.Mention{Kind: record.RenameComponent, Text: p.Component, Form: record.Guessed}, spot: at, whole: text},
			found{Mention: record.Mention{Kind: kind, In: p.Component, Text: p.Name}, spot: at, whole: text, start: len(p.Component) + 1})
	}
	return p.Component != ""
}

func (f *finder) spawnProperties(e ast.Expression) {
	literal, ok := e.(*ast.ObjectLiteral)
	if !ok {
		return
	}
	f.read[e] = true
	for _, k := range keysOf(literal.Value) {
		at := spot{k.node, k.property}
		switch p := field.ParseMember(k.name); {
		case f.dotted(record.RenameField, k.name, at):
			f.given(k.value, f.site.holder(Owner{Kind: record.RenameField, In: p.Component}, p.Name))
		case k.name == "parent":
			f.name(k.value, oneThing)
		case record.Properties().Get(k.name) == nil:
			f.note(record.Mention{Kind: record.RenameComponent, Text: k.name, Form: record.Guessed}, at)
			f.members(k.value, Owner{Kind: record.RenameField, In: k.name})
		}
	}
}
