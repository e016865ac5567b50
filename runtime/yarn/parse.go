package yarn

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// maxNesting limits blocks, options and brackets within one another.
const maxNesting = 200

// parser reads a file line by line. At a fault it panics with a Diagnostic, which Parse recovers.
type parser struct {
	script *Script
	lines  []sourceLine
	next   int
	depth  int

	node *Node
	keys map[string]int // how often each has come in the node
}

// sourceLine is a line that is neither blank nor a comment.
type sourceLine struct {
	text           string // trimmed
	number, offset int
	indent         int
	afterBlank     bool // which ends a group of options
}

// Parse reads the text of a .yarn file, whose lines end in "\n". An error is a diag.Diagnostic with its line.
func Parse(source string) (_ *Script, err error) {
	p := &parser{script: &Script{byTitle: map[string]*Node{}, declared: map[string]*expression{}}, lines: linesOf(source)}
	defer catch(&err)
	for p.next < len(p.lines) {
		p.readNode()
	}
	return p.script, nil
}

func linesOf(source string) (lines []sourceLine) {
	number, offset, blank := 0, 0, false
	for line := range strings.Lines(source) {
		number++
		text := strings.TrimSpace(line)
		if margin := line[:strings.Index(line, text)]; text != "" && !strings.HasPrefix(text, "//") {
			lines = append(lines, sourceLine{text, number, offset + len(margin), len([]rune(margin)) + 7*strings.Count(margin, "\t"), blank})
		}
		offset, blank = offset+len(line), text == "" || blank && strings.HasPrefix(text, "//")
	}
	return lines
}

func fail(line int, hint, format string, args ...any) {
	d := diag.Errorf(diag.Place{Line: line}, format, args...)
	d.Hint = hint
	panic(d)
}

// catch, when it is deferred, turns the panic of fail into an error.
func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case diag.Diagnostic:
		*err = fault
	default:
		panic(fault)
	}
}

const nodeShape = `a node is "title: Start", then a line of ---, its lines, and a line of ===`

func (p *parser) readNode() {
	p.node, p.keys = &Node{byKey: map[string]int{}}, map[string]int{}
	first := p.lines[p.next]
	for ; ; p.next++ {
		if p.next == len(p.lines) {
			if p.node.Title == "" && strings.HasPrefix(first.text, "#") {
				return
			}
			fail(first.number, nodeShape, "this node has no line of --- before its text")
		}
		if l := p.lines[p.next]; strings.HasPrefix(l.text, "---") {
			break
		} else if !strings.HasPrefix(l.text, "#") { // a tag of the whole file
			p.header(l)
		}
	}
	if p.next++; p.node.Title == "" {
		fail(first.number, nodeShape, "this node has no title")
	}
	if end := p.block(-1); end != "" {
		fail(p.lines[p.next].number, "", "<<%s>> has nothing to end or follow", end)
	}
	p.next++ // the last node may lack its ===
	p.script.Nodes, p.script.byTitle[p.node.Title] = append(p.script.Nodes, p.node), p.node
}

func (p *parser) header(l sourceLine) {
	key, text, found := strings.Cut(l.text, ":")
	text, _, _ = strings.Cut(text, "//")
	switch key, text = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(text); {
	case value.IsConflictMark(l.text):
		fail(l.number, "resolve the conflict first", "a merge-conflict mark")
	case !found || strings.ContainsAny(key, " \t<>"):
		fail(l.number, nodeShape, "this line is outside any node's text")
	case key == "when":
		fail(l.number, "give each node a title of its own, and choose among them with <<if>> and <<jump>>", "node groups are not read")
	case key != "title":
	case p.node.Title != "":
		fail(l.number, nodeShape, "the node %s already has a title", p.node.Title)
	case p.script.byTitle[text] != nil:
		if i := slices.IndexFunc(p.lines[p.next:], func(l sourceLine) bool { return strings.HasPrefix(l.text, "when:") || l.text == "---" }); i >= 0 && p.lines[p.next+i].text != "---" {
			p.header(p.lines[p.next+i])
		}
		fail(l.number, "", "there is already a node %s, at line %d", text, p.script.byTitle[text].Line)
	default:
		p.node.Title, p.node.Line = text, l.number
	}
}

