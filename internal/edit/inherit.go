package edit

import (
	"slices"
	"strings"

	"diorama/runtime/record"
)

// blueprintChanged notes that the instances of a blueprint must follow it. For "" it does nothing.
func (e *Editor) blueprintChanged(id string) {
	if id != "" {
		e.scene.BlueprintsChanged()
		e.stale[strings.ToLower(id)] = true
		e.pending.Kinds |= Blueprints
		e.outdate(Blueprints)
	}
}

// followBlueprints brings instances up to date. It waits until they are read, so that a command
// which changes a blueprint many times pays for them once.
func (e *Editor) followBlueprints() {
	if len(e.stale) == 0 {
		return
	}
	affected := e.dependents(e.stale)
	e.stale = map[string]bool{}
	var ids []ID
	for id, n := range e.instances {
		if affected[strings.ToLower(n.thing.Blueprint)] {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		if n := e.nodes[id]; n != nil {
			e.inherit(n)
		}
	}
}

// inherit has an instance follow its blueprint. If its parts are the same ones, they keep their nodes.
func (e *Editor) inherit(n *node) {
	if now, _ := e.scene.Expand(n.own()); sameParts(n.thing, now) {
		e.inheritValues(n, now)
	} else {
		e.reexpand(n)
	}
}

// sameParts reports whether two expansions of an instance have the same tree, with the same overrides in it.
func sameParts(a, b *record.Thing) bool {
	return a.ID == b.ID && a.From.Base != nil && b.From.Base != nil && a.From.Own == b.From.Own &&
		slices.EqualFunc(a.Children, b.Children, func(c, d *record.Thing) bool { return c == d || sameParts(c, d) })
}

// inheritValues gives the nodes of an instance their new expansions. The preview hears only of those that
// differ, and the checks only if something that the instance sets could now be judged otherwise.
func (e *Editor) inheritValues(n *node, now *record.Thing) {
	old := n.thing
	n.thing = now
	kinds := difference(old, now)
	if !slices.Equal(old.Aliases, now.Aliases) || !sameFormerNames(old, now) {
		kinds |= Names
	}
	e.pending.Kinds |= kinds | Values | Problems
	e.pending.Things = append(e.pending.Things, now.ID)
	if kinds&Components != 0 {
		e.noteCustom(now)
	}
	if kinds != 0 {
		e.preview.touch(n)
	}
	if own := now.From.Instance; kinds&^Values != 0 || len(own.Components)+len(own.Overrides) > 0 {
		e.checks.touch(n, kinds)
	}
	for i, child := range now.Children {
		if child != old.Children[i] {
			e.inheritValues(e.nodes[child.ID], child)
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
func (e *Editor) dependents(set map[string]bool) map[string]bool {
	users := map[string][]string{}
	for b := range e.scene.AllBlueprints {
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
