package scene

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// A shape outlines a part of a file that stays a Value in the document: a project component or a
// flow. It serves to respell keys, to find scripts, and to describe the part in the JSON Schema.
// The nil shape is data of any kind.
type shape struct {
	name   string // of a record with keys
	keys   keys
	inner  []*shape    // for each key
	each   *shape      // the items of a list, or the members of a record whose keys are the author's
	list   bool        // each is for items
	plain  *field.Spec // a number, a switch or one of some words
	script bool
	data   bool // it may be a number or hold some, and no type says so
}

func (s *shape) with(names string, inner *shape) *shape {
	for name := range strings.FieldsSeq(names) {
		s.keys, s.inner = append(s.keys, name), append(s.inner, inner)
	}
	return s
}

func keyed(name string) *shape   { return &shape{name: name} }
func listOf(item *shape) *shape  { return &shape{each: item, list: true} }
func named(member *shape) *shape { return &shape{each: member} }
func oneOf(words string) *shape  { return &shape{plain: field.Enum("", strings.Fields(words), "")} }

func kindNames(kinds []flow.Kind) (words string) {
	for _, k := range kinds {
		words += " " + k.Name
	}
	return words
}

var (
	definitionShape, flowShape = outline()
	dataShape                  = &shape{data: true}
	sceneShape                 = outlineScene()
)

// outlineScene leads to the parts of a scene that have no field's type to be read by.
func outlineScene() *shape {
	thing := keyed("thing")
	thing.with("flow", flowShape).with("children overrides", listOf(thing))
	return keyed("scene").with("variables", dataShape).with("projectComponents", listOf(definitionShape)).with("flow", flowShape).
		with("blueprints", listOf(keyed("blueprint").with("object", thing))).with("objects", listOf(thing))
}

func outline() (definition, graph *shape) {
	number, flag, script := &shape{plain: numberSpec}, &shape{plain: flagSpec}, &shape{script: true}
	var types string
	for _, t := range field.Types() {
		types += " " + string(t)
	}
	spec := keyed("field")
	spec.with("type", oneOf(types)).with("default", dataShape).with("label description unit zero options table", nil).with("min max step", number).
		with("hidden advanced readOnly replicate", flag).with("of", spec).with("fields", named(spec))

	const names, values = "path name component action condition target selector event to", "value params times payload seconds"
	test := keyed("test").with("component condition target", nil).with("params", dataShape).with("not", flag)
	step := keyed("step")
	step.with("op", oneOf(kindNames(flow.StepKinds()))).with(names, nil).with(values, dataShape).
		with("test", test).with("then else do", listOf(step)).with("body", script)
	node := keyed("node").with("id", nil).
		with("kind", oneOf(kindNames(flow.NodeKinds()))).
		with(names+" from text", nil).with(values+" match", dataShape).with("test", test).with("body", script).with("x y", number)
	graph = keyed("flow").with("nodes", listOf(node)).with("wires", listOf(keyed("wire").with("from to", nil)))

	body := keyed("body").with("label description graph", nil).with("params", named(spec)).
		with("kind", oneOf("script steps graph")).with("body", script).with("steps", listOf(step))
	event := keyed("event").with("label description", nil).with("payload", named(spec))
	definition = keyed("definition").with("id label category icon description requires", nil).with("version", number).
		with("fields", named(spec)).with("events", named(event)).with("actions conditions handlers migrate", named(body)).
		with("onAttach onDetach onPlayStart onPlayEnd onTick", body).with("graphs", named(graph))
	return definition, graph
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
	if s == nil || s.data {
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

// withBareNumbers takes the numbers in data out of their quotes.
func (s *shape) withBareNumbers(v value.Value) value.Value {
	switch {
	case s == nil:
		return v
	case s.data:
		return v.MapLeaves(unquoted)
	}
	return rebuilt(v, func(m value.Member) value.Member {
		inner, _ := s.part(m.Key)
		m.Value = inner.withBareNumbers(m.Value)
		return m
	})
}

// saved returns v with each script of several lines as a list of them.
func (s *shape) saved(v value.Value) value.Value {
	switch {
	case s == nil || s.data:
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
