package flow

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// program is compiled Steps or a compiled graph: operations, linked in the order that they run.
type program struct {
	ops   []*op
	slots int // how many of Call.Locals it uses
	// graph is the member that a Trace knows it by, "flow" or "graphs.name"; Steps have none.
	graph     string
	component string
	condition bool   // it must leave a boolean
	member    string // as in diag.Place
	digest    uint64 // of a Thing's flow

	// The Traces of the World that last ran it, which spares each run the look-up.
	world  *world.World
	traces *traces
}

// op is one compiled step or node. Its verb says which of the rest it uses.
type op struct {
	verb  verb
	plain bool   // see settle
	ran   bool   // Cover has told of it
	node  string // a node's id or a step's path
	index int    // in program.ops

	next, yes, no, body []link
	ways                [][]link // of a Switch: one for each case, and one for none

	operand operand   // the value, test, target, selector, count or delay
	members []operand // parameters in the action's order, a payload, or a match
	// constants holds the members' values if none is computed or wired, and is nil otherwise.
	constants []value.Value
	stores    []store // its outputs that something reads

	action    *world.Action
	code      *script.Program
	passed    []int // the slots by which that code gets its members
	operation *sentence.Operation
	setter    *script.Setter
	topic     world.Topic
	problem   diag.Diagnostic // of a broken one

	negated        bool // the check's answer is turned round
	toAll          bool // the event goes to all that name it
	while, forEach bool // the loop goes by a test, or through a selector or a list; else it counts
}

// link leads to the next operation.
type link struct {
	to   *op
	wire string // its name in a Trace
}

// store copies an output into one of Call.Locals.
type store struct {
	from origin
	name string
	slot int
}

// operand is a value that an operation needs: from a wire if one has a value, and else as written.
type operand struct {
	name     string // of its input
	spec     *field.Spec
	constant value.Value
	selector *ref.Selector   // the constant parsed, if it is a ref or a selector
	code     *script.Program // an expression for the whole value
	parts    []part          // expressions inside the constant
	feeds    []feed
	onTarget bool // it is the target of a keyframe's action, which comes with the Call
}

type part struct {
	path []string
	code *script.Program
}

// feed is a data wire: from a value node, or else from a slot.
type feed struct {
	pure *op
	slot int
	wire string
}

// builder compiles operations into a program.
type builder struct {
	Scope
	*program
	slow []diag.Diagnostic // why pieces of code are off the fast path

	node     string // being compiled
	problems []diag.Diagnostic
}

func (s Scope) newBuilder() *builder {
	s.locals = slices.Clone(s.locals)
	return &builder{Scope: s, program: &program{condition: s.isCondition(), component: s.place().Component, member: s.place().Member}}
}

// newSlot adds a local, which code sees unless its name is empty.
func (b *builder) newSlot(name string) int {
	b.locals = append(b.locals, name)
	b.slots = len(b.locals)
	return b.slots - 1
}

func (b *builder) fail(at value.Value, err error) {
	b.problems = append(b.problems, b.placed(err, b.node, at.Pos()))
}

// compile adds an operation and returns its problems. One with an error reports that when it is reached.
// Wired says which inputs need no written value.
func (b *builder) compile(node string, f *Form, wired func(input string) bool) (*op, []diag.Diagnostic) {
	o := &op{verb: f.verb, node: node, index: len(b.ops), action: f.action}
	b.ops, b.node, b.problems = append(b.ops, o), node, nil
	for _, d := range f.problems {
		b.fail(f.record, d)
	}
	for i := range f.Inputs {
		if in := &f.Inputs[i]; in.group != "" {
			o.members = append(o.members, b.operand(in))
		} else if in.part && in.Role == RoleValue {
			o.members = append(o.members, b.operand(asPart(*in)))
		} else if !in.part {
			b.ownInput(o, f, in, wired(in.Name))
		}
	}
	if f.code != nil {
		b.coded(o, f)
	}
	switch f.verb {
	case verbLoop:
		o.while, o.forEach = !f.counts(), f.Kind == "forEach"
	case verbSwitch:
		o.ways = make([][]link, len(f.Exits))
	case verbRun, verbCheck:
		o.constants = constantsOf(o.members, wired)
	case verbEmit:
		o.topic = world.TopicOf(f.topic)
	case verbEntry:
		o.members = slices.DeleteFunc(o.members, func(m operand) bool { return !m.constant.IsSet() && m.code == nil })
	}
	for i := range b.problems {
		if b.problems[i].Offset == 0 {
			b.problems[i].Offset = f.record.Pos()
		}
	}
	if d, broken := firstError(b.problems); broken {
		o.verb, o.problem = verbBroken, d
	}
	return o, b.problems
}

func constantsOf(members []operand, wired func(input string) bool) []value.Value {
	constants := make([]value.Value, len(members))
	for i, m := range members {
		if m.code != nil || m.parts != nil || wired(m.name) {
			return nil
		}
		constants[i] = m.constant
	}
	return constants
}

