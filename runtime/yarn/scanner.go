package yarn

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/value"
)

// scanner reads the words of one line.
type scanner struct {
	sourceLine
	script *Script
	at     int
	depth  int
}

func (s *scanner) rest() string { return s.text[s.at:] }

func (s *scanner) skipSpace() { s.while(unicode.IsSpace) }

func inName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// while reads as many characters as pass a test.
func (s *scanner) while(test func(rune) bool) string {
	start := s.at
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.rest(), test))
	return s.text[start:s.at]
}

func (s *scanner) word() string {
	s.skipSpace()
	return s.while(inName)
}

// accept reads a mark or a whole word, if that comes next.
func (s *scanner) accept(token string) bool {
	s.skipSpace()
	after, found := strings.CutPrefix(s.rest(), token)
	if next, _ := utf8.DecodeRuneInString(after); !found || inName(rune(token[0])) && inName(next) {
		return false
	}
	s.at += len(token)
	return true
}

// needs reads one of some tokens, and returns it.
func (s *scanner) needs(tokens ...string) string {
	for _, token := range tokens {
		if s.accept(token) {
			return token
		}
	}
	s.expected(tokens[0])
	return ""
}

func (s *scanner) expected(what string) {
	if s.skipSpace(); s.rest() == "" {
		fail(s.number, "", "expected %s before the end of the line", what)
	}
	fail(s.number, "", "expected %s, not %.20q", what, s.rest())
}

// close reads the end of a command, after which only tags and a comment may come.
func (s *scanner) close() {
	s.needs(">>")
	s.tags()
}

// tags reads to the end of the line.
func (s *scanner) tags() (tags []string) {
	for s.accept("#") {
		tags = append(tags, s.while(func(r rune) bool { return !unicode.IsSpace(r) && r != '#' }))
	}
	if s.rest() != "" && !strings.HasPrefix(s.rest(), "//") {
		fail(s.number, `each command has a line of its own; in text, write \# for a # and \<\< for <<`, "expected the end of the line, not %.20q", s.rest())
	}
	return tags
}

func (s *scanner) variable(gives bool) string {
	if !s.accept("$") {
		s.expected("a variable, such as $gold")
	}
	m := Mention{Line: s.number, Offset: s.offset + s.at, Gives: gives}
	if m.Name = s.while(inName); m.Name == "" {
		s.expected("a name after $")
	}
	s.script.Variables = append(s.script.Variables, m)
	return m.Name
}

// destination reads a node's title, or an expression in braces.
func (s *scanner) destination() *expression {
	if s.accept("{") {
		return s.inBraces()
	}
	title := strings.TrimSpace(s.while(func(r rune) bool { return r != '>' }))
	if title == "" {
		s.expected("the title of a node")
	}
	return &expression{constant: value.Str(title)}
}

// inBraces reads an expression from after its opening brace.
func (s *scanner) inBraces() *expression {
	e := s.expression()
	s.needs("}")
	return e
}

// levels holds the ways to write each operator that stands between two values, the loosest first.
var levels = [][][]string{
	{{"and", "&&"}, {"or", "||"}, {"xor", "^"}},
	{{"==", "is", "eq"}, {"!=", "neq"}},
	{{"<=", "lte"}, {">=", "gte"}, {"<", "lt"}, {">", "gt"}},
	{{"+"}, {"-"}},
	{{"*"}, {"/"}, {"%"}},
}

func (s *scanner) expression() *expression { return s.binary(0) }

func (s *scanner) binary(level int) *expression {
	if level == len(levels) {
		return s.operand()
	}
	left := s.binary(level + 1)
	for count := 0; ; count++ {
		operator := s.operator(level)
		if operator == "" {
			return left
		}
		if count > maxNesting {
			fail(s.number, "", "this expression is too long")
		}
		left = &expression{operator: operator, operands: []*expression{left, s.binary(level + 1)}}
	}
}

func (s *scanner) operator(level int) string {
	if s.skipSpace(); strings.HasPrefix(s.rest(), ">>") {
		return ""
	}
	for _, spellings := range levels[level] {
		for _, spelling := range spellings {
			if s.accept(spelling) {
				return spellings[0]
			}
		}
	}
	return ""
}

func (s *scanner) operand() *expression {
	if s.depth++; s.depth > maxNesting {
		fail(s.number, "", "this expression nests more than %d deep", maxNesting)
	}
	defer func() { s.depth-- }()
	switch {
	case s.accept("-"):
		return &expression{operator: "-", operands: []*expression{{constant: value.Num(0)}, s.operand()}}
	case s.accept("!"), s.accept("not"):
		return &expression{operator: "not", operands: []*expression{s.operand()}}
	case s.accept("("):
		inner := s.expression()
		s.needs(")")
		return inner
	case s.accept("true"):
		return &expression{constant: value.Bool(true)}
	case s.accept("false"):
		return &expression{constant: value.Bool(false)}
	case s.accept(`"`):
		return &expression{constant: value.Str(s.quoted())}
	case strings.HasPrefix(s.rest(), "$"):
		return &expression{variable: s.variable(false)}
	}
	if digits := s.while(func(r rune) bool { return r == '.' || r >= '0' && r <= '9' }); digits != "" {
		n, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			fail(s.number, "", "%.20q is not a number", digits)
		}
		return &expression{constant: value.Num(n)}
	}
	return s.call()
}

// quoted reads a text from after its first quote.
func (s *scanner) quoted() string {
	var out strings.Builder
	for ; s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		}
		out.WriteByte(s.text[s.at])
	}
	s.needs(`"`)
	return out.String()
}

func (s *scanner) call() *expression {
	e := &expression{operator: s.word()}
	switch {
	case e.operator == "":
		s.expected("a value")
	case strings.HasPrefix(s.rest(), "."):
		fail(s.number, "use a variable that holds a text", "enums are not read")
	case !s.accept("("):
		fail(s.number, `write $`+e.operator+` for a variable, or "`+e.operator+`" for a text`, "%s is not a value", e.operator)
	}
	for !s.accept(")") {
		if len(e.operands) > 0 {
			s.needs(",")
		}
		e.operands = append(e.operands, s.expression())
	}
	checkCall(e, s.number)
	return e
}
