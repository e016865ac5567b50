package scene

import (
	"cmp"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Ref is a ref that a record holds, which only a World can resolve.
type Ref struct {
	Source string
	Place  diag.Place
}

// Check returns a warning, and true, if the ref finds nothing from the Thing that holds it.
func (r Ref) Check(holder *world.Thing) (diag.Diagnostic, bool) {
	if holder == nil || holder.Resolve(value.Str(r.Source)) != nil {
		return diag.Diagnostic{}, false
	}
	return diag.Warningf(r.Place, "the ref %s finds no Thing", value.Str(r.Source)), true
}

// refChecker builds its Worlds only once some record holds a ref.
type refChecker struct {
	scene    *record.Scene
	registry *world.Registry
	stage    *world.World
	samples  map[string]*world.Thing // an instance of each blueprint, by its id
}

func (r *refChecker) load(s *record.Scene) *world.World {
	w := world.New(r.registry, 1)
	_ = w.Load(world.Source{Scene: s}) // past the limits it stays empty, and nothing is looked up in it
	return w
}

// unresolved warns of the refs that find nothing. One in a blueprint may find its Thing there or in the scene.
func (r *refChecker) unresolved(t *record.Thing, refs []Ref) (problems []diag.Diagnostic) {
	if len(refs) == 0 {
		return nil
	}
	if r.stage == nil {
		r.stage = r.load(r.scene)
	}
	var holder *world.Thing
	for above := t; holder == nil && above != nil; above = above.Parent {
		holder = r.stage.ByRecord(above.ID)
	}
	for _, ref := range refs {
		if d, bad := ref.Check(cmp.Or(holder, r.stage.Scene())); bad && (ref.Place.Blueprint == "" || !r.findsInBlueprint(ref)) {
			problems = append(problems, d)
		}
	}
	return problems
}

func (r *refChecker) findsInBlueprint(ref Ref) bool {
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
	sample := r.samples[ref.Place.Blueprint]
	if sample == nil {
		return true
	}
	found := sample.Resolve(value.Str(ref.Source))
	return found != nil && sample.Contains(found)
}
