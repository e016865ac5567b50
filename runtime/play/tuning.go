package play

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// tuning is a value that was set by hand and that the game itself leaves alone. It is set again each
// time that its scene starts, as an edit like any other, so that a play-test can repeat it.
type tuning struct {
	scene  string    // "" for a variable of the project
	record record.ID // 0 for a variable
	path   string
	value  value.Value
}

func (t tuning) isAt(other tuning) bool {
	return t.scene == other.scene && t.record == other.record && t.path == other.path
}

func (t tuning) isIn(scene string) bool { return t.scene == scene || t.scene == "" }

// find returns the tuning's Thing as Set names it, and its value, which is absent if it is not in the World.
func (t tuning) find(w *world.World) (value.ThingID, value.Value) {
	var id value.ThingID
	if t.record != 0 {
		thing := w.ByRecord(t.record)
		if thing == nil {
			return 0, value.Value{}
		}
		id = thing.ID()
	}
	return id, getter(w, id, t.path)()
}

// progress lists the properties that say how a run is going, even while nothing changes it.
var progress = []string{"x", "y", "rotation"}

// tuningOf returns the tuning that an edit is about to make, as yet without its value. If the edit
// only pokes at the state of this run, the tuning has no path.
func (g *Game) tuningOf(e Edit) tuning {
	w, t := g.world, tuning{scene: g.now.scene, path: e.Path}
	if e.Thing == 0 && w.Source().Scene.ScopeOf(e.Path) != record.SceneScope {
		t.scene = ""
	}
	now := getter(w, e.Thing, e.Path)()
	first, passing := w.Source().Scene.AllVariables().Get(e.Path), !now.IsSet()
	e.Value.MapLeaves(func(leaf value.Value) value.Value {
		passing = passing || leaf.Kind() == value.KindThing // a restart makes other Things
		return leaf
	})
	if thing := w.Thing(e.Thing); thing != nil && !passing {
		t.record = thing.Record()
		passing = t.record == 0 || slices.Contains(progress, e.Path)
		if p := field.ParseMember(e.Path); p.Component != "" {
			i := thing.Component(p.Component)
			slot, _ := i.Definition().Slot(p.Name) // now was read from it
			first, passing = slot.Initial(i), passing || slices.Contains(i.Definition().Progress, slot.Spec.Name)
		} else if !passing {
			first = g.firstProperty(t.record, e.Path).Or(now)
		}
	}
	if passing || !now.Equal(first) && !slices.ContainsFunc(g.now.tunings, t.isAt) {
		return tuning{}
	}
	return t
}

// propertyIndex holds the properties that a scene gives its Things, by record.
type propertyIndex struct {
	scene *record.Scene
	of    map[record.ID]value.Value
}

func (x propertyIndex) add(t *record.Thing) {
	t, _ = x.scene.Expand(t) // what cannot be expanded stands as it is
	x.of[t.ID] = t.Props
	for _, child := range t.Children {
		x.add(child)
	}
}

// firstProperty returns what a property of one of the scene's own Things starts as, or absent if an expression says.
func (g *Game) firstProperty(id record.ID, name string) value.Value {
	if s := g.world.Source().Scene; g.properties.scene != s {
		g.properties = propertyIndex{s, map[record.ID]value.Value{}}
		g.properties.add(s.Root)
	}
	spec := record.Properties().Get(name)
	v, formulas, err := spec.Authored(g.properties.of[id].Get(spec.Name).Or(spec.Saved(spec.Default)))
	if err != nil || len(formulas) > 0 {
		return value.Value{}
	}
	return v
}

func (s *gameState) tune(t tuning) {
	if t.path != "" {
		s.tunings = append(slices.DeleteFunc(slices.Clone(s.tunings), t.isAt), t)
	}
}

// dropOverwritten forgets the tunings that the game has given other values.
func (g *Game) dropOverwritten() {
	overwritten := func(t tuning) bool {
		if !t.isIn(g.now.scene) {
			return false
		}
		_, now := t.find(g.world)
		return now.IsSet() && !now.Equal(t.value)
	}
	if slices.ContainsFunc(g.now.tunings, overwritten) {
		g.now.tunings = slices.DeleteFunc(slices.Clone(g.now.tunings), overwritten)
	}
}

// retune sets the tunings of a scene that has just started, and says so in the log. An essential checkpoint must follow.
func (g *Game) retune() {
	w, carried := g.world, g.startedWith
	if !carried.IsSet() {
		return
	}
	g.startedWith = value.Value{}
	for _, t := range g.now.tunings {
		if !t.isIn(g.now.scene) || t.record == 0 && carried.Get(t.path).IsSet() {
			continue
		}
		id, now := t.find(w)
		if !now.IsSet() || now.Equal(t.value) {
			continue
		}
		e := Edit{Thing: id, Path: t.path, Value: t.value}
		if e.Code = e.code(w); e.apply(w) != nil {
			continue // an edit to the field has ruled the value out
		}
		g.recordEdit(e)
		at, name := diag.Place{}, "vars."+t.path
		if id != 0 {
			at, name = diag.Place{Record: uint64(t.record), Thing: w.Thing(id).Title()}, t.path
		}
		w.Report(diag.Diagnostic{Place: at, Message: name + " starts as " + t.value.String() + ", as you set it in this play"})
	}
}
