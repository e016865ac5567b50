package flow

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file reads each operation's keys into its Form.

// The operations' own inputs and outputs.
var (
	pathSpec     = field.String("path", "", "What to change, such as self.rate, vars.score or thing.x.").Titled("What")
	nameSpec     = field.String("name", "", "What later expressions call the value.")
	valueSpec    = anything("value", "A value, or an = expression.")
	testSpec     = field.Boolean("test", false, "An expression that is true or false.")
	notSpec      = field.Boolean("not", false, "Turns the answer round.")
	targetSpec   = field.Ref("target", "The Thing to use, if not this one.").Titled("On")
	asSpec       = field.String("as", "", "A name for what the action gives back, for the expressions after it.").Titled("Name the result")
	selectorSpec = field.New("selector", field.TypeSelector, "The Things to go through, or an = expression that gives a list.")
	timesSpec    = field.Integer("times", 0, "How many times to run.").AtLeast(0)
	secondsSpec  = field.Number("seconds", 0, "How long to wait; a tick at least.").AtLeast(0).By(0.1)
	eventSpec    = field.String("event", "", "The event's name.")
	toSpec       = field.Enum("to", []string{"listeners", "all"}, "Those that listen to this Thing, or every handler and flow that names the event.")
	fromSpec     = field.New("from", field.TypeSelector, "Whose events to hear. Empty is this Thing, or on the scene anyone.")
	bodySpec     = field.New("body", field.TypeText, "JavaScript.").Titled("Script")
	textSpec     = field.New("text", field.TypeText, "The note.")

	sourceOut = field.Ref("source", "The Thing that emitted the event or called the action.")
	targetOut = field.Ref("target", "The other party, as in a collision.")
	resultOut = anything("result", "What the action gave back.")
	indexOut  = field.Integer("index", 0, "The number of this pass, from 0.")
)

func (r *reader) set() {
	path := r.input(RolePath, "Set", pathSpec).Value
	spec := valueSpec
	if to := r.assignable(path.Str()); to != nil {
		typed := *to
		typed.Name, typed.Label, typed.ReadOnly, typed.Hidden = valueSpec.Name, valueSpec.Label, false, false
		spec = &typed
	}
	r.input(RoleValue, "to", spec)
}

var fieldPath = regexp.MustCompile(`(?:^\s*(?:ctx\.)?(self|thing|target|source|item)|\bget\(['"](\w+)['"]\))\.(\w+)\s*$`)

// assignable returns the field or property that a plain path names, or nil.
func (s Scope) assignable(path string) *field.Spec {
	m := fieldPath.FindStringSubmatch(path)
	if m == nil || s.isMigration() {
		return nil
	}
	def := s.Definition
	if m[2] != "" {
		def = s.Registry.Get(m[2])
	} else if m[1] != "self" {
		return record.Properties().Get(m[3])
	}
	if def == nil {
		return nil
	}
	return def.Fields.Get(m[3])
}

func (r *reader) let() {
	name := r.input(RoleLiteral, "Let", nameSpec).Value
	r.input(RoleValue, "be", valueSpec)
	r.output(fromLet, valueSpec, false)
	r.checkGiven(name)
}

// checkGiven warns of a name that a node takes from the whole graph. The author's name wins all the same.
func (r *reader) checkGiven(name value.Value) {
	if r.view == asNode && slices.Contains(situation, name.Str()) {
		r.fail(name, diag.Warningf(diag.Place{}, "every node now reads %q as this value; what it meant is still ctx.%[1]s", name.Str()))
	}
}

func (r *reader) run() {
	r.call(RoleAction, "Run", "action", (*world.Definition).Action)
	result := resultOut
	if r.action != nil && r.action.Result != nil {
		named := *r.action.Result
		named.Name = resultOut.Name
		result = &named
	}
	r.output(fromResult, result, result == resultOut)
	name := r.get(asSpec.Name)
	if result == resultOut && isBlank(name) {
		return
	}
	r.input(RoleLiteral, "as", asSpec).Optional = true
	if !isBlank(name) {
		r.checkGiven(name)
	}
	if result == resultOut && r.action != nil {
		r.fail(name, diag.Warningf(diag.Place{}, "%s gives nothing back, so %s will be empty", r.Label, name))
	}
}

