package flow

import (
	"strings"

	"diorama/runtime/value"
)

// verb is what an operation does when it runs. Saved games hold these numbers, so a new verb goes last.
type verb uint8

const (
	verbBroken verb = iota
	verbSet
	verbLet
	verbRun
	verbCheck
	verbTest
	verbLoop
	verbEmit
	verbWait
	verbScript
	verbReturn
	verbEntry
	verbValue
	verbComment
	verbCode
	verbSwitch
	verbBreak
)

// The ports by which running leaves a node.
const (
	exitNext  = "next"
	exitTrue  = "true"
	exitFalse = "false"
	exitDo    = "do"
	exitElse  = "else"
)

// kind is one operation, under its name as a step's "op" and as a node's "kind". Either may be empty.
type kind struct {
	op, node                 string
	verb                     verb
	label, icon, description string
	blank                    string // the keys of a new one, as JSON
	exits                    []string
	blocks                   []Block
	read                     func(*reader)
}

var (
	onward    = []string{exitNext}
	branching = []string{exitTrue, exitFalse}
	looping   = []string{exitDo, exitNext}
	loopBlock = []Block{{"do", ""}}
)

var kinds = []kind{
	{node: "event", verb: verbEntry, label: "Event", icon: "event", exits: onward, read: (*reader).listen,
		blank: `{"event":"myEvent"}`, description: "Starts running when an event happens."},
	{node: "start", verb: verbEntry, label: "Start", icon: "play", exits: onward, read: (*reader).start,
		blank: `{}`, description: "Where a component's graph begins."},
	{op: "run", node: "componentAction", verb: verbRun, label: "Run an action", icon: "action", exits: onward, read: (*reader).run,
		blank: `{"component":"game","action":"log"}`, description: "Has a component do something."},
	{node: "componentCondition", verb: verbCheck, label: "Condition", icon: "condition", exits: branching, read: (*reader).check,
		blank: `{"component":"game","condition":"chance"}`, description: "Asks a component a question."},
	{op: "set", node: "set", verb: verbSet, label: "Set", icon: "variable", exits: onward, read: (*reader).set,
		blank: `{"path":"","value":0}`, description: "Changes a field, a property or a variable."},
	{op: "if", node: "expression", verb: verbTest, label: "If", icon: "branch", exits: branching, read: (*reader).test,
		blocks: []Block{{"then", ""}, {"else", "Otherwise"}},
		blank:  `{"test":"true"}`, description: "Goes one of two ways, as a test is true or false."},
	{op: "switch", node: "switch", verb: verbSwitch, label: "Switch", icon: "branch", read: (*reader).among,
		blank: `{"value":0}`, description: "Goes one of several ways, by what a value is."},
	{op: "let", node: "let", verb: verbLet, label: "Let", icon: "number", exits: onward, read: (*reader).let,
		blank: `{"name":"amount","value":0}`, description: "Works a value out once, and names it for whatever runs after it."},
	{node: "value", verb: verbValue, label: "Value", icon: "expression", read: (*reader).value,
		blank: `{"value":0}`, description: "A value or an = expression, worked out each time that a wire reads it."},
	{node: "operation", verb: verbValue, label: "Operation", icon: "function", read: (*reader).operate,
		blank: `{"operation":"add"}`, description: "Makes a value of others, each time that a wire reads it."},
	{op: "forEach", node: "forEach", verb: verbLoop, label: "For each", icon: "loop", exits: looping, blocks: loopBlock, read: (*reader).forEach,
		blank: `{"selector":"*"}`, description: "Runs once for each Thing that a selector matches, or each item of a list."},
	{op: "repeat", node: "repeat", verb: verbLoop, label: "Repeat", icon: "loop", exits: looping, blocks: loopBlock, read: (*reader).repeat,
		blank: `{"times":3}`, description: "Runs a number of times, counting index from 0."},
	{op: "while", node: "while", verb: verbLoop, label: "While", icon: "loop", exits: looping, blocks: loopBlock, read: (*reader).while,
		blank: `{"test":"false"}`, description: "Runs again and again, for as long as a test is true."},
	{op: "break", node: "break", verb: verbBreak, label: "Break", icon: "return", read: func(*reader) {},
		blank: `{}`, description: "Leaves the loop that it is in, and goes on after it."},
	{op: "addTo", node: "addTo", verb: verbCode, label: "Add to a list", icon: "steps", exits: onward, read: (*reader).addTo,
		blank: `{"value":0,"list":""}`, description: "Puts an item at the end of a list."},
	{op: "removeFrom", node: "removeFrom", verb: verbCode, label: "Remove from a list", icon: "steps", exits: onward, read: (*reader).removeFrom,
		blank: `{"value":0,"list":""}`, description: "Takes the first equal item out of a list."},
	{op: "shuffle", node: "shuffle", verb: verbCode, label: "Shuffle a list", icon: "dice", exits: onward, read: (*reader).shuffle,
		blank: `{"list":""}`, description: "Puts a list, such as a deck of cards, in random order."},
	{op: "draw", node: "draw", verb: verbCode, label: "Draw from a list", icon: "steps", exits: onward, read: (*reader).draw,
		blank: `{"list":""}`, description: "Takes the first item out of a list, such as a deck's top card, and may put it into another."},
	{op: "sort", node: "sort", verb: verbCode, label: "Sort a list", icon: "steps", exits: onward, read: (*reader).sort,
		blank: `{"list":"","by":"it"}`, description: "Puts a list in order, from the least to the greatest."},
	{op: "emit", node: "emit", verb: verbEmit, label: "Emit", icon: "emit", exits: onward, read: (*reader).emit,
		blank: `{"event":""}`, description: "Tells handlers and flows that something happened."},
	{op: "wait", node: "wait", verb: verbWait, label: "Wait", icon: "wait", exits: onward, read: (*reader).wait,
		blank: `{"seconds":1}`, description: "Runs the rest after a delay, while the game goes on."},
	{op: "script", node: "script", verb: verbScript, label: "Script", icon: "script", exits: []string{exitNext, exitTrue, exitFalse},
		read: (*reader).script, blank: `{"body":""}`, description: "Runs JavaScript."},
	{op: "return", node: "return", verb: verbReturn, label: "Return", icon: "return", read: (*reader).result,
		blank: `{}`, description: "Stops here. In a condition, its value is the answer."},
	{node: "comment", verb: verbComment, label: "Comment", icon: "comment", read: (*reader).comment,
		blank: `{"text":"Comment"}`, description: "A note, or a frame round some nodes. It does nothing."},
}

