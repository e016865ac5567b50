package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script/internal/syntax"
)

// shape is what the source of an expression tells of its value. The zero shape is unknown.
type shape struct {
	object    string // one of those below, or a name that the script does not declare, such as "vars" or "Math"
	component string // of fields or an instance; "" if the code works it out
	Holder           // of data
}

// The objects that have no name in a script.
const (
	dataObject     = " data"
	fieldsObject   = " fields"
	instanceObject = "instance"
	madeObject     = " new"
	givenObject    = " given" // a record that is given for the members of its Holder's owner
)

var (
	aThing     = data(Holder{Spec: field.Ref("thing", "")})
	someThings = data(Holder{Spec: field.List("things", aThing.Spec, "")})
)

// rowsSpec stands for any table, whose columns only its file knows.
var rowsSpec = field.List("rows", field.Record("row", ""), "")

// rowsOf returns the shape of a table.
func rowsOf(table string) shape {
	return data(Holder{Spec: rowsSpec, owner: Owner{Kind: record.RenameColumn, In: table}})
}

func data(h Holder) shape { return shape{object: dataObject, Holder: h} }

func (s shape) is(t field.Type) bool { return s.Spec != nil && s.Spec.Type == t }

func (s shape) item() shape {
	if s.object != dataObject {
		return shape{}
	}
	return data(s.Item())
}

// isThing reports whether it is surely a Thing or a Host.
func (s shape) isThing() bool {
	return s.is(field.TypeRef) || slices.Contains([]string{"thing", "source", "target", "components"}, s.object)
}

func (f *finder) shapeOf(e ast.Expression) shape {
	s, known := f.shapes[e]
	if !known {
		s = f.infer(syntax.Bare(e))
		f.shapes[e] = s
	}
	return s
}

func (f *finder) infer(e ast.Expression) shape {
	switch e := e.(type) {
	case *ast.Identifier:
		if v := f.variableOf(e); v != nil {
			return f.shapeOfVariable(v)
		}
		return f.free(e.Name.String())
	case *ast.DotExpression:
		return f.member(f.shapeOf(e.Left), e.Identifier.Name.String())
	case *ast.BracketExpression:
		if name, ok := syntax.Text(e.Member); ok {
			return f.member(f.shapeOf(e.Left), name)
		} else if of := f.shapeOf(e.Left); of.is(field.TypeList) || of.Untyped() {
			return of.item()
		}
	case *ast.CallExpression:
		return f.result(f.invocationOf(e))
	case *ast.NewExpression:
		return shape{object: madeObject}
	case *ast.ObjectLiteral:
		for _, p := range e.Value {
			if spread, ok := p.(*ast.SpreadElement); ok {
				return f.shapeOf(spread.Expression)
			}
		}
	case *ast.ArrayLiteral:
		for _, item := range e.Value {
			if spread, ok := item.(*ast.SpreadElement); ok {
				return f.shapeOf(spread.Expression)
			}
		}
	}
	var shapes []shape
	for _, branch := range branches(e) {
		if !isNothing(branch) {
			shapes = append(shapes, f.shapeOf(branch))
		}
	}
	return f.common(shapes)
}

// branches returns the expressions of which one is the value of e, if it is a choice.
func branches(e ast.Expression) []ast.Expression {
	switch e := e.(type) {
	case *ast.ConditionalExpression:
		return []ast.Expression{e.Consequent, e.Alternate}
	case *ast.BinaryExpression:
		switch e.Operator {
		case token.LOGICAL_OR, token.COALESCE:
			return []ast.Expression{e.Left, e.Right}
		case token.LOGICAL_AND:
			return []ast.Expression{e.Right}
		}
	}
	return nil
}

// common returns the shape that all agree on. If they differ, none of them can be followed further.
func (f *finder) common(shapes []shape) shape {
	if len(shapes) > 0 && !slices.ContainsFunc(shapes, func(s shape) bool { return s != shapes[0] }) {
		return shapes[0]
	}
	for _, s := range shapes {
		f.lose(s)
	}
	return shape{}
}

