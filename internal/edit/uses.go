package edit

import (
	"cmp"
	"slices"

	"diorama/runtime/diag"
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
func (d *Document) Uses(ids []ID) []Use { return d.refs.uses(ids, true) }

// UsesFromOutside is Uses without the places inside those Things: it is what deleting them would break.
func (d *Document) UsesFromOutside(ids []ID) []Use { return d.refs.uses(ids, false) }

func (r *refs) uses(ids []ID, inner bool) (list []Use) {
	var all []ID
	for _, id := range ids {
		all = append(all, r.doc.index.subtree(id)...)
	}
	all = append(all, r.partsFrom(all)...)
	within := setOf(all)
	for _, s := range r.pointing(all) {
		if !inner && s.holder != nil && within[r.doc.index.shownAs(r.doc.index.holder(s.holder), s.holder).thing.ID] {
			continue
		}
		meant := r.meaning(s)
		if i := slices.IndexFunc(meant, func(id ID) bool { return within[id] }); i >= 0 {
			list = append(list, Use{r.placeOfSite(s), s.text, meant[i]})
		}
	}
	return list
}

// partsFrom returns the parts of instances that come from some Things of a blueprint.
func (r *refs) partsFrom(ids []ID) (parts []ID) {
	if len(ids) == 0 || r.doc.node(ids[0]).blueprint == "" {
		return nil
	}
	for _, n := range r.doc.index.instances {
		for part := range n.thing.All {
			if part.IsPart() && placeAmong(ids, part) >= 0 {
				parts = append(parts, part.ID)
			}
		}
	}
	return parts
}

func (r *refs) warnOfUses(ids []ID) {
	uses := r.doc.UsesFromOutside(ids)
	for _, u := range uses[:min(len(uses), maxWarnings)] {
		r.doc.history.warn(u.Place, "%s referred to %s, which is deleted", u.Text, r.doc.describe(r.doc.node(u.Target)))
	}
	if more := len(uses) - maxWarnings; more > 0 {
		r.doc.history.warn(diag.Place{}, "%d more places referred to what is deleted", more)
	}
}
