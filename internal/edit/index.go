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

// index finds the document's Things by ID. Ops keep it current.
type index struct {
	nodes     map[ID]*node
	instances map[ID]*node
	custom    map[ID]bool     // at least those with a component that is no built-in
	inScene   int             // how many nodes are in no blueprint, the scene's own among them
	stale     map[string]bool // blueprints, in lower case, whose instances have yet to follow
}

var errGone = errors.New("that Thing is no longer in the scene")

// node returns the node of a Thing, or nil. A change to an instance may replace the nodes in it.
func (e *Editor) node(id ID) *node {
	e.followBlueprints()
	return e.nodes[id]
}

func (e *Editor) buildIndex() {
	e.index = index{nodes: map[ID]*node{}, instances: map[ID]*node{}, custom: map[ID]bool{}, stale: map[string]bool{}}
	e.link(e.scene.Root, nil, "")
	for _, b := range e.scene.Blueprints {
		if b.Object != nil {
			e.link(b.Object, nil, b.ID)
		}
	}
}

func (e *Editor) link(t *record.Thing, parent *node, blueprint string) *node {
	expanded, _ := e.scene.Expand(t) // what cannot be expanded stands as it is, and Problems says why
	n := &node{expanded, parent, blueprint}
	e.nodes[t.ID] = n
	if t.Blueprint != "" && !t.IsPart() {
		e.instances[t.ID] = n
	}
	if blueprint == "" {
		e.inScene++
	}
	e.referrers.note(n.own())
	e.noteCustom(expanded)
	for _, child := range expanded.Children {
		e.link(child, n, blueprint)
	}
	return n
}

func (e *Editor) noteCustom(t *record.Thing) {
	for i := range t.Components {
		if def := e.registry.Get(t.Components[i].Type); def == nil || def.IsProject() {
			e.custom[t.ID] = true
		}
	}
}

// unlink forgets a Thing and all below it, and appends their nodes to gone.
func (e *Editor) unlink(id ID, gone []*node) []*node {
	n := e.nodes[id]
	if n == nil {
		return gone
	}
	delete(e.nodes, id)
	delete(e.instances, id)
	delete(e.custom, id)
	e.checks.unsettle(id)
	if n.blueprint == "" {
		e.inScene--
	}
	gone = append(gone, n)
	for _, child := range n.thing.Children {
		gone = e.unlink(child.ID, gone)
	}
	return gone
}

// walk visits a node and all below it in document order, until visit returns false.
func (e *Editor) walk(n *node, visit func(*node) bool) bool {
	if !visit(n) {
		return false
	}
	for _, child := range n.thing.Children {
		if !e.walk(e.nodes[child.ID], visit) {
			return false
		}
	}
	return true
}

// holder returns the node that a change to a record shows in: its own, or for an override, its instance's.
// It returns nil for a record that is out of the tree.
func (e *Editor) holder(t *record.Thing) *node {
	for ; t != nil; t = t.Parent {
		if n := e.nodes[t.ID]; n != nil {
			return n
		}
	}
	return nil
}

// reexpand applies the blueprint anew to an instance, or to what just was or became one.
func (e *Editor) reexpand(n *node) {
	before := e.unlink(n.thing.ID, nil)
	count := len(e.nodes)
	e.link(n.own(), n.parent, n.blueprint)
	reshaped := len(e.nodes)-count != len(before)
	for _, old := range before {
		now := e.nodes[old.thing.ID]
		if now == nil {
			reshaped = true
			continue
		}
		if !slices.EqualFunc(old.thing.Children, now.thing.Children, func(a, b *record.Thing) bool { return a.ID == b.ID }) {
			reshaped = true
		}
		if old.thing != now.thing {
			e.touch(now, difference(old.thing, now.thing)|Values)
		}
	}
	if reshaped {
		e.walk(e.nodes[n.thing.ID], func(inner *node) bool {
			e.touch(inner, Values)
			e.treeChanged(inner)
			e.preview.reshape(inner)
			return true
		})
	}
}

