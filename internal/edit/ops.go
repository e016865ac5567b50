package edit

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// swapThing exchanges all that a record holds but its place in the tree.
// The slices in a record are replaced, never changed, so both sides may share them.
type swapThing struct {
	doc    *Document
	record *record.Thing
	other  record.Thing
}

func (o *swapThing) file() *diskFile { return &o.doc.disk }

func (o *swapThing) flip() {
	o.doc.keepIdentities()
	t := o.record
	kinds := difference(t, &o.other)
	o.other.Parent, o.other.Children = t.Parent, t.Children
	*t, o.other = o.other, *t
	o.other.Parent, o.other.Children = nil, nil
	o.doc.index.recordChanged(t, kinds)
}

func (o *swapThing) matters() bool { return difference(o.record, &o.other) != 0 }

// difference says how two states of one Thing differ.
func difference(a, b *record.Thing) (kinds Kind) {
	if !a.Props.Equal(b.Props) || !a.Comments.Equal(b.Comments) || !a.Extra.Equal(b.Extra) ||
		a.KeepGUID != b.KeepGUID || !slices.EqualFunc(a.Overrides, b.Overrides, sameOverride) {
		kinds |= Values
	}
	if a.Name() != b.Name() || !a.Props.Get("tags").Equal(b.Props.Get("tags")) || a.GUID != b.GUID {
		kinds |= Names | Values
	}
	if !a.Flow.Equal(b.Flow) {
		kinds |= Flows
	}
	if a.Blueprint != b.Blueprint || !slices.Equal(a.Removed, b.Removed) || !slices.EqualFunc(a.Components, b.Components, sameCard) {
		return kinds | Components | Values
	}
	if !slices.EqualFunc(a.Components, b.Components, func(c, d record.Component) bool { return c.Fields.Equal(d.Fields) }) {
		kinds |= Values
	}
	return kinds
}

func sameOverride(a, b record.Override) bool { return a.Set == b.Set && a.Part.Equal(b.Part) }

func sameCard(a, b record.Component) bool {
	return a.Type == b.Type && a.Version == b.Version && a.Enabled.Equal(b.Enabled) && a.Extra.Equal(b.Extra)
}

// change edits a copy of a record and swaps it in, unless nothing differs.
func (d *Document) change(t *record.Thing, edit func(*record.Thing)) {
	o := &swapThing{d, t, *t}
	c := &o.other
	c.Components, c.Removed, c.Overrides = slices.Clone(t.Components), slices.Clone(t.Removed), slices.Clone(t.Overrides)
	if edit(c); o.matters() {
		d.history.apply(o)
	}
}

// splice puts children under a record or takes them away, many in one pass.
type splice struct {
	doc     *Document
	parent  *record.Thing
	things  []*record.Thing
	indexes []int // rising: where each is while it is present
	present bool
}

func (o *splice) file() *diskFile { return &o.doc.disk }

func (o *splice) flip() {
	o.doc.keepIdentities()
	old, from := o.parent.Children, o.indexes[0]
	children := old
	if from < len(old) { // adding at the end, as a loop of commands does, copies nothing
		children = append(make([]*record.Thing, 0, len(old)+len(o.things)), old[:from]...)
	}
	for i, t := range o.things {
		if o.present {
			children = append(children, old[from:o.indexes[i]]...)
			from = o.indexes[i] + 1
			continue
		}
		to := o.indexes[i] - i
		children = append(append(children, old[from:to]...), t)
		from, t.Parent = to, o.parent
	}
	o.parent.Children, o.present = append(children, old[from:]...), !o.present
	o.doc.index.childrenChanged(o.parent, o.things, o.present)
}

// insert puts records side by side under a parent, from an index on; one out of range means last.
func (d *Document) insert(parent *record.Thing, index int, things ...*record.Thing) {
	if index < 0 || index > len(parent.Children) {
		index = len(parent.Children)
	}
	o := &splice{doc: d, parent: parent, things: things}
	for i := range things {
		o.indexes = append(o.indexes, index+i)
	}
	if len(things) > 0 {
		d.history.apply(o)
	}
}

// extract takes records out of the tree.
func (d *Document) extract(things ...*record.Thing) {
	leaving := setOf(things)
	for _, parent := range parentsOf(things) {
		o := &splice{doc: d, parent: parent, present: true}
		for i, child := range parent.Children {
			if leaving[child] {
				o.things, o.indexes = append(o.things, child), append(o.indexes, i)
			}
		}
		d.history.apply(o)
	}
}

func parentsOf(things []*record.Thing) (parents []*record.Thing) {
	seen := map[*record.Thing]bool{}
	for _, t := range things {
		if !seen[t.Parent] {
			seen[t.Parent], parents = true, append(parents, t.Parent)
		}
	}
	return parents
}

// header is all of a scene but its Things.
type header struct {
	name                       string
	settings, variables, extra value.Value
	include                    []string
	definitions                []value.Value
	blueprints                 []*record.Blueprint
	renames                    []record.Rename
}

func headerOf(s *record.Scene) header {
	return header{s.Name, s.Settings, s.Variables, s.Extra, s.Include, s.Definitions, s.Blueprints, s.Renames}
}

func (h header) difference(o header) (kinds Kind) {
	if h.name != o.name || !h.settings.Equal(o.settings) || !h.variables.Equal(o.variables) || !h.extra.Equal(o.extra) || !slices.Equal(h.renames, o.renames) {
		kinds |= Settings
	}
	if !slices.Equal(h.include, o.include) {
		kinds |= Settings | Definitions | Blueprints
	}
	if !slices.EqualFunc(h.definitions, o.definitions, value.Value.Equal) {
		kinds |= Definitions
	}
	if !slices.Equal(h.blueprints, o.blueprints) {
		kinds |= Blueprints
	}
	return kinds
}

// swapHeader exchanges the scene's header.
type swapHeader struct {
	doc   *Document
	other header
}

func (o *swapHeader) file() *diskFile { return &o.doc.disk }

func (o *swapHeader) flip() {
	s, h := o.doc.scene, o.other
	o.other = headerOf(s)
	s.Name, s.Settings, s.Variables, s.Extra = h.name, h.settings, h.variables, h.extra
	s.Include, s.Definitions, s.Blueprints, s.Renames = h.include, h.definitions, h.blueprints, h.renames
	o.doc.headerChanged(o.other, h.difference(o.other))
}

// changeHeader edits a copy of the header and swaps it in, unless nothing differs.
func (d *Document) changeHeader(edit func(*header)) {
	h := headerOf(d.scene)
	h.include, h.definitions, h.blueprints = slices.Clone(h.include), slices.Clone(h.definitions), slices.Clone(h.blueprints)
	if edit(&h); h.difference(headerOf(d.scene)) != 0 {
		d.history.apply(&swapHeader{d, h})
	}
}
