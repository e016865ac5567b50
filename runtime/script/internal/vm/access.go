package vm

import (
	"slices"
	"strconv"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/sandbox"
)

// Inherited reports whether every object has a property through Object.prototype.
func Inherited(key string) bool {
	switch key {
	case "constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable":
		return true
	}
	return false
}

// own reads a property of a plain object or of one of the context's, leaving prototypes out.
func (m *Machine) own(v Val, key string) (Val, bool) {
	if v.Kind == KindObject {
		return v.Object().Own(m, key)
	}
	h := m.hosts[v.Kind]
	if member := h.byName[key]; member != nil {
		return member.read(m, v), true
	}
	if h.get != nil {
		return h.get(m, v, key)
	}
	return Val{}, false
}

// mine reports whether own, keys and Set know all of v's properties.
func (v Val) mine() bool { return v.Kind == KindObject || v.Kind >= KindThing }

// keys lists the enumerable properties of a plain object or of one of the context's.
func (m *Machine) keys(v Val) []string {
	if v.Kind == KindObject {
		return v.Object().keys(m)
	}
	if h := m.hosts[v.Kind]; h.keys != nil {
		return h.keys(m, v)
	}
	return m.hosts[v.Kind].listed
}

// Get reads v.key.
func (m *Machine) Get(v Val, key string) Val {
	switch {
	case v.mine():
		if found, ok := m.own(v, key); ok || !Inherited(key) {
			return found
		}
	case v.Nullish():
		m.Throw("TypeError", "Cannot read property '%s' of undefined", key)
	case v.Kind == KindString && key == "length":
		return integer(m.textLength(v.Str()))
	case v.Kind == KindArray:
		a := v.Array()
		if key == "length" {
			return integer(a.Len())
		} else if i := arrayIndex(key); i >= 0 {
			return a.At(m, int(min(i, sandbox.MaxArray)))
		} else if a.named != nil {
			if found, ok := a.named.Own(m, key); ok {
				return found
			}
		}
	}
	return m.delegate(opGet, v, Str(key))
}

// Index reads v[key].
func (m *Machine) Index(v, key Val) Val {
	if i := int(key.N); key.Kind == KindNumber && float64(i) == key.N {
		if v.Kind == KindArray && (i >= 0 || v.Array().named == nil) {
			return v.Array().At(m, i)
		}
		if v.Kind == KindString && m.ascii(v.Str()) && uint(i) < uint(v.N) {
			return Str(v.Str()[i : i+1])
		}
	}
	if key.Kind == kindSymbol {
		return m.delegate(opGet, v, key)
	}
	return m.Get(v, m.ToString(key))
}

// Set writes v.key.
func (m *Machine) Set(v Val, key string, x Val) {
	switch {
	case v.Kind == KindObject:
		v.Object().Put(m, key, x)
	case v.Kind == KindArray:
		m.setInArray(v.Array(), key, x)
	case v.mine():
		m.setInHost(v, key, x)
	default:
		m.delegate(opSet, v, Str(key), x)
	}
}

func (m *Machine) setInArray(a *Array, key string, x Val) {
	switch i := arrayIndex(key); {
	case i >= 0:
		a.Put(m, int(min(i, sandbox.MaxArray)), x)
	case key == "length":
		a.resize(m, m.arrayLength(m.ToNumber(x)))
	case a.view != nil:
		m.raise(diag.Errorf(diag.Place{}, "%s is a list, and has no place %s", a.view.name, key))
	default:
		if a.named == nil {
			a.named = m.NewObject()
		}
		a.named.Put(m, key, x)
	}
}

func (m *Machine) arrayLength(n float64) int {
	if n != float64(uint32(Int32(n))) {
		m.Throw("RangeError", "Invalid array length")
	}
	return int(min(n, sandbox.MaxArray+1))
}

// SetIndex writes v[key].
func (m *Machine) SetIndex(v, key, x Val) {
	switch i := int(key.N); {
	case v.Kind == KindArray && key.Kind == KindNumber && float64(i) == key.N && uint(i) < sandbox.MaxArray:
		v.Array().Put(m, i, x)
	case key.Kind == kindSymbol || v.Nullish():
		m.delegate(opSet, v, key, x)
	default:
		m.Set(v, m.ToString(key), x)
	}
}

