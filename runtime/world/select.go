package world

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/ref"
	"diorama/runtime/value"
)

const (
	// keptSelectors bounds the cache of parsed selectors, since scripts can make them up.
	keptSelectors = 4096
	// smallSubtree is how many Things are quicker to look at one by one than to search an index for.
	smallSubtree = 16
)

// Selector parses a selector, or returns the one that it parsed before.
func (w *World) Selector(source string) (*ref.Selector, error) {
	if s := w.selectors[source]; s != nil {
		return s, nil
	}
	s, err := ref.Parse(source)
	if err == nil {
		if len(w.selectors) >= keptSelectors {
			clear(w.selectors)
		}
		w.selectors[source] = s
	}
	return s, err
}

// Matches reports whether the Thing is alive and fits a selector.
func (t *Thing) Matches(s *ref.Selector) bool {
	for i := range s.Paths {
		if t.alive && t.fits(s.Paths[i].Steps) == fitting {
			return true
		}
	}
	return false
}

// Means reports whether other is among the Things that a selector means when this Thing holds it.
// A name or GUID means only its nearest bearers, so a part of a blueprint tells its own from the rest.
func (t *Thing) Means(s *ref.Selector, other *Thing) bool {
	for i := range s.Paths {
		path := &s.Paths[i]
		if other.alive && other == t.namesake(path) {
			return true
		}
		if !other.alive || other.fits(path.Steps) != fitting {
			continue
		}
		scope := t.world.root
		if last := path.Steps[len(path.Steps)-1]; last.Named || last.GUID != uuid.Nil {
			_, scope = t.nearest(path)
		} else if path.Up > 0 {
			scope = t.start(path)
		}
		if scope != nil && scope.Contains(other) {
			return true
		}
	}
	return false
}

type fit uint8

const (
	fitting fit = iota
	notHere     // an ancestor further out might still do
	nowhere     // no ancestor can, which keeps matching from backtracking without end
)

// fits matches the last step against the Thing, and the others against its ancestors.
func (t *Thing) fits(steps []ref.Step) fit {
	last := len(steps) - 1
	if !t.is(&steps[last]) {
		return notHere
	}
	if last == 0 {
		return fitting
	}
	for above := t.parent; above != nil; above = above.parent {
		if result := above.fits(steps[:last]); result != notHere || steps[last].Child {
			return result
		}
	}
	return nowhere
}

func (t *Thing) is(step *ref.Step) bool {
	if step.Scene != (t.depth == 0) || step.Named && t.name != step.Name {
		return false
	}
	for _, tag := range step.Tags {
		if !t.HasTag(tag) {
			return false
		}
	}
	if step.Type != "" && !slices.ContainsFunc(t.instances, func(i *Instance) bool {
		return len(i.def.ID) == len(step.Type) && strings.EqualFold(i.def.ID, step.Type)
	}) {
		return false
	}
	return step.GUID == uuid.Nil || t.plan.guid == step.GUID || slices.Contains(t.plan.aliases, step.GUID) || t.GUID() == step.GUID
}

// candidates returns, in document order, a list that holds every Thing that could end a path.
func (w *World) candidates(path *ref.Path) []*Thing {
	switch step := &path.Steps[len(path.Steps)-1]; {
	case step.Scene:
		return w.Things()[:1]
	case step.GUID != uuid.Nil:
		list := w.lookup(byGUID, string(step.GUID[:]))
		if list != nil {
			return list
		}
		if t := w.byID[idInGUID(step.GUID)]; t != nil {
			return []*Thing{t}
		}
		return nil
	case step.Named:
		return w.lookup(byName, step.Name)
	case len(step.Tags) > 0:
		return w.lookup(byTag, step.Tags[0])
	case step.Type != "":
		if def := w.registry.Get(step.Type); def != nil {
			return w.lookup(byType, def.ID)
		}
		return nil
	}
	return w.Things()
}

// start returns the Thing at which a path's search begins.
func (t *Thing) start(path *ref.Path) *Thing {
	if path.Absolute || t.parent == nil {
		return t.world.root
	}
	for up := path.Up; up > 0 && t.parent != nil; up-- {
		t = t.parent
	}
	return t
}

// FindAll appends every living match to a list, in document order, once each.
// A leading "../" keeps the search below that ancestor of this Thing.
func (t *Thing) FindAll(s *ref.Selector, list []*Thing) []*Thing {
	w, first := t.world, len(list)
	for i := range s.Paths {
		path, earlier := &s.Paths[i], len(list)
		scope, candidates := t.start(path), w.candidates(path)
		w.fuel -= len(candidates) / 4
		for _, other := range candidates {
			if other.alive && other.fits(path.Steps) == fitting && (path.Up == 0 || scope.Contains(other)) {
				list = append(list, other)
			}
		}
		if earlier > first && len(list) > earlier {
			list = append(list[:first], merge(list[first:earlier], list[earlier:])...)
		}
	}
	return list
}

