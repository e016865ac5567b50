package vm

import (
	"unsafe"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Property is one place in compiled code that reads or writes a property whose name is known.
// It remembers where it last found it.
type Property struct {
	key     string
	members [kindCount]*hostMember
	// Pose is the property's offset in a world.Pose if it is one of its numbers, else NoOffset.
	Pose uintptr

	def        *world.Definition // in which it was last a field
	index      int               // of that field, or -1
	number     *field.Spec       // that field, if it is a number
	offset     uintptr
	world      *world.World // in which it was last a variable
	generation uint32
	variable   int
}

// NoOffset stands for a property that does not lie in memory as a number.
const NoOffset = ^uintptr(0)

// NewProperty returns a Property for a name.
func NewProperty(key string) *Property {
	p := &Property{key: key, Pose: NoOffset}
	var pose world.Pose
	if n := pose.Number(key); n != nil {
		p.Pose = uintptr(unsafe.Pointer(n)) - uintptr(unsafe.Pointer(&pose))
	}
	for kind, h := range hosts {
		if h != nil {
			p.members[kind] = h.byName[key]
		}
	}
	return p
}

// InPose returns the storage of the property, which must have a Pose offset, in a Thing.
func (p *Property) InPose(v Val) *float64 {
	return (*float64)(unsafe.Add(unsafe.Pointer(&v.Thing().Pose), p.Pose))
}

func (p *Property) findField(def *world.Definition) {
	p.def, p.index, p.number = def, fieldIndex(def, p.key), nil
	if p.index >= 0 && def.Fields[p.index].Type.Port() == field.TypeNumber {
		p.number, p.offset = def.Fields[p.index], def.Slots()[p.index].Offset()
	}
}

// findVariable returns the variable's storage, or nil.
func (p *Property) findVariable(m *Machine) *value.Value {
	w := m.call.World
	if w != p.world || w.Generation() != p.generation {
		p.world, p.generation = w, w.Generation()
		p.variable = variableIndex(w, p.key)
	}
	if p.variable < 0 {
		return nil
	}
	return &w.Vars()[p.variable]
}

// Get reads the property of v.
func (p *Property) Get(m *Machine, v Val) Val {
	switch v.Kind {
	case KindObject:
		if i := v.Object().find(m, p.key); i >= 0 {
			return v.Object().members[i].val
		}
	case KindFields:
		in := v.Instance()
		if in.Definition() != p.def {
			p.findField(in.Definition())
		}
		if p.number != nil {
			return Num(*(*float64)(unsafe.Add(in.Storage(), p.offset)))
		} else if p.index >= 0 {
			return m.Field(in, p.index)
		}
	case kindVars:
		if stored := p.findVariable(m); stored != nil && stored.Kind() == value.KindNumber {
			return Num(stored.Num())
		} else if stored != nil {
			return m.open(home{index: p.variable}, p.key, nil)
		}
	default:
		if member := p.members[v.Kind]; member != nil {
			return member.read(m, v)
		}
	}
	return m.Get(v, p.key)
}

// Set writes the property of v.
func (p *Property) Set(m *Machine, v, x Val) {
	if n := x.N; x.Kind == KindNumber && n-n == 0 && m.Direct {
		switch v.Kind {
		case KindThing:
			if p.Pose != NoOffset {
				*p.InPose(v) = n
				return
			}
		case KindFields:
			in := v.Instance()
			if in.Definition() != p.def {
				p.findField(in.Definition())
			}
			if p.number != nil {
				*(*float64)(unsafe.Add(in.Storage(), p.offset)) = p.number.Clamp(n)
				return
			}
		case kindVars:
			if stored := p.findVariable(m); stored != nil && stored.Kind() == value.KindNumber {
				*stored = value.Num(n)
				return
			}
		}
	}
	if v.Kind == KindObject {
		v.Object().Put(m, p.key, x)
	} else if member := p.members[v.Kind]; member != nil && member.set != nil {
		member.write(m, v, x)
	} else {
		m.Set(v, p.key, x)
	}
}

// Method is one place in compiled code that calls a method whose name is known.
type Method struct {
	name     string
	members  [kindCount]*hostMember
	array    func(*Machine, *Array, []Val) Val
	callback func(*Machine, *Array, *Function, []Val) Val
	text     func(*Machine, string, []Val) Val
	number   func(*Machine, float64, []Val) Val
	memo     Memo
}

// NewMethod returns a Method for a name, and whether anything that is built in has it without goja's help.
func NewMethod(name string) (method *Method, builtIn bool) {
	s := &Method{name: name, array: arrayMethods[name], callback: callbackMethods[name], text: textMethods[name], number: numberMethods[name]}
	builtIn = s.array != nil || s.callback != nil || s.text != nil || s.number != nil
	for kind, h := range hosts {
		if h != nil && h.byName[name] != nil && h.byName[name].Call != nil {
			s.members[kind], builtIn = h.byName[name], true
		}
	}
	return s, builtIn
}

// Check raises the error of calling the method on null or undefined.
func (s *Method) Check(m *Machine) {
	m.Throw("TypeError", "Cannot read property '%s' of undefined or null", s.name)
}

// Call calls the method of v.
func (s *Method) Call(m *Machine, v Val, args []Val) Val {
	if member := s.members[v.Kind]; member != nil {
		m.memo = &s.memo
		return member.Call(m, v, args)
	}
	switch v.Kind {
	case KindArray:
		if a := v.Array(); s.array != nil && a.named == nil {
			return s.array(m, a, args)
		} else if s.callback != nil && a.named == nil && arg(args, 0).Kind == KindFunction {
			return s.callback(m, a, args[0].Function(), args[1:])
		}
	case KindString:
		if s.text != nil && m.plain(args) && m.ascii(v.Str()) {
			m.Spend(int(v.N) / 8)
			return s.text(m, v.Str(), args)
		}
	case KindNumber:
		if s.number != nil && m.plain(args) {
			return s.number(m, v.N, args)
		}
	case KindObject:
		if f, _ := v.Object().Own(m, s.name); f.Kind == KindFunction || f.Kind == kindNative {
			return m.Apply(f, v, args)
		}
	}
	return m.delegateMethod(v, s.name, args)
}

// plain reports whether each argument is a number or ASCII text.
func (m *Machine) plain(args []Val) bool {
	for _, v := range args {
		if v.Kind != KindNumber && (v.Kind != KindString || !m.ascii(v.Str())) {
			return false
		}
	}
	return true
}

// Memo remembers what the names in a call to the World meant, so that the same call need not look them up again.
type Memo struct {
	world      *world.World
	generation uint32
	a, b       string
	meaning
}

// recall reports whether the Memo holds the meaning of two names. If not, the caller finds it and calls remember.
func (m *Machine) recall(a, b string) bool {
	memo, w := m.memo, m.world()
	return memo.world == w && memo.generation == w.Generation() && memo.a == a && memo.b == b
}

func (m *Machine) remember(a, b string, found meaning) {
	w := m.world()
	*m.memo = Memo{world: w, generation: w.Generation(), a: a, b: b, meaning: found}
}
