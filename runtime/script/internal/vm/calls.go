package vm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// longestLine is the most that one call of log writes.
const longestLine = 4000

// meaning is what the names in a call were found to stand for.
type meaning struct {
	def      *world.Definition
	action   *world.Action
	event    *world.Event
	topic    world.Topic
	selector *ref.Selector
	// found is what the selector matched at the World's revision, if known is set.
	found    []*world.Thing
	revision uint32
	known    bool
}

// name returns an argument that must be text.
func (m *Machine) name(args []Val, i int, what string) string {
	if i >= len(args) || args[i].Kind != KindString {
		m.Throw("TypeError", "%s must be text, not %s", what, m.describe(arg(args, i)))
	}
	return args[i].Str()
}

// describe shows a value in a message.
func (m *Machine) describe(v Val) string {
	switch {
	case v.Kind == KindThing:
		return "a Thing"
	case v.Kind > KindString:
		return "an object"
	}
	return m.ToString(v)
}

func run(m *Machine, t *world.Thing, args []Val) Val {
	m.writing()
	return m.Load(m.invoke(t, args, "an action's name", (*world.Definition).Action))
}

func check(m *Machine, t *world.Thing, args []Val) Val {
	return Bool(m.invoke(t, args, "a condition's name", (*world.Definition).Condition).Bool())
}

func (m *Machine) invoke(t *world.Thing, args []Val, what string, find func(*world.Definition, string) (*world.Action, error)) (result value.Value) {
	id, name := m.name(args, 0, "a component's id"), m.name(args, 1, what)
	if !m.recall(id, name) {
		def, err := m.world().Registry().Lookup(id)
		m.check(err)
		action, err := find(def, name)
		m.check(err)
		m.remember(id, name, meaning{action: action})
	}
	action := m.memo.action
	given := m.arguments(action, arg(args, 2))
	m.callOut(func() (err error) {
		if t.World() == m.call.World {
			result, err = m.call.Invoke(t, action, given...)
		} else { // the console has moved on to another World
			t.World().Execute(t, &world.Body{Run: func(c *world.Call) { result, err = c.Invoke(t, action, given...) }})
		}
		return err
	})
	return result
}

// arguments puts named parameters in their order.
func (m *Machine) arguments(action *world.Action, params Val) []value.Value {
	if params.Nullish() {
		return nil
	}
	if params.Kind == kindForeign {
		if plain, what := m.unpackForeign(params, false); what == "" {
			params = plain
		}
	}
	if params.Kind == KindObject {
		if given, ok := m.plainArguments(action, params.Object()); ok {
			return given
		}
	}
	given, err := action.Args(m.export(params, "the parameters"))
	m.check(err)
	return given
}

// plainArguments is arguments without allocating, for parameters that are spelled exactly and are no objects but Things.
func (m *Machine) plainArguments(action *world.Action, params *Object) ([]value.Value, bool) {
	given := slices.Grow(m.args[:0], len(action.Params))[:len(action.Params)]
	m.args = given
	used := 0
	for i, spec := range action.Params {
		v, found := params.Own(m, spec.Name)
		if v.Kind > KindString && v.Kind != KindThing {
			return nil, false
		}
		if v.Kind == KindNumber && v.N-v.N == 0 {
			given[i] = value.Num(v.N)
		} else {
			given[i] = m.export(v, spec.Name)
		}
		if found {
			used++
		}
	}
	return given, used == len(params.all(m))
}

// topic finds the event that a name means when a component, which may be nil, emits it.
func (m *Machine) topic(name string, owner *world.Instance) meaning {
	id := ""
	if owner != nil && !strings.Contains(name, ".") {
		id = owner.Definition().ID + "."
	}
	if m.memo.def != definition(owner) || !m.recall(name, "") {
		found := meaning{topic: world.TopicOf(id + name), def: definition(owner)}
		if id, member, dotted := strings.Cut(id+name, "."); dotted && m.world().Registry().Get(id) != nil {
			found.event = m.world().Registry().Get(id).Event(member)
		}
		m.remember(name, "", found)
	}
	return m.memo.meaning
}

func definition(in *world.Instance) *world.Definition {
	if in == nil {
		return nil
	}
	return in.Definition()
}

// payload copies a payload. The members that its event declares are coerced, and are all there.
func (m *Machine) payload(v Val, event *world.Event) value.Value {
	data := m.export(v, "the payload")
	if data.IsNil() {
		data = value.Record()
	}
	if event == nil || data.Kind() != value.KindRecord {
		return data
	}
	for _, spec := range event.Payload {
		given := data.Get(spec.Name)
		coerced, err := spec.Coerce(given.Or(spec.Default))
		m.check(err)
		if !coerced.Equal(given) {
			data = data.With(spec.Name, coerced)
		}
	}
	return data
}

func emit(m *Machine, _ Val, args []Val) Val {
	found := m.topic(m.name(args, 0, "an event's name"), m.call.Self)
	payload := m.payload(arg(args, 1), found.event)
	return m.change(func() error {
		m.thing().Emit(found.topic, payload, nil)
		return nil
	})
}

func runEvent(m *Machine, _ Val, args []Val) Val {
	found := m.topic(m.name(args, 0, "an event's name"), nil)
	payload := m.payload(arg(args, 1), found.event)
	return m.change(func() error {
		m.world().Broadcast(found.topic, payload, m.thing())
		return nil
	})
}

