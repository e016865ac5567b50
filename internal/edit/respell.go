package edit

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/ref"
)

// Other ways to write a selector, for one whose meaning has changed.

// inheritedSites lists the selectors that the instance around a Thing, and its parts, inherit. Their holders are expanded.
func (r *refs) inheritedSites(t *record.Thing, wanted func(*ref.Step) bool) (list []site) {
	if t.From.Base == nil {
		return nil
	}
	for part := range r.doc.node(t.From.Instance.ID).thing.All {
		if part.From.Base == nil {
			continue
		}
		own := setOf(mapped(r.sitesIn(part.From.Own, wanted), func(s site) string { return s.text }))
		list = append(list, slices.DeleteFunc(r.sitesIn(part, wanted), func(s site) bool { return own[s.text] })...)
	}
	return list
}

// namingSites lists the selectors with a name in them that are set on one Thing.
func (r *refs) namingSites(id ID) []site {
	own := r.doc.node(id).own()
	if own == nil || !holdsText(own, mayPoint) {
		return nil
	}
	return r.sitesIn(own, func(step *ref.Step) bool { return step.Named })
}

// withGUIDSteps tries a site's selector with a renamed Thing's GUID in the steps that gave its old name.
func (r *refs) withGUIDSteps(s site, wanted []ID, subject ID, renamed map[string]string) (string, bool) {
	if s.holder == nil || !usesName(s, renamed) {
		return "", false
	}
	guid, err := r.doc.guidOf(subject)
	text := s.selector.Source
	for _, path := range slices.Backward(s.selector.Paths) {
		for _, step := range slices.Backward(path.Steps) {
			if _, ok := renamed[step.Name]; ok && step.Named {
				text = text[:step.NameSpan.Start] + ref.ByGUID(guid) + text[step.NameSpan.End:]
			}
		}
	}
	s.selector, _ = ref.Parse(text)
	return text, err == nil && s.selector != nil && slices.Equal(r.meaning(s), wanted)
}

func usesName(s site, renamed map[string]string) bool {
	return hasStep(s.selector, func(step *ref.Step) bool {
		_, ok := renamed[step.Name]
		return ok && step.Named
	})
}

// canUseGUID reports whether a site could be replaced by the GUID of the one Thing that it meant.
func (r *refs) canUseGUID(s site, id ID) bool {
	return r.doc.node(id) != nil && (!s.many || len(s.selector.Paths) == 1) && s.holder != nil
}

// respell tries a site's selector with new names: in all of its steps, and then in each one alone.
func (r *refs) respell(s site, wanted []ID, renamed map[string]string) (string, bool) {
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
		if trial.selector, _ = ref.Parse(text); text != s.text && trial.selector != nil && slices.Equal(r.meaning(trial), wanted) {
			return text, true
		}
	}
	return "", false
}
