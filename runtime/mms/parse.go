// Package mms reads and writes the compact text form of scenes. It translates between that
// text and the Value that the scene's JSON file would hold, and loses nothing either way.
package mms

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Tree is a parsed file. What its names mean depends on the Definitions, and its Header says which those are.
type Tree struct {
	// Today gives Document today's name for a component or, if one is given, for a field of it. It may be nil.
	Today func(component, name string) string

	text     string
	first    int
	root     statement
	uses     []use // in the order of the text
	handles  handles
	nesting  int // of its deepest value
	warnings []diag.Diagnostic
}

type kind uint8

const (
	kindNode     kind = iota // Name.call() { … }
	kindAssign               // name = value, or name { table }
	kindCall                 // name(arguments)
	kindDeclared             // include, define, component, blueprint or override
	kindLet
	kindMention // a bound node, standing alone
	kindBare    // any other value, standing alone
	kindEnd     // the comments at the end of a block
)

// statement is one item of a block, or one call in a node's head. Its values are already computed.
type statement struct {
	kind       kind
	head       bool // a call in the head
	exact      bool // the name was in quotes, so it is not respelled
	opaque     bool // it uses something that cannot be computed here
	units      bool // a number in it has a suffix
	start, end int32
	name       string
	value      value.Value // of a call, the list of its arguments
	parts      []statement // a node's head calls and then its body; the T of a blueprint or override
	rare       *rarities
}

type rarities struct {
	comments []comment
	binding  *binding
}

func (s *statement) rarities() *rarities {
	if s.rare == nil {
		s.rare = &rarities{}
	}
	return s.rare
}

// binding is what a let names: a value or a node.
type binding struct {
	at     int // the offset of the let
	value  value.Value
	opaque *statement // the text of a value that cannot be computed
	node   *statement
	thing  *thing // if the node is a T
	size   int    // of the text of node or opaque, with what it mentions
	used   bool
	placed bool // a mention says where the node sits
}

// use is a place where a bound name was read.
type use struct {
	start, end int
	*binding
	mention  bool
	receiver bool // a call on it follows
	// The value that the name gives with the indexes after it, and where those end.
	result    value.Value
	resultEnd int
}

func isThing(name string) bool {
	return name == "T" || strings.EqualFold(name, "Thing") || strings.EqualFold(name, "Transform")
}

// deepestBlock leaves room for a component, a keyframe and an action inside the deepest Thing.
const deepestBlock = record.MaxDepth + 8

type parser struct {
	scanner
	tree     *Tree
	scope    map[string][]*binding // the innermost is last
	declared []string              // the names in scope, in order
	things   int

	// The state of the statement that is being read.
	opaque, units bool
	path          []string // from its value down to the part that is being read

	expanded int // the size of all that bound names stood for
	stack    []statement
	partSlab slab[statement]
	itemSlab slab[value.Value]
	items    []value.Value
}

// Parse reads MMS text. Positions count from base, as in value.ParseAt.
// An error is a diag.Diagnostic that holds an offset, and comes with the Tree of what stood before it.
func Parse(text string, base int) (*Tree, error) {
	t := &Tree{text: text, first: base + 1}
	t.handles.start(text)
	p := parser{scanner: scanner{text: text, first: t.first}, tree: t, scope: map[string][]*binding{}}
	p.heading(&t.root)
	for p.separators(); p.i < len(text); p.separators() {
		if s := p.statement(0); p.err == nil {
			p.push(s)
		}
	}
	p.close(&t.root, 0, len(text))
	return t, p.err
}

func (p *parser) push(s statement) {
	if len(p.stack) == cap(p.stack) {
		p.stack = slices.Grow(p.stack, len(p.stack)) // append alone would copy a long list many more times
	}
	p.stack = append(p.stack, s)
}

// close ends a block: the statements from base on become the node's parts.
func (p *parser) close(node *statement, base, end int) {
	if comments := p.take(end); comments != nil {
		p.push(statement{kind: kindEnd, rare: &rarities{comments: comments}})
	}
	if node == &p.tree.root {
		node.parts = p.stack
		return
	}
	node.parts = append(p.partSlab.take(len(p.stack)-base), p.stack[base:]...)
	p.stack = p.stack[:base]
}

