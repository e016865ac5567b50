package vm

import (
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/dop251/goja"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/sandbox"
)

type gojaFunc = func(goja.FunctionCall) goja.Value

// bridge is a World's goja runtime, and the objects through which it sees Vals.
type bridge struct {
	*sandbox.Box
	meter      *sandbox.Meter
	engine     *engine
	helpers    []gojaFunc
	storedList *goja.Object
	freeze     gojaFunc
	classes    map[string]goja.Value
	wrappers   map[Val]*goja.Object // of one outermost script
	lasting    map[Val]*goja.Object // of what is the same for every script
	handles    handles
	frames     [6]goja.StackFrame

	// The host's last error, so that it keeps its hint if the script does not catch it.
	thrown *goja.Object
	cause  diag.Diagnostic
}

// op is an operation that compiled code hands to goja.
type op int

const (
	opNumber op = iota
	opString
	opAdd
	opOrder
	opEqual
	opTypeOf
	opGet
	opSet
	opDelete
	opHas
	opCall
	opMethod
	opItems
	opKeys
	opMath
	opShow
)

// helpers holds a function for each op, in their order.
var helpers = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("helpers", `[
		a => +a, a => `+"`${a}`"+`, (a, b) => a + b, (a, b) => a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN, (a, b) => a == b, a => typeof a,
		(o, k) => o[k], (o, k, v) => { o[k] = v }, (o, k) => delete o[k], (o, k) => k in o,
		(f, self, ...args) => typeof f === 'function' ? f.apply(self, args) : f(), (o, k, ...args) => o[k](...args),
		a => [...a], o => Object.keys(o), () => Math,
		o => o instanceof Set ? [...o] : o instanceof Map ? Object.fromEntries(o) : o instanceof Date ? o.toJSON() : String(o),
	]`, true)
})

func (e *engine) startBridge() *bridge {
	if e.bridge != nil {
		return e.bridge
	}
	b := &bridge{engine: e, wrappers: map[Val]*goja.Object{}, lasting: map[Val]*goja.Object{}, classes: map[string]goja.Value{}}
	meter := &sandbox.Meter{Audit: func(int) {}, Stop: func(why error) { e.current.Stop(why) }}
	meter.Charge = func(took time.Duration) {
		m := e.current
		m.call.Line = m.script.Tree.Line(m.where())
		m.call.Charge(took)
	}
	sandbox.New(meter, func(box *sandbox.Box) {
		b.Box = box
		b.defineMath()
		b.defineContext()
		b.defineStoredList()
	})
	meter.Refill()
	meter.Audit, b.meter = func(work int) { e.current.Audit(work) }, meter
	b.SetRandSource(func() float64 { return e.current.world().Random() })
	b.SetTimeSource(func() time.Time { return time.UnixMilli(int64(e.current.world().Time() * 1000)).UTC() })
	list, err := b.RunProgram(helpers())
	if err != nil {
		panic(err)
	}
	b.ForOf(list, func(f goja.Value) bool {
		b.helpers = append(b.helpers, f.Export().(gojaFunc))
		return true
	})
	e.bridge = b
	return b
}

// defineContext makes each of the context's names a global.
func (b *bridge) defineContext() {
	b.freeze = b.Get("Object").(*goja.Object).Get("freeze").Export().(gojaFunc)
	for _, class := range []string{"Error", "TypeError", "RangeError"} {
		b.classes[class] = b.Get(class)
	}
	for _, member := range b.engine.hosts[KindContext].members {
		switch name := member.Name.Name; {
		case name == "Math":
		case member.get == nil:
			b.Define(name, b.toGoja(member.Native.Val()))
		case name == "dt":
			b.Define(name, b.toGoja(member.get(nil, Val{})))
		default:
			b.defineGetter(name, func(m *Machine) Val { return member.get(m, Val{}) })
		}
	}
	b.defineGetter("ctx", func(*Machine) Val { return Val{Kind: KindContext} })
	b.defineGetter(GivenName, func(m *Machine) Val { return m.Load(m.extras.Given) })
	b.defineGetter(LocalsName, func(*Machine) Val { return Val{Kind: kindLocals} })
	b.Define(SeenName, b.ToValue(func(call goja.FunctionCall) goja.Value {
		m := b.engine.current
		x := exporter{Machine: m, lenient: true}
		m.extras.Seen = append(m.extras.Seen, Seen{x.copy(b.fromGoja(call.Argument(0)), 0), call.Argument(1).String()})
		return call.Argument(0)
	}))
}

