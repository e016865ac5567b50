package edit

import (
	"cmp"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// Use is a place that refers to something.
type Use struct {
	diag.Place        // Reveal goes there
	Text       string // the ref, or the name, as it is written there
	Target     ID     // the Thing that a ref means
}

// String shows the Use on one line.
func (u Use) String() string { return cmp.Or(u.Subject(), "the scene") + ": " + u.Text }

// Uses lists the places that refer by name or GUID to any of some Things or to one below them.
func (e *Editor) Uses(ids []ID) []Use { return e.uses(ids, true) }

// UsesFromOutside is Uses without the places inside those Things: it is what deleting them would break.
func (e *Editor) UsesFromOutside(ids []ID) []Use { return e.uses(ids, false) }

func (e *Editor) uses(ids []ID, inner bool) (list []Use) {
	var all []ID
	for _, id := range ids {
		all = append(all, e.subtree(id)...)
	}
	all = append(all, e.partsFrom(all)...)
	within := setOf(all)
	for _, s := range e.pointing(all) {
		if !inner && s.holder != nil && within[e.shownAs(e.holder(s.holder), s.holder).thing.ID] {
			continue
		}
		meant := e.meaning(s)
		if i := slices.IndexFunc(meant, func(id ID) bool { return within[id] }); i >= 0 {
			list = append(list, Use{e.placeOfSite(s), s.text, meant[i]})
		}
	}
	return list
}

// partsFrom returns the parts of instances that come from some Things of a blueprint.
func (e *Editor) partsFrom(ids []ID) (parts []ID) {
	if len(ids) == 0 || e.node(ids[0]).blueprint == "" {
		return nil
	}
	for _, n := range e.instances {
		for part := range n.thing.All {
			if part.IsPart() && placeAmong(ids, part) >= 0 {
				parts = append(parts, part.ID)
			}
		}
	}
	return parts
}

// maxWarnings is how many places one command names, before it only counts the rest.
const maxWarnings = 20

func (e *Editor) warnOfUses(ids []ID) {
	uses := e.UsesFromOutside(ids)
	for _, u := range uses[:min(len(uses), maxWarnings)] {
		e.warn(u.Place, "%s referred to %s, which is deleted", u.Text, e.describe(e.node(u.Target)))
	}
	if more := len(uses) - maxWarnings; more > 0 {
		e.warn(diag.Place{}, "%d more places referred to what is deleted", more)
	}
}

// Refs lists what a Thing refers to, with the refs that it inherits, as World resolves them. Selectors that match many are left out.
func (e *Editor) Refs(id ID) (list []Use) {
	t, from := e.Record(id), e.Thing(id)
	if t == nil || from == nil {
		return nil
	}
	e.mapRefs(*t, func(m mention) string {
		if found := from.Resolve(value.Str(m.text)); found != nil && !m.many && !found.IsScene() {
			m.place.Record, m.place.Thing = uint64(id), t.Name()
			list = append(list, Use{m.place, m.text, e.IDOf(found)})
		}
		return m.text
	})
	return list
}
