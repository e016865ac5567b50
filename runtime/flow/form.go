package flow

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Role says how an Input is read.
type Role uint8

// The roles.
const (
	RoleValue      Role = iota // a value of the Spec's type, or an "=" expression
	RoleLiteral                // a value of the Spec's type that is never evaluated
	RoleExpression             // JavaScript, with or without its "="
	RolePath                   // JavaScript that can be assigned to; Choices suggests some
	RoleScript                 // a JavaScript function body
	RoleAction                 // picked from Choices
	RoleCondition              // picked from Choices
	RoleEvent                  // picked from Choices, or typed
)

// Input is one part of a step or node that an author fills in.
type Input struct {
	Name  string   // as a wire names it
	Path  []string // to its place in the step or node, for value.WithAt
	Role  Role
	Spec  *field.Spec // its label, description and type; never nil
	Value value.Value // as written, or absent; a script is one text
	// Before and After are the words round it when the step is read as a sentence.
	Before, After string
	// Title is what the picker of an action, a condition or an event shows.
	Title string
	// Optional marks an input that most uses leave out. Its Before says what it adds.
	Optional bool
	// Loose marks a member that nothing declares, which the author can remove. Stray marks one that
	// the action, condition or event is known not to have.
	Loose, Stray bool
	// Wirable marks an input of a node that a data wire can feed.
	Wirable bool
	// Each marks an expression that is worked out for each item of the first input, which it calls "it".
	Each bool

	part  bool   // it goes into the Form's code, or is a case of a Switch
	group string // the key of the record that it is a member of: "params", "payload" or "match"
}

// Output is a data port by which a value leaves a node.
type Output struct {
	Spec *field.Spec // its name, label and type
	// Optional marks a port that is rarely of use, and need not show until it is wired.
	Optional bool

	from origin
}

// origin says where the value of an Output comes from.
type origin uint8

const (
	fromPayload origin = iota
	fromParam
	fromSource
	fromTarget
	fromResult
	fromItem
	fromIndex
	fromValue
	fromLet
)

// Block is a list of steps inside a step.
type Block struct {
	Key   string // "then", "else", "do", or "case1" and so on
	Label string // what stands above it; empty for the one that follows the sentence
}

// Form describes one step or node: what it is called, what it takes and what it gives.
type Form struct {
	Kind                     string // its "op" or "kind", properly spelled; empty if that is unknown
	Label, Icon, Description string
	// Component is whose action, condition or event it is, or nil. Lacking is set if it is for
	// the flow's own Thing, which does not have that component.
	Component *world.Definition
	Lacking   bool
	// Personal is set if it matters which Thing that Component is on, as it does not for the game's and the keyboard's.
	Personal bool
	Inputs   []Input
	// Open is the path of a record to which the author may add members of any name, or nil.
	Open   []string
	Blocks []Block // of a step

	// Entered says whether running can come into a node, and Exits names the ports by which it leaves.
	Entered bool
	Exits   []string
	Outputs []Output

	verb      verb
	view      view
	record    value.Value
	action    *world.Action
	code      func(parts []string) string // its JavaScript, if that is all there is to it
	operation *sentence.Operation
	event     *world.Event
	topic     string // the full name of the event that it emits or listens to
	problems  []diag.Diagnostic
}

// Step describes a step. One that cannot be read still gives a Form to show.
func (s Scope) Step(step value.Value) Form { return s.read(asStep, step) }

// Node describes a node by itself. Graph does so with the node's wires in mind.
func (s Scope) Node(node value.Value) Form { return s.read(asNode, node) }

// Input returns the input with a name in any letter case, or nil.
func (f *Form) Input(name string) *Input {
	if i := slices.IndexFunc(f.Inputs, func(in Input) bool { return strings.EqualFold(in.Name, name) }); i >= 0 {
		return &f.Inputs[i]
	}
	return nil
}

// Topic returns the full name of the event that the step or node emits or listens to, or "".
func (f *Form) Topic() string { return f.topic }

// IsMember reports whether the Input is a parameter, or a member of a payload or of a match.
func (in *Input) IsMember() bool { return in.group != "" }

// IsData reports whether it is a node that never runs, but gives a value whenever a wire reads it.
func (f *Form) IsData() bool { return f.verb == verbValue }

// counts reports whether it is a loop that has an item and an index.
func (f *Form) counts() bool { return f.verb == verbLoop && f.Kind != "while" }

// outputNamed returns the output with a name in any letter case, or nil.
func (f *Form) outputNamed(name string) *Output {
	if i := slices.IndexFunc(f.Outputs, func(out Output) bool { return strings.EqualFold(out.Spec.Name, name) }); i >= 0 {
		return &f.Outputs[i]
	}
	return nil
}

// key returns the operation's own input for a key, which a parameter of that name never hides.
func (f *Form) key(key string) *Input {
	for i := range f.Inputs {
		if in := &f.Inputs[i]; in.group == "" && in.Path[len(in.Path)-1] == key {
			return in
		}
	}
	return nil
}

// reader fills in a Form.
type reader struct {
	Scope
	Form
	inside []string // the path of the record whose keys are being read
	known  []string // the keys that mean something
}

