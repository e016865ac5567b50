package record

import "slices"

// Clone returns a copy of the scene, with the same ids, that later commands do not reach.
// Included scenes are read-only, so it shares them.
func (s *Scene) Clone() *Scene {
	c := &Scene{Name: s.Name, Settings: s.Settings, Variables: s.Variables, Extra: s.Extra, lastID: s.lastID,
		Include: slices.Clone(s.Include), Definitions: slices.Clone(s.Definitions), Included: slices.Clone(s.Included),
		Renames: s.Renames, JSONComments: s.JSONComments, Project: s.Project, ToRoot: s.ToRoot, Noted: s.Noted, Root: s.Root.cloneUnder(nil)}
	for _, b := range s.Blueprints {
		copied := *b
		copied.Object = b.Object.cloneUnder(nil)
		c.Blueprints = append(c.Blueprints, &copied)
	}
	return c
}

func (t *Thing) cloneUnder(parent *Thing) *Thing {
	if t == nil {
		return nil
	}
	c := *t
	c.Parent, c.Components, c.Removed = parent, slices.Clone(t.Components), slices.Clone(t.Removed)
	c.Overrides, c.Children = slices.Clone(t.Overrides), slices.Clone(t.Children)
	for i, o := range c.Overrides {
		c.Overrides[i].Set = o.Set.cloneUnder(&c)
	}
	for i, child := range c.Children {
		c.Children[i] = child.cloneUnder(&c)
	}
	return &c
}