// local returns the name that a Let gives its value or a Run its result, or "".
func (f *Form) local() string {
	if f.verb == verbLet {
		return f.key(nameSpec.Name).Value.Str()
	}
	if in := f.key(asSpec.Name); in != nil && !isBlank(in.Value) {
		return in.Value.Str()
	}
	return ""
}

func (r *reader) check() {
	r.call(RoleCondition, "If", "condition", (*world.Definition).Condition)
	r.input(RoleLiteral, "not", notSpec).Optional = true
}

// call reads the keys that name an action or a condition, its parameters and its target.
func (r *reader) call(role Role, before, key string, find func(*world.Definition, string) (*world.Action, error)) {
	id := r.get("component")
	picker := r.input(role, before, field.String(key, "", "Which "+key+" of which component."))
	name := picker.Value
	r.Label = strings.Trim(id.Str()+"."+name.Str(), ".")
	picker.Title = r.Label
	var err error
	if id.Str() == "" || name.Str() == "" {
		r.Label, picker.Title = field.Title(key), "Choose…"
		r.fail(name, errors.New("it needs a component and the name of its "+key))
	} else if r.Component, err = r.Registry.Lookup(id.Str()); err != nil {
		r.fail(id, err)
	} else if r.action, err = find(r.Component, name.Str()); err != nil {
		r.fail(name, err)
	}
	if r.action == nil {
		r.members("params", nil)
	} else {
		r.Label, r.Description, r.Icon = r.action.Label, r.action.Description, iconOf(r.Component)
		picker.Title = r.Component.Label + ": " + r.Label
		for _, m := range r.members("params", r.action.Params) {
			d := diag.Unknown(r.Component.ID+"."+r.action.Name, "parameter", m.Key, r.action.Params.Names())
			r.fail(m.Value.WithPos(m.Pos), d)
		}
	}
	target := r.input(RoleValue, "on", targetSpec)
	target.Optional = true
	r.Lacking = r.action != nil && isBlank(target.Value) && r.lacks(r.Component)
}

func iconOf(def *world.Definition) string {
	if def.Icon != "" {
		return def.Icon
	}
	return def.ID
}

func isPersonal(def *world.Definition) bool { return def != nil && !def.Global }

func (s Scope) lacks(def *world.Definition) bool { return s.Has != nil && !def.Always && !s.Has(def) }

func isBlank(v value.Value) bool {
	return v.IsNil() || v.Kind() == value.KindString && strings.TrimSpace(v.Str()) == ""
}

func (r *reader) test() {
	if r.view == asNode {
		r.input(RoleExpression, "If", testSpec)
		return
	}
	if test := r.get("test"); test.Kind() == value.KindRecord {
		outer := r.known
		r.verb, r.inside, r.known = verbCheck, []string{"test"}, nil
		r.check()
		r.problems = append(r.problems, strayKeys("the test", test, r.known)...)
		r.known, r.Label, r.Icon = outer, "If", "branch"
		return
	}
	r.Inputs = append(r.Inputs, Input{Name: "condition", Path: []string{"test", "condition"}, Role: RoleCondition, Before: "If",
		Spec: field.String("condition", "", "An expression, or a component's condition."), Title: "Expression"})
	r.input(RoleExpression, "", testSpec)
}

func (r *reader) forEach() {
	item := field.Ref("item", "The Thing of this pass.")
	if _, computed := field.Expression(r.input(RoleValue, "For each", selectorSpec).Value); computed {
		item = anything("item", "The item of this pass.")
	}
	r.output(fromItem, item, false)
	r.output(fromIndex, indexOut, false)
}

func (r *reader) repeat() {
	r.input(RoleValue, "Repeat", timesSpec).After = "times"
	r.output(fromIndex, indexOut, false)
	r.output(fromItem, field.Integer("item", 0, "The same as the index."), true)
}

func (r *reader) while() { r.input(RoleExpression, "While", testSpec) }