// view is one of the two ways in which operations are written.
type view string

const (
	asStep view = "op"
	asNode view = "kind"
)

func (v view) noun() string {
	if v == asStep {
		return "step"
	}
	return "node"
}

func (k *kind) name(in view) string {
	if in == asStep {
		return k.op
	}
	return k.node
}

// findKind returns the operation with a name in any letter case, or nil.
func findKind(in view, name string) *kind {
	for i := range kinds {
		if k := &kinds[i]; name != "" && strings.EqualFold(k.name(in), name) {
			return k
		}
	}
	return nil
}

// Kind is an operation as menus offer it.
type Kind struct {
	Name                     string // a step's "op", or a node's "kind"
	Label, Icon, Description string
	Blank                    value.Value // a new one; a node still needs its id
}

// StepKinds lists the steps, in the order that menus offer them.
func StepKinds() []Kind { return listKinds(asStep) }

// NodeKinds lists the nodes, in the order that menus offer them.
func NodeKinds() []Kind { return listKinds(asNode) }

func listKinds(in view) []Kind {
	var list []Kind
	for i := range kinds {
		if k := &kinds[i]; k.name(in) != "" {
			keys, _ := value.Parse(k.blank)
			blank := value.Record(value.M(string(in), value.Str(k.name(in))))
			for _, m := range keys.Members() {
				blank = blank.With(m.Key, m.Value.WithPos(0))
			}
			list = append(list, Kind{k.name(in), k.label, k.icon, k.description, blank})
		}
	}
	return list
}