// ownInput compiles an input that is no parameter and no member of a payload.
func (b *builder) ownInput(o *op, f *Form, in *Input, wired bool) {
	switch in.Role {
	case RoleValue:
		o.operand = b.operand(in)
		if !in.Value.IsSet() && !wired && (f.verb == verbSet || f.verb == verbLet || f.verb == verbLoop) {
			b.fail(f.record, fmt.Errorf("its %q is not given yet", in.Spec.Name))
		}
	case RoleExpression:
		o.operand = operand{name: in.Name, spec: in.Spec}
		if source := codeOf(in.Value); source != "" {
			o.operand.code = b.code(in.Value, script.CompileExpression, source)
		} else if !wired {
			b.fail(in.Value, errors.New("it needs a test, such as vars.score > 10"))
		}
	case RoleScript:
		o.code = b.script(in.Value)
	case RolePath:
		o.setter = b.setter(in.Value)
	case RoleLiteral:
		b.literal(o, in)
	}
}

func (b *builder) literal(o *op, in *Input) {
	v := in.Spec.Default
	if !in.Value.IsNil() {
		var err error
		if v, err = in.Spec.Coerce(in.Value); err != nil {
			b.fail(in.Value, err)
		}
	}
	switch in.Spec {
	case notSpec:
		o.negated = v.Bool()
	case toSpec:
		o.toAll = v.Str() == "all"
	case fromSpec:
		if !isBlank(v) {
			o.operand.selector, _ = ref.Parse(v.Str())
		}
	case nameSpec, asSpec:
		if err := checkLocal(v.Str()); err != nil && !(in.Optional && isBlank(v)) {
			b.fail(in.Value, err)
		}
	}
}

// codeOf returns the JavaScript of a test or a path, which may or may not have its "=".
func codeOf(v value.Value) string {
	if v.Kind() != value.KindString && !v.IsNil() {
		return script.Literal(v)
	}
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(v.Str()), "="))
}

func (b *builder) code(at value.Value, compile func(string, script.Scope) (*script.Program, error), source string) *script.Program {
	code, err := compile(source, b.Script())
	if err != nil {
		b.fail(at, err)
		return nil
	}
	for _, d := range code.Warnings() {
		b.fail(at, d)
	}
	if why, slow := code.Fallback(); slow {
		b.slow = append(b.slow, b.placed(why, b.node, at.Pos()))
	}
	return code
}

func (b *builder) script(source value.Value) *script.Program {
	if source.Kind() != value.KindString {
		b.fail(source, fmt.Errorf("a script must be text, not %s", source))
		return nil
	}
	return b.code(source, script.Compile, source.Str())
}

func (b *builder) setter(path value.Value) *script.Setter {
	source := codeOf(path)
	if source == "" {
		b.fail(path, errors.New("it needs something to set, such as vars.score or thing.x"))
		return nil
	}
	setter, err := script.CompileSetter(source, b.Script())
	if err != nil {
		b.fail(path, err)
		return nil
	}
	for _, d := range setter.Warnings() {
		b.fail(path, d)
	}
	return setter
}

// operand compiles a value as an author wrote it.
func (b *builder) operand(in *Input) operand {
	o := operand{name: in.Name, spec: in.Spec}
	constant, formulas, err := authored(in)
	if err != nil {
		b.fail(in.Value, err)
	}
	o.constant = constant
	for _, f := range formulas {
		code := b.code(in.Value, script.CompileExpression, f.Source)
		if len(f.Path) == 0 {
			o.code = code
		} else {
			o.parts = append(o.parts, part{f.Path, code})
		}
	}
	if t := in.Spec.Type; (t == field.TypeRef || t == field.TypeSelector) && constant.Kind() == value.KindString && o.code == nil {
		o.selector, _ = ref.Parse(constant.Str())
		if text := strings.TrimSpace(constant.Str()); b.lacksEquals(text) {
			d := diag.Warningf(diag.Place{}, "%q is read as a selector, and finds nothing", text)
			d.Hint = "write =" + text
			b.fail(in.Value, d)
		}
	}
	return o
}

// lacksEquals reports whether a selector begins with a name that only an expression knows.
func (b *builder) lacksEquals(selector string) bool {
	root, _, _ := strings.Cut(selector, ".")
	given := []string{"target", "source", "item", "self", "params", "event", "vars"}
	return root != "" && (slices.Contains(given, root) || slices.Contains(b.locals, root)) && b.Registry.Get(root) == nil
}

// authored splits an input's value into what is constant, coerced, and its expressions.
func authored(in *Input) (value.Value, []field.Formula, error) {
	if in.Spec.Type == field.TypeData {
		var formulas []field.Formula
		return plainData(in.Value, nil, &formulas), formulas, nil
	}
	if !in.Value.IsSet() || in.Value.IsNil() && in.Spec.Type != field.TypeRef {
		return value.Value{}, nil, nil
	}
	return in.Spec.Authored(in.Value)
}

// plainData is field.Spec.Authored for a value of no declared type.
func plainData(v value.Value, path []string, formulas *[]field.Formula) value.Value {
	if source, ok := field.Expression(v); ok {
		*formulas = append(*formulas, field.Formula{Path: slices.Clone(path), Source: source})
		return value.Null()
	}
	switch v.Kind() {
	case value.KindString:
		return value.Str(strings.TrimPrefix(v.Str(), "="))
	case value.KindList:
		items := make([]value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = plainData(item, append(path, strconv.Itoa(i)), formulas)
		}
		return value.List(items...)
	case value.KindRecord:
		members := make([]value.Member, v.Len())
		for i, m := range v.Members() {
			members[i] = value.M(m.Key, plainData(m.Value, append(path, m.Key), formulas))
		}
		return value.Record(members...)
	}
	return v
}
