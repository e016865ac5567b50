package edit

import (
	"slices"

	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// link is a ref by name from one copied Thing to another. Both are known by their place among all that were copied.
type link struct {
	holder, target int
	text           string
}

func (l link) value() value.Value {
	return value.List(value.Int(l.holder), value.Str(l.text), value.Int(l.target))
}

func linkFrom(v value.Value) link { return link{v.Item(0).Int(), v.Item(2).Int(), v.Item(1).Str()} }

// linksAmong finds the refs by name that stay within some Things.
func (r *refs) linksAmong(tops []ID) (links []link) {
	var all []ID
	places := map[ID]int{}
	for _, id := range tops {
		if r.doc.node(id) == nil {
			return nil
		}
		all = append(all, r.doc.index.subtree(id)...)
	}
	for i, id := range all {
		places[id] = i
	}
	for i, id := range all {
		for _, s := range r.namingSites(id) {
			if meant := r.meaning(s); len(meant) == 1 {
				if target, ok := places[meant[0]]; ok {
					links = append(links, link{i, target, s.text})
				}
			}
		}
	}
	return links
}

// followCopies has the links among some new copies mean the copies.
func (r *refs) followCopies(tops []ID, links []link) error {
	if len(links) == 0 {
		return nil
	}
	var all []ID
	for _, id := range tops {
		all = append(all, r.doc.index.subtree(id)...)
	}
	texts, byGUID := map[siteKey]string{}, map[siteKey]ID{}
	for _, l := range links {
		if min(l.holder, l.target) < 0 || max(l.holder, l.target) >= len(all) {
			continue
		}
		wanted := all[l.target : l.target+1]
		for _, s := range r.namingSites(all[l.holder]) {
			if s.text != l.text || slices.Equal(r.meaning(s), wanted) {
				continue
			}
			if text, ok := r.respell(s, wanted, r.namesDownTo(s, wanted[0])); ok {
				texts[s.key()] = text
			} else if r.canUseGUID(s, wanted[0]) {
				byGUID[s.key()] = wanted[0]
			}
		}
	}
	for key, id := range byGUID {
		guid, err := r.doc.guidOf(id)
		if err != nil {
			return err
		}
		texts[key] = ref.ByGUID(guid)
	}
	return r.rewrite(texts)
}

// namesDownTo pairs the names in a site's selector with the numbered ones that a copy and those above it got.
func (r *refs) namesDownTo(s site, target ID) map[string]string {
	renamed := map[string]string{}
	for n := r.doc.node(target); n != nil; n = n.parent {
		hasStep(s.selector, func(step *ref.Step) bool {
			if name := n.thing.Name(); step.Named && renamed[step.Name] == "" && stem(name) == stem(step.Name) {
				renamed[step.Name] = name
			}
			return false
		})
	}
	return renamed
}
