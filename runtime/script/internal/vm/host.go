package vm

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/world"
)

// Name describes something that scripts can use, for completion and checking.
type Name struct {
	Name      string
	Signature string // a function's parameters in brackets, or else a type
	Doc       string
}

// hostMember is a property or a method of one of the context's objects.
type hostMember struct {
	Name
	Native
	get func(m *Machine, of Val) Val
	set func(m *Machine, of, to Val)
}

func property(name, signature, doc string, get func(m *Machine, of Val) Val) *hostMember {
	return &hostMember{Name: Name{name, signature, doc}, get: get}
}

func method(name, signature, doc string, call func(m *Machine, this Val, args []Val) Val) *hostMember {
	return &hostMember{Name: Name{name, signature, doc}, Native: Native{Call: call}}
}

func (h *hostMember) settable(set func(m *Machine, of, to Val)) *hostMember {
	h.set = set
	return h
}

func (h *hostMember) read(m *Machine, of Val) Val {
	if h.get == nil {
		return h.Native.Val()
	}
	return h.get(m, of)
}

func (h *hostMember) write(m *Machine, of, to Val) {
	m.writing()
	h.set(m, of, to)
	m.wrote()
}

// host is one kind of object that the context offers.
type host struct {
	title   string
	members []*hostMember
	byName  map[string]*hostMember
	listed  []string // the members that Object.keys gives

	// These are for a host whose properties come from the scene.
	get  func(m *Machine, of Val, key string) (Val, bool)
	set  func(m *Machine, of Val, key string, to Val)
	keys func(m *Machine, of Val) []string
}

type hostTable [kindCount]*host

// hosts never changes. Running code reaches it through its engine, since the table refers to that code.
var hosts = hostTable{
	KindThing:    newHost("a Thing", thingMembers()).listing("name", "tags", "x", "y", "rotation", "scaleX", "scaleY", "color", "visible", "layer", "opacity"),
	kindHost:     newHost("components", componentsMembers()),
	kindInstance: newHost("an instance", instanceMembers()).listing("typeId", "fields", "initial", "thing", "enabled"),
	kindRuntime:  newHost("runtime", runtimeMembers()).listing("vars", "scene", "tick", "time"),
	kindInput:    newHost("input", inputMembers()).listing("x", "y", "viewX", "viewY"),
	kindConsole:  newHost("console", consoleMembers()),
	KindContext:  newHost("ctx", append(contextMembers(), listMembers()...)),
	KindFields:   {get: getField, set: setField, keys: func(_ *Machine, of Val) []string { return of.Instance().Definition().Fields.Names() }},
	kindVars:     {get: getVariable, set: setVariable, keys: func(m *Machine, _ Val) []string { return m.world().VarNames() }},
	kindLocals:   {get: getLocal, set: setLocal},
}

func newHost(title string, members []*hostMember) *host {
	h := &host{title: title, members: members, byName: map[string]*hostMember{}}
	for _, member := range members {
		h.byName[member.Name.Name] = member
	}
	return h
}

func (h *host) listing(names ...string) *host {
	h.listed = names
	return h
}

// Names lists the members of one of the context's objects: "ctx", "thing", "components", "instance", "runtime", "input" or "console".
func Names(object string) []Name {
	kind, known := map[string]Kind{
		"ctx": KindContext, "thing": KindThing, "components": kindHost, "instance": kindInstance, "runtime": kindRuntime, "input": kindInput,
		"console": kindConsole,
	}[object]
	if !known {
		return nil
	}
	var names []Name
	for _, member := range hosts[kind].members {
		names = append(names, member.Name)
	}
	return names
}

func (m *Machine) setInHost(of Val, key string, to Val) {
	h := m.hosts[of.Kind]
	switch member := h.byName[key]; {
	case h.set != nil:
		h.set(m, of, key, to)
	case member == nil:
		var names []string
		for _, other := range h.members {
			names = append(names, other.Name.Name)
		}
		m.raise(diag.Unknown(h.title, "property", key, names))
	case member.set == nil:
		m.raise(diag.Errorf(diag.Place{}, "%s of %s cannot be set", key, h.title))
	default:
		member.write(m, of, to)
	}
}

