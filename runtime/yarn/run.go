package yarn

import (
	"slices"
	"strings"

	"diorama/runtime/value"
)

// Game is what a conversation needs of the game around it.
type Game interface {
	// Variable returns the game's variable of a name, for reading and writing, or nil if it has none.
	Variable(name string) *value.Value
	Random() float64
}

// State is all that a conversation knows. The zero State is none, with nothing remembered.
type State struct {
	// At lists the nodes that have been entered and not left, each as [title, the key of its step].
	At value.Value
	// Memory outlasts a conversation, and may be shared by many: a record of "variables", "visits" and "seen".
	Memory value.Value
}

// Run moves a State on through a Script. After an error the conversation is over.
type Run struct {
	Script *Script
	// File tells the Script's nodes from those of the same title in others.
	File string
	Game Game
	// Translate, unless it is nil, gives a line or an option in another language, before its values are filled in.
	Translate func(text string) (string, bool)
	State

	stack []place
	line  int
	spent int
}

type place struct {
	node *Node
	step int
}

// Kind says what a conversation has come to.
type Kind uint8

// The kinds.
const (
	Ended Kind = iota
	Line
	Choices // if none is enabled, Next goes on without one
	Command
	Wait
)

// Moment is where a conversation stops to be shown.
type Moment struct {
	Kind          Kind
	Number        int    // of its line in the file
	Speaker, Text string // of a Line; a Command has a Text
	Spans         []Span // the Text of a Line, with its markup
	Tags          []string
	Choices       []Choice
	Seconds       float64
}

// Choice is one option.
type Choice struct {
	Text    string
	Spans   []Span
	Enabled bool
}

// The limits of one move, for a conversation that goes round and round without a word.
const (
	maxWork    = 100_000
	maxDetours = 100
)

func (r *Run) spend() {
	if r.spent++; r.spent > maxWork {
		fail(r.line, "", "the dialogue goes round and round here, and says nothing")
	}
}

// Start begins a conversation at a node.
func (r *Run) Start(title string) (Moment, error) {
	r.At = value.Value{}
	return r.move(func() { r.enter(title) })
}

// Next goes on from a Moment.
func (r *Run) Next() (Moment, error) {
	return r.move(func() {
		if at := r.top(); at != nil && at.step >= 0 && at.node.steps[at.step].do == offer {
			at.step = at.node.steps[at.step].target - 1
		}
	})
}

// Choose goes on with one of the Choices, from 0. If the Script has lost it since, they are offered again.
func (r *Run) Choose(index int) (Moment, error) {
	return r.move(func() {
		at := r.top()
		if at == nil || at.step < 0 {
			return
		}
		if options := at.node.steps[at.step].options; index >= 0 && index < len(options) {
			r.markSeen(options[index].guard, options[index].key)
			at.step = options[index].target
		}
		at.step--
	})
}

// move takes up At, makes a change, and runs from the step after the one that it leaves on top.
func (r *Run) move(change func()) (m Moment, err error) {
	r.stack, r.spent, r.line = nil, 0, 0
	defer func() {
		if err != nil {
			r.stack = nil
		}
		var at []value.Value
		for _, p := range r.stack {
			key := ""
			if p.step >= 0 {
				key = p.node.steps[p.step].key
			}
			at = append(at, value.Strings([]string{p.node.Title, key}))
		}
		r.At = value.List(at...)
	}()
	defer catch(&err)
	for _, at := range r.At.Items() {
		r.enter(at.Item(0).Str())
		if step, found := r.top().node.byKey[at.Item(1).Str()]; found { // or the line has been edited, and the node starts again
			r.top().step = step
		}
	}
	change()
	for len(r.stack) > 0 {
		at := r.top()
		if at.step++; at.step == len(at.node.steps) {
			r.leave(1)
		} else if m, stops := r.perform(&at.node.steps[at.step]); stops {
			m.Number = r.line
			return m, nil
		}
	}
	return Moment{}, nil
}

func (r *Run) top() *place {
	if len(r.stack) == 0 {
		return nil
	}
	return &r.stack[len(r.stack)-1]
}

