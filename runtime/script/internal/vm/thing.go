package vm

import (
	"errors"
	"unsafe"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// subject returns the Thing that a method was called on, or whose Host it was called on.
func (m *Machine) subject(this Val) *world.Thing {
	if this.Kind != KindThing && this.Kind != kindHost {
		m.Throw("TypeError", "this method must be called on a Thing")
	}
	if m.following() {
		return m.latest(this.Thing())
	}
	return this.Thing()
}

//go:noinline
func ofThing(name, signature, doc string, get func(*Machine, *world.Thing) Val) *hostMember {
	return property(name, signature, doc, func(m *Machine, of Val) Val { return get(m, m.subject(of)) })
}

// action is a method of a Thing or of its Host.
type action func(m *Machine, t *world.Thing, args []Val) Val

//go:noinline
func onThing(name, signature, doc string, do action) *hostMember {
	return method(name, signature, doc, func(m *Machine, this Val, args []Val) Val { return do(m, m.subject(this), args) })
}

func thingMembers() []*hostMember {
	var members []*hostMember
	for _, spec := range record.Properties() {
		members = append(members, ofThing(spec.Name, string(spec.Type), spec.Description, propertyReader(spec.Name)).settable(propertyWriter(spec)))
	}
	return append(members,
		ofThing("worldX", "number", "Its centre, from the world's left.", func(_ *Machine, t *world.Thing) Val { return Num(t.Position().X) }).
			settable(moveInWorld("worldX", func(p *geom.Vec, n float64) { p.X = n })),
		ofThing("worldY", "number", "Its centre, from the world's top.", func(_ *Machine, t *world.Thing) Val { return Num(t.Position().Y) }).
			settable(moveInWorld("worldY", func(p *geom.Vec, n float64) { p.Y = n })),
		ofThing("width", "number", "The width of its look.", func(_ *Machine, t *world.Thing) Val { return Num(t.Size().X) }),
		ofThing("height", "number", "The height of its look.", func(_ *Machine, t *world.Thing) Val { return Num(t.Size().Y) }),
		ofThing("parent", "Thing", "The Thing above it, which at the top is the scene.", func(_ *Machine, t *world.Thing) Val { return Thing(t.Parent()) }).
			settable(setParent),
		ofThing("children", "list", "The living Things directly below it.", func(m *Machine, t *world.Thing) Val { return m.living(t.Children()) }),
		ofThing("alive", "boolean", "It has not been destroyed.", func(_ *Machine, t *world.Thing) Val { return Bool(t.Alive()) }),
		ofThing("guid", "string", "Its GUID.", func(_ *Machine, t *world.Thing) Val { return Str(t.GUID().String()) }),
		ofThing("components", "Host", "Attaches, detaches and lists its components.", hostOf),
		onThing("toString", "()", "Its name, which is how it reads in text.", func(_ *Machine, t *world.Thing, _ []Val) Val { return Str(t.Title()) }),
		onThing("has", "(type)", "Whether it has a component.", has),
		onThing("get", "(type)", "A component's fields, or null.", get),
		onThing("run", "(type, action, params?)", "Runs an action of one of its components.", run),
		onThing("check", "(type, condition, params?)", "Asks a condition of one of its components.", check),
	)
}

//go:noinline
func propertyReader(name string) func(*Machine, *world.Thing) Val {
	switch name {
	case "name":
		return func(_ *Machine, t *world.Thing) Val { return Str(t.Name()) }
	case "tags":
		return (*Machine).openTags
	case "color":
		return func(_ *Machine, t *world.Thing) Val { return Str(value.FormatColor(t.Color)) }
	case "visible":
		return func(_ *Machine, t *world.Thing) Val { return Bool(t.Visible) }
	}
	return func(_ *Machine, t *world.Thing) Val { return Num(*t.Number(name)) }
}

//go:noinline
func propertyWriter(spec *field.Spec) func(m *Machine, of, to Val) {
	return func(m *Machine, of, to Val) {
		t := m.subject(of)
		switch {
		case spec.Type == field.TypeBoolean && to.Kind == KindBool:
			t.Visible = to.N != 0
		case spec.Type == field.TypeNumber && to.Kind == KindNumber && to.N-to.N == 0:
			*t.Number(spec.Name) = to.N
		case to.Kind == KindUndefined:
			m.raise(diag.Errorf(diag.Place{}, "%s cannot be undefined", spec.Name))
		default:
			m.check(t.Set(spec.Name, m.export(to, spec.Name)))
		}
		if spec.Type == field.TypeList {
			m.detach(home{tagsOf: t})
		}
	}
}

func moveInWorld(name string, change func(*geom.Vec, float64)) func(m *Machine, of, to Val) {
	spec := field.Number(name, 0, "")
	return func(m *Machine, of, to Val) {
		n, err := spec.Coerce(m.export(to, name))
		m.check(err)
		t := m.subject(of)
		p := t.Position()
		change(&p, n.Num())
		t.SetPosition(p)
	}
}

func setParent(m *Machine, of, to Val) {
	parent := m.world().Scene()
	if !to.Nullish() {
		if parent = m.refer(to); parent == nil {
			m.raise(errors.New("the new parent is not there"))
		}
	}
	m.check(m.subject(of).SetParent(parent))
}

func hostOf(_ *Machine, t *world.Thing) Val { return Val{Kind: kindHost, p: unsafe.Pointer(t)} }

// living returns an array of those Things that are alive.
func (m *Machine) living(things []*world.Thing) Val {
	a := m.NewArray()
	m.Spend(16 + len(things))
	for _, t := range things {
		if t.Alive() {
			a.items = append(a.items, Val{Kind: KindThing, p: unsafe.Pointer(t)})
		}
	}
	return a.Val()
}

// sibling returns a Thing's component by its id, or nil.
func (m *Machine) sibling(t *world.Thing, args []Val) *world.Instance {
	id := m.name(args, 0, "a component's id")
	if !m.recall(id, "") {
		m.remember(id, "", meaning{def: m.world().Registry().Get(id)})
	}
	return t.Instance(m.memo.def)
}

func has(m *Machine, t *world.Thing, args []Val) Val { return Bool(m.sibling(t, args) != nil) }

func get(m *Machine, t *world.Thing, args []Val) Val { return Fields(m.sibling(t, args)) }

func getInstance(m *Machine, t *world.Thing, args []Val) Val {
	return objectOrNull(kindInstance, unsafe.Pointer(m.sibling(t, args)))
}

func componentsMembers() []*hostMember {
	return []*hostMember{
		onThing("attach", "(type, fields?)", "Attaches a component, after what it requires, and gives its fields.", attach),
		onThing("detach", "(type, {cascade, force}?)", "Removes a component.", detach),
		onThing("dependentsOf", "(type)", "The ids of the components here that require one.", func(m *Machine, t *world.Thing, args []Val) Val {
			return m.textArray(t.DependentsOf(m.name(args, 0, "a component's id"))).Val()
		}),
		onThing("setEnabled", "(type, enabled)", "Switches a component on or off.", func(m *Machine, t *world.Thing, args []Val) Val {
			id := m.name(args, 0, "a component's id")
			return m.change(func() error { return t.SetEnabled(id, arg(args, 1).Truthy()) })
		}),
		onThing("update", "(type, fields)", "Sets several fields: all of them or none.", func(m *Machine, t *world.Thing, args []Val) Val {
			id, patch := m.name(args, 0, "a component's id"), m.export(arg(args, 1), "the fields")
			return m.change(func() error { return t.Update(id, patch) })
		}),
		onThing("has", "(type)", "Whether a component is attached.", has),
		onThing("get", "(type)", "A component's fields, or null.", get),
		onThing("getInstance", "(type)", "A component's instance, or null.", getInstance),
		onThing("run", "(type, action, params?)", "Runs an action.", run),
		onThing("check", "(type, condition, params?)", "Asks a condition.", check),
		onThing("list", "()", "The ids of the components, in attach order.", func(m *Machine, t *world.Thing, _ []Val) Val {
			return m.textArray(t.List()).Val()
		}),
		onThing("serialize", "()", "Each component's type, version and current fields.", func(m *Machine, t *world.Thing, _ []Val) Val {
			m.finish()
			return m.Load(t.Serialize())
		}),
	}
}

// change is callOut for what changes the World and gives nothing back.
func (m *Machine) change(f func() error) Val {
	m.writing()
	m.callOut(f)
	return Val{}
}

func attach(m *Machine, t *world.Thing, args []Val) Val {
	id, fields := m.name(args, 0, "a component's id"), m.export(arg(args, 1), "the fields")
	var in *world.Instance
	m.change(func() (err error) {
		in, err = t.Attach(id, fields)
		return err
	})
	return Fields(in)
}

func detach(m *Machine, t *world.Thing, args []Val) Val {
	id, how := m.name(args, 0, "a component's id"), world.Refuse
	if options := arg(args, 1); options.isObject() && m.Get(options, "cascade").Truthy() {
		how = world.Cascade
	} else if options.isObject() && m.Get(options, "force").Truthy() {
		how = world.Force
	}
	return m.change(func() error { return t.Detach(id, how) })
}