// FieldIndex finds a field by its exact name, or returns -1.
func FieldIndex(def *world.Definition, key string) int {
	for i, spec := range def.Fields {
		if spec.Name == key {
			return i
		}
	}
	return -1
}

// Field reads one of a component's fields.
func (m *Machine) Field(in *world.Instance, index int) Val {
	slot := in.Definition().Slots()[index]
	switch slot.Spec.Type {
	case field.TypeNumber:
		return Num(*slot.Num(in))
	case field.TypeRef:
		ref := slot.Ref(in)
		if m.extras != nil && m.extras.ReadOnly {
			ref = new(*ref) // a ref keeps what it finds, which is a change
		}
		return Thing(ref.Thing(in.Thing()))
	case field.TypeVector:
		return m.openVector(home{instance: in, index: index}, slot.Spec, slot.Vec(in))
	}
	return m.open(home{instance: in, index: index}, slot.Spec.Name, slot.Spec)
}

func getField(m *Machine, of Val, key string) (Val, bool) {
	in := m.instance(of)
	if i := FieldIndex(in.Definition(), key); i >= 0 {
		return m.Field(in, i), true
	}
	return Val{}, false
}

func setField(m *Machine, of Val, key string, to Val) {
	in := m.instance(of)
	def := in.Definition()
	i := FieldIndex(def, key)
	if i < 0 {
		m.raise(diag.Unknown(def.ID, "field", key, def.Fields.Names()))
	}
	if to.Kind == KindUndefined && def.Fields[i].Type != field.TypeRef {
		m.raise(diag.Errorf(diag.Place{}, "%s cannot be undefined", key))
	}
	m.assign(home{instance: in, index: i}, key, to)
}

// instance returns the component in v, as latest does for a Thing.
func (m *Machine) instance(v Val) *world.Instance {
	in := v.Instance()
	if m.following() {
		if now := m.latest(in.Thing()).Component(in.Definition().ID); now != nil {
			return now
		}
	}
	return in
}

func getVariable(m *Machine, _ Val, key string) (Val, bool) {
	if i := slices.Index(m.world().VarNames(), key); i >= 0 {
		return m.open(home{index: i}, key, nil), true
	}
	return Val{}, false
}

func setVariable(m *Machine, _ Val, key string, to Val) {
	i, err := m.world().VarIndex(key)
	m.check(err)
	if to.Kind == KindUndefined {
		m.raise(diag.Errorf(diag.Place{}, "%s cannot be undefined", key))
	}
	m.assign(home{index: i}, key, to)
}

// LocalIndex finds a local by name, where a later one hides an earlier, or returns -1.
func LocalIndex(names []string, name string) int {
	for i := len(names) - 1; i >= 0; i-- {
		if names[i] == name {
			return i
		}
	}
	return -1
}

// Local reads one of the Call's locals.
func (m *Machine) Local(index int) Val {
	if stored := m.call.Locals[index]; !isContainer(stored) {
		return m.Load(stored)
	}
	return m.open(home{local: m.call, index: index}, m.script.Locals[index], nil)
}

// SetLocal writes one of the Call's locals.
func (m *Machine) SetLocal(index int, to Val) {
	m.assign(home{local: m.call, index: index}, m.script.Locals[index], to)
}

func getLocal(m *Machine, _ Val, key string) (Val, bool) {
	if i := LocalIndex(m.script.Locals, key); i >= 0 {
		return m.Local(i), true
	}
	if m.extras == nil || m.extras.Objects[key] == nil {
		return Val{}, false
	}
	return m.extraObject(key), true
}

func setLocal(m *Machine, _ Val, key string, to Val) {
	i := LocalIndex(m.script.Locals, key)
	if i < 0 {
		m.raise(diag.Errorf(diag.Place{}, "%s cannot be set", key))
	}
	m.SetLocal(i, to)
}