func (f *finder) shapeOfVariable(v *variable) shape {
	if v.becomes != (shape{}) {
		return v.becomes
	}
	if !v.known {
		v.known = true
		var shapes []shape
		for i, from := range v.sources {
			if shapes = append(shapes, from()); i == 0 {
				v.shape = shapes[0] // for "rows = rows.filter(…)"
			}
		}
		v.shape = f.common(shapes)
	}
	return v.shape
}

// free returns the shape of a name that the script does not declare.
func (f *finder) free(name string) shape {
	for i, local := range slices.Backward(f.site.Locals) {
		if local.Name == name && (local.Until == 0 || len(f.site.Locals) < local.Until) {
			return f.local(i)
		}
	}
	return f.contextMember(name)
}

func (f *finder) contextMember(name string) shape {
	switch name {
	case "self":
		return shape{object: fieldsObject, component: f.site.Component}
	case instanceObject:
		return shape{object: instanceObject, component: f.site.Component}
	}
	return shape{object: name}
}

// local returns the shape of one of the Site's Locals, each of which sees those before it.
func (f *finder) local(i int) shape {
	s, known := f.locals[i]
	if known {
		return s
	}
	local, site := f.site.Locals[i], f.site
	if site.Locals = site.Locals[:i]; local.Source == "" {
		s = data(LocalHolder(local.Name))
	} else {
		s = site.shapeOf(local.Source, f.locals)
	}
	if local.Each {
		s = s.item()
	}
	f.locals[i] = s
	return s
}

// owners returns what the properties of something are members of. Code that several events run has several.
func (f *finder) owners(of shape) []Owner {
	switch of.object {
	case "vars":
		return []Owner{{Kind: record.RenameVariable}}
	case "tables":
		return []Owner{{Kind: record.RenameTable}}
	case "item":
		return []Owner{{Kind: record.RenameColumn}}
	case fieldsObject:
		return []Owner{{Kind: record.RenameField, In: of.component}}
	case givenObject:
		return []Owner{of.owner}
	case "params", "event":
		return slices.DeleteFunc(slices.Clone(f.site.Owners), func(o Owner) bool { return (o.Kind == record.RenamePayload) != (of.object == "event") })
	}
	if owner, ok := of.Members(); ok {
		return []Owner{owner}
	}
	return nil
}

// ownersOf is owners, less those that do not declare a name, if any does.
func (f *finder) ownersOf(of shape, name string) []Owner {
	owners := f.owners(of)
	lacks := func(o Owner) bool { return f.site.holder(o, name).Spec == nil }
	if len(owners) > 1 && slices.ContainsFunc(owners, func(o Owner) bool { return !lacks(o) }) {
		return slices.DeleteFunc(owners, lacks)
	}
	return owners
}

func (f *finder) member(of shape, name string) shape {
	switch {
	case of.object == "ctx", of.object == "runtime" && name == "vars":
		return f.contextMember(name)
	case of.object == "tables":
		return rowsOf(name)
	case of.object == "item":
		return shape{}
	case of.Spec == rowsSpec.Of && name == "id":
		return data(Holder{Spec: field.New(name, field.TypeRow, "").From(of.owner.In)})
	case of.object == instanceObject && (name == "fields" || name == "initial"):
		return shape{object: fieldsObject, component: of.component}
	case of.isThing() && name == "children":
		return someThings
	case of.isThing() && (name == "parent" || name == "components"), of.object == instanceObject && name == "thing", of.object == "runtime" && name == "scene":
		return aThing
	case of.object == dataObject && (of.Untyped() || of.is(field.TypeRecord)):
		return data(of.Member(name))
	}
	if owners := f.ownersOf(of, name); len(owners) > 0 {
		return data(f.site.holder(owners[0], name))
	}
	return shape{}
}

