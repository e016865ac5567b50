package edit

import (
	"errors"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/record"
)

// op is one change that can be taken back. Flipping it makes the change, and flipping it again unmakes it.
type op interface {
	flip()
	// file returns the file that it changes, or nil if it changes only the game in play.
	file() *diskFile
}

// spot is where the designer is.
type spot struct {
	tab       *Document
	selection []ID
}

// step is what one Undo takes back, in however many files.
type step struct {
	label         string
	ops           []op
	before, after spot
	versions      map[*diskFile]int // what each file that it changes has on its other side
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
		if n := len(s.ops); n == 0 || !isHeader(o) || !isHeader(s.ops[n-1]) || o.file() != s.ops[n-1].file() {
			s.ops = append(s.ops, o)
		}
	}
}

func isHeader(o op) bool {
	_, ok := o.(*swapHeader)
	return ok
}

func (s *step) swapVersions() {
	for f, other := range s.versions {
		s.versions[f], f.version = f.version, other
	}
}

func (s *step) changes(f *diskFile) bool {
	_, found := s.versions[f]
	return found
}

// history is the project's one list of steps, for every file and every panel.
type history struct {
	notices *notices
	console *console
	here    func() spot
	goTo    func(spot, *step) // the step, if there is one, has just been undone or redone

	done, undone []*step
	gesture      *step             // open between Begin and End
	ops          []op              // of the command under way
	warnings     []diag.Diagnostic // of the command under way
	mergeKey     string
	lastVersion  int

	floor      int     // how many steps were done when play began
	beforePlay []*step // what could be redone then
}

// Do runs several commands as one undo step and one notice. If run fails, all that it did is taken back.
func (h *history) Do(label string, run func() error) (err error) {
	start, before, warnings := len(h.ops), h.here(), len(h.warnings)
	err = errors.New("interrupted") // stays if run panics
	h.notices.held++
	defer func() {
		if h.notices.held--; err != nil {
			takeBack(h.ops[start:])
			h.ops, h.warnings = h.ops[:start], h.warnings[:warnings]
			h.goTo(before, nil)
		}
		if h.notices.held == 0 {
			h.commit(label, before)
		}
	}()
	return run()
}

// Merge is Do for typing and nudging: it joins the last step if that was made with the same
// key, and nothing was saved, undone or selected since.
func (h *history) Merge(key, label string, run func() error) error {
	if h.notices.held == 0 {
		h.mergeKey = key
	}
	return h.Do(label, run)
}

// each runs a command on several Things, as one step.
func (h *history) each(label string, ids []ID, run func(ID) error) error {
	return h.Do(label, func() error {
		for _, id := range ids {
			if err := run(id); err != nil {
				return err
			}
		}
		return nil
	})
}

func (h *history) apply(o op) {
	flip(o)
	h.ops = append(h.ops, o)
}

func flip(o op) {
	if o.flip(); o.file() != nil {
		o.file().edits++
	}
}

// unrecorded runs commands that no Undo takes back. If run fails, all that it did is taken back at once.
func (h *history) unrecorded(run func() error) error {
	return h.Do("", func() error {
		start := len(h.ops)
		err := run()
		if err == nil {
			for _, o := range h.ops[start:] {
				o.file().first = nil
			}
			h.ops = h.ops[:start]
		}
		return err
	})
}

func takeBack(ops []op) {
	for _, o := range slices.Backward(ops) {
		flip(o)
	}
}

// maxWarnings is how many places one command names, before it only counts the rest.
const maxWarnings = 20

// warn notes something that the designer should know about the command under way.
func (h *history) warn(at diag.Place, format string, args ...any) {
	h.warnings = append(h.warnings, diag.Warningf(at, format, args...))
}

// logWarnings tells of a finished command's warnings.
func (h *history) logWarnings() {
	for _, d := range h.warnings {
		h.console.log(d)
		h.notices.note(Warned)
	}
	h.notices.pending.Warnings, h.warnings = append(h.notices.pending.Warnings, h.warnings...), nil
}

func (h *history) commit(label string, before spot) {
	ops, key := h.ops, h.mergeKey
	h.ops, h.mergeKey = nil, ""
	h.logWarnings()
	s := h.gesture
	switch last := len(h.done) - 1; {
	case len(ops) == 0:
		h.notices.announce(0)
		return
	case s != nil:
		s.absorb(ops)
	case key != "" && last >= 0 && h.done[last].mergeKey == key:
		s, h.done = h.done[last], h.done[:last]
		s.absorb(ops)
		h.push(s)
	default:
		s = &step{label: label, ops: ops, before: before, mergeKey: key, versions: map[*diskFile]int{}}
		h.push(s)
	}
	h.lastVersion++
	for _, o := range ops {
		if f := o.file(); f != nil {
			if !s.changes(f) {
				s.versions[f] = f.version
			}
			f.version = h.lastVersion
		}
	}
	h.notices.announce(Status)
}

