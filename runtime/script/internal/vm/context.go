package vm

import (
	"unsafe"

	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// IsContextName reports whether ctx has a member.
func IsContextName(name string) bool { return hosts[KindContext].byName[name] != nil }

// ContextValue returns a function that gives what a bare name stands for, or nil if it is not one of the context's.
func ContextValue(name string) func(*Machine) Val {
	switch member := hosts[KindContext].byName[name]; {
	case name == "ctx":
		return func(*Machine) Val { return Context() }
	case name == GivenName:
		return func(m *Machine) Val { return m.Load(m.extras.Given) }
	case name == "thing":
		return func(m *Machine) Val { return Thing(m.thing()) }
	case name == "self":
		return (*Machine).self
	case member != nil:
		return func(m *Machine) Val { return member.read(m, Context()) }
	}
	return nil
}

// Context returns ctx.
func Context() Val { return Val{Kind: KindContext} }

// Singleton returns the object that a bare name always stands for, if there is one.
func Singleton(name string) (Val, bool) {
	kind, ok := map[string]Kind{"ctx": KindContext, "vars": kindVars, "runtime": kindRuntime, "input": kindInput}[name]
	return Val{Kind: kind}, ok
}

// OwnThing returns the Thing that compiled code runs on.
func (m *Machine) OwnThing() *world.Thing { return m.call.Thing }

// Self returns the component that the script runs in, or nil.
func (m *Machine) Self() *world.Instance { return m.call.Self }

func (m *Machine) self() Val {
	x := m.extras
	if x == nil || !x.AsSelf {
		return Fields(m.call.Self)
	}
	if x.self.Kind == KindUndefined {
		x.self = m.Load(x.Given)
	}
	return x.self
}

func getParams(m *Machine) Val {
	if m.known&knowsParams == 0 {
		o := m.NewObject()
		if action := m.call.Action; action != nil {
			for i, v := range m.call.Params {
				o.Append(action.Params[i].Name, m.load(v, action.Params[i], nil))
			}
		}
		m.params, m.known = o.Val(), m.known|knowsParams
	}
	return m.params
}

func getEvent(m *Machine) Val {
	if m.known&knowsEvent == 0 {
		if m.event, m.known = m.Load(m.call.Event), m.known|knowsEvent; m.event.Nullish() {
			m.event = Null()
		}
	}
	return m.event
}

func global(name, signature, doc string, get func(*Machine) Val) *hostMember {
	return property(name, signature, doc, func(m *Machine, _ Val) Val { return get(m) })
}

func singleton(name, doc string, kind Kind) *hostMember {
	return global(name, "object", doc, func(*Machine) Val { return Val{Kind: kind} })
}

// onOwn makes a function of the context from a method of the script's own Thing.
//
//go:noinline
func onOwn(name, signature, doc string, do action) *hostMember {
	return method(name, signature, doc, func(m *Machine, _ Val, args []Val) Val { return do(m, m.thing(), args) })
}

func ofThree(name, signature, doc string, f func(a, b, c float64) float64) *hostMember {
	return method(name, signature, doc, func(m *Machine, _ Val, args []Val) Val {
		return Num(f(m.ToNumber(arg(args, 0)), m.ToNumber(arg(args, 1)), m.ToNumber(arg(args, 2))))
	})
}

func contextMembers() []*hostMember {
	return []*hostMember{
		global("thing", "Thing", "The Thing that this code runs on.", func(m *Machine) Val { return Thing(m.thing()) }),
		global("self", "fields", "This component's own fields.", (*Machine).self),
		global("instance", "object", "This component as it is attached.", func(m *Machine) Val {
			return objectOrNull(kindInstance, unsafe.Pointer(m.call.Self))
		}),
		global("definition", "record", "What this component is.", func(m *Machine) Val { return definitionOf(m, m.call.Self) }),
		global("params", "record", "The parameters of this action or condition.", getParams),
		global("dt", "number", "The seconds in a tick.", func(*Machine) Val { return Num(world.Dt) }),
		global("event", "record", "The payload of the event being handled.", getEvent),
		global("source", "Thing", "Who emitted the event or called the action.", func(m *Machine) Val { return Thing(m.call.Source) }),
		global("target", "Thing", "The other party, as in a collision, or null.", func(m *Machine) Val { return Thing(m.call.Target) }),
		global("item", "any", "In what a repeater has made: the item that it stands for.", func(m *Machine) Val {
			item, _ := m.thing().Item()
			return m.Load(item.Or(value.Null()))
		}),
		global("index", "number", "In what a repeater has made: the item's place, from 0.", func(m *Machine) Val {
			_, index := m.thing().Item()
			return Num(float64(index))
		}),
		global("components", "Host", "Attaches, detaches and lists this Thing's components.", func(m *Machine) Val { return hostOf(m, m.thing()) }),
		singleton("runtime", "The game as a whole.", kindRuntime),
		singleton("vars", "The scene's variables.", kindVars),
		singleton("input", "The keys, the gamepads and the pointer.", kindInput),
		global("tables", "record", "The project's tables, each a list of rows.", func(m *Machine) Val {
			return m.Load(m.world().Tables().Data.Or(value.Record()))
		}),
		method("row", "(table, id)", "The row of a table that has an id in its first column, or null.", row),
		onOwn("get", "(type)", "Another component's fields on this Thing, or null.", get),
		onOwn("getInstance", "(type)", "Another component's instance on this Thing, or null.", getInstance),
		onOwn("run", "(type, action, params?)", "Runs an action on this Thing.", run),
		onOwn("check", "(type, condition, params?)", "Asks a condition of this Thing.", check),
		method("emit", "(event, payload?)", "Tells of an event.", emit),
		method("find", "(selector)", "The nearest Thing that matches, or null.", find),
		method("findAll", "(selector)", "Every Thing that matches, in document order.", findAll),
		method("closest", "(selector)", "The matching Thing at the least distance, this one aside, or null.", closest),
		logger("log", "Writes a line to the console.", diag.Info),
		singleton("console", "log, warn and error, as in a browser.", kindConsole),
		ofThree("clamp", "(value, lo, hi)", "The value, kept between lo and hi.", Clamp),
		ofThree("lerp", "(from, to, part)", "The number that is part of the way from one to another.", Lerp),
		method("distance", "(a, b)", "How far apart two Things or points are, in the world.", func(m *Machine, _ Val, args []Val) Val {
			return Num(m.Distance(arg(args, 0), arg(args, 1)))
		}),
		method("random", "(lo, hi)", "A seeded random number from lo up to hi.", random),
		global("Math", "object", "JavaScript's Math, with a seeded random.", func(m *Machine) Val { return m.delegate(opMath) }),
	}
}

func row(m *Machine, _ Val, args []Val) Val {
	t, err := m.world().Tables().Lookup(m.name(args, 0, "a table's name"))
	if m.check(err); arg(args, 1).Nullish() {
		return Null()
	}
	return m.Load(t.Row(m.ToString(args[1])).Or(value.Null()))
}

func runtimeMembers() []*hostMember {
	return []*hostMember{
		singleton("vars", "The scene's variables.", kindVars),
		global("scene", "Thing", "The scene, as a Thing.", func(m *Machine) Val { return Thing(m.world().Scene()) }),
		global("tick", "number", "How many ticks have finished.", func(m *Machine) Val { return integer(m.world().Now()) }),
		global("time", "number", "The seconds played.", func(m *Machine) Val { return Num(m.world().Time()) }),
		method("getObjects", "(selector?)", "Every Thing, or those that match.", getObjects),
		method("runEvent", "(event, payload?)", "Sends an event to every handler and flow that names it.", runEvent),
		method("spawn", "(blueprint, properties?)", "Makes a Thing from a blueprint, and gives it.", spawn),
		method("thingAt", "(x, y)", "The front Thing at a point of the world, or null.", func(m *Machine, _ Val, args []Val) Val {
			m.Spend(m.world().Count())
			return Thing(m.world().ThingAt(geom.Vec{X: m.ToNumber(arg(args, 0)), Y: m.ToNumber(arg(args, 1))}))
		}),
	}
}

func logger(name, doc string, severity diag.Severity) *hostMember {
	return method(name, "(...values)", doc, func(m *Machine, _ Val, args []Val) Val { return m.log(severity, args) })
}

func consoleMembers() []*hostMember {
	return []*hostMember{
		logger("log", "Writes a line to the console.", diag.Info),
		logger("warn", "Logs a warning.", diag.Warning),
		logger("error", "Logs an error. The script goes on.", diag.Error),
	}
}
