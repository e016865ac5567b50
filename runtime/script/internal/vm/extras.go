package vm

import (
	"maps"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Extras is what a script sees when it is not an ordinary body.
type Extras struct {
	ReadOnly bool
	// World, if set, is asked for the World at each use, and the script runs on its scene.
	World func() *world.World
	// Objects holds more names, each for some functions.
	Objects map[string]map[string]func([]value.Value) (value.Value, error)
	// Given is what GivenName stands for. With AsSelf, it is what self is a plain copy of.
	Given  value.Value
	AsSelf bool
	// Seen collects what the script passes to SeenName.
	Seen []Seen

	self    Val
	objects map[string]Val // those of Objects that the script has used
}

// Seen is a value, and the operator that it was the right side of, if any.
type Seen struct {
	Value    value.Value
	Operator string
}

// Names that only generated code can spell.
const (
	GivenName  = "%given"
	SeenName   = "%seen"
	LocalsName = "%locals"
)

// extraObject returns one of the Extras' Objects.
func (m *Machine) extraObject(name string) Val {
	x := m.extras
	if made, ok := x.objects[name]; ok {
		return made
	}
	o := m.NewObject()
	for _, key := range slices.Sorted(maps.Keys(x.Objects[name])) {
		o.Append(key, extraFunction(key, x.Objects[name][key]).Val())
	}
	if x.objects == nil {
		x.objects = map[string]Val{}
	}
	x.objects[name] = o.Val()
	return o.Val()
}

func extraFunction(name string, f func([]value.Value) (value.Value, error)) *Native {
	what := "an argument of " + name
	return &Native{fleeting: true, Call: func(m *Machine, _ Val, args []Val) Val {
		given := make([]value.Value, len(args))
		for i, v := range args {
			given[i] = m.export(v, what)
		}
		var result value.Value
		m.callOut(func() (err error) {
			m.call.Excuse(func() { result, err = f(given) })
			return err
		})
		m.opened, m.byHome = nil, nil // the World may be another now
		return m.Load(result)
	}}
}

// suggestMethod returns a hint if an error's text says that a method is missing, and one of the context's is spelled much like it.
func (m *Machine) suggestMethod(text string) string {
	name, missing := strings.CutPrefix(text, "TypeError: Object has no member '")
	if !missing {
		return ""
	}
	var known []string
	if m.extras != nil {
		for _, functions := range m.extras.Objects {
			known = slices.AppendSeq(known, maps.Keys(functions))
		}
		slices.Sort(known)
	}
	for _, kind := range []Kind{KindThing, kindHost, kindRuntime, kindInput} {
		for _, member := range m.hosts[kind].members {
			if member.Call != nil {
				known = append(known, member.Name.Name)
			}
		}
	}
	name = strings.TrimSuffix(name, "'")
	if slices.Contains(known, name) {
		return "" // it is spelled well, but called on the wrong thing
	}
	return diag.Suggest(name, known)
}
