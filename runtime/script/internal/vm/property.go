package vm

import (
	"slices"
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

	def    *world.Definition // in which it was last a field
	index  int               // of that field, or -1
	number *field.Spec       // that field, if it is a number
	text   bool              // that field takes any text as it is
	offset uintptr

	era      era // in which it was last a variable
	variable int

	hint int   // where it last was among an object's members
	seen *byte // the very text of its key there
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

// Number returns the property's storage if v is a Thing or the fields in which it was last found, and it is a number there. Else it returns nil.
func (p *Property) Number(v Val) *float64 {
	if v.Kind == KindThing && p.Pose != NoOffset {
		return (*float64)(unsafe.Add(unsafe.Pointer(&(*world.Thing)(v.p).Pose), p.Pose))
	}
	if v.Kind == KindFields && p.number != nil && (*world.Instance)(v.p).Definition() == p.def {
		return (*float64)(unsafe.Add((*world.Instance)(v.p).Storage(), p.offset))
	}
	return nil
}

func (p *Property) findField(def *world.Definition) {
	p.def, p.index, p.number, p.text = def, FieldIndex(def, p.key), nil, false
	if p.index < 0 {
		return
	}
	spec := def.Fields[p.index]
	p.offset, p.text = def.Slots()[p.index].Offset(), spec.Type == field.TypeString || spec.Type == field.TypeText
	if spec.Type.Port() == field.TypeNumber {
		p.number = spec
	}
}

// Variable returns the storage of the variable with the property's name, or nil.
func (p *Property) Variable(m *Machine) *value.Value {
	w := m.call.World
	if eraOf(w) != p.era {
		p.era, p.variable = eraOf(w), slices.Index(w.VarNames(), p.key)
	}
	if p.variable < 0 {
		return nil
	}
	return &w.Vars()[p.variable]
}

// scannedUpTo is the size of a stored record, such as a table's row, up to which a plain member is read without unpacking the rest.
const scannedUpTo = 64

// member finds the property in an object.
func (p *Property) member(m *Machine, o *Object) (Val, bool) {
	if o.lazy && o.source.Len() < scannedUpTo {
		for i, stored := range o.source.Members() {
			if stored.Key != p.key {
				continue
			} else if stored.Value.Kind() == value.KindNumber {
				p.hint, p.seen = i, unsafe.StringData(stored.Key)
				return Num(stored.Value.Num()), true
			} else if stored.Value.Kind() == value.KindString && o.memberSpec(p.key) == nil {
				return Str(stored.Value.Str()), true
			}
		}
	}
	i := o.find(m, p.key)
	if i < 0 {
		return Val{}, false
	}
	p.hint, p.seen = i, unsafe.StringData(o.members[i].key)
	return o.members[i].val, true
}

func (p *Property) saw(key string) bool {
	return unsafe.StringData(key) == p.seen && len(key) == len(p.key)
}

// Get reads the property of v.
func (p *Property) Get(m *Machine, v Val) Val {
	switch v.Kind {
	case KindObject:
		o := v.Object()
		if p.hint < len(o.members) {
			if at := &o.members[p.hint]; p.saw(at.key) {
				return at.val
			}
		} else if stored := o.source.Members(); p.hint < len(stored) {
			if at := &stored[p.hint]; p.saw(at.Key) && at.Value.Kind() == value.KindNumber {
				return Num(at.Value.Num())
			}
		}
		if found, ok := p.member(m, o); ok {
			return found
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
		if stored := p.Variable(m); stored != nil && stored.Kind() == value.KindNumber {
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
			if at := p.Number(v); at != nil {
				*at = n
				return
			}
		case KindFields:
			in := v.Instance()
			if in.Definition() != p.def {
				p.findField(in.Definition())
			}
			if p.number != nil {
				*(*float64)(unsafe.Add(in.Storage(), p.offset)) = p.number.Clamp(n)
				written(in, p.index)
				return
			}
		case kindVars:
			if stored := p.Variable(m); stored != nil && stored.Kind() == value.KindNumber {
				*stored = value.Num(n)
				return
			}
		}
	}
	if x.Kind == KindString && v.Kind == KindFields && m.Direct && p.setText(m, v.Instance(), x.Str()) {
		return
	}
	if v.Kind == KindObject {
		v.Object().Put(m, p.key, x)
	} else if member := p.members[v.Kind]; member != nil && member.set != nil {
		member.write(m, v, x)
	} else {
		m.Set(v, p.key, x)
	}
}

// written tells a component that wants to know that one of its fields was written in place.
func written(in *world.Instance, index int) {
	if def := in.Definition(); def.OnWrite != nil {
		def.Slots()[index].Written(in)
	}
}

// setText writes a field that takes any text, and reports whether it is one. Text that is the same as before costs no memory.
func (p *Property) setText(m *Machine, in *world.Instance, text string) bool {
	if in.Definition() != p.def {
		p.findField(in.Definition())
	}
	if !p.text {
		return false
	}
	if at := (*string)(unsafe.Add(in.Storage(), p.offset)); *at != text {
		*at = m.storable(text)
	}
	written(in, p.index)
	return true
}
