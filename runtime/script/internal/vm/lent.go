package vm

// Some built-ins are common enough that one use must not take a whole script off the fast path, and
// rare enough not to be written twice. Compiled code hands goja just that call.

// lentFunctions and lentMethods name them, each with whether it gives a new array.
var (
	lentFunctions = map[string]bool{
		"parseInt": false, "parseFloat": false, "Number.parseInt": false, "Number.parseFloat": false, "String.fromCharCode": false,
		"JSON.stringify": false, "Object.assign": false, "Object.hasOwn": false, "Date.now": false, "Array.from": true,
	}
	lentMethods = map[string]bool{
		"replace": false, "replaceAll": false, "trimStart": false, "trimEnd": false, "localeCompare": false, "toPrecision": false,
		"findLast": false, "findLastIndex": false, "hasOwnProperty": false,
		"toSorted": true, "toReversed": true,
	}
)

// Lent returns a function that calls a global function such as parseInt, or with an object such as
// JSON one of its own, in goja. It returns nil if compiled code may not.
func Lent(object, name string) func(m *Machine, args []Val) Val {
	path := name
	if object != "" {
		path = object + "." + name
	}
	makesArray, lent := lentFunctions[path]
	if !lent {
		return nil
	}
	return func(m *Machine, args []Val) Val {
		b := m.startBridge()
		holder := b.fromGoja(b.GlobalObject())
		if object != "" {
			holder = b.fromGoja(b.Get(object))
		}
		return m.adopt(m.delegateMethod(holder, name, args), makesArray)
	}
}

// adopt brings an array that goja has just made over to where compiled code reads it quickly.
func (m *Machine) adopt(v Val, fresh bool) Val {
	if fresh && v.Kind == kindForeign && m.IsArray(v) {
		return m.itemsOf(v).Val()
	}
	return v
}
