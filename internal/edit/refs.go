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
}

// siteKey tells sites apart, in the way that rewriting them can: equal text in one holder means the same.
type siteKey struct {
	holder    *record.Thing
	component string // of a definition
	text      string
	many      bool
}

func (s site) key() siteKey {
	if s.holder == nil {
		return siteKey{nil, s.place.Component, s.text, s.many}
	}
	return siteKey{s.holder, "", s.text, s.many}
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

// referrers lists, under each name and GUID, at least every record with a selector that gives it.
type referrers struct {
	byKey  map[string][]*record.Thing // nil until it is needed
	unread map[*record.Thing]bool
}

func (r *referrers) note(t *record.Thing) {
	if r.byKey != nil && t != nil && holdsText(t, mayPoint) {
		r.unread[t] = true
	}
}

// holdersOf returns the records that may hold a selector which hits an aim.
func (e *Editor) holdersOf(wanted aim) []*record.Thing {
	e.followBlueprints()
	r := &e.referrers
	if r.byKey == nil {
		*r = referrers{map[string][]*record.Thing{}, map[*record.Thing]bool{}}
		for t := range e.scene.Records {
			r.note(t)
		}
	}
	for t := range r.unread {
		e.sitesIn(t, func(step *ref.Step) bool {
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
	return slices.DeleteFunc(sortedRecords(holders), func(t *record.Thing) bool { return !e.isShown(t) })
}

// sites lists the selectors that hit an aim.
func (e *Editor) sites(wanted aim) (list []site) {
	for _, t := range e.holdersOf(wanted) {
		list = append(list, e.sitesIn(t, wanted.hits)...)
	}
	for _, d := range e.scene.Definitions {
		if anyText(d, mayPoint) {
			e.mapDefinitionRefs(d, collect(&list, nil, wanted.hits))
		}
	}
	for _, file := range e.scene.Included {
		list = append(list, e.includedSites(file, wanted.hits)...)
	}
	return list
}

// includedSites lists the selectors by which an included file reaches into this scene. Their places have its path.
func (e *Editor) includedSites(file record.Included, wanted func(*ref.Step) bool) (list []site) {
	for _, b := range file.Scene.Blueprints {
		if b.Object == nil {
			continue
		}
		for t := range b.Object.Records {
			if !holdsText(t, mayPoint) {
				continue
			}
			for _, s := range e.sitesIn(t, wanted) {
				if e.BlueprintWorld(b.ID).Scene().Find(s.selector) == nil {
					s.holder, s.place.Blueprint = nil, b.ID
					list = append(list, s)
				}
			}
		}
	}
	for _, d := range file.Scene.Definitions {
		e.mapDefinitionRefs(d, collect(&list, nil, wanted))
	}
	for i := range list {
		list[i].place.File = file.Path
	}
	return list
}

// mayPoint reports whether text could hold a selector with a name or a GUID in it.
func mayPoint(text string) bool { return strings.ContainsAny(text, "#[@") }

// isShown reports whether a record is in the document, and is not in an override whose part is gone.
func (e *Editor) isShown(t *record.Thing) bool {
	n := e.holder(t)
	return n != nil && e.shownAs(n, t).own() == t
}

// sitesIn is sites for one record, which may be nil.
func (e *Editor) sitesIn(t *record.Thing, wanted func(*ref.Step) bool) (list []site) {
	if t != nil {
		e.mapRefs(*t, collect(&list, t, wanted))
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
func (e *Editor) pointing(ids []ID) []site {
	wanted := aim{}
	for _, id := range ids {
		t := e.node(id).thing
		wanted[ref.ByName(t.Name())] = true
		for _, guid := range append(slices.Clip(t.Aliases), t.GUID) {
			if guid != uuid.Nil {
				wanted[ref.ByGUID(guid)] = true
			}
		}
	}
	return e.sites(wanted)
}

// viewpoints returns the Things from which a site's selector is resolved. For one in a blueprint that is
// its Thing there, and then, for what is not found there, the scene.
func (e *Editor) viewpoints(s site) []*world.Thing {
	scene := e.previewOf("")
	if s.holder == nil {
		var from []*world.Thing
		if def := e.registry.Get(s.place.Component); def != nil && s.place.Blueprint == "" {
			for i := range scene.Instances(def) {
				from = append(from, i.Thing())
			}
		}
		if len(from) == 0 || s.many {
			return []*world.Thing{scene.Scene()}
		}
		return from
	}
	n := e.holder(s.holder)
	t := e.previewed(e.shownAs(n, s.holder))
	if t == nil || n.blueprint != "" && t.Find(s.selector) == nil {
		t = scene.Scene()
	}
	return []*world.Thing{t}
}

// meaning returns the Things that a site's selector means now, sorted.
func (e *Editor) meaning(s site) (ids []ID) {
	for _, from := range e.viewpoints(s) {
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

func (e *Editor) placeOfSite(s site) diag.Place {
	at := s.place
	if s.holder != nil {
		n := e.shownAs(e.holder(s.holder), s.holder)
		at.Record, at.Thing, at.Blueprint = uint64(n.thing.ID), n.thing.Name(), n.blueprint
	}
	return at
}

// rewrite replaces selectors where they are written. One that is inherited is replaced by an override.
func (e *Editor) rewrite(texts map[siteKey]string) error {
	replacer := func(holder *record.Thing) func(mention) string {
		return func(m mention) string { return cmp.Or(texts[site{mention: m, holder: holder}.key()], m.text) }
	}
	holders := map[*record.Thing]bool{}
	for key := range texts {
		holders[key.holder] = true
	}
	for _, holder := range sortedRecords(holders) {
		if holder.From.Base == nil {
			e.change(holder, func(t *record.Thing) { *t = e.mapRefs(*t, replacer(holder)) })
		} else if err := e.override(holder, e.mapRefs(*holder, replacer(holder))); err != nil {
			return err
		}
	}
	if holders[nil] {
		e.setDefinitions(mapped(e.scene.Definitions, func(d value.Value) value.Value { return e.mapDefinitionRefs(d, replacer(nil)) }))
	}
	return nil
}

// override sets on an expanded Thing whatever differs in a changed copy of it.
func (e *Editor) override(old *record.Thing, changed record.Thing) error {
	differing := func(own, old, changed value.Value) value.Value {
		for _, m := range changed.Members() {
			if !m.Value.Same(old.Get(m.Key)) {
				own = own.With(m.Key, m.Value)
			}
		}
		return own
	}
	if !changed.Flow.Same(old.Flow) {
		e.warn(e.placeOf(e.node(old.ID), ""), "its flow no longer follows the blueprint, since a ref in it had to change")
	}
	return e.edit(old.ID, func(t *record.Thing) {
		t.Props = differing(t.Props, old.Props, changed.Props)
		for i, c := range changed.Components {
			if !c.Fields.Same(old.Components[i].Fields) {
				own := e.ensureComponent(t, c.Type)
				own.Fields = differing(own.Fields, old.Components[i].Fields, c.Fields)
			}
		}
		if !changed.Flow.Same(old.Flow) {
			t.Flow = changed.Flow
		}
	})
}