// merge returns the Things of two lists in document order, once each. It searches the longer list
// for each Thing of the shorter.
func merge(long, short []*Thing) []*Thing {
	if len(long) < len(short) {
		long, short = short, long
	}
	merged := make([]*Thing, 0, len(long)+len(short))
	for _, t := range short {
		at, found := slices.BinarySearchFunc(long, t, Compare)
		merged, long = append(merged, long[:at]...), long[at:]
		if !found {
			merged = append(merged, t)
		}
	}
	return append(merged, long...)
}

// Find returns the nearest match: the first in this Thing's own subtree, itself included, else in
// its parent's, and so on out. It returns nil if there is none.
func (t *Thing) Find(s *ref.Selector) *Thing {
	var best, bestScope *Thing
	for i := range s.Paths {
		found, scope := t.nearest(&s.Paths[i])
		if found != nil && (best == nil || scope.depth > bestScope.depth || scope == bestScope && Compare(found, best) < 0) {
			best, bestScope = found, scope
		}
	}
	return best
}

// nearest returns a path's nearest match, and the ancestor in whose subtree it was found.
func (t *Thing) nearest(path *ref.Path) (found, scope *Thing) {
	found, scope = t.nearestFit(path)
	if above := t.namesake(path); above.Alive() && (found == nil || scope.depth <= above.depth) {
		return above, above
	}
	return found, scope
}

// InDoubtOf reports whether a lone name fits several Things, none of which is nearer to this Thing than the rest are.
func (t *Thing) InDoubtOf(source string) bool {
	step, bare := ref.Bare(source)
	if !bare || !step.Named {
		return false
	}
	path := &ref.Path{Steps: []ref.Step{step}}
	if len(t.world.candidates(path)) < 2 {
		return false
	}
	_, scope := t.nearest(path)
	return scope != nil && scope.IsScene()
}

// namesake returns the Thing above a blueprint's part that the blueprint calls by a path's lone name.
// So a part still finds its own instance after that is given a name of its own.
func (t *Thing) namesake(path *ref.Path) *Thing {
	step := &path.Steps[0]
	if !step.Named || len(path.Steps) > 1 || path.Absolute || path.Up > 0 {
		return nil
	}
	for ; t.plan.isPart && t.depth > 1; t = t.parent {
		if above := t.parent; slices.Contains(above.plan.formerly, step.Name) {
			renamed := *step
			if renamed.Name = above.name; above.is(&renamed) {
				return above
			}
		}
	}
	return nil
}

func (t *Thing) nearestFit(path *ref.Path) (found, scope *Thing) {
	candidates := t.world.candidates(path)
	if len(candidates) == 0 {
		return nil, nil
	}
	for scope = t.start(path); scope != nil; scope = scope.parent {
		if budget := smallSubtree; len(candidates) > smallSubtree {
			if found = scope.firstFit(path, &budget); found != nil {
				return found, scope
			} else if budget >= 0 {
				continue
			}
		}
		from := 0
		if scope.parent != nil {
			from, _ = slices.BinarySearchFunc(candidates, scope, Compare)
		}
		for _, other := range candidates[from:] {
			if t.world.fuel--; !scope.Contains(other) {
				break
			}
			if other.alive && other.fits(path.Steps) == fitting {
				return other, scope
			}
		}
	}
	return nil, nil
}

// firstFit walks a subtree for a match until the budget falls below zero.
func (t *Thing) firstFit(path *ref.Path, budget *int) *Thing {
	if *budget--; t.alive && t.fits(path.Steps) == fitting {
		return t
	}
	if len(t.children) > *budget {
		*budget = -1
	}
	for i := 0; i < len(t.children) && *budget >= 0; i++ {
		if found := t.children[i].firstFit(path, budget); found != nil {
			return found
		}
	}
	return nil
}

// Resolve returns the living Thing that a handle or a selector's text means from this Thing, or nil.
func (t *Thing) Resolve(v value.Value) *Thing {
	if v.Kind() == value.KindString {
		if step, bare := ref.Bare(v.Str()); bare { // a scene may hold more of these than the cache does
			found, _ := t.nearest(&ref.Path{Steps: []ref.Step{step}})
			return found
		}
		if s, err := t.world.Selector(v.Str()); err == nil {
			return t.Find(s)
		}
	} else if found := t.world.byID[v.Thing()]; found.Alive() {
		return found
	}
	return nil
}