// eventName adds the input that names an event, and returns the name.
func (r *reader) eventName(before string) string {
	in := r.input(RoleEvent, before, eventSpec)
	if in.Title = strings.TrimSpace(in.Value.Str()); in.Title == "" {
		r.fail(in.Value, errors.New("it needs the name of an event"))
	}
	return in.Title
}

func (r *reader) emit() {
	r.topic = r.eventName("Emit")
	if def := r.Definition; def != nil && r.topic != "" && !strings.Contains(r.topic, ".") {
		if def.Event(r.topic) != nil {
			r.topic = def.ID + "." + r.topic
		} else if !sendsToAll(r.record) {
			d := diag.Unknown(def.ID, "event", r.topic, def.EventNames())
			d.Severity, r.topic = diag.Warning, def.ID+"."+r.topic
			r.fail(r.get("event"), d)
		}
	}
	r.eventMembers("payload")
	r.input(RoleLiteral, "to", toSpec).Optional = true
}

func sendsToAll(emit value.Value) bool {
	return strings.EqualFold(strings.TrimSpace(emit.Fold("to").Str()), "all")
}

// eventMembers adds the inputs of a payload or a match. An author's own event takes any.
func (r *reader) eventMembers(key string) {
	if r.Component, r.Form.event = r.Scope.event(r.topic); r.Form.event == nil {
		r.Component, r.Open = nil, r.path(key)
		r.members(key, nil)
		return
	}
	declared := r.Form.event.Payload
	for _, m := range r.members(key, declared) {
		d := diag.Unknown("the payload of "+r.topic, "member", m.Key, declared.Names())
		d.Severity = diag.Warning // a script may send more than is declared
		r.fail(m.Value.WithPos(m.Pos), d)
	}
}

func (r *reader) listen() {
	r.topic = r.eventName("When")
	from := r.input(RoleLiteral, "from", fromSpec)
	from.Optional = true
	own := isBlank(from.Value) && !r.OnScene
	r.eventMembers("match")
	if event := r.Form.event; event != nil {
		r.Label, r.Description, r.Icon = event.Label, event.Description, iconOf(r.Component)
		r.key("event").Title = r.Component.Label + ": " + event.Label
		r.Lacking = own && r.lacks(r.Component)
		for _, spec := range event.Payload {
			r.output(fromPayload, spec, false)
		}
	} else if r.topic != "" {
		r.Label = r.topic
	}
	r.output(fromSource, sourceOut, r.Component != nil && !isPersonal(r.Component))
	r.output(fromTarget, targetOut, r.Component != nil && r.Component.Always)
}

func (r *reader) start() {
	if r.Definition == nil {
		r.topic, r.Description = "game.start", "Runs once, as the game starts."
		return
	}
	for _, spec := range r.params() {
		r.output(fromParam, spec, false)
	}
	for _, spec := range r.payload() {
		r.output(fromPayload, spec, false)
	}
	hook := !strings.Contains(r.user(), ".")
	r.output(fromSource, sourceOut, hook)
	r.output(fromTarget, targetOut, !strings.HasPrefix(r.user(), "handlers."))
}

func (r *reader) wait() {
	r.input(RoleValue, "Wait", secondsSpec).After = "seconds"
	if r.isCondition() {
		r.fail(r.record, errors.New("a condition cannot wait: it must answer at once"))
	}
}

func (r *reader) script() {
	in := r.input(RoleScript, "Script", bodySpec)
	in.Value = joinLines(in.Value)
}

func (r *reader) result() { r.input(RoleValue, "Return", valueSpec).Optional = !r.isCondition() }

func (r *reader) value() {
	r.input(RoleValue, "", valueSpec)
	r.output(fromValue, valueSpec, false)
}

func (r *reader) comment() {
	in := r.input(RoleLiteral, "", textSpec)
	in.Value = joinLines(in.Value)
	r.known = append(r.known, "width", "height")
}

// TakesList reports whether a Spec is that of what For each goes through, for which an expression may give any list.
func TakesList(spec *field.Spec) bool { return spec.Description == selectorSpec.Description }
