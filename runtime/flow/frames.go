package flow

import (
	"fmt"
	"slices"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// layout names what a wait's frame holds by number, so that a saved game goes on in Steps or a graph that was edited.
type layout struct {
	*program
	locals []string
}

// fill makes a Body run the program from some links on, with waits that outlast an edit.
func (b *builder) fill(body *world.Body, entry []link) {
	l := layout{b.program, b.locals}
	body.Run, body.Resume = b.body(entry)
	body.Layout, body.Refit = l.describe, l.refit
}

// names returns what each operation is known by. A node has its id. A step has its turn among those of its verb,
// which holds while they stay as many.
func (l layout) names() []string {
	names, count, turn := make([]string, len(l.ops)), map[verb]int{}, map[verb]int{}
	for _, o := range l.ops {
		count[o.verb]++
	}
	for i, o := range l.ops {
		if turn[o.verb]++; l.graph == "" {
			names[i] = fmt.Sprintf("%d %d/%d", o.verb, turn[o.verb], count[o.verb])
		} else {
			names[i] = o.node
		}
	}
	return names
}

// slotNames returns what each local is known by: its name, or the output that fills it.
func (l layout) slotNames() []string {
	slots, names := make([]string, l.slots), l.names()
	copy(slots, l.locals)
	for i, o := range l.ops {
		for _, s := range o.stores {
			if slots[s.slot] == "" {
				slots[s.slot] = fmt.Sprintf("%s %d %s", names[i], s.from, s.name)
			}
		}
	}
	return slots
}

// describe returns {stops: [[operation, name, path]…], locals: [name…]}, with the waits and loops as stops.
func (l layout) describe() value.Value {
	var stops []value.Value
	for i, name := range l.names() {
		if o := l.ops[i]; o.verb == verbWait || o.verb == verbLoop {
			stops = append(stops, value.List(value.Int(i), value.Str(name), value.Str(o.node)))
		}
	}
	return value.Record(value.M("stops", value.List(stops...)), value.M("locals", value.Strings(l.slotNames())))
}

// refit turns a frame of an earlier edition into one of this. With no description of that, the frame must fit as it is.
func (l layout) refit(frame, was value.Value) value.Value {
	if !was.IsSet() {
		was = l.describe()
	}
	names, fits := l.names(), frame.Item(1).Len() == was.Get("locals").Len()
	find := func(index value.Value, want verb) value.Value {
		stops := was.Get("stops")
		stop := stops.Item(slices.IndexFunc(stops.Items(), func(stop value.Value) bool { return stop.Item(0).Equal(index) }))
		i := slices.Index(names, stop.Item(1).Str())
		if i < 0 {
			i = slices.IndexFunc(l.ops, func(o *op) bool { return o.node == stop.Item(2).Str() })
		}
		fits = fits && l.at(value.Int(i), want) != nil
		return value.Int(i)
	}
	wait, oldLocals := find(frame.Item(0), verbWait), was.Get("locals").Strings()
	var locals, passes []value.Value
	for _, name := range l.slotNames() {
		locals = append(locals, frame.Item(1).Item(slices.Index(oldLocals, name)))
	}
	for _, pass := range frame.Item(2).Items() {
		passes = append(passes, pass.Splice(0, 1, find(pass.Item(0), verbLoop)))
	}
	if !fits {
		return value.Value{}
	}
	return value.List(wait, value.List(locals...), value.List(passes...))
}
