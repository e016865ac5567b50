package world

import (
	"slices"
	"strconv"

	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// outlined is what a saved game notes of a plan, to find it again in a patched scene and to tell what the patch changed.
type outlined struct {
	identity  record.Identity
	certainty record.Certainty
	parent    int // its number; -1 at the top
	name      string
	position  geom.Vec
	// kind is {blueprint, tags, components: {id: {fields, formulas}}}, which many plans share. Its digest stands beside it.
	kind   value.Value
	digest uint64
}

// outline returns what is noted of each plan of a blueprint, or of the scene for "".
func (w *World) outline(blueprint string) []outlined {
	tree, scene := w.plan(blueprint), w.source.Scene
	if tree.outline != nil {
		return tree.outline
	}
	if w.identifier == nil {
		w.identifier = scene.Identifier()
	}
	var add func(rec *record.Thing, parent int)
	add = func(rec *record.Thing, parent int) {
		rec, p := w.expand(rec), tree.all[len(tree.outline)]
		kind := p.kind(rec.Blueprint)
		tree.outline = append(tree.outline, outlined{w.identifier.Of(rec), rec.Certainty(), parent, p.name, geom.Vec{X: p.pose.X, Y: p.pose.Y}, kind, kind.Hash()})
		for _, child := range rec.Children {
			add(child, p.number)
		}
	}
	if blueprint == "" {
		add(scene.Root, -1)
	} else {
		add(&record.Thing{Blueprint: blueprint}, -1)
	}
	return tree.outline
}

func (p *plan) kind(blueprint string) value.Value {
	var components members
	for _, part := range p.parts {
		var fields, formulas, both members
		for _, s := range part.def.slots {
			if !s.same(part.fields, part.def.defaults) {
				fields.add(s.Spec.Name, part.def.noted(s, part.fields), true)
			}
			f := p.formula(part.def, s.Spec.Name)
			formulas.add(s.Spec.Name, f.digest(), f != nil)
		}
		both.add("fields", value.Record(fields...), len(fields) > 0)
		both.add("formulas", value.Record(formulas...), len(formulas) > 0)
		components.add(part.def.ID, value.Record(both...), true)
	}
	var m members
	m.add("blueprint", value.Str(blueprint), blueprint != "")
	m.add("tags", value.Strings(p.tags), len(p.tags) > 0)
	m.add("components", value.Record(components...), true)
	return value.Record(m...)
}

// noted returns a field as an outline holds it. A large one of a built-in, such as a map's cells, is only a digest.
// A project component's are whole, since a migration may need them.
func (d *Definition) noted(s Slot, b block) value.Value {
	const large = 256
	v := s.saved(b)
	if !d.IsProject() && weigh(v) > large {
		return digest(v)
	}
	return v
}

func digest(v value.Value) value.Value { return value.Str(strconv.FormatUint(v.Hash(), 16)) }

// digest is absent for nil.
func (f *formula) digest() value.Value {
	if f == nil {
		return value.Value{}
	}
	var words []string
	for _, part := range f.parts {
		words = append(append(words, part.Path...), part.Source)
	}
	return digest(value.Strings(words))
}

// declared returns what a saved game notes of a component: {version, defaults}. A built-in's defaults do not change.
func (d *Definition) declared() value.Value {
	var defaults members
	for _, s := range d.slots {
		defaults.add(s.Spec.Name, s.saved(d.defaults), d.IsProject())
	}
	return value.Record(value.M("version", value.Int(d.Version)), value.M("defaults", value.Record(defaults...)))
}

// authoredData returns the outlines of the scene and of the blueprints that a Snapshot's Things come from.
// Each plan is [identity, certainty, parent, name, x, y, kind], and the last is a place among the kinds.
func (w *World) authoredData(s *Snapshot) value.Value {
	var outlines, components members
	var kinds []value.Value
	numbers, outlined, declared := map[uint64]int{}, map[string]bool{}, map[*Definition]bool{}
	for _, t := range s.things {
		if outlined[t.plan.blueprint] {
			continue
		}
		var plans []value.Value
		for _, o := range w.outline(t.plan.blueprint) {
			if _, listed := numbers[o.digest]; !listed {
				numbers[o.digest], kinds = len(kinds), append(kinds, o.kind)
			}
			plans = append(plans, o.data(numbers[o.digest]))
		}
		outlined[t.plan.blueprint] = true
		outlines.add(t.plan.blueprint, value.List(plans...), true)
	}
	for _, i := range s.instances {
		if !declared[i.def] {
			declared[i.def] = true
			components.add(i.def.ID, i.def.declared(), true)
		}
	}
	return value.Record(value.M("outlines", value.Record(outlines...)), value.M("kinds", value.List(kinds...)),
		value.M("components", value.Record(components...)))
}

func (o outlined) data(kind int) value.Value {
	return value.List(value.Str(strconv.FormatUint(uint64(o.identity), 16)), value.Int(int(o.certainty)), value.Int(o.parent),
		value.Str(o.name), value.Num(o.position.X), value.Num(o.position.Y), value.Int(kind))
}

// readOutline is the opposite of data, for all of a tree. Kinds holds only the kind and digest of each.
func readOutline(plans value.Value, kinds []outlined) ([]outlined, error) {
	outline := make([]outlined, plans.Len())
	for n, v := range plans.Items() {
		identity, err := strconv.ParseUint(v.Item(0).Str(), 16, 64)
		parent, kind := v.Item(2).Int(), v.Item(6).Int()
		if err != nil || parent >= n || parent < min(n-1, 0) || kind < 0 || kind >= len(kinds) {
			return nil, errDamaged
		}
		outline[n] = outlined{record.Identity(identity), record.Certainty(v.Item(1).Int()), parent, v.Item(3).Str(),
			geom.Vec{X: v.Item(4).Num(), Y: v.Item(5).Num()}, kinds[kind].kind, kinds[kind].digest}
	}
	if plans.Kind() != value.KindList || len(outline) == 0 {
		return nil, errDamaged
	}
	return outline, nil
}

// matching pairs the plans of a saved outline with those of the present one.
type matching struct {
	old, now []outlined
	to, from []int // the other's number, or -1
	renames  record.Renames
}

// likeness is some of what an author sees of a Thing.
type likeness struct {
	name, blueprint string
	position        geom.Vec
	digest          uint64
}

// match goes by Identity. An edit by hand can change that, so what is left is paired where nothing else looks
// the same: by name in the whole tree, and then under one parent by position or by name.
func match(old, now []outlined, renames record.Renames) *matching {
	m := &matching{old, now, slices.Repeat([]int{-1}, len(old)), slices.Repeat([]int{-1}, len(now)), renames}
	m.to[0], m.from[0] = 0, 0
	known := make(map[record.Identity][]int, len(now))
	for n, o := range now {
		known[o.identity] = append(known[o.identity], n)
	}
	left := 0
	for was := 1; was < len(old); was++ {
		same := known[old[was].identity]
		if len(same) > 0 && same[0] > 0 && !m.replaced(was, same[0]) {
			m.to[was], m.from[same[0]], known[old[was].identity] = same[0], was, same[1:]
		} else {
			left++
		}
	}
	if left == 0 {
		return m
	}
	byName := func(l likeness) likeness { return likeness{name: l.name, blueprint: l.blueprint} }
	oldBelow, nowBelow := childrenIn(old), childrenIn(now)
	m.pairUp(slices.Concat(oldBelow...), slices.Concat(nowBelow...), byName, false)
	for was := range old {
		if n := m.to[was]; n >= 0 && len(oldBelow[was]) > 0 {
			m.pairUp(oldBelow[was], nowBelow[n], func(l likeness) likeness { return l }, true)
			m.pairUp(oldBelow[was], nowBelow[n], func(l likeness) likeness { l.digest = 0; return l }, false)
			m.pairUp(oldBelow[was], nowBelow[n], byName, false)
		}
	}
	return m
}

func childrenIn(outline []outlined) [][]int {
	below := make([][]int, len(outline))
	for n, o := range outline[1:] {
		below[o.parent] = append(below[o.parent], n+1)
	}
	return below
}

// likeness goes by the blueprint only for a Thing with no name.
func (o outlined) likeness(renames record.Renames) likeness {
	l := likeness{name: o.name, position: o.position, digest: o.digest}
	if o.name == "" {
		l.blueprint = renames.Name(record.RenameBlueprint, o.blueprint())
	}
	return l
}

func (o outlined) blueprint() string { return o.kind.Get("blueprint").Str() }

// replaced reports whether an instance of another blueprint has taken a Thing's place.
func (m *matching) replaced(was, n int) bool {
	old, now := m.renames.Name(record.RenameBlueprint, m.old[was].blueprint()), m.now[n].blueprint()
	return m.now[n].certainty == record.Derived && old != "" && now != "" && old != now && m.old[was].name != m.now[n].name
}

// pairUp pairs those plans of two lists that are alone in how they look. Perfect twins are paired in turn if they are still as many.
func (m *matching) pairUp(olds, nows []int, look func(likeness) likeness, twins bool) {
	groups := map[likeness][2][]int{}
	note := func(side, n int, l likeness) {
		group := groups[l]
		group[side] = append(group[side], n)
		groups[l] = group
	}
	for _, was := range olds {
		note(0, was, look(m.old[was].likeness(m.renames)))
	}
	for _, n := range nows {
		note(1, n, look(m.now[n].likeness(nil)))
	}
	for l, group := range groups { // no plan is in two groups, so their order does not count
		if len(group[0]) != len(group[1]) || len(group[0]) > 1 && !twins || l == (likeness{}) {
			continue
		}
		for k, was := range group[0] {
			n := group[1][k]
			unsure := m.now[n].certainty == record.Derived || m.now[n].certainty == record.Given && m.old[was].certainty == record.Derived
			if m.to[was] < 0 && m.from[n] < 0 && unsure {
				m.to[was], m.from[n] = n, was
			}
		}
	}
}
