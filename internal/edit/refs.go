package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// site is one selector that is written in the document.
type site struct {
	mention
	selector *ref.Selector
	holder   *record.Thing // the record that it is written in; nil in a definition or an included file
	// shared is the included file that it is written in, if it is, and original the record there.
	shared   *Document
	original *record.Thing
}

// siteKey tells sites apart, in the way that rewriting them can: equal text in one holder means the same.
type siteKey struct {
	holder    *record.Thing
	component string // of a definition
	text      string
	many      bool
}

func (s site) key() siteKey {
	if holder := cmp.Or(s.holder, s.original); holder != nil {
		return siteKey{holder, "", s.text, s.many}
	}
	return siteKey{nil, s.place.Component, s.text, s.many}
}

// aim is the names and GUIDs that selectors are searched for.
type aim map[string]bool

func keysOf(step *ref.Step) (keys []string) {
	if step.Named {
		keys = append(keys, ref.ByName(step.Name))
	}
	if step.GUID != uuid.Nil {
		keys = append(keys, ref.ByGUID(step.GUID))
	}
	return keys
}

func (a aim) hits(step *ref.Step) bool {
	return slices.ContainsFunc(keysOf(step), func(key string) bool { return a[key] })
}

// refs finds the selectors in a Document, and what they mean.
type refs struct {
	doc *Document
	// byKey lists, under each name and GUID, at least every record with a selector that gives it.
	byKey  map[string][]*record.Thing // nil until it is needed
	unread map[*record.Thing]bool
}

func (r *refs) note(t *record.Thing) {
	if r.byKey != nil && t != nil && holdsText(t, mayPoint) {
		r.unread[t] = true
	}
}

// holdersOf returns the records that may hold a selector which hits an aim.
func (r *refs) holdersOf(wanted aim) []*record.Thing {
	r.doc.index.follow()
	if r.byKey == nil {
		r.byKey, r.unread = map[string][]*record.Thing{}, map[*record.Thing]bool{}
		for t := range r.doc.scene.Records {
			r.note(t)
		}
	}
	for t := range r.unread {
		r.sitesIn(t, func(step *ref.Step) bool {
			for _, key := range keysOf(step) {
				if list := r.byKey[key]; len(list) == 0 || list[len(list)-1] != t {
					r.byKey[key] = append(list, t)
				}
			}
			return false
		})
	}
	r.unread = map[*record.Thing]bool{}
	holders := map[*record.Thing]bool{}
	for key := range wanted {
		for _, t := range r.byKey[key] {
			holders[t] = true
		}
	}
	return slices.DeleteFunc(sortedRecords(holders), func(t *record.Thing) bool { return !r.doc.index.isShown(t) })
}

// sites lists the selectors that hit an aim.
func (r *refs) sites(wanted aim) (list []site) {
	for _, t := range r.holdersOf(wanted) {
		list = append(list, r.sitesIn(t, wanted.hits)...)
	}
	for _, d := range r.doc.scene.Definitions {
		if anyText(d, mayPoint) {
			r.doc.selectors(collect(&list, nil, wanted.hits)).Definition(d)
		}
	}
	for _, owner := range r.doc.Included() {
		list = append(list, r.includedSites(owner, wanted.hits)...)
	}
	return list
}

// includedSites lists the selectors by which an included file reaches into this scene.
func (r *refs) includedSites(owner *Document, wanted func(*ref.Step) bool) (list []site) {
	for _, b := range owner.scene.Blueprints {
		if b.Object == nil {
			continue
		}
		for t := range b.Object.Records {
			if !holdsText(t, mayPoint) {
				continue
			}
			for _, s := range r.sitesIn(t, wanted) {
				if r.doc.preview.ofBlueprint(b.ID).Scene().Find(s.selector) == nil {
					s.holder, s.original = nil, t
					s.place.Blueprint, s.place.Record, s.place.Thing = b.ID, uint64(t.ID), t.Name()
					list = append(list, s)
				}
			}
		}
	}
	for _, d := range owner.scene.Definitions {
		r.doc.selectors(collect(&list, nil, wanted)).Definition(d)
	}
	for i := range list {
		list[i].shared, list[i].place.File = owner, owner.Path()
	}
	return list
}

// mayPoint reports whether text could hold a selector with a name or a GUID in it.
func mayPoint(text string) bool { return strings.ContainsAny(text, "#[@") }

// isShown reports whether a record is in the document, and is not in an override whose part is gone.
func (x *index) isShown(t *record.Thing) bool {
	n := x.holder(t)
	return n != nil && x.shownAs(n, t).own() == t
}

// sitesIn is sites for one record, which may be nil.
func (r *refs) sitesIn(t *record.Thing, wanted func(*ref.Step) bool) (list []site) {
	if t != nil {
		r.doc.mapRefs(*t, collect(&list, t, wanted))
	}
	return list
}