func (h *history) push(s *step) {
	h.endMerging()
	s.after = h.here()
	h.done, h.undone = append(h.done, s), nil
}

func (h *history) endMerging() {
	if len(h.done) > 0 {
		last := h.done[len(h.done)-1]
		last.mergeKey, last.swapped = "", nil
	}
}

// Begin starts a gesture: all commands until End are one undo step. An open gesture is ended first.
func (h *history) Begin(label string) {
	h.End()
	h.gesture = &step{label: label, before: h.here(), versions: map[*diskFile]int{}}
}

// End ends the gesture, if there is one. One that leaves everything as it was makes no step.
func (h *history) End() {
	s := h.gesture
	if s == nil {
		return
	}
	h.gesture = nil
	if slices.ContainsFunc(s.ops, func(o op) bool { swap, ok := o.(*swapThing); return !ok || swap.matters() }) {
		h.push(s)
	} else {
		s.swapVersions()
	}
	h.notices.announce(Status)
}

// Cancel takes back the gesture, if there is one.
func (h *history) Cancel() {
	if s := h.gesture; s != nil {
		h.gesture = nil
		takeBack(s.ops)
		h.arrive(s.before, s)
	}
}

// InGesture reports whether Begin was called, and not yet End or Cancel.
func (h *history) InGesture() bool { return h.gesture != nil }

// UndoLabel names the step that Undo would take back, or returns "" if there is none.
// In play, only steps made since it began count.
func (h *history) UndoLabel() string {
	if len(h.done) <= h.floor {
		return ""
	}
	return h.done[len(h.done)-1].label
}

// RedoLabel names the step that Redo would make again, or returns "" if there is none.
func (h *history) RedoLabel() string {
	if len(h.undone) == 0 {
		return ""
	}
	return h.undone[len(h.undone)-1].label
}

// Undo takes back the last step, and reports whether there was one.
func (h *history) Undo() bool {
	h.finishInput()
	if len(h.done) <= h.floor || h.notices.held > 0 {
		return false
	}
	s := h.done[len(h.done)-1]
	h.done, h.undone = h.done[:len(h.done)-1], append(h.undone, s)
	takeBack(s.ops)
	h.arrive(s.before, s)
	return true
}

// Redo makes the last undone step again, and reports whether there was one.
func (h *history) Redo() bool {
	h.finishInput()
	if len(h.undone) == 0 || h.notices.held > 0 {
		return false
	}
	s := h.undone[len(h.undone)-1]
	h.undone, h.done = h.undone[:len(h.undone)-1], append(h.done, s)
	for _, o := range s.ops {
		flip(o)
	}
	h.arrive(s.after, s)
	return true
}

// arrive finishes with a step whose ops have been flipped.
func (h *history) arrive(at spot, s *step) {
	s.swapVersions()
	h.goTo(at, s)
	h.notices.announce(Status)
}

// finishInput makes whatever the designer is in the middle of a finished step.
func (h *history) finishInput() {
	h.notices.Flush()
	h.End()
	h.endMerging()
}

// beginPlay puts the steps so far out of reach.
func (h *history) beginPlay() { h.floor, h.beforePlay, h.undone = len(h.done), h.undone, nil }

// endPlay drops from the steps made in play all that only changed the game.
func (h *history) endPlay() {
	lasting := func(steps []*step) []*step {
		return slices.DeleteFunc(steps, func(s *step) bool {
			s.ops = slices.DeleteFunc(s.ops, func(o op) bool { return o.file() == nil })
			return len(s.ops) == 0
		})
	}
	h.done = append(h.done[:h.floor], lasting(h.done[h.floor:])...)
	if h.undone = lasting(h.undone); len(h.done) == h.floor && len(h.undone) == 0 {
		h.undone = h.beforePlay
	}
	h.floor, h.beforePlay = 0, nil
}

// forget drops the steps that changed a file which has been read anew, and those that lie beyond them.
func (h *history) forget(f *diskFile) {
	for _, steps := range []*[]*step{&h.done, &h.undone} {
		for i, s := range slices.Backward(*steps) {
			if s.changes(f) {
				*steps = (*steps)[i+1:]
				break
			}
		}
	}
}