// Delete is the delete operator.
func (m *Machine) Delete(v, key Val) {
	switch {
	case v.Kind == KindObject && key.Kind != kindSymbol:
		v.Object().remove(m, m.ToString(key))
	case v.mine() && key.Kind != kindSymbol:
		if _, found := m.own(v, m.ToString(key)); found {
			m.raise(diag.Errorf(diag.Place{}, "%s cannot be deleted", m.ToString(key)))
		}
	case v.Kind == KindArray && key.Kind == KindNumber && arrayIndex(m.ToString(key)) >= 0:
		if a := v.Array(); key.N < float64(len(a.change(m))) {
			a.items[int(key.N)] = Val{Kind: kindHole}
		}
	default:
		m.delegate(opDelete, v, key)
	}
}

// Has is the in operator.
func (m *Machine) Has(v, key Val) bool {
	if !v.mine() || key.Kind == kindSymbol {
		return m.delegate(opHas, v, key).Truthy()
	}
	name := m.ToString(key)
	_, found := m.own(v, name)
	return found || Inherited(name)
}

// Iterate returns what for...of goes through. For an array that is the array itself.
func (m *Machine) Iterate(v Val) *Array {
	if v.Kind == KindArray {
		return v.Array()
	}
	return m.itemsOf(m.delegate(opItems, v))
}

// KeysIn returns what for...in goes through.
func (m *Machine) KeysIn(v Val) *Array {
	if v.Nullish() {
		return m.NewArray()
	}
	return m.Keys(v)
}

// Keys is Object.keys.
func (m *Machine) Keys(v Val) *Array {
	switch {
	case v.mine():
		return m.textArray(m.keys(v))
	case v.Kind != KindArray:
		return m.itemsOf(m.delegate(opKeys, v))
	}
	keys := m.NewArray()
	m.Spend(v.Array().Len())
	for i, item := range v.Array().all(m) {
		if item.Kind != kindHole {
			keys.Append(m, Str(strconv.Itoa(i)))
		}
	}
	if named := v.Array().named; named != nil {
		keys.items = append(keys.items, m.textArray(named.keys(m)).items...)
	}
	return keys
}

func (m *Machine) textArray(texts []string) *Array {
	a := m.NewArray()
	for _, text := range texts {
		a.Append(m, Str(text))
	}
	return a
}

// Values is Object.values, or with pairs Object.entries.
func (m *Machine) Values(v Val, pairs bool) *Array {
	list := m.Keys(v)
	if pairs {
		m.CheckPairs(len(list.items))
	}
	for i, key := range list.items {
		if list.items[i] = m.Index(v, key); pairs {
			list.items[i] = m.arrayOf([]Val{key, list.items[i]})
		}
	}
	return list
}

// Spread adds all that for...of would go through.
func (a *Array) Spread(m *Machine, v Val) {
	from := m.Iterate(v)
	m.Spend(from.Len())
	m.CheckArray(len(a.items) + from.Len())
	a.items = slices.Grow(a.items, from.Len())
	for _, item := range from.all(m) {
		a.Append(m, item.present())
	}
}

// Spread adds all of v's own properties.
func (o *Object) Spread(m *Machine, v Val) {
	for _, key := range m.KeysIn(v).items {
		o.Put(m, key.Str(), m.Index(v, key))
	}
}

// Items returns the items of an array that the script is still building.
func (a *Array) Items() []Val { return a.items }

// EmptyArray is new Array(n).
func (m *Machine) EmptyArray(n Val) Val {
	if n.Kind != KindNumber {
		return m.arrayOf([]Val{n})
	}
	a := m.NewArray()
	a.resize(m, m.arrayLength(n.N))
	return a.Val()
}

// IsArray is Array.isArray.
func (m *Machine) IsArray(v Val) bool {
	return v.Kind == KindArray || v.Kind == kindForeign && foreignObject(v).ClassName() == "Array"
}