func (s Scope) read(in view, record value.Value) Form {
	r := reader{Scope: s, Form: Form{view: in, record: record, Icon: "error", Entered: true, Exits: onward}}
	name := record.Fold(string(in))
	k := findKind(in, strings.TrimSpace(name.Str()))
	if k == nil {
		r.unknownKind(name)
		return r.Form
	}
	r.Kind, r.Label, r.Icon, r.Description = k.name(in), k.label, k.icon, k.description
	r.verb, r.Exits, r.Entered = k.verb, k.exits, k.verb != verbEntry && k.verb != verbValue && k.verb != verbComment
	r.known = []string{string(in), "comment"}
	if in == asStep {
		r.Blocks = k.blocks
		for _, b := range k.blocks {
			r.known = append(r.known, b.Key)
		}
	} else {
		r.known = append(r.known, "id", "x", "y")
	}
	k.read(&r)
	r.Personal = isPersonal(r.Component)
	r.problems = append(r.problems, strayKeys("the "+r.Kind+" "+in.noun(), record, r.known)...)
	return r.Form
}

func (r *reader) unknownKind(name value.Value) {
	r.Label = "Unknown " + r.view.noun()
	if !name.IsSet() {
		r.fail(r.record, fmt.Errorf("a %s must be a record with the key %q", r.view.noun(), r.view))
		return
	}
	var names []string
	for _, k := range kinds {
		names = append(names, k.name(r.view))
	}
	d := diag.Errorf(diag.Place{}, "there is no %s of the %s %s", r.view.noun(), r.view, name)
	d.Hint = diag.Suggest(name.Str(), names)
	r.fail(name, d)
}

// strayKeys warns of each key of a record that is not among the known ones.
func strayKeys(owner string, record value.Value, known []string) []diag.Diagnostic {
	var problems []diag.Diagnostic
	for _, m := range record.Members() {
		if !slices.ContainsFunc(known, func(key string) bool { return strings.EqualFold(key, m.Key) }) {
			d := diag.Unknown(owner, "key", m.Key, known)
			d.Severity, d.Offset = diag.Warning, m.Pos
			problems = append(problems, d)
		}
	}
	return problems
}

func (r *reader) fail(at value.Value, err error) {
	r.problems = append(r.problems, diag.From(err, diag.Place{Offset: at.Or(r.record).Pos()}))
}

func (r *reader) path(keys ...string) []string { return slices.Concat(r.inside, keys) }

func (r *reader) get(key string) value.Value {
	r.known = append(r.known, key)
	return r.record.At(r.path(key)...)
}

// input adds the operation's own input for the key that a Spec names. The result is good until the next is added.
func (r *reader) input(role Role, before string, spec *field.Spec) *Input {
	in := Input{Name: spec.Name, Path: r.path(spec.Name), Role: role, Spec: spec, Value: r.get(spec.Name), Before: before,
		Wirable: r.view == asNode && (role == RoleValue || role == RoleExpression)}
	if r.Input(in.Name) != nil {
		in.Name = "_" + in.Name // a parameter has the name
	}
	r.Inputs = append(r.Inputs, in)
	return &r.Inputs[len(r.Inputs)-1]
}

// members adds an input for each member of the record under a key: the declared ones, and then the rest.
func (r *reader) members(key string, declared field.Specs) (loose []value.Member) {
	given := r.get(key)
	if !given.IsNil() && given.Kind() != value.KindRecord {
		r.fail(given, fmt.Errorf("%s must be a record, as in {\"name\": value}, not %s", key, given))
	}
	for _, spec := range declared {
		r.member(r.path(key), spec)
	}
	for _, m := range given.Members() {
		if declared.Index(m.Key) < 0 {
			in := r.member(r.path(key), anything(m.Key, ""))
			in.Loose, in.Stray = true, r.action != nil || r.Form.event != nil
			loose = append(loose, m)
		}
	}
	return loose
}

// member adds an input for a member of the record at a path.
func (f *Form) member(record []string, spec *field.Spec) *Input {
	path, group := append(slices.Clip(record), spec.Name), record[len(record)-1]
	before := "with "
	if slices.ContainsFunc(f.Inputs, func(in Input) bool { return in.group == group }) {
		before = "and "
	}
	// A member's name comes first, so the operation's own input gives way.
	if own := f.Input(spec.Name); own != nil {
		own.Name = "_" + own.Name
	}
	f.Inputs = append(f.Inputs, Input{Name: spec.Name, Path: path, Spec: spec, Value: f.record.At(path...), group: group,
		Before: before + strings.ToLower(spec.Label), Wirable: f.view == asNode && group != "match", Optional: group == "match"})
	return &f.Inputs[len(f.Inputs)-1]
}

// output adds a data port, unless one has its name already.
func (f *Form) output(from origin, spec *field.Spec, optional bool) {
	if f.outputNamed(spec.Name) == nil {
		f.Outputs = append(f.Outputs, Output{spec, optional, from})
	}
}

// anything returns the Spec of a value of any type.
func anything(name, description string) *field.Spec {
	return field.New(name, field.TypeData, description)
}
