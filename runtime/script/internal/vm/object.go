package vm

import (
	"cmp"
	"slices"
	"unsafe"

	"diorama/runtime/value"
)

// indexedFrom is the size from which an object finds its keys through a map.
const indexedFrom = 16

// Object is a plain JavaScript object.
type Object struct {
	members []member
	index   map[string]int
	origin
}

type member struct {
	key string
	val Val
}

// NewObject returns an empty object.
func (m *Machine) NewObject() *Object {
	o := m.objects.take(m)
	if cap(o.members) > keptItems {
		o.members = nil
	}
	o.members, o.index, o.origin = o.members[:0], nil, origin{}
	return o
}

// Val returns the object as a value.
func (o *Object) Val() Val { return Val{Kind: KindObject, p: unsafe.Pointer(o)} }

// Append adds a member to an object that the script is still building, and that does not have the key.
func (o *Object) Append(key string, v Val) {
	o.members = append(o.members, member{key, v})
	if o.index != nil {
		o.index[key] = len(o.members) - 1
	}
}

func (o *Object) all(m *Machine) []member {
	if o.lazy {
		o.unpack(m)
	}
	return o.members
}

func (o *Object) unpack(m *Machine) {
	source, selectors := o.source, false
	stored := source.Members()
	m.Spend(len(stored))
	o.lazy, o.source, o.members, o.index = false, value.Value{}, o.members[:0], nil
	for _, s := range stored {
		spec := o.memberSpec(s.Key)
		o.Append(s.Key, m.load(s.Value, spec, o.view))
		selectors = selectors || isRef(spec) && isText(s.Value)
	}
	if selectors {
		o.refs = &refs{stored: source}
		for _, mem := range o.members {
			o.refs.found = append(o.refs.found, mem.val)
		}
	}
}

func (o *Object) find(m *Machine, key string) int {
	members := o.all(m)
	if len(members) >= indexedFrom {
		return o.lookUp(key)
	}
	for i := range members {
		// Most keys are short and differ at once, so this saves the call that compares strings.
		if k := members[i].key; len(k) == len(key) && (k == "" || k[0] == key[0] && (len(k) == 1 || k == key)) {
			return i
		}
	}
	return -1
}

func (o *Object) lookUp(key string) int {
	if o.index == nil {
		o.index = make(map[string]int, len(o.members))
		for i, mem := range o.members {
			o.index[mem.key] = i
		}
	}
	if i, ok := o.index[key]; ok {
		return i
	}
	return -1
}

// Own returns one of the object's own members.
func (o *Object) Own(m *Machine, key string) (Val, bool) {
	if i := o.find(m, key); i >= 0 {
		return o.members[i].val, true
	}
	return Val{}, false
}

// Put sets a member.
func (o *Object) Put(m *Machine, key string, v Val) {
	if o.view != nil {
		v = m.admitMember(o, key, v)
		m.touch(o.view)
	}
	if i := o.find(m, key); i >= 0 {
		o.members[i].val = v
		return
	}
	m.Spend(8)
	o.Append(key, v)
}

func (o *Object) remove(m *Machine, key string) {
	if o.view != nil {
		m.touch(o.view)
	}
	if i := o.find(m, key); i >= 0 {
		m.Spend(len(o.members))
		o.members, o.index = slices.Delete(o.members, i, i+1), nil
	}
}

// keys lists the keys as JavaScript does: whole numbers in order, then the rest as they were added.
func (o *Object) keys(m *Machine) []string {
	keys, numbered := make([]string, len(o.all(m))), false
	m.Spend(len(keys))
	for i, mem := range o.members {
		keys[i] = mem.key
		numbered = numbered || arrayIndex(mem.key) >= 0
	}
	if numbered {
		slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(uint64(arrayIndex(a)), uint64(arrayIndex(b))) })
	}
	return keys
}

// arrayIndex returns the index that a key spells, or -1.
func arrayIndex(key string) int64 {
	if key == "" || len(key) > 10 || key[0] == '0' && len(key) > 1 {
		return -1
	}
	n := int64(0)
	for _, c := range []byte(key) {
		if c < '0' || c > '9' {
			return -1
		}
		n = n*10 + int64(c-'0')
	}
	if n >= 1<<32-1 {
		return -1
	}
	return n
}