func (b *bridge) defineGetter(name string, get func(*Machine) Val) {
	getter := b.ToValue(func(goja.FunctionCall) goja.Value { return b.toGoja(get(b.engine.current)) })
	setter := b.ToValue(func(goja.FunctionCall) goja.Value {
		panic(b.NewTypeError("%s cannot be set; to have your own, declare it with let", name))
	})
	if err := b.GlobalObject().DefineAccessorProperty(name, getter, setter, goja.FLAG_FALSE, goja.FLAG_FALSE); err != nil {
		panic(err)
	}
}

// forget drops the wrappers of the last outermost script.
func (b *bridge) forget() {
	if len(b.wrappers) > pooled {
		b.wrappers = map[Val]*goja.Object{}
	}
	clear(b.wrappers)
	b.thrown, b.handles.used = nil, 0
}

func (b *bridge) newError(class, message string) *goja.Object {
	o, err := b.New(b.classes[class], b.ToValue(message))
	if err != nil {
		panic(err)
	}
	return o
}

func foreignObject(v Val) *goja.Object { return (*goja.Object)(v.p) }

func (b *bridge) toGoja(v Val) goja.Value {
	switch v.Kind {
	case KindUndefined, kindHole:
		return goja.Undefined()
	case KindNull:
		return goja.Null()
	case KindBool:
		return b.ToValue(v.N != 0)
	case KindNumber:
		return b.ToValue(v.N)
	case KindString:
		b.engine.current.Spend(int(v.N) / 4)
		if strings.IndexByte(v.Str(), surrogateLead) >= 0 {
			return utf16String(v.Str())
		}
		return b.ToValue(v.Str())
	case kindSymbol:
		return (*goja.Symbol)(v.p)
	case kindForeign:
		return foreignObject(v)
	case KindThing, KindFields:
		if o := b.handles.of(b, v); o != nil {
			return o
		}
	}
	kept := b.wrappers
	if v.Kind >= kindVars || v.Kind == kindNative && !(*Native)(v.p).fleeting {
		kept = b.lasting
	}
	o := kept[v]
	if o == nil {
		o = b.wrap(v)
		kept[v], b.engine.littered = o, true
	}
	return o
}

func (b *bridge) fromGoja(v goja.Value) Val {
	switch v := v.(type) {
	case nil:
		return Val{}
	case *goja.Object:
		if t := v.ExportType(); t == reflect.TypeFor[*wrapper]() {
			return v.Export().(*wrapper).val
		} else if t == reflect.TypeFor[*arrayWrapper]() {
			return v.Export().(*arrayWrapper).array.Val()
		}
		return Val{Kind: kindForeign, p: unsafe.Pointer(v)}
	case goja.String:
		b.engine.current.CheckString(v.Length())
		b.engine.current.Spend(v.Length() / 8)
		return Str(fromUTF16(v))
	case *goja.Symbol:
		return Val{Kind: kindSymbol, p: unsafe.Pointer(v)}
	}
	switch {
	case goja.IsNumber(v):
		return Num(v.ToFloat())
	case goja.IsUndefined(v):
		return Val{}
	case goja.IsNull(v):
		return Null()
	}
	return Bool(v.ToBoolean())
}

// unpackForeign returns one level of an object that lives in goja as an array or a plain object.
// If it is not plain data, it says what it is instead; when lenient, it makes do.
func (m *Machine) unpackForeign(v Val, lenient bool) (plain Val, what string) {
	o := foreignObject(v)
	switch class := o.ClassName(); {
	case class == "Array":
		return m.itemsOf(v).Val(), ""
	case class == "Function":
		return Val{}, "a function"
	case class == "Object" && o.ExportType() == reflect.TypeFor[map[string]any]():
		out := m.NewObject()
		m.guarded(func(b *bridge) {
			for _, key := range o.Keys() {
				m.Spend(16)
				out.Append(key, b.fromGoja(o.Get(key)))
			}
		})
		return out.Val(), ""
	case lenient:
		return m.delegate(opShow, v), ""
	case class == "Object":
		return Val{}, "a Map or a Set"
	}
	return Val{}, "a built-in " + o.ClassName() + " object"
}

// itemsOf copies an array that lives in goja.
func (m *Machine) itemsOf(v Val) *Array {
	out, o := m.NewArray(), foreignObject(v)
	m.guarded(func(b *bridge) {
		n := int(min(o.Get("length").ToInteger(), sandbox.MaxArray+1))
		m.CheckArray(n)
		m.Spend(4 * n)
		for i := range n {
			out.Append(m, b.fromGoja(o.GetIdx(int64(i))))
		}
	})
	return out
}