// invocation is a call, read as one of a method. A function of the context is a method of ctx, or of the list that
// it is given first. One of the script's own has no name.
type invocation struct {
	name string
	of   shape
	args []ast.Expression
}

// arg returns one of the arguments, or nil.
func (c invocation) arg(i int) ast.Expression {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

// isOnList reports whether it is one of some methods of what is known to be a list.
func (c invocation) isOnList(methods []string) bool {
	return c.of.is(field.TypeList) && slices.Contains(methods, c.name)
}

// The functions of the context that take a list first, and those with the methods of arrays by what they give and take.
var (
	listFunctions = strings.Fields("contains pick removeFrom shuffled sortedBy sum")
	giveAnItem    = strings.Fields("at find findLast pick pop shift")
	giveTheList   = strings.Fields("concat filter reverse shuffled slice sort sortedBy splice toReversed toSorted toSpliced with")
	seekAnItem    = strings.Fields("contains includes indexOf lastIndexOf removeFrom")
	// itemsFrom gives the first argument that goes into the list.
	itemsFrom = map[string]int{"push": 0, "unshift": 0, "fill": 0, "with": 1, "splice": 2, "toSpliced": 2}
	// itemParams gives the parameters that are items, of the function that a method takes.
	itemParams = map[string][]int{
		"every": {0}, "filter": {0}, "find": {0}, "findIndex": {0}, "findLast": {0}, "findLastIndex": {0}, "flatMap": {0}, "forEach": {0},
		"map": {0}, "pick": {0}, "some": {0}, "sortedBy": {0}, "sum": {0}, "reduce": {1}, "sort": {0, 1}, "toSorted": {0, 1},
	}
)

func (f *finder) invocationOf(call *ast.CallExpression) invocation {
	c := invocation{args: call.ArgumentList}
	switch e := syntax.Bare(call.Callee).(type) {
	case *ast.Identifier:
		if f.variableOf(e) == nil {
			c.name, c.of = e.Name.String(), shape{object: "ctx"}
		}
	case *ast.DotExpression:
		c.name, c.of = e.Identifier.Name.String(), f.shapeOf(e.Left)
	}
	if c.of.object == "ctx" && slices.Contains(listFunctions, c.name) && len(c.args) > 0 {
		c.of, c.args = f.shapeOf(c.args[0]), c.args[1:]
	}
	return c
}

func (f *finder) result(c invocation) shape {
	switch name, of := c.name, c.of; {
	case c.isOnList(giveAnItem):
		return of.item()
	case c.isOnList(giveTheList):
		return of
	case of.object == "ctx" && (name == "find" || name == "closest"), of.object == "runtime" && (name == "spawn" || name == "thingAt"):
		return aThing
	case of.object == "ctx" && name == "row":
		if table, literal := syntax.Text(c.arg(0)); literal {
			return rowsOf(table).item()
		}
	case of.object == "ctx" && name == "findAll", name == "getObjects":
		return someThings
	case name == "get" || name == "attach" || name == "getInstance":
		id, literal := syntax.Text(c.arg(0))
		if of.object == madeObject || !literal && of.object != "ctx" && !of.isThing() { // it may be a Map
			return shape{}
		} else if name == "getInstance" {
			return shape{object: instanceObject, component: id}
		}
		return shape{object: fieldsObject, component: id}
	}
	return shape{}
}

// callbackParam returns the shape of a parameter of a function that a call is given, or that it calls at once. The call may be nil.
func (f *finder) callbackParam(call *ast.CallExpression, function ast.Node, i int) shape {
	if call == nil {
		return shape{}
	}
	switch c := f.invocationOf(call); {
	case call.Callee == function:
		return f.shapeOf(c.arg(i))
	case c.of.is(field.TypeList) && c.arg(0) == function && slices.Contains(itemParams[c.name], i):
		return c.of.item()
	}
	return shape{}
}
