package script

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// The grammar of generated programs. In a rule, E is any expression, N one that is likely a number,
// L likely an array, T likely text, P something to assign, V a variable, S a statement and B a few of them.
var grammar = map[string][]string{
	"N": split(`0 | 1 | 2 | 3 | 7 | -1 | 0.5 | -2.5 | 10 | 255 | i | j | i | j | self.n | self.m | self.hp | self.count | thing.x | thing.y | dt
		| self.vel.x | vars.score | params.power | get('health').hp | foe.x | list.length | -0 | 1e21 | 4294967297.5 | 0.1 | 2147483648`),
	"N+": split(`(<N> + <N>) | (<N> - <N>) | (<N> * <N>) | (<N> / <N>) | (<N> % <N>) | ((<N>) ** <N>) | (- <N>) | (<E> - <E>) | (<E> * <N>) | (+ <E>)
		| (<N> & <N>) | (<N> ^ <E>) | (<N> << <N>) | (<N> >> <N>) | (<N> >>> <N>) | (~<N>) | (<E> ? <N> : <N>) | (<N> && <N>) | (<N> || <N>)
		| Math.abs(<N>) | Math.floor(<N>) | Math.round(<N>) | Math.ceil(<E>) | Math.sign(<N>) | Math.sqrt(<N>) | Math.sin(<N>) | Math.log10(<N>) | Math.trunc(<N>)
		| Math.min(<N>, <N>) | Math.max(<N>, <E>, <N>) | Math.max(...<L>) | Math.hypot(<N>, <N>) | Math.atan2(<N>, <N>) | Math.pow(<N>, <N>) | Math.PI | Math.SQRT1_2
		| clamp(<N>, <N>, <N>) | lerp(<N>, <E>, <N>) | random(<N>, <N>) | Math.random() | distance(thing, foe) | Number(<E>) | NaN | Infinity
		| i++ | --j | (i += <N>) | (self.n = <N>) | self.count++ | twice(<N>) | twice(<E>) | pick(<N>, <N>) | <L>.length | <L>.indexOf(<E>) | <T>.length
		| <L>.reduce((s, x) => s + x, <N>) | <L>.push(<E>) | <L>.findIndex(x => x > <N>) | <T>.indexOf(<T>) | <T>.charCodeAt(<N>) | count()
		| parseInt(<E>) | parseFloat(<T>) | <L>.lastIndexOf(<E>) | <T>.localeCompare(<T>)`),
	"T": split(`'' | 'a' | 'b,c' | '12' | ' 1.5 ' | 'é😀' | 'idle' | text | self.word | self.mode | thing.name | vars.title | '0x1f'`),
	"T+": split("(<T> + <E>) | (<N> + <T>) | `<${<E>}:${<N>}>` | String(<E>) | (typeof <E>) | <T>.toUpperCase() | <T>.slice(<N>, <N>) | <T>.slice(<N>)" +
		` | <T>.trim() | <T>.padStart(5, <T>) | <T>.padEnd(4) | <T>.substring(<N>, <N>) | <T>.charAt(<N>) | <T>.repeat(2) | <L>.join(<T>) | <L>.join()
		| (<N>).toFixed(2) | (<N>).toFixed() | (<N>).toString() | (<T>[0] + <T>[2]) | <T>.replace(<T>, <T>) | <T>.trimEnd() | String(JSON.stringify(<E>))`),
	"L": split(`list | list | [] | [1, 2, 3] | self.nums | vars.items | ['b', 'a']`),
	"L+": split(`[<E>, <E>] | [<N>, ...<L>] | <L>.map((x, k) => <E> + k) | <L>.map(twice) | <L>.filter(x => x > <N>) | <L>.slice(<N>) | <L>.slice(<N>, <N>)
		| <L>.concat(<E>, <L>) | <L>.reverse() | <L>.sort((x, y) => x - y) | <L>.sort() | <L>.sort(() => Math.random() - 0.5) | <L>.splice(<N>, <N>) | <L>.splice(1, 0, <N>)
		| <T>.split(<T>) | Object.keys(<E>) | Object.values(o) | Object.entries(o) | findAll('.enemy') | new Array(3).fill(<E>) | [...<T>] | <L>.fill(<N>, <N>)
		| Array.from(<L>, twice) | Array.from({length: 2}, (x, k) => k + <E>) | [<L>, <E>].flat() | <L>.flatMap(x => <L>) | <L>.toSorted() | <L>.toReversed()`),
	"E": split(`<N> | <N> | <T> | <L> | a | b | a | b | o | o.p | o.q | true | false | null | undefined | self.on | foe | self.foe | self.stats | self.vel | vars.table.a | target`),
	"E+": split(`<N> | <N> | <N> | <T> | <L> | (<E> + <E>) | (<E> < <E>) | (<N> <= <N>) | (<N> > <N>) | (<E> >= <N>) | (<T> < <T>) | (<E> == <E>) | (<E> != <E>)
		| (<E> === <E>) | (<N> !== <N>) | (i < j && j < 5) | (i > 2 || self.n < j) | (<E> && <E>) | (<E> || <E>) | (<E> ?? <E>) | (!<E>) | (<E> ? <E> : <E>) | (<E>, <E>) | (void <E>)
		| ({p: <E>, q: <N>}) | ({...o, [<T>]: <E>, 1: i}) | <L>[<N>] | <T>[<N>] | o[<T>] | (<E>).x | (<E>)?.length | a?.p?.q | (<P> = <E>) | (<P> ??= <E>) | (<P> ||= <E>) | (<T> in o)
		| <L>.pop() | <L>.shift() | <L>.unshift(<N>) | <L>.at(<N>) | <L>.includes(<E>) | <L>.some(x => <E>) | <L>.every(x => x) | <L>.find(x => x == <E>) | <L>.reduce(pick)
		| <T>.includes(<T>) | <T>.startsWith(<T>) | <T>.endsWith(<T>, <N>) | isNaN(<E>) | Number.isInteger(<E>) | Array.isArray(<E>) | Boolean(<E>) | pick(<E>, <E>) | (delete o.p)
		| check('health', 'isBelow', {percent: <N>}) | find(<T>) | o.f(<E>) | (({p, q = 4}) => [p, q])(<E>) | (<P>)++
		| Object.assign({}, o, <E>) | Object.assign(o, {p: <E>}) | o.hasOwnProperty(<T>) | <L>.findLast(x => <E>)`),
	"P": split(`a | b | i | j | text | o.p | o.q | list[0] | list[4] | self.n | self.hp | self.count | self.word | self.on | self.mode | self.vel.y | self.nums[1] | self.stats.luck
		| thing.x | thing.rotation | thing.visible | foe.y | vars.score | vars.title | vars.table.a | get('health').hp | self.path[1].x`),
	"S": split(`<P> = <E> | <P> = <N> | <P> += <N> | <P> -= <N> | <P> += <E> | <P> *= <N> | <P> %= <N> | <P>++ | --<P> | thing.x += self.m * dt | i -= j | a = <E> | b = <E>
		| out.push(<E>) | out.push(<E>) | out.push(<N>) | out.push(<T>) | out.push(String(<N>), 1 / <N>) | self.mode = 'CHASE' | self.on = <N> > 1 | ;[a, b] = [b, <E>] | ;({p: a, q: i = 2} = o)
		| run('health', 'damage', {amount: <N>}) | emit('ping', {size: <N>}) | runtime.runEvent('alarm', [<E>]) | list.length = 2
		| if (i < 2 || i >= 3) out.push(0) | if (0.5 >= self.n || self.n > 7) out.push(1) | if (j <= -3) out.push(2) | thing.y -= 0.1 * j
		| thing.x += self.m * dt; self.hp -= i; if (self.hp < 8) <S>; self.n += 1e308 * j
		| self.nums.push(<N>) | self.path.push({x: <N>, y: 1}) | self.path.push(self.path.shift()) | out.push(self.path.shift()) | vars.items.push(<E>, <E>)`),
	"S+": split(`<S> | <S> | if (<E>) { <B> } | if (<E>) { <B> } else { <B> } | if (<E>) return [<E>, out]
		| for (let k = 0; k < 3; k++) { <B> ; if (<E>) continue; out.push(k) ; if (<E>) break } | for (const x of <L>.slice(0, 3)) { out.push(x); <B> }
		| { let w = 0; while (w++ < 2) { <B> } } | { let w = 2; do { <B> } while (--w > 0) } | for (const key in {...o}) out.push(key) | for (const [key, x] of Object.entries(o)) { a = x; b = key }
		| switch (<E>) { case 1: <B> ; case 'a': <B> ; break; default: <B> ; case <E>: <B> } | { const i = <N>, j = <E>; out.push(i + j, () => i) }
		| { const fs = []; for (let k = 0; k < 2; k++) { let z = <E>; fs.push(() => z += k) } out.push(fs[0](), fs[1](), fs[0]()) }
		| { if (<E>) { var v = <N> } out.push(v) } | for (var u = 0; u < 2; u++) out.push(u + <N>)
		| { let found = 0; (() => { up: for (const x of [1, 2]) for (const y of [1, 2]) { if (<E>) continue up; if (<E>) break up; found += x * y } })(); out.push(found) }`),
}

