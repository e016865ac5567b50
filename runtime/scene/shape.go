package scene

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// A shape outlines a part of a file that stays a Value in the document: a project component or a
// flow. It serves to respell keys, to find scripts, and to describe the part in the JSON Schema.
// The nil shape is data of any kind.
type shape struct {
	keys   keys
	inner  []*shape    // for each key
	each   *shape      // the items of a list, or the members of a record whose keys are the author's
	list   bool        // each is for items
	plain  *field.Spec // a number, a switch or one of some words
	script bool
}

func (s *shape) with(names string, inner *shape) *shape {
	for name := range strings.FieldsSeq(names) {
		s.keys, s.inner = append(s.keys, name), append(s.inner, inner)
	}
	return s
}

func listOf(item *shape) *shape  { return &shape{each: item, list: true} }
func named(member *shape) *shape { return &shape{each: member} }
func oneOf(words string) *shape  { return &shape{plain: field.Enum("", strings.Fields(words), "")} }

var definitionShape, flowShape = outline()

func outline() (definition, flow *shape) {
	number, flag, script := &shape{plain: numberSpec}, &shape{plain: flagSpec}, &shape{script: true}
	var types string
	for _, t := range field.Types() {
		types += " " + string(t)
	}
	spec := new(shape)
	spec.with("type", oneOf(types)).with("default label description options", nil).with("min max step", number).
		with("hidden readOnly replicate", flag).with("of", spec).with("fields", named(spec))

	const operands = "path value name component action condition params target selector times event payload to seconds"
	test := new(shape).with("component condition params target", nil).with("not", flag)
	step := new(shape)
	step.with("op", oneOf("set let run if forEach repeat emit wait script return")).with(operands, nil).
		with("test", test).with("then else do", listOf(step)).with("body", script)
	node := new(shape).with("id", nil).
		with("kind", oneOf("event componentAction componentCondition expression script set emit wait return forEach repeat value start comment")).
		with(operands+" from match text", nil).with("test", test).with("body", script).with("x y", number)
	flow = new(shape).with("nodes", listOf(node)).with("wires", listOf(new(shape).with("from to", nil)))

	body := new(shape).with("label description graph", nil).with("params", named(spec)).
		with("kind", oneOf("script steps graph")).with("body", script).with("steps", listOf(step))
	event := new(shape).with("label description", nil).with("payload", named(spec))
	definition = new(shape).with("id label category icon description requires", nil).with("version", number).
		with("fields", named(spec)).with("events", named(event)).with("actions conditions handlers migrate", named(body)).
		with("onAttach onDetach onPlayStart onPlayEnd onTick", body).with("graphs", named(flow))
	return definition, flow
}

// part returns the shape of an item or member, and the proper spelling of its key.
func (s *shape) part(key string) (*shape, string) {
	if i := s.keys.index(key); i >= 0 {
		return s.inner[i], s.keys[i]
	}
	return s.each, key
}

// tidy respells known keys and words, and takes numbers out of their quotes.
func (s *shape) tidy(v value.Value) value.Value {
	if s == nil {
		return v
	}
	if s.plain != nil {
		return tidy(s.plain, v)
	}
	return rebuilt(v, func(m value.Member) value.Member {
		inner, proper := s.part(m.Key)
		m.Key, m.Value = respelled(v, m.Key, proper), inner.tidy(m.Value)
		return m
	})
}

// saved returns v with each script of several lines as a list of them.
func (s *shape) saved(v value.Value) value.Value {
	switch {
	case s == nil:
		return v
	case s.script:
		return savedScript(v)
	}
	return rebuilt(v, func(m value.Member) value.Member {
		inner, _ := s.part(m.Key)
		m.Value = inner.saved(m.Value)
		return m
	})
}

func savedScript(v value.Value) value.Value {
	text := v.Str()
	if v.Kind() == value.KindList && !slices.ContainsFunc(v.Items(), func(line value.Value) bool { return line.Kind() != value.KindString }) {
		text = strings.Join(v.Strings(), "\n")
	} else if v.Kind() != value.KindString {
		return v
	}
	if !strings.Contains(text, "\n") {
		return value.Str(text)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r")
	}
	return value.Strings(lines)
}