func (r *Run) enter(title string) {
	if r.Script.Node(title) == nil {
		panic(r.Script.unknownNode(title, r.line))
	}
	if len(r.stack) >= maxDetours {
		fail(r.line, "", "detours nest more than %d deep", maxDetours)
	}
	r.stack = append(r.stack, place{r.Script.Node(title), -1})
}

// leave counts a visit to each of so many nodes, from the innermost.
func (r *Run) leave(count int) {
	for range count {
		title := r.top().node.Title
		r.remember("visits", r.File+" "+title, value.Int(r.visits(title)+1))
		r.stack = r.stack[:len(r.stack)-1]
	}
}

// said words a line. Its Speaker is never translated, since the game may ask who that is.
func (r *Run) said(s *step) Moment {
	m := Moment{Kind: Line, Speaker: strings.TrimSpace(r.plain(s.text.speaker)), Tags: s.text.tags}
	stillOpen := slices.DeleteFunc(slices.Clone(s.text.speaker), func(p piece) bool { return p.tag == nil || p.tag.opens && p.tag.closes })
	m.Spans = trimmed(r.spans(append(stillOpen, r.translated(s.text)...), &m.Speaker))
	m.Text = joinSpans(m.Spans)
	return m
}

func (r *Run) perform(s *step) (m Moment, stops bool) {
	r.line = s.line
	switch r.spend(); s.do {
	case say:
		if !r.holds(s.guard, s.key) {
			break
		}
		r.markSeen(s.guard, s.key)
		return r.said(s), true
	case offer:
		m.Kind = Choices
		for _, o := range s.options {
			r.line = o.line
			spans := trimmed(r.spans(r.translated(o.text), nil))
			m.Choices = append(m.Choices, Choice{joinSpans(spans), spans, r.holds(o.guard, o.key)})
		}
		r.line = s.line
		return m, true
	case command:
		return Moment{Kind: Command, Text: strings.TrimSpace(r.plain(s.text.pieces))}, true
	case wait:
		return Moment{Kind: Wait, Seconds: r.number(r.evaluate(s.value))}, true
	case set:
		if v, own := r.evaluate(s.value), r.Game.Variable(s.name); own != nil {
			*own = v.Or(value.Num(0))
		} else {
			r.remember("variables", s.name, v)
		}
	case branch:
		if r.holds(s.guard, s.key) {
			r.markSeen(s.guard, s.key)
			break
		}
		fallthrough
	case skip:
		r.top().step = s.target - 1
	case jump:
		title := shown(r.evaluate(s.value))
		r.leave(len(r.stack))
		r.enter(title)
	case detour:
		r.enter(shown(r.evaluate(s.value)))
	case leave:
		r.leave(1)
	case stop:
		r.leave(len(r.stack))
	}
	return m, false
}

func (r *Run) seenKey(key string) string { return r.File + " " + r.top().node.Title + " " + key }

func (r *Run) holds(g guard, key string) bool {
	return !(g.once && r.Memory.Get("seen").Get(r.seenKey(key)).Bool()) && (g.when == nil || isTrue(r.evaluate(g.when)))
}

func (r *Run) markSeen(g guard, key string) {
	if g.once {
		r.remember("seen", r.seenKey(key), value.Bool(true))
	}
}

func (r *Run) remember(part, key string, v value.Value) {
	r.Memory = r.Memory.With(part, r.Memory.Get(part).With(key, v))
}

// visits counts how often a node has been left: this Script's, or else the first of that title in another.
func (r *Run) visits(title string) int {
	all := r.Memory.Get("visits")
	if r.Script.Node(title) != nil {
		return all.Get(r.File + " " + title).Int()
	}
	for _, m := range all.Members() {
		if strings.HasSuffix(m.Key, " "+title) {
			return m.Value.Int()
		}
	}
	return 0
}

// variable returns the game's, else what was set, else what was declared, worked out now. It is absent if there is none.
func (r *Run) variable(name string) value.Value {
	if own := r.Game.Variable(name); own != nil {
		return *own
	}
	if v, declared := r.Memory.Get("variables").Get(name), r.Script.declared[name]; v.IsSet() || declared == nil {
		return v
	}
	r.spent += maxWork / maxNesting // for one that is declared as itself
	defer func() { r.spent -= maxWork / maxNesting }()
	return r.evaluate(r.Script.declared[name])
}
