package scene

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Ref is a ref that a record holds, which only a World can resolve.
type Ref struct {
	Source string
	Place  diag.Place
}

// Check returns a warning, and true, if the ref finds nothing from the Thing that holds it, or takes the first of
// several by their order alone, as it may after two branches have each made a Thing of one name.
func (r Ref) Check(holder *world.Thing) (diag.Diagnostic, bool) {
	if holder != nil && r.Place.Blueprint == "" && holder.InDoubtOf(r.Source) {
		d := diag.Warningf(r.Place, "the ref %s fits several Things, and takes the first", value.Str(r.Source))
		d.Hint = "pick the one that is meant with the eyedropper"
		return d, true
	}
	if holder == nil || holder.Resolve(value.Str(r.Source)) != nil {
		return diag.Diagnostic{}, false
	}
	d := diag.Warningf(r.Place, "the ref %s finds no Thing", value.Str(r.Source))
	d.Missing = diag.Name{Kind: aRef, Text: r.Source}
	return d, true
}

// refChecker builds its Worlds only for a ref that the records alone do not answer.
type refChecker struct {
	scene    *record.Scene
	registry *world.Registry
	names    map[string]int // how many of the scene's records have each
	guids    map[uuid.UUID]struct{}
	whole    *world.World
	samples  map[string]*world.Thing // an instance of each blueprint, by its id
}

func (r *refChecker) load(s *record.Scene) *world.World {
	w := world.New(r.registry, 1)
	_ = w.Load(world.Source{Scene: s}) // past the limits it stays empty, and nothing is looked up in it
	return w
}

// needsWorld reports whether a ref is anything but the bare name or GUID of just one of the scene's records.
// Such a ref finds something from anywhere.
func (r *refChecker) needsWorld(held Ref) bool {
	if r.names == nil {
		things, _ := r.scene.Count()
		r.names, r.guids = make(map[string]int, things), map[uuid.UUID]struct{}{}
		for _, top := range r.scene.Root.Children {
			for t := range top.All {
				if r.names[t.Name()]++; t.GUID != uuid.Nil {
					r.guids[t.GUID] = struct{}{}
				}
			}
		}
	}
	var known bool
	if step, ok := ref.Bare(held.Source); ok && step.Named {
		known = r.names[step.Name] == 1
	} else if ok {
		_, known = r.guids[step.GUID]
	}
	return !known
}

// unresolved warns of the refs that find nothing. One in a blueprint may find its Thing there or in the scene.
func (r *refChecker) unresolved(t *record.Thing, refs []Ref) (problems []diag.Diagnostic) {
	if !slices.ContainsFunc(refs, r.needsWorld) {
		return nil
	}
	if r.whole == nil {
		r.whole = r.load(r.scene)
	}
	var holder *world.Thing
	for above := t; holder == nil && above != nil; above = above.Parent {
		holder = r.whole.ByRecord(above.ID)
	}
	for _, held := range refs {
		if d, bad := held.Check(cmp.Or(holder, r.whole.Scene())); bad && (held.Place.Blueprint == "" || !r.findsInBlueprint(held)) {
			problems = append(problems, d)
		}
	}
	return problems
}

func (r *refChecker) findsInBlueprint(held Ref) bool {
	if r.samples == nil {
		shelf := &record.Scene{Blueprints: r.scene.Blueprints, Included: r.scene.Included, Root: &record.Thing{}}
		for _, b := range shelf.Blueprints {
			shelf.Root.Add(&record.Thing{Blueprint: b.ID})
		}
		r.samples = map[string]*world.Thing{}
		for i, sample := range r.load(shelf).Scene().Children() {
			r.samples[shelf.Blueprints[i].ID] = sample
		}
	}
	sample := r.samples[held.Place.Blueprint]
	if sample == nil {
		return true
	}
	found := sample.Resolve(value.Str(held.Source))
	return found != nil && sample.Contains(found)
}