func spawn(m *Machine, _ Val, args []Val) Val {
	blueprint, properties := m.name(args, 0, "a blueprint's id"), m.export(arg(args, 1), "the properties")
	var made *world.Thing
	m.change(func() (err error) {
		made, err = m.world().SpawnWith(blueprint, properties)
		return err
	})
	return Thing(made)
}

// selector parses the first argument, and stores any tags that the script has changed so far.
func (m *Machine) selector(args []Val) *ref.Selector {
	source := m.name(args, 0, "a selector")
	if !m.recall(source, "") {
		s, err := m.world().Selector(source)
		m.check(err)
		m.remember(source, "", meaning{selector: s, found: m.memo.found})
	}
	s := m.memo.selector
	m.finish()
	m.Spend(32)
	return s
}

func find(m *Machine, _ Val, args []Val) Val {
	switch v := arg(args, 0); {
	case v.Nullish():
		return Null()
	case v.Kind == KindThing && !m.subject(v).Alive():
		return Null()
	case v.Kind == KindThing:
		return Thing(m.subject(v))
	}
	return Thing(m.thing().Find(m.selector(args)))
}

// refer returns the living Thing that a handle or a selector means, or nil.
func (m *Machine) refer(v Val) *world.Thing {
	m.memo = new(Memo)
	return find(m, Val{}, []Val{v}).Thing()
}

// matches returns what a selector matches. Unless that depends on who asks, it is kept until the World changes.
func (m *Machine) matches(args []Val) []*world.Thing {
	s, memo, revision := m.selector(args), m.memo, m.world().Revision()
	if !memo.known || memo.revision != revision {
		memo.found, memo.revision = m.thing().FindAll(s, memo.found[:0]), revision
		memo.known = !slices.ContainsFunc(s.Paths, func(p ref.Path) bool { return p.Up > 0 })
	}
	return memo.found
}

func findAll(m *Machine, _ Val, args []Val) Val { return m.living(m.matches(args)) }

func getObjects(m *Machine, _ Val, args []Val) Val {
	if arg(args, 0).Nullish() {
		return m.living(m.world().Things()[1:])
	}
	return m.living(m.matches(args))
}

func closest(m *Machine, _ Val, args []Val) Val {
	me := m.thing()
	from, least := me.Position(), math.Inf(1)
	var best *world.Thing
	candidates := m.matches(args)
	for _, t := range candidates {
		p := t.Position()
		if d := square(p.X-from.X, p.Y-from.Y); t != me && (d < least || best == nil) {
			best, least = t, d
		}
	}
	m.Spend(len(candidates))
	return Thing(best)
}

func square(x, y float64) float64 { return float64(x*x) + float64(y*y) }

// point returns where a Thing is in the world, or what a selector finds, or an object's x and y.
func (m *Machine) point(v Val) (x, y float64) {
	if v.Kind == KindString {
		v = Thing(m.refer(v))
	}
	switch {
	case v.Kind == KindThing:
		p := m.subject(v).Position()
		return p.X, p.Y
	case !v.isObject():
		m.Throw("TypeError", "distance needs two Things or points, not %s", m.describe(v))
	}
	return m.ToNumber(m.Get(v, "x")), m.ToNumber(m.Get(v, "y"))
}

// Distance is the context's distance.
func (m *Machine) Distance(a, b Val) float64 {
	ax, ay := m.point(a)
	bx, by := m.point(b)
	return math.Sqrt(square(ax-bx, ay-by))
}

// Random returns a number from lo up to hi, from the World's generator.
func (m *Machine) Random(lo, hi float64) float64 { return Lerp(lo, hi, m.world().Random()) }

func random(m *Machine, _ Val, args []Val) Val {
	switch len(args) {
	case 0:
		return Num(m.Random(0, 1))
	case 1:
		return Num(m.Random(0, m.ToNumber(args[0])))
	}
	return Num(m.Random(m.ToNumber(args[0]), m.ToNumber(args[1])))
}

func (m *Machine) log(severity diag.Severity, args []Val) Val {
	var line strings.Builder
	for i, v := range args {
		if line.Len() > longestLine {
			break
		}
		if i > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(m.logText(v))
	}
	text := line.String()
	if len(text) > longestLine {
		text = fmt.Sprintf("%s… (the rest is left out)", text[:longestLine])
	}
	m.Spend(256 + line.Len())
	m.call.Line = m.script.Tree.Line(m.where())
	m.call.Report(diag.Diagnostic{Severity: severity, Message: strings.ToValidUTF8(text, "")})
	return Val{}
}

func (m *Machine) logText(v Val) string {
	switch {
	case v.Kind <= KindString:
		return m.ToString(v)
	case v.Kind == KindThing:
		return m.subject(v).Title()
	}
	switch shown := m.show(v); shown.Kind() {
	case value.KindString:
		return shown.Str()
	case value.KindAbsent:
		return m.TypeOf(v)
	default:
		return JSON(m.world(), shown)
	}
}

// JSON returns a value as one line of JSON, with Things by name, and null for what JSON cannot say.
func JSON(w *world.World, v value.Value) string {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		switch n := leaf.Num(); {
		case leaf.Kind() == value.KindThing:
			return value.Str(w.Thing(leaf.Thing()).Name())
		case leaf.Kind() == value.KindColor:
			return value.Str(value.FormatColor(leaf.Color()))
		case !leaf.IsSet(), n-n != 0:
			return value.Null()
		case leaf.Kind() == value.KindNumber && n == 0:
			return value.Num(0)
		}
		return leaf
	}).JSON()
}