// block reads statements that are indented beyond some depth. It stops before a command that ends
// a block, and returns that command's word.
func (p *parser) block(beyond int) (end string) {
	if p.depth++; p.depth > maxNesting {
		fail(p.lines[p.next-1].number, "", "blocks and options nest more than %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	for p.next < len(p.lines) {
		l := p.lines[p.next]
		switch word := commandWord(l.text); {
		case value.IsConflictMark(l.text):
			fail(l.number, "resolve the conflict first", "a merge-conflict mark")
		case strings.HasPrefix(l.text, "===") || l.indent <= beyond:
			return ""
		case l.text == "---":
			fail(l.number, nodeShape, "a node begins here, but %s has not ended", p.node.Title)
		case word == "elseif" || word == "else" || word == "endif" || word == "endonce":
			return word
		case strings.HasPrefix(l.text, "->"):
			p.options(l.indent)
		case strings.HasPrefix(l.text, "=>"):
			fail(l.number, "choose a line with <<if dice(2) == 1>>", "line groups are not read")
		case strings.HasPrefix(l.text, "<<"):
			p.command(word, p.take())
		default:
			s := p.take()
			words, guard := s.line(true)
			p.add(step{do: say, line: l.number, key: p.key(words, l.text), text: words, guard: guard})
		}
	}
	return ""
}

// take returns a scanner of the next line.
func (p *parser) take() *scanner {
	p.next++
	return &scanner{sourceLine: p.lines[p.next-1], script: p.script}
}

func (p *parser) add(s step) (index int) {
	if index = len(p.node.steps); s.key != "" {
		p.node.byKey[s.key] = index
	}
	p.node.steps = append(p.node.steps, s)
	return index
}

// key names a line by its line tag, or else by what is written, and by how many like it came before.
func (p *parser) key(words *text, written string) string {
	key := written
	if words != nil {
		if i := slices.IndexFunc(words.tags, func(tag string) bool { return strings.HasPrefix(tag, "line:") }); i >= 0 {
			key = words.tags[i]
		}
	}
	if p.keys[key]++; p.keys[key] > 1 {
		return fmt.Sprint(key, "\n", p.keys[key])
	}
	return key
}

// land has some steps go on with the next one to be added.
func (p *parser) land(steps ...int) {
	for _, i := range steps {
		p.node.steps[i].target = len(p.node.steps)
	}
}

func (p *parser) options(indent int) {
	first := p.lines[p.next]
	at := p.add(step{do: offer, line: first.number, key: p.key(nil, "options "+first.text)})
	exits := []int{at}
	for p.next < len(p.lines) {
		l := p.lines[p.next]
		if !strings.HasPrefix(l.text, "->") || l.indent != indent || l != first && l.afterBlank {
			break
		}
		s := p.take()
		s.at = len("->")
		words, guard := s.line(false)
		o := option{words, guard, p.key(words, l.text), l.number, len(p.node.steps)}
		p.node.steps[at].options = append(p.node.steps[at].options, o)
		p.block(indent)
		exits = append(exits, p.add(step{do: skip}))
	}
	p.land(exits...)
}

// commandWord returns the first word of a command, or "" for any other line.
func commandWord(line string) string {
	rest, isCommand := strings.CutPrefix(line, "<<")
	if !isCommand {
		return ""
	}
	s := scanner{sourceLine: sourceLine{text: rest}}
	return s.word()
}

func (p *parser) command(word string, s *scanner) {
	s.at = len("<<")
	whole := *s
	s.word()
	made := step{line: s.number}
	switch word {
	case "if", "once":
		p.conditional(word, s)
		return
	case "enum", "case", "endenum":
		fail(s.number, "use a variable that holds a text", "enums are not read")
	case "declare":
		name := s.variable(true)
		s.needs("=", "to")
		p.script.declared[name] = s.expression()
		if s.accept("as") {
			s.word()
		}
		s.close()
		return
	case "set":
		made.do, made.name = set, s.variable(true)
		operator := s.needs("=", "to", "+=", "-=", "*=", "/=", "%=")
		if made.value = s.expression(); len(operator) == 2 && operator != "to" {
			made.value = &expression{operator: operator[:1], operands: []*expression{{variable: made.name}, made.value}}
		}
	case "jump", "detour":
		if made.do, made.value = jump, s.destination(); word == "detour" {
			made.do = detour
		}
		if title := made.value.constant; title.IsSet() {
			p.node.Links = append(p.node.Links, Link{title.Str(), s.number, word == "detour"})
		}
	case "wait":
		if made.do = wait; s.accept("{") {
			made.value = s.inBraces()
		} else {
			made.value = s.expression()
		}
	case "return":
		made.do = leave
	case "stop":
		made.do = stop
	default:
		s = &whole
		made.do, made.text = command, s.commandText()
	}
	s.close()
	made.key = p.key(nil, s.text)
	p.add(made)
}

// conditional reads an if or a once, from after its word to its end.
func (p *parser) conditional(word string, s *scanner) {
	opening, first := s.number, guard{once: word == "once"}
	if word == "if" || s.accept("if") {
		first.when = s.expression()
	}
	s.close()
	var exits []int
	test := p.add(step{do: branch, line: opening, key: p.key(nil, s.text), guard: first})
	for {
		end := p.block(-1)
		if end == "" {
			fail(opening, "", "this <<%s>> has no <<end%s>>", word, word)
		}
		s = p.take()
		s.at = len("<<")
		s.word()
		if end == "end"+word {
			s.close()
			break
		}
		if test < 0 || end != "else" && (end != "elseif" || word != "if") {
			fail(s.number, "", "<<%s>> does not fit the <<%s>> of line %d", end, word, opening)
		}
		exits = append(exits, p.add(step{do: skip}))
		p.land(test)
		if test = -1; end == "elseif" || s.accept("if") {
			test = p.add(step{do: branch, line: s.number, guard: guard{when: s.expression()}})
		}
		s.close()
	}
	if p.land(exits...); test >= 0 {
		p.land(test)
	}
}