func collect(list *[]site, holder *record.Thing, wanted func(*ref.Step) bool) func(mention) string {
	return func(m mention) string {
		if s, err := ref.Parse(m.text); err == nil && hasStep(s, wanted) {
			*list = append(*list, site{mention: m, selector: s, holder: holder})
		}
		return m.text
	}
}

func holdsText(t *record.Thing, test func(string) bool) bool {
	for i := range t.Components {
		if anyText(t.Components[i].Fields, test) {
			return true
		}
	}
	return anyText(t.Flow, test) || anyText(t.Props, func(text string) bool { return text != "" && text[0] == '=' && test(text) })
}

func hasStep(s *ref.Selector, test func(*ref.Step) bool) bool {
	for _, path := range s.Paths {
		for i := range path.Steps {
			if test(&path.Steps[i]) {
				return true
			}
		}
	}
	return false
}

// pointing lists the selectors that name any of some Things, by name or by GUID.
func (r *refs) pointing(ids []ID) []site { return r.sites(r.aimAt(ids)) }

func (r *refs) aimAt(ids []ID) aim {
	wanted := aim{}
	for _, id := range ids {
		t := r.doc.node(id).thing
		wanted[ref.ByName(t.Name())] = true
		for _, guid := range append(slices.Clip(t.Aliases), t.GUID) {
			if guid != uuid.Nil {
				wanted[ref.ByGUID(guid)] = true
			}
		}
	}
	return wanted
}

// viewpoints returns the Things from which a site's selector is resolved. For one in a blueprint that is
// its Thing there, and then, for what is not found there, the scene.
func (r *refs) viewpoints(s site) []*world.Thing {
	scene := r.doc.preview.of("")
	if s.holder == nil {
		var from []*world.Thing
		if def := r.doc.registry.Get(s.place.Component); def != nil && s.place.Blueprint == "" {
			for i := range scene.Instances(def) {
				from = append(from, i.Thing())
			}
		}
		if len(from) == 0 || s.many {
			return []*world.Thing{scene.Scene()}
		}
		return from
	}
	n := r.doc.index.holder(s.holder)
	t := r.doc.preview.thing(r.doc.index.shownAs(n, s.holder))
	if t == nil || n.blueprint != "" && t.Find(s.selector) == nil {
		t = scene.Scene()
	}
	return []*world.Thing{t}
}

// meaning returns the Things that a site's selector means now, sorted.
func (r *refs) meaning(s site) (ids []ID) {
	for _, from := range r.viewpoints(s) {
		if s.many {
			for _, t := range from.FindAll(s.selector, nil) {
				if from.Means(s.selector, t) || !s.nearest {
					ids = append(ids, t.Record())
				}
			}
		} else if t := from.Find(s.selector); t != nil {
			ids = append(ids, t.Record())
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (r *refs) placeOfSite(s site) diag.Place {
	at := s.place
	if s.holder != nil {
		n := r.doc.index.shownAs(r.doc.index.holder(s.holder), s.holder)
		at.Record, at.Thing, at.Blueprint = uint64(n.thing.ID), n.thing.Name(), n.blueprint
	}
	return at
}

// rewrite replaces selectors where they are written. One that is inherited is replaced by an override.
func (r *refs) rewrite(texts map[siteKey]string) error {
	replacer := func(holder *record.Thing) func(mention) string {
		return func(m mention) string { return cmp.Or(texts[site{mention: m, holder: holder}.key()], m.text) }
	}
	holders := map[*record.Thing]bool{}
	for key := range texts {
		holders[key.holder] = true
	}
	for _, holder := range sortedRecords(holders) {
		if holder.From.Base == nil {
			r.doc.change(holder, func(t *record.Thing) { *t = r.doc.mapRefs(*t, replacer(holder)) })
		} else if err := r.override(holder, r.doc.mapRefs(*holder, replacer(holder))); err != nil {
			return err
		}
	}
	if holders[nil] {
		r.doc.changeHeader(func(h *header) { h.definitions, _ = r.doc.selectors(replacer(nil)).Definitions(h.definitions) })
	}
	return nil
}

// override sets on an expanded Thing whatever differs in a changed copy of it.
func (r *refs) override(old *record.Thing, changed record.Thing) error {
	differing := func(own, old, changed value.Value) value.Value {
		for _, m := range changed.Members() {
			if !m.Value.Same(old.Get(m.Key)) {
				own = own.With(m.Key, m.Value)
			}
		}
		return own
	}
	if !changed.Flow.Same(old.Flow) {
		r.doc.history.warn(r.doc.placeOf(r.doc.node(old.ID), ""), "its flow no longer follows the blueprint, since a ref in it had to change")
	}
	return r.doc.edit(old.ID, func(t *record.Thing) {
		t.Props = differing(t.Props, old.Props, changed.Props)
		for i, c := range changed.Components {
			if !c.Fields.Same(old.Components[i].Fields) {
				own := r.doc.ensureComponent(t, c.Type)
				own.Fields = differing(own.Fields, old.Components[i].Fields, c.Fields)
			}
		}
		if !changed.Flow.Same(old.Flow) {
			t.Flow = changed.Flow
		}
	})
}