// split separates alternatives, which have a bar with space on both sides between them.
func split(rules string) []string { return regexp.MustCompile(`\s+\|\s+`).Split(rules, -1) }

const programFrame = `let a = 1, b = 'x', i = 2, j = -3, text = 'abc'
const list = [4, 5, 6], o = {p: 1, q: [2], f(x) { return [x] }}, out = [], foe = find('#orc')
function twice(x) { return x * 2 }
const pick = (x, y) => { if (x > y) return x; return y }
const count = (() => { let n = 0; return () => ++n })()
%s
return [a, b, i, 1 / i, j, text, list, o, out]`

var symbol = regexp.MustCompile(`<[NTLEPSB]>`)

// generate writes a program in the subset that compiles.
func generate(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	var expand func(name string, depth int) string
	expand = func(name string, depth int) string {
		if name == "B" {
			lines := make([]string, 1+r.IntN(3))
			for i := range lines {
				lines[i] = expand("S", depth)
			}
			return strings.Join(lines, ";\n")
		}
		rules := grammar[name]
		if deeper := grammar[name+"+"]; deeper != nil && depth > 0 && r.IntN(4) > 0 {
			rules = deeper
			depth--
		}
		return symbol.ReplaceAllStringFunc(rules[r.IntN(len(rules))], func(s string) string { return expand(s[1:2], depth) })
	}
	return fmt.Sprintf(programFrame, expand("B", 3)+";")
}
