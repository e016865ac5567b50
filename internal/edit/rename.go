package edit

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// Rename renames a Thing and rewrites every ref that meant it, as one step.
// It warns of any other ref that comes to mean something new. In play it renames only the game's Thing.
func (e *Editor) Rename(id ID, name string) error {
	return e.Do("Rename "+e.counted([]ID{id}), func() error { return e.Set([]ID{id}, "name", value.Str(name)) })
}

// rename sets a name that is ready for the record, or with an absent one, resets it.
func (e *Editor) rename(id ID, v value.Value) error {
	e.pinOverrides(e.node(id).blueprint)
	s, t := slot{spec: record.Properties().Get("name")}, e.node(id).thing
	from, to := t.Name(), v.Or(s.in(t.From.Base)).Str()
	if to == "" && t.From.Base == nil {
		v = value.Value{}
	}
	if from == to {
		return e.put(id, s, v)
	}
	if from != "" && to != "" {
		e.apply(&renameOp{Member{Kind: thingName, Name: from}, to})
	}
	names := aim{ref.ByName(from): true, ref.ByName(to): true}
	sites := append(e.sites(names), e.inheritedSites(t, names.hits)...)
	return e.keepMeanings(sites, id, map[string]string{from: to}, func() error { return e.put(id, s, v) })
}

// inheritedSites lists the selectors that the instance around a Thing, and its parts, inherit. Their holders are expanded.
func (e *Editor) inheritedSites(t *record.Thing, wanted func(*ref.Step) bool) (list []site) {
	if t.From.Base == nil {
		return nil
	}
	for part := range e.node(t.From.Instance.ID).thing.All {
		if part.From.Base == nil {
			continue
		}
		own := setOf(mapped(e.sitesIn(part.From.Own, wanted), func(s site) string { return s.text }))
		list = append(list, slices.DeleteFunc(e.sitesIn(part, wanted), func(s site) bool { return own[s.text] })...)
	}
	return list
}

// keepingRefs runs a change that moves Things, and has the refs to them and in them mean what they did.
func (e *Editor) keepingRefs(moving []ID, run func() error) error {
	var all []ID
	if len(moving) > 0 {
		e.pinOverrides(e.node(moving[0]).blueprint)
	}
	for _, id := range moving {
		all = append(all, e.subtree(id)...)
	}
	sites := e.pointing(all)
	seen := map[siteKey]bool{}
	for _, s := range sites {
		seen[s.key()] = true
	}
	for _, id := range all {
		sites = append(sites, slices.DeleteFunc(e.namingSites(id), func(s site) bool { return seen[s.key()] })...)
	}
	return e.keepMeanings(sites, 0, nil, run)
}

// namingSites lists the selectors with a name in them that are set on one Thing.
func (e *Editor) namingSites(id ID) []site {
	own := e.node(id).own()
	if own == nil || !holdsText(own, mayPoint) {
		return nil
	}
	return e.sitesIn(own, func(step *ref.Step) bool { return step.Named })
}

// keepMeanings runs a change, and then rewrites the sites whose meaning it changed: with the new names
// if that restores it, and else with a GUID. It warns of those that it leaves meaning something new.
// Subject is the Thing that is renamed, if one is.
func (e *Editor) keepMeanings(sites []site, subject ID, renamed map[string]string, run func() error) error {
	before := mapped(sites, e.meaning)
	if err := run(); err != nil {
		return err
	}
	texts := map[siteKey]string{}
	var pinned []int
	for i, s := range sites {
		if slices.Equal(e.meaning(s), before[i]) {
			continue
		}
		if s.place.File != "" {
			e.warn(s.place, "%s now means %s; it is in an included file, so change it there", s.text, e.describeAll(e.meaning(s)))
		} else if text, ok := e.respell(s, before[i], renamed); ok {
			texts[s.key()] = text
		} else if len(before[i]) == 1 && e.canPin(s, before[i][0]) && (renamed == nil || usesName(s, renamed)) {
			pinned = append(pinned, i)
		} else if text, ok := e.pinSteps(s, before[i], subject, renamed); ok {
			texts[s.key()] = text
		} else if len(e.warnings) < maxWarnings {
			e.warn(e.placeOfSite(s), "%s now means %s", s.text, e.describeAll(e.meaning(s)))
		}
	}
	for _, i := range pinned {
		guid, err := e.guidOf(before[i][0])
		if err != nil {
			return err
		}
		texts[sites[i].key()] = ref.ByGUID(guid)
	}
	return e.rewrite(texts)
}

// pinSteps tries a site's selector with a renamed Thing's GUID in the steps that gave its old name.
func (e *Editor) pinSteps(s site, wanted []ID, subject ID, renamed map[string]string) (string, bool) {
	if s.holder == nil || !usesName(s, renamed) {
		return "", false
	}
	guid, err := e.guidOf(subject)
	text := s.selector.Source
	for _, path := range slices.Backward(s.selector.Paths) {
		for _, step := range slices.Backward(path.Steps) {
			if _, ok := renamed[step.Name]; ok && step.Named {
				text = text[:step.NameSpan.Start] + ref.ByGUID(guid) + text[step.NameSpan.End:]
			}
		}
	}
	s.selector, _ = ref.Parse(text)
	return text, err == nil && s.selector != nil && slices.Equal(e.meaning(s), wanted)
}

func usesName(s site, renamed map[string]string) bool {
	return hasStep(s.selector, func(step *ref.Step) bool {
		_, ok := renamed[step.Name]
		return ok && step.Named
	})
}

// canPin reports whether a site could be replaced by the GUID of the one Thing that it meant.
func (e *Editor) canPin(s site, id ID) bool {
	return e.node(id) != nil && (!s.many || len(s.selector.Paths) == 1) && s.holder != nil
}

// respell tries a site's selector with new names: in all of its steps, and then in each one alone.
func (e *Editor) respell(s site, wanted []ID, renamed map[string]string) (string, bool) {
	for only, count := -1, 0; only < count; only++ {
		count = 0
		text := s.selector.Rewrite(func(step *ref.Step) {
			if name, ok := renamed[step.Name]; ok && step.Named {
				if name != "" && (only < 0 || only == count) {
					step.Name = name
				}
				count++
			}
		})
		trial := s
		if trial.selector, _ = ref.Parse(text); text != s.text && trial.selector != nil && slices.Equal(e.meaning(trial), wanted) {
			return text, true
		}
	}
	return "", false
}
