package edit

import (
	"errors"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/record"
)

// op is one change that can be taken back. Flipping it makes the change, and flipping it again unmakes it.
type op interface{ flip(e *Editor) }

// step is what one Undo takes back.
type step struct {
	label         string
	ops           []op
	before, after []ID // the selection
	state         int  // names the document as the step leaves it
	mergeKey      string
	swapped       map[*record.Thing]bool // records whose earlier contents the ops already hold
}

// absorb adds later ops, leaving out those that an earlier one makes needless.
func (s *step) absorb(ops []op) {
	if s.swapped == nil {
		s.swapped = map[*record.Thing]bool{}
	}
	for _, o := range ops {
		if swap, ok := o.(*swapThing); ok {
			if s.swapped[swap.record] {
				continue
			}
			s.swapped[swap.record] = true
		}
		if n := len(s.ops); n == 0 || !isHeader(o) || !isHeader(s.ops[n-1]) {
			s.ops = append(s.ops, o)
		}
	}
}

func isHeader(o op) bool {
	_, ok := o.(*swapHeader)
	return ok
}

// history is the one list of steps for every panel.
type history struct {
	done, undone []*step
	gesture      *step             // open between Begin and End
	ops          []op              // of the command under way
	depth        int               // how many commands are under way, one inside another
	warnings     []diag.Diagnostic // of the command under way
	mergeKey     string
	lastState    int
	savedState   int
}

func (h *history) state() int {
	if len(h.done) == 0 {
		return 0
	}
	return h.done[len(h.done)-1].state
}

// Do runs several commands as one undo step and one notice. If run fails, all that it did is taken back.
func (e *Editor) Do(label string, run func() error) (err error) {
	start, selection, warnings := len(e.ops), e.selection, len(e.warnings)
	err = errors.New("interrupted") // stays if run panics
	e.depth++
	defer func() {
		if e.depth--; err != nil {
			e.takeBack(e.ops[start:])
			e.ops, e.warnings = e.ops[:start], e.warnings[:warnings]
			e.setSelection(selection)
		}
		if e.depth == 0 {
			e.commit(label, selection)
		}
	}()
	return run()
}

// Merge is Do for typing and nudging: it joins the last step if that was made with the same
// key, and nothing was saved, undone or selected since.
func (e *Editor) Merge(key, label string, run func() error) error {
	if e.depth == 0 {
		e.mergeKey = key
	}
	return e.Do(label, run)
}

func (e *Editor) apply(o op) {
	o.flip(e)
	e.ops = append(e.ops, o)
}

func (e *Editor) takeBack(ops []op) {
	for _, o := range slices.Backward(ops) {
		o.flip(e)
	}
}

func (e *Editor) commit(label string, before []ID) {
	ops, key := e.ops, e.mergeKey
	e.ops, e.mergeKey = nil, ""
	e.logWarnings()
	switch last := len(e.done) - 1; {
	case len(ops) == 0:
		e.announce(0)
		return
	case e.gesture != nil:
		e.gesture.absorb(ops)
	case key != "" && last >= 0 && e.done[last].mergeKey == key:
		s := e.done[last]
		e.done = e.done[:last]
		s.absorb(ops)
		e.push(s)
	default:
		e.push(&step{label: label, ops: ops, before: before, mergeKey: key})
	}
	e.announce(Status)
}

func (e *Editor) push(s *step) {
	e.endMerging()
	if s.after, s.state = e.selection, e.state(); changesDocument(s) {
		e.lastState++
		s.state = e.lastState
	}
	e.done, e.undone = append(e.done, s), nil
}

func changesDocument(s *step) bool {
	return slices.ContainsFunc(s.ops, func(o op) bool { return !isLive(o) })
}

func (e *Editor) endMerging() {
	if len(e.done) > 0 {
		last := e.done[len(e.done)-1]
		last.mergeKey, last.swapped = "", nil
	}
}

// Begin starts a gesture: all commands until End are one undo step. An open gesture is ended first.
func (e *Editor) Begin(label string) {
	e.End()
	e.gesture = &step{label: label, before: e.selection}
}

// End ends the gesture, if there is one. One that leaves everything as it was makes no step.
func (e *Editor) End() {
	s := e.gesture
	if s == nil {
		return
	}
	e.gesture = nil
	if slices.ContainsFunc(s.ops, func(o op) bool { swap, ok := o.(*swapThing); return !ok || swap.matters() }) {
		e.push(s)
	}
	e.announce(Status)
}

// Cancel takes back the gesture, if there is one.
func (e *Editor) Cancel() {
	if s := e.gesture; s != nil {
		e.gesture = nil
		e.takeBack(s.ops)
		e.setSelection(s.before)
		e.announce(Status)
	}
}

// InGesture reports whether Begin was called, and not yet End or Cancel.
func (e *Editor) InGesture() bool { return e.gesture != nil }

// Modified reports whether the document differs from what was last opened or saved.
func (e *Editor) Modified() bool {
	return e.state() != e.savedState || e.gesture != nil && changesDocument(e.gesture)
}

// UndoLabel names the step that Undo would take back, or returns "" if there is none.
// In play, only steps made since it began count.
func (e *Editor) UndoLabel() string {
	if len(e.done) <= e.undoFloor() {
		return ""
	}
	return e.done[len(e.done)-1].label
}

// RedoLabel names the step that Redo would make again, or returns "" if there is none.
func (e *Editor) RedoLabel() string {
	if len(e.undone) == 0 {
		return ""
	}
	return e.undone[len(e.undone)-1].label
}

// Undo takes back the last step, and reports whether there was one.
func (e *Editor) Undo() bool {
	e.finishInput()
	if len(e.done) <= e.undoFloor() || e.depth > 0 {
		return false
	}
	s := e.done[len(e.done)-1]
	e.done, e.undone = e.done[:len(e.done)-1], append(e.undone, s)
	e.takeBack(s.ops)
	e.setSelection(s.before)
	e.announce(Status)
	return true
}

// Redo makes the last undone step again, and reports whether there was one.
func (e *Editor) Redo() bool {
	e.finishInput()
	if len(e.undone) == 0 || e.depth > 0 {
		return false
	}
	s := e.undone[len(e.undone)-1]
	e.undone, e.done = e.undone[:len(e.undone)-1], append(e.done, s)
	for _, o := range s.ops {
		o.flip(e)
	}
	e.setSelection(s.after)
	e.announce(Status)
	return true
}

// finishInput makes whatever the designer is in the middle of a finished step.
func (e *Editor) finishInput() {
	e.Flush()
	e.End()
	e.endMerging()
}
