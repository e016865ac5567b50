package mms

import (
	"math"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// A number with a suffix travels as a value.Spelled whose spelling is this mark and the suffix.
const unitMark = " "

func unitOf(v value.Value) string {
	if unit, ok := strings.CutPrefix(v.Spelling(), unitMark); ok {
		return unit
	}
	return ""
}

func withUnit(n float64, unit string) value.Value {
	if unit == "" {
		return value.Num(n)
	}
	return value.Spelled(n, unitMark+unit)
}

// unitSize returns the length of the suffix that text starts with.
func unitSize(text string) int {
	if strings.HasPrefix(text, "%") {
		return 1
	}
	size := 0
	for size < len(text) && text[size]|0x20 >= 'a' && text[size]|0x20 <= 'z' {
		size++
	}
	return size
}

// expression computes a value. Depth counts the blocks around it, and len(p.path) the brackets.
func (p *parser) expression(depth int) value.Value { return p.sum(depth, false) }

// sum reads terms. In a list, where commas are optional, the "-" of [1 -2] starts a new item.
func (p *parser) sum(depth int, inList bool) value.Value {
	v := p.product(depth)
	for op := p.peek(); op == '+' || op == '-'; op = p.peek() {
		at := p.i
		if inList && at > p.last && at+1 < len(p.text) && p.text[at+1] != ' ' {
			break
		}
		p.advance(1)
		v = p.operate(at, v, p.product(depth))
	}
	return v
}

func (p *parser) product(depth int) value.Value {
	v := p.operand(depth)
	for op := p.peek(); op == '*' || op == '/'; op = p.peek() {
		at := p.i
		p.advance(1)
		v = p.operate(at, v, p.operand(depth))
	}
	return v
}

func (p *parser) operate(at int, a, b value.Value) value.Value {
	op, unitA, unitB := p.text[at], unitOf(a), unitOf(b)
	if op == '+' && a.Kind() == value.KindString && b.Kind() == value.KindString {
		p.spend(at, len(a.Str())+len(b.Str()))
		return value.Str(a.Str() + b.Str()).WithPos(a.Pos())
	}
	if p.opaque || unitA != unitB && unitA != "" && unitB != "" {
		p.opaque = true
		return a
	}
	if a.Kind() != value.KindNumber || b.Kind() != value.KindNumber {
		p.fail(at, "text goes in quotes", "cannot compute %s %c %s", a, op, b)
	}
	x, y := a.Num(), b.Num()
	n := [...]float64{x + y, x - y, x * y, x / y}[strings.IndexByte("+-*/", op)]
	if math.IsNaN(n) || math.IsInf(n, 0) {
		p.fail(at, "", "%s %c %s gives no finite number", value.Num(x), op, value.Num(y))
	}
	if op == '/' && unitA == unitB {
		unitA, unitB = "", ""
	}
	return withUnit(n, max(unitA, unitB)).WithPos(a.Pos())
}

func (p *parser) operand(depth int) value.Value {
	c := p.peek()
	start := p.i
	var v value.Value
	switch {
	case isDigit(c) || c == '.' || (c == '-' || c == '+') && start+1 < len(p.text) && isDigit(p.text[start+1]):
		v = p.number()
	case isQuote(c):
		v = value.Str(p.quoted())
	case len(p.path) >= value.MaxDepth:
		p.fail(start, "", "this passes the limit of nesting %d deep", value.MaxDepth)
	case c == '-' || c == '+':
		p.advance(1)
		p.path = append(p.path, "")
		v = p.operate(start, value.Num(0), p.operand(depth))
		p.path = p.path[:len(p.path)-1]
	case c == '(':
		if v = p.arguments(depth); v.Len() != 1 {
			p.fail(start, "a list goes in [ ]", "these brackets must hold one value")
		}
		v = v.Item(0)
	case c == '[':
		v = p.list(']', depth)
	case c == '{':
		v = p.table(depth)
	default:
		v = p.named(depth)
	}
	return v.WithPos(p.first + start)
}

func (p *parser) number() value.Value {
	text, start, end := p.text, p.i, p.i+1
	for end < len(text) {
		c := text[end]
		if c|0x20 == 'e' && isExponent(text[end+1:]) {
			end++
		} else if !isDigit(c) && c != '.' {
			break
		}
		end++
	}
	v, ok := value.ParseNumber(text[start:end])
	unit := text[end:][:unitSize(text[end:])]
	if p.advance(end - start + len(unit)); !ok || unit != "" && math.IsInf(v.Num(), 0) {
		p.fail(start, "", "%s is not a number", value.Str(text[start:end]))
	}
	if unit == "" {
		return v
	}
	p.units = true
	return withUnit(v.Num(), unit)
}

// isExponent reports whether the text after an "e" makes it that of an exponent, and not of a suffix.
func isExponent(text string) bool {
	digits := strings.TrimLeft(text[:min(2, len(text))], "+-")
	return digits != "" && isDigit(digits[0])
}

func (p *parser) arguments(depth int) value.Value { return p.list(')', depth) }

func (p *parser) list(closer byte, depth int) value.Value {
	open, base := p.i, len(p.items)
	p.advance(1)
	p.path = append(p.path, "")
	for p.more(open, closer) {
		if closer == ']' {
			p.path[len(p.path)-1] = strconv.Itoa(len(p.items) - base)
		}
		p.claim(p.i, false)
		item := p.sum(depth, closer == ']')
		p.items = append(p.items, item)
		p.claimTrailing()
	}
	p.leave()
	items := append(p.itemSlab.take(len(p.items)-base), p.items[base:]...)
	p.items = p.items[:base]
	return value.List(items...)
}

func (p *parser) table(depth int) value.Value {
	open := p.i
	p.accept('{')
	p.path = append(p.path, "")
	var members []value.Member
	for p.more(open, '}') {
		m := value.Member{Pos: p.first + p.i}
		if isQuote(p.peek()) {
			m.Key = p.quoted()
		} else {
			m.Key = p.needWord(`name = value, or "}"`)
		}
		if p.peek() != '{' && !p.accept(':') {
			p.expect('=')
		}
		p.path[len(p.path)-1] = m.Key
		p.claim(p.last, false)
		m.Value = p.expression(depth)
		members = append(members, m)
		p.claimTrailing()
	}
	p.leave()
	p.refuseRepeats(members)
	return value.Record(members...).WithPos(p.first + open)
}

// leave ends a list or table, which takes the comments before its closing bracket.
func (p *parser) leave() {
	p.tree.nesting = max(p.tree.nesting, len(p.path))
	p.path[len(p.path)-1] = endAnchor
	p.claim(p.last, false)
	p.path = p.path[:len(p.path)-1]
}

func (p *parser) refuseRepeats(members []value.Member) {
	if m := value.Repeated(members); m != nil {
		p.fail(m.Pos-p.first, "remove one of the two", "duplicate key %s", value.Str(m.Key))
	}
}

// named reads a value that starts with a word, and the indexes and members after it.
func (p *parser) named(depth int) value.Value {
	start := p.i
	word := p.needWord("a value")
	v, b, index := value.Str(word), p.bound(word), len(p.tree.uses)
	switch next := p.peek(); {
	case b != nil:
		p.tree.uses = append(p.tree.uses, use{start: start, end: p.last, binding: b})
		v = p.boundValue(b, v)
	case word == "true" || word == "false":
		v = value.Bool(word == "true")
	case word == "null":
		v = value.Null()
	case word == "query" && next == '(':
		v = p.query(start, p.arguments(depth))
	case isCapital(word) && (next == '{' || next == '.' || next == '('):
		units := p.units
		p.node(&statement{name: word, start: int32(start)}, depth+1)
		p.opaque, p.units = true, units
	case next == '(' && p.i == p.last || word == "fn" && next == '(':
		p.refuseUnsupported(word, start)
		p.arguments(depth)
		p.opaque = true
	}
	computed := true
	for c := p.peek(); c == '[' && p.i == p.last || c == '.' && wordSize(p.text[p.i+1:]) > 0; c = p.peek() {
		v = p.member(v, depth)
		computed = computed && v.IsSet()
	}
	if b != nil && p.err == nil {
		u := &p.tree.uses[index]
		u.receiver, u.result, u.resultEnd = !computed, v, p.last
		p.measure(start, v, len(p.path))
	}
	return v
}

func (p *parser) boundValue(b *binding, word value.Value) value.Value {
	switch {
	case b.thing != nil:
		return p.tree.handles.handle(b.thing)
	case b.node != nil:
		return word
	case b.opaque != nil:
		p.opaque, b.used = true, true
		p.spend(p.last, b.size)
	}
	return b.value
}

// member reads one [index], .name or .call() after a value. What cannot be computed is absent.
func (p *parser) member(v value.Value, depth int) value.Value {
	at := p.i
	var key value.Value
	if p.peek() == '[' {
		key = p.list(']', depth).Item(0)
	} else {
		p.advance(1)
		key = value.Str(p.needWord("a name"))
	}
	found := v.Get(key.Str())
	if key.Kind() == value.KindNumber && key.Num() == math.Trunc(key.Num()) {
		found = v.Item(key.Int())
	}
	switch {
	case p.peek() == '(':
		p.arguments(depth)
	case found.IsSet():
		return found
	case v.Len() > 0 && !p.opaque:
		p.fail(at, "", "%s has no item %s", v, key)
	}
	p.opaque = true
	return value.Value{}
}

// measure counts a bound value against the limits, and notes its suffixes.
func (p *parser) measure(at int, v value.Value, nesting int) {
	p.spend(at, 4+len(v.Str()))
	p.tree.nesting = max(p.tree.nesting, nesting)
	p.units = p.units || unitOf(v) != ""
	if nesting > value.MaxDepth {
		p.fail(at, "", "this passes the limit of nesting %d deep", value.MaxDepth)
	}
	for i := 0; i < v.Len() && p.err == nil; i++ {
		if v.Kind() == value.KindList {
			p.measure(at, v.Item(i), nesting+1)
		} else {
			p.spend(at, len(v.Members()[i].Key))
			p.measure(at, v.Members()[i].Value, nesting+1)
		}
	}
}

// query gives a handle to a Thing written earlier. Failing that, the selector stays as it is.
func (p *parser) query(at int, arguments value.Value) value.Value {
	source := arguments.Item(0)
	if arguments.Len() != 1 || source.Kind() != value.KindString || p.peek() == '.' {
		p.opaque = true
		return value.Null()
	}
	selector, err := ref.Parse(source.Str())
	if err != nil {
		return source
	}
	if found := p.tree.handles.find(selector); found != nil {
		return p.tree.handles.handle(found)
	}
	p.tree.warnings = append(p.tree.warnings, diag.Warningf(p.place(at), "no Thing written earlier matches %s, so it stays a selector", source))
	return source
}