func (p *parser) statement(depth int) statement {
	c := p.peek()
	s := statement{start: int32(p.i)}
	p.opaque, p.units = false, false
	s.addComments(p.take(p.i))
	if s.exact = isQuote(c); s.exact {
		s.name = p.quoted()
	} else {
		s.name = p.needWord("a Thing, a component or name = value")
	}
	switch next := p.peek(); {
	case next == '=' && !value.IsConflictMark(p.text[p.i:]) || next == ':':
		p.advance(1)
		s.kind, s.value = kindAssign, p.expression(depth)
	case s.exact:
		s.kind, s.value = kindBare, value.Str(s.name).WithPos(p.first+int(s.start))
	default:
		p.worded(&s, depth)
	}
	p.finish(&s)
	return s
}

func (p *parser) finish(s *statement) {
	if s.end = int32(p.last); s.kind != kindNode {
		s.opaque, s.units = s.opaque || p.opaque, p.units
	}
	p.tree.handles.note(s)
	if !s.head {
		p.keepComments(s)
	}
}

// worded reads the rest of a statement that starts with a name and is no assignment.
func (p *parser) worded(s *statement, depth int) {
	next := p.peek()
	p.refuseUnsupported(s.name, int(s.start))
	switch b := p.bound(s.name); {
	case s.name == "let":
		p.let(s, depth)
	case b != nil && b.node != nil && next != '.' && next != '(' && next != '{':
		p.mention(s, b)
	case b == nil && isCapital(s.name):
		p.node(s, depth)
	case p.declaration(s, depth):
	case next == '{':
		s.kind, s.value = kindAssign, p.expression(depth)
	case next == '(' && s.name != "query":
		s.kind, s.value = kindCall, p.arguments(depth)
		for p.peek() == '.' {
			p.member(value.Value{}, depth)
		}
	default:
		p.i = int(s.start)
		for len(p.pending) > 0 && p.pending[len(p.pending)-1].start > p.i {
			p.pending = p.pending[:len(p.pending)-1]
		}
		s.kind, s.value, s.opaque = kindBare, p.expression(depth), b == nil
	}
}

func (p *parser) refuseUnsupported(word string, offset int) {
	switch word {
	case "import":
		p.fail(offset, `include "file.mms" brings in another file's components and blueprints`, `"import" is not supported`)
	case "fn", "for", "while", "if", "else", "export", "return":
		p.fail(offset, "a scene holds no code of this kind; use a blueprint, a flow or a script", "%q is not supported", word)
	}
}

// node reads the head and body that follow a capitalised name.
func (p *parser) node(s *statement, depth int) *thing {
	if depth >= deepestBlock {
		p.fail(int(s.start), "", "this passes the limit of nesting %d deep", record.MaxDepth)
	}
	t := p.tree.handles.open(s)
	if isThing(s.name) {
		if p.things++; p.things > 2*record.MaxThings {
			p.fail(int(s.start), "", "this passes the limit of %d Things", record.MaxThings)
		}
	}
	base := len(p.stack)
	if s.opaque = p.peek() == '('; s.opaque {
		p.arguments(depth)
	}
	for p.peek() == '.' {
		p.push(p.headCall(depth))
	}
	end := p.last
	if open := p.i; p.accept('{') {
		s.addComments(p.take(open))
		end = p.block(open, depth+1)
	} else {
		s.addComments(p.take(end))
	}
	p.close(s, base, end)
	p.tree.handles.close(t)
	s.end = int32(p.last)
	return t
}

func (p *parser) headCall(depth int) statement {
	call := statement{kind: kindCall, head: true, start: int32(p.i), value: value.List()}
	p.opaque, p.units = false, false
	p.advance(1)
	if call.name = p.needWord("the name of a call"); p.peek() == '(' {
		call.value = p.arguments(depth)
	}
	call.addComments(p.takeBetween(int(call.start), p.last))
	p.finish(&call)
	return call
}

// block pushes the statements up to the closing brace, and returns where that is.
func (p *parser) block(open, depth int) int {
	outer, path := len(p.declared), p.path
	p.path = nil
	for p.more(open, '}') {
		p.push(p.statement(depth))
	}
	for _, name := range p.declared[outer:] {
		p.scope[name] = p.scope[name][:len(p.scope[name])-1]
	}
	p.declared, p.path = p.declared[:outer], path
	return p.last
}

