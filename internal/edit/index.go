package edit

import (
	"errors"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// node is a Thing of the document with its blueprint applied. Parts of instances have nodes too.
type node struct {
	thing     *record.Thing // expanded; for a plain Thing, its record
	parent    *node
	blueprint string // the blueprint that it is written in, or "" in the scene
}

// own returns the record that holds what is set on the Thing: nil for a part with no override.
func (n *node) own() *record.Thing {
	if n.thing.From.Base != nil {
		return n.thing.From.Own
	}
	return n.thing
}

// within reports whether n is top or below it.
func (n *node) within(top *node) bool {
	for n != nil && n != top {
		n = n.parent
	}
	return n != nil
}

// index finds the document's Things by ID. It is built on first need, and from then on ops keep it current.
type index struct {
	doc       *Document
	nodes     map[ID]*node
	instances map[ID]*node
	custom    map[ID]bool     // at least those with a component that is no built-in
	inScene   int             // how many nodes are in no blueprint, the scene's own among them
	stale     map[string]bool // blueprints, in lower case, whose instances have yet to follow
}

var errGone = errors.New("that Thing is no longer in the scene")

func (x *index) build() {
	*x = index{doc: x.doc, nodes: map[ID]*node{}, instances: map[ID]*node{}, custom: map[ID]bool{}, stale: map[string]bool{}}
	x.link(x.doc.scene.Root, nil, "")
	for _, b := range x.doc.scene.Blueprints {
		if b.Object != nil {
			x.link(b.Object, nil, b.ID)
		}
	}
}

func (x *index) link(t *record.Thing, parent *node, blueprint string) *node {
	expanded, _ := x.doc.scene.Expand(t) // what cannot be expanded stands as it is, and Problems says why
	n := &node{expanded, parent, blueprint}
	x.nodes[t.ID] = n
	if t.Blueprint != "" && !t.IsPart() {
		x.instances[t.ID] = n
	}
	if blueprint == "" {
		x.inScene++
	}
	x.doc.refs.note(n.own())
	x.noteCustom(expanded)
	for _, child := range expanded.Children {
		x.link(child, n, blueprint)
	}
	return n
}

func (x *index) noteCustom(t *record.Thing) {
	for i := range t.Components {
		if def := x.doc.registry.Get(t.Components[i].Type); def == nil || def.IsProject() {
			x.custom[t.ID] = true
		}
	}
}

// unlink forgets a Thing and all below it, and appends their nodes to gone.
func (x *index) unlink(id ID, gone []*node) []*node {
	n := x.nodes[id]
	if n == nil {
		return gone
	}
	delete(x.nodes, id)
	delete(x.instances, id)
	delete(x.custom, id)
	x.doc.checks.unsettle(id)
	if n.blueprint == "" {
		x.inScene--
	}
	gone = append(gone, n)
	for _, child := range n.thing.Children {
		gone = x.unlink(child.ID, gone)
	}
	return gone
}

// walk visits a node and all below it in document order, until visit returns false.
func (x *index) walk(n *node, visit func(*node) bool) bool {
	if !visit(n) {
		return false
	}
	for _, child := range n.thing.Children {
		if !x.walk(x.nodes[child.ID], visit) {
			return false
		}
	}
	return true
}

// holder returns the node that a change to a record shows in: its own, or for an override, its instance's.
// It returns nil for a record that is out of the tree.
func (x *index) holder(t *record.Thing) *node {
	for ; t != nil; t = t.Parent {
		if n := x.nodes[t.ID]; n != nil {
			return n
		}
	}
	return nil
}

// reexpand applies the blueprint anew to an instance, or to what just was or became one.
func (x *index) reexpand(n *node) {
	before := x.unlink(n.thing.ID, nil)
	count := len(x.nodes)
	x.link(n.own(), n.parent, n.blueprint)
	reshaped := len(x.nodes)-count != len(before)
	for _, old := range before {
		now := x.nodes[old.thing.ID]
		if now == nil {
			reshaped = true
			continue
		}
		if !slices.EqualFunc(old.thing.Children, now.thing.Children, func(a, b *record.Thing) bool { return a.ID == b.ID }) {
			reshaped = true
		}
		if old.thing != now.thing {
			x.touch(now, difference(old.thing, now.thing)|Values)
		}
	}
	if reshaped {
		x.walk(x.nodes[n.thing.ID], func(inner *node) bool {
			x.touch(inner, Values)
			x.treeChanged(inner)
			x.doc.preview.reshape(inner)
			return true
		})
	}
}

// changing tells whoever shares a record that it has changed, and returns its holder.
func (x *index) changing(t *record.Thing) *node {
	n := x.holder(t)
	switch {
	case x.nodes == nil:
		x.doc.scene.BlueprintsChanged()
		x.doc.edition++
		x.doc.includes.sharedChanged()
	case n != nil && n.blueprint != "":
		x.blueprintChanged(n.blueprint)
		x.doc.includes.sharedChanged()
	}
	return n
}

func (x *index) recordChanged(t *record.Thing, kinds Kind) {
	n := x.changing(t)
	if n == nil {
		return
	}
	x.doc.refs.note(t)
	if n.thing != t || t.Blueprint != "" || x.instances[t.ID] != nil {
		x.reexpand(n)
	} else if kinds&Components != 0 {
		x.noteCustom(t)
	}
	x.touch(n, kinds)
}

func (x *index) childrenChanged(parent *record.Thing, children []*record.Thing, added bool) {
	n := x.changing(parent)
	if n == nil {
		return
	}
	x.treeChanged(n)
	if x.doc.preview.splice(n, children, added); n.thing != parent {
		x.reexpand(n)
		return
	}
	for _, child := range children {
		if x.doc.notices.pending.Things = append(x.doc.notices.pending.Things, child.ID); !added {
			x.unlink(child.ID, nil)
			continue
		}
		x.walk(x.link(child, n, n.blueprint), func(inner *node) bool {
			x.touch(inner, 0)
			if len(x.doc.preview.reshaped) > 0 {
				x.doc.preview.reshape(inner) // its old Thing may be kept, having come back to the same parent
			}
			return true
		})
	}
}

func (d *Document) headerChanged(old header, kinds Kind) {
	d.notices.note(kinds | Problems)
	d.outdate(kinds)
	if kinds&(Definitions|Blueprints) != 0 || !old.variables.Equal(d.scene.Variables) || !old.settings.Fold("inputs").Equal(d.scene.Settings.Fold("inputs")) {
		d.checks.renew = true
	}
	if kinds&(Definitions|Blueprints) != 0 || len(old.renames) != len(d.scene.Renames) {
		d.includes.sharedChanged()
	}
	if !slices.Equal(old.include, d.scene.Include) {
		d.project.editions.wiring++
	} else if kinds&Definitions != 0 {
		d.definitionsChanged()
	}
	if kinds&Blueprints != 0 {
		d.index.blueprintsReplaced(old.blueprints)
		d.scene.BlueprintsChanged()
	}
}

func (d *Document) definitionsChanged() {
	scene.Register(d.scene, d.registry)
	for id := range d.index.custom {
		d.preview.touch(d.index.nodes[id])
	}
}

func (x *index) blueprintsReplaced(old []*record.Blueprint) {
	if x.nodes == nil {
		return
	}
	now := x.doc.scene.Blueprints
	was, is := setOf(old), setOf(now)
	for _, b := range old {
		if b.Object != nil && !is[b] {
			x.unlink(b.Object.ID, nil)
			x.blueprintChanged(b.ID)
		}
	}
	for _, b := range now {
		if b.Object != nil && !was[b] {
			x.blueprintChanged(b.ID)
			x.walk(x.link(b.Object, nil, b.ID), func(n *node) bool {
				x.doc.checks.touch(n, Tree)
				return true
			})
		}
	}
}

// touch notes that a Thing changed, for the notice, the preview and the checks.
func (x *index) touch(n *node, kinds Kind) {
	id := n.thing.ID
	if x.doc.notices.pending.Kinds |= kinds | Problems; kinds != 0 {
		x.doc.notices.pending.Things = append(x.doc.notices.pending.Things, id)
	}
	x.doc.preview.touch(n)
	x.doc.edition++
	x.doc.checks.touch(n, kinds)
}

// treeChanged notes that a Thing's list of children changed.
func (x *index) treeChanged(n *node) {
	x.doc.notices.pending.Kinds |= Tree | Problems
	x.doc.notices.pruneDue = true
	x.doc.edition++
	x.doc.checks.touch(n, Tree)
}

// outdate notes a change to the header or a blueprint, for the previews, the checks and the game.
func (d *Document) outdate(kinds Kind) {
	d.preview.headerChanged(kinds)
	d.checks.redo = true
	if kinds&Definitions != 0 {
		d.refs.byKey = nil // the types of fields say which are refs
	}
	d.edition++
}

// startAfresh has the previews built again, and everything checked again, on first need.
func (d *Document) startAfresh() {
	d.preview.headerChanged(0)
	d.preview.reload, d.checks.checker = true, nil
}
