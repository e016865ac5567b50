package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// stepLinker compiles Steps into a chain: each step leads to the next, and both ways of an "if"
// meet again at the step after it.
type stepLinker struct {
	*builder
	entry []link // the way into the steps
	all   []diag.Diagnostic
	loops int // that the step being compiled is in
	// visit, if set, is told of each step before it is compiled.
	visit func(path string)
}

// compileSteps returns the linker that has compiled a list of steps.
func (s Scope) compileSteps(steps value.Value) *stepLinker {
	l := &stepLinker{builder: s.newBuilder()}
	l.list(steps, "", []*[]link{&l.entry})
	return l
}

func neverWired(string) bool { return false }

// list links steps after some open ends, and returns the ends that are open after them.
func (l *stepLinker) list(steps value.Value, prefix string, open []*[]link) []*[]link {
	if !steps.IsNil() && steps.Kind() != value.KindList {
		f := Form{record: steps, problems: []diag.Diagnostic{diag.Errorf(diag.Place{}, "steps must be a list, not %s", steps)}}
		l.add(strings.TrimSuffix(prefix, "."), &f, open)
		return nil
	}
	for i, step := range steps.Items() {
		path, f := prefix+strconv.Itoa(i), l.Step(step)
		if l.visit != nil {
			l.visit(path)
		}
		if f.verb == verbBreak && l.loops == 0 {
			f.problems = append(f.problems, diag.From(errNoLoop, diag.Place{}))
		}
		o := l.add(path, &f, open)
		open = []*[]link{&o.next}
		switch f.verb {
		case verbLet, verbRun, verbCode:
			l.Scope = l.knowing(&f, l.typeOf)
			o.stores = l.naming(&f)
		case verbSwitch:
			open = nil
			for i, b := range f.Blocks {
				open = append(open, l.list(step.Fold(b.Key), path+"."+b.Key+".", []*[]link{&o.ways[i]})...)
			}
		case verbTest, verbCheck:
			open = slices.Concat(l.list(step.Fold("then"), path+".then.", []*[]link{&o.yes}),
				l.list(step.Fold("else"), path+".else.", []*[]link{&o.no}))
		case verbLoop:
			l.loop(o, &f, path)
		}
	}
	return open
}

func (l *stepLinker) loop(o *op, f *Form, path string) {
	if f.counts() {
		outer := l.types["item"]
		l.Scope = l.typed("item", itemOf(f, l.typeOf(&f.Inputs[0])))
		item, index := l.newSlot("item"), l.newSlot("index")
		o.stores = []store{{from: fromItem, slot: item}, {from: fromIndex, slot: index}}
		defer func() {
			l.Scope = l.typed("item", outer)
			l.locals = slices.Clone(l.locals)
			l.locals[item], l.locals[index] = "", ""
		}()
	}
	l.loops++
	l.list(f.record.Fold("do"), path+".do.", []*[]link{&o.body})
	l.loops--
}

func (l *stepLinker) add(path string, f *Form, open []*[]link) *op {
	o, problems := l.compile(path, f, neverWired)
	l.all = append(l.all, problems...)
	for _, end := range open {
		*end = []link{{to: o}}
	}
	return o
}

// naming returns the store for the name that an operation gives, if it gives one.
func (b *builder) naming(f *Form) []store {
	switch name := f.local(); {
	case name == "":
		return nil
	case f.verb != verbLet:
		return []store{{from: fromResult, slot: b.local(name)}}
	default:
		return []store{{from: fromLet, slot: b.local(name)}}
	}
}

// local returns the slot of a name, which is new unless an earlier step has the name.
func (b *builder) local(name string) int {
	if checkLocal(name) != nil {
		return b.newSlot("")
	}
	for slot, local := range slices.Backward(b.locals) {
		if local == name {
			return slot
		}
	}
	return b.newSlot(name)
}

// keptWords cannot name a local: JavaScript keeps them, or steps need them when they become a script.
var keptWords = strings.Fields(`arguments await break case catch class const continue debugger default delete do else
	enum eval export extends false finally for function if implements import in instanceof interface let new null
	package private protected public return static super switch this throw true try typeof undefined var void
	while with yield NaN Infinity Math ctx`)

// situation holds the names that say what a body is running for. A value that takes one is most likely a slip.
var situation = strings.Fields("thing self dt params event source target vars item index")

func checkLocal(name string) error {
	if !script.IsIdentifier(name) {
		d := diag.Errorf(diag.Place{}, "%q cannot be the name of a value", name)
		d.Hint = "start with a letter, and use only letters, digits and _"
		return d
	}
	if slices.Contains(keptWords, name) {
		return fmt.Errorf("scripts keep the word %q for themselves; choose another name", name)
	}
	return nil
}

// AtStep returns the Scope of the step at a path such as "2.then.0": it also knows the names that
// the steps before it have given.
func (s Scope) AtStep(steps value.Value, path string) Scope {
	l := &stepLinker{builder: s.newBuilder()}
	l.visit = func(at string) {
		if at == path {
			s.locals, s.types = slices.DeleteFunc(slices.Clone(l.locals), func(name string) bool { return slices.Contains(partLocals[:], name) }), l.types
		}
	}
	l.list(steps, "", nil)
	return s
}