// declaration reads one of the statements that start with a word of their own.
func (p *parser) declaration(s *statement, depth int) bool {
	next := p.peek()
	switch {
	case next == '(' || next == '.':
		return false
	case s.name == "include" || s.name == "component":
		s.value = p.expression(depth)
	case s.name == "define" && next == '{':
		s.value = p.table(depth)
	case s.name == "define":
		id := p.label(depth)
		if p.peek() != '{' {
			p.unexpected(`"{"`)
		}
		rest := p.table(depth)
		s.value = value.Record(append([]value.Member{{Key: "id", Value: id, Pos: id.Pos()}}, rest.Members()...)...).WithPos(id.Pos())
		p.refuseRepeats(s.value.Members())
	case s.name == "blueprint" || s.name == "override":
		if s.name == "blueprint" {
			s.value = p.label(depth)
		} else {
			s.value = p.operand(depth)
		}
		s.addComments(p.take(p.last))
		p.peek()
		node := statement{start: int32(p.i), name: "T"}
		if p.peek() != '{' && !isThing(p.word()) {
			p.fail(int(node.start), "", "expected T and the Thing's body after %s %s", s.name, s.value)
		}
		p.node(&node, depth)
		s.parts, p.opaque, p.units = []statement{node}, false, false
	default:
		return false
	}
	s.kind = kindDeclared
	return true
}

// label reads an id, which may be a bare word.
func (p *parser) label(depth int) value.Value {
	p.peek()
	start := p.i
	if size := wordSize(p.text[start:]); size > 0 && p.bound(p.text[start:start+size]) == nil {
		return value.Str(p.word()).WithPos(p.first + start)
	}
	return p.operand(depth)
}

func (p *parser) bound(name string) *binding {
	if len(p.declared) == 0 || len(p.scope[name]) == 0 {
		return nil
	}
	return p.scope[name][len(p.scope[name])-1]
}

func (p *parser) let(s *statement, depth int) {
	name := p.needWord("a name after let")
	p.expect('=')
	p.peek()
	b, node, before := &binding{at: int(s.start)}, &statement{start: int32(p.i)}, p.expanded
	if word := p.text[p.i:][:wordSize(p.text[p.i:])]; isCapital(word) && p.bound(word) == nil && p.opensNode(word) {
		s.addComments(p.take(p.i))
		node.name = p.word()
		b.node, b.thing = node, p.node(node, depth)
		p.opaque, p.units = false, false
	} else if b.value = p.expression(depth); p.opaque {
		b.opaque = node
	}
	if node.end, b.size = int32(p.last), p.last-int(node.start)+p.expanded-before; b.thing != nil {
		b.size = 0 // it is placed once at most
	}
	s.kind, s.rarities().binding = kindLet, b
	p.scope[name], p.declared = append(p.scope[name], b), append(p.declared, name)
}

// opensNode tells a node from a capitalised bare word, with the word next in the text.
func (p *parser) opensNode(word string) bool {
	ahead := scanner{text: p.text, i: p.i + len(word)}
	next := ahead.peek()
	return isThing(word) || next == '.' || next == '{' || next == '('
}

func (p *parser) mention(s *statement, b *binding) {
	if b.thing != nil && b.placed {
		p.fail(int(s.start), "a Thing sits in one place; make a blueprint to have copies of it", "%s is placed a second time", s.name)
	}
	p.spend(int(s.start), b.size)
	if b.placed = true; b.thing != nil {
		b.thing.parent = p.tree.handles.current
	}
	s.kind, s.rarities().binding = kindMention, b
	p.tree.uses = append(p.tree.uses, use{start: int(s.start), end: p.last, binding: b, mention: true})
}

// spend bounds what bound names stand for, since a few lines that double each other could fill any memory.
func (p *parser) spend(offset, size int) {
	if p.expanded += size; p.expanded > 1<<22+8*len(p.text) {
		p.fail(offset, "", "this passes the limit of what let can repeat: 4 MB, and eight times the file's size")
	}
}
