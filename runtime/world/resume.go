package world

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

var errDamaged = errors.New("it is damaged")

// Since is what has happened since a game was saved, beyond what the World can see in its scene. Any part may be left out.
type Since struct {
	Renames record.Renames
	// Reword makes the Renames in the text that a component's fields hold, or for "" the variables.
	// It is given them under their present names.
	Reword func(component string, values value.Value) value.Value
	// Moved returns where a file is now. Paths are from the project's root.
	Moved func(name string) string
	// Variables have these values, whatever was saved.
	Variables value.Value
}

// resumer lays a saved game on the World's scene.
type resumer struct {
	Since
	w        *World
	authored value.Value
	snapshot *Snapshot
	trees    map[string]*savedTree // by the blueprint's saved id
	declared map[string]declaration

	fresh []value.ThingID // the Things that the patch added
	later []func()        // what is left to do once the Things exist
	notes []string        // what could not be carried over
}

// Resume takes the World to a state that Save gave, in any process and for any edition of the World's scene.
// Things and components that the scene has gained start now, those that it has lost are dropped, and what play
// had not changed is as the scene has it. The keys that are held, and the bodies that are stopped, stay as they
// are. If the data is damaged, the World is left as it was.
func (w *World) Resume(data value.Value, since Since) error {
	r := &resumer{Since: since, w: w, authored: data.Get("authored"), snapshot: &Snapshot{program: w.program}, declared: map[string]declaration{}}
	if r.Reword == nil {
		r.Reword = func(_ string, values value.Value) value.Value { return values }
	}
	if r.Moved == nil {
		r.Moved = func(name string) string { return name }
	}
	for _, read := range []func(value.Value) error{r.readState, r.readLasting, r.readTrees, r.readThings} {
		if err := read(data); err != nil {
			return err
		}
	}
	w.Restore(r.snapshot)
	for _, v := range data.Get("waits").Items() {
		r.readWait(v)
	}
	for _, note := range r.notes {
		w.Report(diag.Warningf(diag.Place{}, "the saved game is of an earlier edition: %s", note))
	}
	r.start()
	return nil
}

// note keeps a warning, once.
func (r *resumer) note(format string, args ...any) {
	const most = 20
	if note := fmt.Sprintf(format, args...); len(r.notes) < most && !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// start takes what the patch added through the steps of play start.
func (r *resumer) start() {
	w := r.w
	defer w.enter()()
	fresh := make([]*Thing, len(r.fresh))
	for n, id := range r.fresh {
		fresh[n] = w.byID[id]
	}
	for _, do := range r.later {
		do()
	}
	w.wake(fresh)
	for _, t := range fresh {
		if m := startMessage(); t.alive {
			w.toHandlers(t, m)
			w.toFlow(t, m)
		}
	}
	w.removeDoomed()
}

func startMessage() *message {
	return &message{topic: topicStart, payload: value.Record(), toAll: true}
}

// afterwards has something done to a Thing once the World has been restored, if the Thing is still alive.
func (r *resumer) afterwards(id value.ThingID, do func(*Thing)) {
	r.later = append(r.later, func() {
		if t := r.w.byID[id]; t.Alive() {
			do(t)
		}
	})
}

func (r *resumer) readState(data value.Value) error {
	w, s := r.w, &r.snapshot.state
	*s = state{playing: true, paused: data.Get("paused").Bool(), tick: data.Get("tick").Int(),
		lastID: value.ThingID(data.Get("lastId").Int()), lastWait: data.Get("lastWait").Int(),
		input: w.input, stopped: w.stopped, ledgers: map[string]Ledger{}}
	var badSeed error
	s.seed, badSeed = strconv.ParseUint(data.Get("seed").Str(), 10, 64)
	generator, badText := base64.StdEncoding.DecodeString(data.Get("random").Str())
	if errors.Join(badSeed, badText, s.generator.UnmarshalBinary(generator)) != nil {
		return errDamaged
	}
	played, was := r.Reword("", r.Renames.Variables(data.Get("vars"))), r.Reword("", r.Renames.Variables(r.authored.Get("vars")))
	for i, name := range w.varNames {
		s.vars = append(s.vars, r.Variables.Get(name).Or(mergeChanges(was.Get(name), played.Get(name), w.firstVars[i])).Or(w.firstVars[i]))
	}
	for _, m := range data.Get("ledgers").Members() {
		def := w.registry.Builtin(m.Key)
		if def == nil || def.NewLedger == nil {
			continue
		}
		ledger := def.NewLedger()
		if err := ledger.Load(m.Value); err != nil {
			return fmt.Errorf("%w: %v", errDamaged, err)
		}
		s.ledgers[unshadowed(def).ID] = ledger
	}
	return nil
}

// mergeChanges returns what play made of a value that a patch has changed too. In a record, the members that
// play left as they were follow the patch. Anything else is one value, and play's counts.
func mergeChanges(was, played, patched value.Value) value.Value {
	if was.Kind() != value.KindRecord || played.Kind() != value.KindRecord || patched.Kind() != value.KindRecord || was.Equal(patched) {
		return played
	}
	for _, key := range slices.Concat(patched.Keys(), was.Keys()) {
		if played.Get(key).Equal(was.Get(key)) {
			played = played.With(key, patched.Get(key))
		} else {
			played = played.With(key, mergeChanges(was.Get(key), played.Get(key), patched.Get(key)))
		}
	}
	return played
}