func (e *Editor) recordChanged(t *record.Thing, kinds Kind) {
	n := e.holder(t)
	if n == nil {
		return
	}
	e.blueprintChanged(n.blueprint)
	e.referrers.note(t)
	if n.thing != t || t.Blueprint != "" || e.instances[t.ID] != nil {
		e.reexpand(n)
	} else if kinds&Components != 0 {
		e.noteCustom(t)
	}
	e.touch(n, kinds)
}

func (e *Editor) childrenChanged(parent *record.Thing, children []*record.Thing, added bool) {
	n := e.holder(parent)
	if n == nil {
		return
	}
	e.blueprintChanged(n.blueprint)
	e.treeChanged(n)
	if e.preview.splice(n, children, added); n.thing != parent {
		e.reexpand(n)
		return
	}
	for _, child := range children {
		if e.pending.Things = append(e.pending.Things, child.ID); !added {
			e.unlink(child.ID, nil)
			continue
		}
		e.walk(e.link(child, n, n.blueprint), func(inner *node) bool {
			e.touch(inner, 0)
			if len(e.preview.reshaped) > 0 {
				e.preview.reshape(inner) // its old Thing may be kept, having come back to the same parent
			}
			return true
		})
	}
}

func (e *Editor) headerChanged(old header, kinds Kind) {
	e.pending.Kinds |= kinds | Problems
	e.outdate(kinds)
	if kinds&(Definitions|Blueprints) != 0 || !old.variables.Equal(e.scene.Variables) || !old.settings.Fold("inputs").Equal(e.scene.Settings.Fold("inputs")) {
		e.checks.renew = true
	}
	if !slices.Equal(old.include, e.scene.Include) {
		e.reinclude()
	} else if kinds&Definitions != 0 {
		scene.Register(e.scene, e.registry)
		for id := range e.custom {
			e.preview.touch(e.nodes[id])
		}
	}
	if kinds&Blueprints == 0 {
		return
	}
	for _, b := range old.blueprints {
		if b.Object != nil && !slices.Contains(e.scene.Blueprints, b) {
			e.unlink(b.Object.ID, nil)
			e.blueprintChanged(b.ID)
		}
	}
	for _, b := range e.scene.Blueprints {
		if b.Object != nil && !slices.Contains(old.blueprints, b) {
			e.blueprintChanged(b.ID)
			e.walk(e.link(b.Object, nil, b.ID), func(n *node) bool {
				e.checks.touch(n, Tree)
				return true
			})
		}
	}
	e.scene.BlueprintsChanged()
}

// touch notes that a Thing changed, for the notice, the preview and the checks.
func (e *Editor) touch(n *node, kinds Kind) {
	id := n.thing.ID
	if e.pending.Kinds |= kinds | Problems; kinds != 0 {
		e.pending.Things = append(e.pending.Things, id)
	}
	e.preview.touch(n)
	e.documentChanged()
	e.checks.touch(n, kinds)
}

// treeChanged notes that a Thing's list of children changed.
func (e *Editor) treeChanged(n *node) {
	e.pending.Kinds |= Tree | Problems
	e.pruneDue = true
	e.documentChanged()
	e.checks.touch(n, Tree)
}

// outdate notes a change to the header or a blueprint, for the previews, the checks and the game.
func (e *Editor) outdate(kinds Kind) {
	e.preview.headerChanged(kinds)
	e.checks.redo = true
	if kinds&Definitions != 0 {
		e.referrers = referrers{} // the types of fields say which are refs
	}
	e.documentChanged()
}

// startAfresh has the previews built again, and everything checked again, on first need.
func (e *Editor) startAfresh() {
	e.Repose()
	e.checks.checker = nil
}

func (e *Editor) documentChanged() {
	e.edition++
	if e.Playing() {
		e.session.outdated = true
	}
}
