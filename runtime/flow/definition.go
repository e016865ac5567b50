package flow

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var (
	hooks = []string{"onAttach", "onDetach", "onPlayStart", "onPlayEnd", "onTick"}
	// bodyGroups are the keys of a definition whose members each have a body.
	bodyGroups     = []string{"actions", "conditions", "handlers", "migrate"}
	definitionKeys = slices.Concat(strings.Fields("id label category icon version description requires fields events graphs comments"), bodyGroups, hooks)
	bodyKeys       = strings.Fields("kind body steps graph label description")
)

// member is a part of a definition's record that has a body.
type member struct {
	name   string   // as in diag.Place
	path   []string // in the record
	record value.Value
}

func membersOf(definition value.Value) []member {
	var members []member
	for _, hook := range hooks {
		if body := definition.Fold(hook); !body.IsNil() {
			members = append(members, member{hook, []string{hook}, body})
		}
	}
	for _, group := range bodyGroups {
		for _, m := range definition.Fold(group).Members() {
			members = append(members, member{group + "." + m.Key, []string{group, m.Key}, m.Value})
		}
	}
	return members
}

// Bodies yields the path in a project component's record of each hook, action, condition, handler and migration, with its body.
func Bodies(definition value.Value) iter.Seq2[[]string, value.Value] {
	return func(yield func([]string, value.Value) bool) {
		for _, m := range membersOf(definition) {
			if !yield(m.path, m.record) {
				return
			}
		}
	}
}

// declaration reads a project component's record into a Definition whose bodies are still empty.
type declaration struct {
	record   value.Value
	at       diag.Place
	problems []diag.Diagnostic
}

// declare returns nil if the record is too broken to be a component.
func declare(record value.Value, origin string) (*world.Definition, []diag.Diagnostic) {
	d := declaration{record: record, at: diag.Place{File: origin, Component: record.Fold("id").Str()}}
	if record.Kind() != value.KindRecord || !record.Fold("id").IsSet() {
		d.fail("", record, errors.New(`a project component must be a record with an "id"`))
		return nil, d.problems
	}
	d.note("", strayKeys("a component", record, definitionKeys))
	def := world.Definition{ID: d.text(record, "id"), Label: d.text(record, "label"), Category: d.text(record, "category"),
		Icon: d.text(record, "icon"), Description: d.text(record, "description"), Record: record, Origin: origin,
		Version:  d.coerce(record.Fold("version"), field.Integer("version", 1, "").Range(1, 1<<30)).Int(),
		Requires: d.requires(), Fields: d.specs("", record.Fold("fields")), Events: d.events(),
		Actions: d.actions("actions"), Conditions: d.actions("conditions")}
	for i, hook := range []**world.Body{&def.OnAttach, &def.OnDetach, &def.OnPlayStart, &def.OnPlayEnd, &def.OnTick} {
		if !record.Fold(hooks[i]).IsNil() {
			*hook = &world.Body{Authored: true}
		}
	}
	for _, m := range d.group("handlers") {
		def.Handlers = append(def.Handlers, world.Handler{Event: m.Key, Body: &world.Body{Authored: true}})
	}
	d.group("migrate")
	d.group("graphs")
	if diag.HasErrors(d.problems) {
		return nil, d.problems
	}
	declared, err := world.Declare(def)
	if err != nil {
		d.fail("", record.Fold("id"), err)
	}
	return declared, d.problems
}

func (d *declaration) fail(member string, at value.Value, err error) {
	d.note(member, []diag.Diagnostic{diag.From(err, diag.Place{Offset: at.Pos()})})
}

func (d *declaration) note(member string, problems []diag.Diagnostic) {
	for _, p := range problems {
		p.File, p.Component, p.Member = d.at.File, d.at.Component, member
		d.problems = append(d.problems, p)
	}
}

func (d *declaration) coerce(v value.Value, spec *field.Spec) value.Value {
	if v.IsNil() {
		return spec.Default
	}
	coerced, err := spec.Coerce(v)
	if err != nil {
		d.fail("", v, err)
	}
	return coerced
}

func (d *declaration) text(record value.Value, key string) string {
	return d.coerce(record.Fold(key), field.String(key, "", "")).Str()
}

func (d *declaration) requires() []string {
	given := d.record.Fold("requires")
	if given.Kind() == value.KindString {
		given = value.List(given)
	}
	return d.coerce(given, field.List("requires", field.String("id", "", ""), "")).Strings()
}

