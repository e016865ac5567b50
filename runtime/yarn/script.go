// Package yarn reads and runs dialogue in Yarn Spinner's .yarn format.
//
// A Script never changes once it is read. All that a conversation knows is in a State, which is plain data.
package yarn

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
)

// Script is one .yarn file.
type Script struct {
	Nodes []*Node
	// Variables lists each place where a variable is named, in the order of the file.
	Variables []Mention

	byTitle  map[string]*Node
	declared map[string]*expression
}

// Mention is a variable's name where it is written, after its "$".
type Mention struct {
	Name         string
	Line, Offset int  // the offset counts bytes from the start of the file
	Gives        bool // it is declared or set here
}

// Node is one passage of a Script.
type Node struct {
	Title string
	Line  int // of its title
	Links []Link

	steps []step
	byKey map[string]int
}

// Link is a jump or a detour to a node whose title is written out.
type Link struct {
	To     string
	Line   int
	Detour bool
}

// step is one instruction of a node.
type step struct {
	do   verb
	line int
	// key names the step within its node by what is written there, so that a saved game outlasts edits around it.
	key string

	guard   guard       // of a line, or of a branch, which goes to target if it does not hold
	text    *text       // of a line or a command
	name    string      // of the variable to set
	value   *expression // to set, to wait for, or the node to go to
	target  int
	options []option
}

type verb uint8

const (
	say verb = iota
	offer
	command
	set
	branch
	skip
	jump
	detour
	leave
	stop
	wait
)

// guard is the condition of a line, an option or a block.
type guard struct {
	when *expression // nil is always
	once bool
}

type option struct {
	text   *text
	guard  guard
	key    string
	line   int
	target int
}

// Node returns the node with a title, or nil.
func (s *Script) Node(title string) *Node { return s.byTitle[title] }

// Titles returns those of the nodes, in order.
func (s *Script) Titles() (titles []string) {
	for _, n := range s.Nodes {
		titles = append(titles, n.Title)
	}
	return titles
}

func (s *Script) unknownNode(title string, line int) diag.Diagnostic {
	d := diag.Unknown("the dialogue", "node", title, s.Titles())
	d.Line = line
	return d
}

// Problems finds the jumps to nowhere, and the variables that are read but that nothing gives a value.
// Those of the game need none.
func (s *Script) Problems(ofTheGame []string) (problems []diag.Diagnostic) {
	for _, n := range s.Nodes {
		for _, link := range n.Links {
			if s.byTitle[link.To] == nil {
				problems = append(problems, s.unknownNode(link.To, link.Line))
			}
		}
	}
	known := map[string]bool{}
	for _, m := range s.Variables {
		known[m.Name] = known[m.Name] || m.Gives
	}
	for _, m := range s.Variables {
		if !known[m.Name] && !slices.Contains(ofTheGame, m.Name) {
			d := diag.Warningf(diag.Place{Line: m.Line}, "$%s is no variable of the game, and this file neither declares nor sets it", m.Name)
			d.Hint = diag.Suggest(m.Name, ofTheGame)
			known[m.Name], problems = true, append(problems, d)
		}
	}
	return problems
}

// spoken yields every line and option, each with its line in the file.
func (s *Script) spoken(yield func(line int, t *text) bool) {
	for _, n := range s.Nodes {
		for _, step := range n.steps {
			if step.do == say && !yield(step.line, step.text) || slices.ContainsFunc(step.options, func(o option) bool { return !yield(o.line, o.text) }) {
				return
			}
		}
	}
}

// Words yields the plain words of every line and option, each with its line in the file.
func (s *Script) Words(yield func(line int, words string) bool) {
	for line, t := range s.spoken {
		var words strings.Builder
		for _, p := range slices.Concat(t.speaker, t.pieces) {
			words.WriteString(p.words)
		}
		if !yield(line, words.String()) {
			return
		}
	}
}

// RenameVariable returns the text that the Script was read from, with a variable under another name.
func (s *Script) RenameVariable(source, from, to string) string {
	var out strings.Builder
	done := 0
	for _, m := range s.Variables {
		if m.Name == from {
			out.WriteString(source[done:m.Offset] + to)
			done = m.Offset + len(from)
		}
	}
	return out.String() + source[done:]
}
