package edit

import (
	"slices"
	"strings"

	"diorama/runtime/record"
)

// blueprintChanged notes that the instances of a blueprint must follow it. For "" it does nothing.
func (x *index) blueprintChanged(id string) {
	if id != "" {
		x.doc.scene.BlueprintsChanged()
		if x.nodes != nil {
			x.stale[strings.ToLower(id)] = true
		}
		x.doc.notices.pending.Kinds |= Blueprints
		x.doc.outdate(Blueprints)
	}
}

// follow brings instances up to date. It waits until they are read, so that a command
// which changes a blueprint many times pays for them once.
func (x *index) follow() {
	if x.doc.includes.catchUp(); x.nodes == nil {
		x.build()
	}
	if len(x.stale) == 0 {
		return
	}
	affected := x.dependents(x.stale)
	x.stale = map[string]bool{}
	var ids []ID
	for id, n := range x.instances {
		if affected[strings.ToLower(n.thing.Blueprint)] {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		if n := x.nodes[id]; n != nil {
			x.inherit(n)
		}
	}
}

// inherit has an instance follow its blueprint. If its parts are the same ones, they keep their nodes.
func (x *index) inherit(n *node) {
	if now, _ := x.doc.scene.Expand(n.own()); sameParts(n.thing, now) {
		x.inheritValues(n, now)
	} else {
		x.reexpand(n)
	}
}

// sameParts reports whether two expansions of an instance have the same tree, with the same overrides in it.
func sameParts(a, b *record.Thing) bool {
	return a.ID == b.ID && a.From.Base != nil && b.From.Base != nil && a.From.Own == b.From.Own &&
		slices.EqualFunc(a.Children, b.Children, func(c, d *record.Thing) bool { return c == d || sameParts(c, d) })
}

// inheritValues gives the nodes of an instance their new expansions. The preview hears only of those that
// differ, and the checks only if something that the instance sets could now be judged otherwise.
func (x *index) inheritValues(n *node, now *record.Thing) {
	old := n.thing
	n.thing = now
	kinds := difference(old, now)
	if !slices.Equal(old.Aliases, now.Aliases) || !sameFormerNames(old, now) {
		kinds |= Names
	}
	x.doc.notices.pending.Kinds |= kinds | Values | Problems
	x.doc.notices.pending.Things = append(x.doc.notices.pending.Things, now.ID)
	if kinds&Components != 0 {
		x.noteCustom(now)
	}
	if kinds != 0 {
		x.doc.preview.touch(n)
	}
	if own := now.From.Instance; kinds&^Values != 0 || len(own.Components)+len(own.Overrides) > 0 {
		x.doc.checks.touch(n, kinds)
	}
	for i, child := range now.Children {
		if child != old.Children[i] {
			x.inheritValues(x.nodes[child.ID], child)
		}
	}
}

// sameFormerNames reports whether the blueprints that two expanded Things come from call them the same, as refs may.
func sameFormerNames(a, b *record.Thing) bool {
	for a, b = a.From.Base, b.From.Base; a != nil && b != nil; a, b = a.From.Base, b.From.Base {
		if a.Name() != b.Name() {
			return false
		}
	}
	return a == b
}

// dependents adds to a set of blueprints, in lower case, those that hold or are based on them, however indirectly.
func (x *index) dependents(set map[string]bool) map[string]bool {
	users := map[string][]string{}
	for b := range x.doc.scene.AllBlueprints {
		if b.Object == nil {
			continue
		}
		for t := range b.Object.Records {
			if used := strings.ToLower(t.Blueprint); used != "" {
				users[used] = append(users[used], strings.ToLower(b.ID))
			}
		}
	}
	var spread func(id string)
	spread = func(id string) {
		for _, user := range users[id] {
			if !set[user] {
				set[user] = true
				spread(user)
			}
		}
	}
	for id := range set {
		spread(id)
	}
	return set
}