func (d *declaration) specs(member string, v value.Value) field.Specs {
	specs, problems := field.ParseAll(v)
	d.note(member, problems)
	for _, spec := range specs {
		d.refuseExpressions(member, spec, member == "")
	}
	return specs
}

// refuseExpressions fails each default that is an expression where no Thing starts to play with it.
func (d *declaration) refuseExpressions(member string, spec *field.Spec, isField bool) {
	if spec == nil {
		return
	}
	if spec.Computed.IsSet() && !isField {
		p := diag.Errorf(diag.Place{}, "the default of %s cannot be an expression; only a field's own can", spec.Name)
		p.Hint = `for text that starts with "=", write "=="`
		d.fail(member, spec.Computed, p)
	}
	for _, inner := range append(field.Specs{spec.Of}, spec.Fields...) {
		d.refuseExpressions(member, inner, false)
	}
}

// group returns the members of one of the record's records.
func (d *declaration) group(key string) []value.Member {
	group := d.record.Fold(key)
	if !group.IsNil() && group.Kind() != value.KindRecord {
		d.fail(key, group, fmt.Errorf("%s must be a record of names, not %s", key, group))
	}
	return group.Members()
}

// named is group for members whose names must be valid and distinct.
func (d *declaration) named(key string) []value.Member {
	members, seen := d.group(key), map[string]bool{}
	for _, m := range members {
		err := field.CheckName(m.Key)
		if err == nil && seen[strings.ToLower(m.Key)] {
			err = fmt.Errorf("the name %q is taken; names must differ in more than letter case", m.Key)
		}
		if seen[strings.ToLower(m.Key)] = true; err != nil {
			d.fail(key+"."+m.Key, m.Value.WithPos(m.Pos), err)
		}
	}
	return members
}

func (d *declaration) events() []*world.Event {
	var events []*world.Event
	for _, m := range d.named("events") {
		d.note("events."+m.Key, strayKeys("an event", m.Value, []string{"label", "description", "payload"}))
		events = append(events, &world.Event{Name: m.Key, Label: d.text(m.Value, "label"),
			Description: d.text(m.Value, "description"), Payload: d.specs("events."+m.Key, m.Value.Fold("payload"))})
	}
	return events
}

func (d *declaration) actions(key string) []*world.Action {
	var actions []*world.Action
	for _, m := range d.named(key) {
		a := &world.Action{Name: m.Key, Label: d.text(m.Value, "label"), Body: &world.Body{Authored: true},
			Description: d.text(m.Value, "description"), Params: d.specs(key+"."+m.Key, m.Value.Fold("params"))}
		if key == "actions" && d.mayReturn(m.Value) {
			a.Result = resultOut
		}
		actions = append(actions, a)
	}
	return actions
}

var returnWord = regexp.MustCompile(`"return"|return +[^ ;}\\"]`)

// mayReturn reports whether a body seems to give something back. It decides only whether its node shows the port for that.
func (d *declaration) mayReturn(body value.Value) bool {
	kind, source := Body(body)
	if kind == "graph" {
		source = d.record.At("graphs", source.Str())
	}
	return returnWord.MatchString(source.JSON())
}

// Describe returns a component as a project component's record would declare it, without bodies.
func Describe(def *world.Definition) value.Value {
	var events, handlers []value.Member
	for _, e := range def.Events {
		events = append(events, value.M(e.Name, describeMember(e.Label, e.Description, "payload", e.Payload)))
	}
	for _, h := range def.Handlers {
		handlers = append(handlers, value.M(h.Event, value.Record()))
	}
	return value.Record(
		value.M("id", value.Str(def.ID)), value.M("label", value.Str(def.Label)), value.M("category", value.Str(def.Category)),
		value.M("icon", value.Str(iconOf(def))), value.M("version", value.Int(def.Version)),
		value.M("description", value.Str(def.Description)), value.M("requires", value.Strings(def.Requires)),
		value.M("fields", def.Fields.Describe()), value.M("events", value.Record(events...)),
		value.M("actions", describeActions(def.Actions)), value.M("conditions", describeActions(def.Conditions)),
		value.M("handlers", value.Record(handlers...)))
}

func describeActions(actions []*world.Action) value.Value {
	members := make([]value.Member, len(actions))
	for i, a := range actions {
		members[i] = value.M(a.Name, describeMember(a.Label, a.Description, "params", a.Params))
	}
	return value.Record(members...)
}

func describeMember(label, description, key string, specs field.Specs) value.Value {
	return value.Record(value.M("label", value.Str(label)), value.M("description", value.Str(description)), value.M(key, specs.Describe()))
}
