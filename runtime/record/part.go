package record

import (
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// FindPart returns the part of a blueprint that an override names, as its copies' From.Base, or nil.
func (s *Scene) FindPart(blueprint string, name value.Value) *Thing {
	if m, err := s.model(blueprint); err == nil {
		if i := m.find(name); i > 0 {
			return m.parts[i].thing
		}
	}
	return nil
}

// PartName returns what an override calls an expanded part: its GUID in the blueprint, or a list of
// them through nested instances. A record that has no GUID goes by its name. It returns absent if
// t is no part, or if that would not tell it from another.
func (s *Scene) PartName(t *Thing) value.Value {
	if !t.IsPart() {
		return value.Value{}
	}
	m, err := s.model(t.From.Instance.Blueprint)
	if err != nil {
		return value.Value{}
	}
	i := slices.IndexFunc(m.parts, func(p part) bool { return p.thing.ID == t.From.Base.ID })
	if i <= 0 {
		return value.Value{}
	}
	var refs []string
	for _, link := range m.parts[i].path {
		if link.GUID != uuid.Nil {
			refs = append(refs, ref.ByGUID(link.GUID))
		} else {
			refs = append(refs, ref.ByName(link.Name()))
		}
	}
	name := value.Strings(refs)
	if len(refs) == 1 {
		name = name.Item(0)
	}
	if m.find(name) != i {
		return value.Value{}
	}
	return name
}

// find returns the index of the part that an override names, or -1.
func (m *model) find(name value.Value) int {
	refs := name.Items()
	if name.Kind() == value.KindString {
		refs = []value.Value{name}
	}
	var selectors []*ref.Selector
	for _, text := range refs {
		selector, err := ref.Parse(text.Str())
		if err != nil || len(selector.Paths) == 0 {
			return -1
		}
		selectors = append(selectors, selector)
	}
	if len(selectors) == 0 {
		return -1
	}
	for _, i := range m.byGUID[selectors[len(selectors)-1].Paths[0].Steps[0].GUID] {
		if slices.EqualFunc(m.parts[i].path, selectors, func(link *Thing, s *ref.Selector) bool {
			return link.GUID != uuid.Nil && s.Paths[0].Steps[0].GUID == link.GUID && len(s.Paths[0].Steps) == 1
		}) {
			return i
		}
	}
	at := 0
	for _, selector := range selectors {
		if at = m.firstBelow(at, selector); at < 0 {
			break
		}
	}
	return at
}

func (m *model) firstBelow(scope int, selector *ref.Selector) int {
	if steps := selector.Paths[0].Steps; len(selector.Paths) == 1 && steps[len(steps)-1].Named {
		named := m.byName[steps[len(steps)-1].Name]
		first, _ := slices.BinarySearch(named, scope+1)
		for _, i := range named[first:] {
			if i < m.parts[scope].end && m.matches(i, steps) {
				return i
			}
		}
		return -1
	}
	for i := scope + 1; i < m.parts[scope].end; i++ {
		if slices.ContainsFunc(selector.Paths, func(p ref.Path) bool { return m.matches(i, p.Steps) }) {
			return i
		}
	}
	return -1
}

// matches takes the nearest ancestor that fits each run of ">" steps, which never needs a second try.
func (m *model) matches(i int, steps []ref.Step) bool {
	for first := true; len(steps) > 0; first = false {
		start := len(steps) - 1
		for steps[start].Child {
			start--
		}
		above, ok := m.matchesRun(i, steps[start:])
		for !ok && !first && i > 0 {
			i = m.parts[i].parent
			above, ok = m.matchesRun(i, steps[start:])
		}
		if !ok {
			return false
		}
		i, steps = above, steps[:start]
	}
	return true
}

// matchesRun matches steps to part i and its parents, and returns the parent of the topmost.
func (m *model) matchesRun(i int, steps []ref.Step) (above int, ok bool) {
	for _, step := range slices.Backward(steps) {
		if i < 0 || !m.parts[i].is(step) {
			return i, false
		}
		i = m.parts[i].parent
	}
	return i, true
}

func (p part) is(step ref.Step) bool {
	t := p.thing
	tags := t.Props.Get("tags").Strings()
	return !step.Scene &&
		(!step.Named || step.Name == t.Name()) &&
		(step.GUID == uuid.Nil || slices.Contains(p.aliases, step.GUID)) &&
		(step.Type == "" || t.Component(step.Type) != nil) &&
		!slices.ContainsFunc(step.Tags, func(tag string) bool { return !slices.Contains(tags, tag) })
}
