package flow

import (
	"fmt"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
)

// This file has the operations that are a piece of JavaScript with their inputs put in: the data nodes, and the
// steps that change a list. They run that code and convert to it, so the two cannot differ.

var (
	listSpec = field.String("list", "", "The list to change: a field, a variable, or a name that a step gave.")
	intoSpec = field.String("into", "", "The list that gets what is drawn, if any.")
	itemSpec = anything("value", "The item.").Titled("Item")
	bySpec   = anything("by", "What to compare for each item, which is called it. The least comes first.")
	drawnOut = anything("result", "What was drawn, or nothing from an empty list.").Titled("Drawn")
)

// part adds an input that goes into the Form's code.
func (r *reader) part(role Role, before string, spec *field.Spec) *Input {
	in := r.input(role, before, spec)
	in.part, in.Each, in.Wirable = true, role == RoleExpression, in.Wirable && role == RoleValue
	if role != RoleValue && spec != intoSpec && codeOf(in.Value) == "" {
		r.fail(in.Value, fmt.Errorf("its %q is not given yet", spec.Name))
	}
	return in
}

func (r *reader) addTo() {
	r.part(RoleValue, "Add", itemSpec)
	r.part(RolePath, "to", listSpec)
	r.code = func(parts []string) string { return parts[1] + ".push(" + parts[0] + ")" }
}

func (r *reader) removeFrom() {
	r.part(RoleValue, "Remove", itemSpec)
	r.part(RolePath, "from", listSpec)
	r.code = func(parts []string) string { return "removeFrom(" + parts[1] + ", " + parts[0] + ")" }
}

func (r *reader) shuffle() {
	r.part(RolePath, "Shuffle", listSpec)
	r.code = func(parts []string) string { return parts[0] + " = shuffled(" + parts[0] + ")" }
}

func (r *reader) sort() {
	r.part(RolePath, "Sort", listSpec)
	r.part(RoleExpression, "by", bySpec)
	r.code = func(parts []string) string { return parts[0] + " = " + sentence.Named("sort").Source(parts) }
}

func (r *reader) draw() {
	r.part(RolePath, "Draw from", listSpec)
	r.part(RolePath, "into", intoSpec).Optional = true
	r.output(fromResult, drawnOut, false)
	name := r.input(RoleLiteral, "as", asSpec)
	name.Optional = true
	r.checkGiven(name.Value)
	r.code = func(parts []string) string {
		if parts[1] == "" {
			return parts[0] + ".shift() ?? null"
		}
		return fmt.Sprintf("%[1]s.length > 0 ? %[2]s.at(%[2]s.push(%[1]s.shift()) - 1) : null", parts[0], parts[1])
	}
}

func (r *reader) operate() {
	name := r.get("operation")
	o := sentence.Named(name.Str())
	if o == nil {
		var names []string
		for _, known := range sentence.Operations() {
			names = append(names, known.Name)
		}
		r.fail(name, diag.Unknown("the graph", "operation", name.Str(), names))
		r.output(fromValue, valueSpec, false)
		return
	}
	r.Label, r.Description, r.operation, r.code = o.Label, o.Describe(), o, o.Source
	for _, slot := range o.Slots {
		spec := slot.Spec
		if slot.Each {
			r.part(RoleExpression, "", spec)
			continue
		} else if spec.Type == field.TypeList {
			spec = field.List(spec.Name, anything("item", ""), "")
		}
		in := r.part(RoleValue, "", spec)
		in.Value = in.Value.Or(startOf(slot))
	}
	r.output(fromValue, field.New(valueSpec.Name, o.Gives, r.Description), false)
}

// startOf returns what a new data node has for a slot.
func startOf(slot sentence.Slot) value.Value {
	if t, _ := sentence.Read(slot.Start); slot.Each {
		return value.Str(slot.Start)
	} else if t.Kind == sentence.Literal {
		return t.Value
	}
	return value.Str("=" + slot.Start)
}

// operationNodes lists a data node for each operation.
func operationNodes() (entries []Entry) {
	for _, o := range sentence.Operations() {
		node := keyed("kind", "operation", "operation", o.Name)
		for _, slot := range o.Slots {
			if slot.Each {
				node = node.With(slot.Spec.Name, startOf(slot))
			}
		}
		entries = append(entries, Entry{o.Label, "function", o.Describe(), o.Group, nil, node})
	}
	return entries
}

// ListSteps lists a Let step for each operation on lists.
func ListSteps() (entries []Entry) {
	for _, o := range sentence.Operations() {
		var parts []string
		for _, slot := range o.Slots {
			parts = append(parts, slot.Start)
		}
		name := map[field.Type]string{field.TypeNumber: "total", field.TypeList: "items", field.TypeBoolean: "answer", field.TypeData: "found"}[o.Gives]
		if o.Group == sentence.Lists {
			entries = append(entries, Entry{o.Label, "function", o.Describe(), o.Group, nil, keyed("op", "let", "name", name, "value", "="+o.Source(parts))})
		}
	}
	return entries
}

// asPart returns an input as the Form's code takes it: a Thing is found first.
func asPart(in Input) *Input {
	if _, computed := field.Expression(in.Value); in.Spec.Type == field.TypeRef && !computed && !isBlank(in.Value) {
		in.Value = value.Str("=find(" + script.Literal(in.Value) + ")")
	}
	return &in
}

// codeWith returns the Form's JavaScript, with what a function gives for each input that is a value.
func (f *Form) codeWith(valueOf func(in *Input) string) string {
	var parts []string
	for i := range f.Inputs {
		switch in := &f.Inputs[i]; {
		case !in.part:
		case in.Role == RoleValue:
			parts = append(parts, valueOf(in))
		default:
			parts = append(parts, closed(codeOf(in.Value)))
		}
	}
	return f.code(parts)
}

// writtenCode returns the Form's JavaScript, with each input as it is written.
func (f *Form) writtenCode() string {
	return f.codeWith(func(in *Input) string { return source(asPart(*in)) })
}

// partLocals are the locals by which compiled code gets its values. All of a program's operations share them.
var partLocals = [...]string{"$1", "$2", "$3"}

// coded compiles the Form's code.
func (b *builder) coded(o *op, f *Form) {
	if diag.HasErrors(b.problems) {
		return
	}
	o.operation = f.operation
	o.code = b.code(f.record, script.CompileExpression, f.codeWith(func(*Input) string {
		name := partLocals[len(o.passed)]
		o.passed = append(o.passed, b.local(name))
		return name
	}))
}

// compute runs an operation's code on its inputs.
func (r *run) compute(o *op) value.Value {
	var parts [len(partLocals)]value.Value
	for i := range o.members {
		if o.operation == nil || o.operation.Needs(i, isTrue(parts[0]), parts[0].IsNil()) {
			parts[i] = r.value(&o.members[i])
		}
	}
	for i, slot := range o.passed {
		r.c.Locals[slot] = parts[i]
	}
	result := o.code.Value(r.c)
	for _, slot := range o.passed {
		r.c.Locals[slot] = value.Value{} // or a wait would keep it
	}
	return result
}
