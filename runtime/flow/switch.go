package flow

import (
	"strconv"

	"diorama/runtime/field"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
)

// This file reads, runs and converts a Switch.

// mostCases is how many cases a Switch may have.
const mostCases = 64

func caseKey(stem string, i int) string { return stem + strconv.Itoa(i+1) }

// among reads a Switch. It always has one empty case to spare, which becomes the next when it is filled.
func (r *reader) among() {
	r.input(RoleValue, "Switch on", valueSpec)
	count := 0
	for i := range mostCases {
		if !r.record.Fold(caseKey("is", i)).IsNil() || r.record.Fold(caseKey("case", i)).Len() > 0 {
			count = i + 1
		}
	}
	var ways []Block
	for i := range min(count+1, mostCases) {
		in := r.input(RoleValue, "or", anything(caseKey("is", i), "A value that it may be.").Titled(caseKey("Case ", i)))
		if in.part = true; i == 0 {
			in.Before = "which may be"
		}
		if r.known = append(r.known, caseKey("case", i)); i < count {
			said := sentence.Spoken(in.Value)
			if source, computed := field.Expression(in.Value); computed {
				said = r.Say(source)
			}
			ways = append(ways, Block{caseKey("case", i), "When it is " + said})
		}
	}
	r.known, r.Exits = append(r.known, exitElse), nil
	for _, way := range append(ways, Block{exitElse, "Otherwise"}) {
		if r.Exits = append(r.Exits, way.Key); r.view == asStep {
			r.Blocks = append(r.Blocks, way)
		}
	}
}

// among goes the way of the first case that is the same plain value.
func (r *run) among(o *op) []link {
	v := r.value(&o.operand)
	plain := !v.IsNil() && v.Kind() != value.KindList && v.Kind() != value.KindRecord
	for i := range len(o.ways) - 1 {
		if r.value(&o.members[i]).Equal(v) && plain {
			return o.ways[i]
		}
	}
	return o.ways[len(o.ways)-1]
}

func (w *writer) among(f *Form) {
	name, opening := w.unused("subject"), "if"
	w.line("const %s = %s;", name, source(&f.Inputs[0]))
	for i, b := range f.Blocks[:len(f.Blocks)-1] {
		if is := &f.Inputs[i+1]; !is.Value.IsNil() {
			test := sentence.Named("equals").Source([]string{name, source(is)})
			if _, computed := field.Expression(is.Value); computed {
				test += " && " + name + " != null"
			}
			w.line("%s (%s) {", opening, test)
			w.block(f.record.Fold(b.Key))
			opening = "} else if"
		}
	}
	if opening == "if" {
		w.line("{")
	} else {
		w.line("} else {")
	}
	w.block(f.record.Fold(exitElse))
	w.line("}")
}

// among returns a Switch step, and after it whatever all of its ways come to.
func (q *sequencer) among(n *Node, step value.Value) []*line {
	var ways [][]*line
	for _, exit := range n.Exits {
		ways = append(ways, q.after(n, exit))
	}
	first, shared := ways[0], sharedEnd(ways...)
	l := newLine(n, step)
	for i, way := range ways {
		l.nest(n.Exits[i], way[:len(way)-shared])
	}
	return q.joined(nil, n, append([]*line{l}, first[len(first)-shared:]...))
}
