package play

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A Thing that is carried into a scene becomes one of that scene's records, so it plays, rewinds and saves as any other.
// The record is always fetched from the scene that it was authored in, so that it follows a patch there.

// carried is one such Thing. It never changes.
type carried struct {
	origin
	changes value.Value // that play had made to it when it arrived; a restart begins with them again
}

// origin says where a carried Thing was authored.
type origin struct {
	scene     string
	identity  record.Identity // of its record, or 0 if it was spawned
	blueprint string
	name      string
}

// arrival is what came into the present scene.
type arrival struct {
	things []carried
	place  string // the name of the Thing that they start at, or ""
}

// carriedKey marks a carried Thing's record with its place in the arrival's list.
const carriedKey = "\x00carried"

// leaving returns the Things that go along to a scene, as they are now.
func (g *Game) leaving(to string) (things []carried) {
	w := g.world
	def := w.Registry().Builtin("carried")
	var taken []*world.Thing
	for i := range w.Instances(def) { // in document order, so those below a Thing follow it
		if t := i.Thing(); !t.IsScene() && (taken == nil || !taken[len(taken)-1].Contains(t)) {
			taken = append(taken, t)
		}
	}
	if taken == nil {
		return nil
	}
	s, records := w.Source().Scene, map[record.ID]*record.Thing{}
	for rec := range s.Root.Records {
		records[rec.ID] = rec
	}
	identifier, rebase := s.Identifier(), uses.Rebase(w.Registry(), path.Dir(g.now.scene), path.Dir(to), g.exists)
	for _, t := range taken {
		from := origin{scene: g.now.scene, blueprint: t.SpawnedFrom(), name: t.Name()}
		rec, changes := records[t.Record()], t.Changes(rebase.Fields)
		switch {
		case rec != nil && rec.Extra.Get(carriedKey).IsSet():
			from = g.now.arrival.things[rec.Extra.Get(carriedKey).Int()].origin
		case rec != nil:
			from.identity = identifier.Of(rec)
		case !changes.Get("blueprint").IsSet():
			w.Report(diag.Warningf(diag.Place{Thing: t.Title()}, "a part of a blueprint is carried only with the whole; put Carried on that"))
			continue
		}
		at := t.Position()
		changes = changes.WithAt([]string{"properties", "x"}, value.Num(at.X)).WithAt([]string{"properties", "y"}, value.Num(at.Y))
		if t.Parent().IsScene() { // which holds for a HUD too
			changes = changes.WithAt([]string{"properties", "x"}, value.Num(t.X)).WithAt([]string{"properties", "y"}, value.Num(t.Y))
		}
		things = append(things, carried{from, changes})
	}
	return things
}

// withCarried puts the records of carried Things in a copy of a scene, each in the place of its namesake if it has one.
// The scene borrows the blueprints and components that it lacks from where they come from.
func (g *Game) withCarried(name string, s *record.Scene, things []carried) {
	lenders := map[string]*recordIndex{}
	for _, c := range things {
		if l, err := g.open(c.scene); err != nil {
			g.world.Report(diag.Warningf(diag.Place{}, "%s cannot be carried: %v", c.name, err))
		} else if lenders[c.scene] == nil {
			lender := g.rebased(l.scene, c.scene, name)
			borrow(s, lender, c.scene)
			lenders[c.scene] = indexRecords(lender)
		}
	}
	if s.NoteIdentities(); len(lenders) == 0 {
		return
	}
	own := indexRecords(s)
	for n, c := range things {
		if lenders[c.scene] == nil {
			continue
		}
		rec := lenders[c.scene].record(c.origin)
		if rec == nil {
			continue // a patch has removed it
		}
		namesake := own.namesake(c.origin)
		if c.scene == name && c.identity != 0 {
			namesake = own.record(c.origin) // it has come home
		}
		rec = copyInto(s, rec, s.Root)
		rec.Extra = value.Record(value.M(carriedKey, value.Int(n)))
		if c.name != "" {
			rec.Props = rec.Props.With("name", value.Str(c.name))
		}
		if namesake != nil {
			rec.ID, rec.GUID, rec.KeepGUID, rec.Parent = namesake.ID, namesake.GUID, namesake.KeepGUID, namesake.Parent
			rec.Props = rec.Props.With("x", namesake.Props.Get("x")).With("y", namesake.Props.Get("y"))
			rec.Extra = rec.Extra.With("placed", value.Bool(true))
			own.forget(namesake)
			*namesake = *rec
		} else {
			s.Root.Add(rec)
		}
	}
}

// rebased returns a copy of a scene that holds what it includes, with its paths as another scene would write them.
func (g *Game) rebased(s *record.Scene, from, to string) *record.Scene {
	s = s.Clone()
	for _, file := range s.Included {
		included := file.Scene.Clone()
		s.Definitions, s.Blueprints = append(s.Definitions, included.Definitions...), append(s.Blueprints, included.Blueprints...)
	}
	if s.Included = nil; path.Dir(from) != path.Dir(to) {
		s.NoteIdentities()
		registry := builtin.NewRegistry()
		flow.Install(registry, s)
		uses.Rebase(registry, path.Dir(from), path.Dir(to), g.exists).Scene(s).Apply(s)
	}
	return s
}

// borrow has a scene include those of another's blueprints and components that it lacks.
func borrow(s, from *record.Scene, name string) {
	lent := record.New()
	blueprints, components := map[string]bool{}, map[string]bool{}
	id := func(definition value.Value) string { return strings.ToLower(definition.Fold("id").Str()) }
	for _, file := range append(slices.Clip(s.Included), record.Included{Scene: s}) {
		for _, b := range file.Scene.Blueprints {
			blueprints[strings.ToLower(b.ID)] = true
		}
		for _, definition := range file.Scene.Definitions {
			components[id(definition)] = true
		}
	}
	lent.Blueprints = slices.DeleteFunc(slices.Clone(from.Blueprints), func(b *record.Blueprint) bool { return blueprints[strings.ToLower(b.ID)] })
	lent.Definitions = slices.DeleteFunc(slices.Clone(from.Definitions), func(d value.Value) bool { return components[id(d)] })
	s.Included = append(s.Included, record.Included{Path: name, Scene: lent})
}

// recordIndex finds the records that a scene had when it was made.
type recordIndex struct {
	byIdentity map[record.Identity]*record.Thing
	byLabel    map[label][]*record.Thing // in document order
	forgotten  map[*record.Thing]bool
}

// label is what namesakes share: the name or, for those with none, the blueprint.
type label struct{ name, blueprint string }

func labelOf(name, blueprint string) label {
	if name != "" {
		return label{name: name}
	}
	return label{blueprint: blueprint}
}

func indexRecords(s *record.Scene) *recordIndex {
	f := &recordIndex{map[record.Identity]*record.Thing{}, map[label][]*record.Thing{}, map[*record.Thing]bool{}}
	identifier := s.Identifier()
	for rec := range s.Root.Records {
		if id := identifier.Of(rec); f.byIdentity[id] == nil {
			f.byIdentity[id] = rec
		}
	}
	for rec := range s.Root.All {
		expanded, _ := s.Expand(rec)
		if l := labelOf(expanded.Name(), rec.Blueprint); rec != s.Root && l != (label{}) {
			f.byLabel[l] = append(f.byLabel[l], rec)
		}
	}
	return f
}

// record finds a Thing in the scene that it comes from: by its identity, or else by its name.
func (f *recordIndex) record(o origin) *record.Thing {
	if o.identity == 0 {
		return &record.Thing{Blueprint: o.blueprint}
	}
	if rec := f.byIdentity[o.identity]; rec != nil && !f.forgotten[rec] {
		return rec
	}
	return f.namesake(o)
}

// namesake returns the first record that has a Thing's label, or nil.
func (f *recordIndex) namesake(o origin) *record.Thing {
	for l := labelOf(o.name, o.blueprint); len(f.byLabel[l]) > 0; f.byLabel[l] = f.byLabel[l][1:] {
		if rec := f.byLabel[l][0]; !f.forgotten[rec] {
			return rec
		}
	}
	return nil
}

// forget leaves out a record that is being replaced, with all below it.
func (f *recordIndex) forget(replaced *record.Thing) {
	for rec := range replaced.Records {
		f.forgotten[rec] = true
	}
}

// copyInto copies a record and all that is authored below it, with ids of a scene.
func copyInto(s *record.Scene, t, parent *record.Thing) *record.Thing {
	c := *t
	c.ID, c.Parent, c.Children, c.Overrides = s.NewID(), parent, nil, slices.Clone(t.Overrides)
	for n, o := range c.Overrides {
		if o.Set != nil {
			c.Overrides[n].Set = copyInto(s, o.Set, &c)
		}
	}
	for _, child := range t.Children {
		c.Add(copyInto(s, child, &c))
	}
	return &c
}

// arrive gives the carried Things what play had made of them, and puts them at the place of arrival.
// If none was carried, the Things tagged player go there. It runs before the scene starts.
func (g *Game) arrive() {
	w, a := g.world, g.now.arrival
	if len(a.things) == 0 && a.place == "" {
		return
	}
	var arriving []*world.Thing
	for rec := range w.Source().Scene.Root.All {
		if n, t := rec.Extra.Get(carriedKey), w.ByRecord(rec.ID); n.IsSet() && t != nil {
			changes := a.things[n.Int()].changes
			if rec.Extra.Get("placed").Bool() {
				changes = changes.With("properties", changes.Get("properties").Without("x").Without("y"))
			}
			if t.TakeOn(changes); !t.Pinned() {
				arriving = append(arriving, t)
			}
		}
	}
	if a.place == "" {
		return
	}
	place := w.Scene().Resolve(value.Str(ref.ByName(strings.TrimPrefix(a.place, "#"))))
	if arriving == nil {
		arriving = slices.DeleteFunc(slices.Clone(w.Things()), func(t *world.Thing) bool { return !t.HasTag("player") })
	}
	switch {
	case place == nil:
		w.Report(diag.Warningf(diag.Place{}, "there is no Thing named %s to arrive at", a.place))
	case len(arriving) == 0:
		w.Report(diag.Warningf(diag.Place{}, "nothing arrives at %s: no Thing is carried, or tagged player", a.place))
	default:
		at := place.Position()
		for _, t := range arriving {
			t.SetPosition(at)
		}
	}
}

// key tells apart the lists of Things that give a scene other records.
func (a arrival) key() string {
	if len(a.things) == 0 {
		return ""
	}
	var origins []value.Value
	for _, c := range a.things {
		origins = append(origins, c.origin.data())
	}
	return value.List(origins...).JSON()
}

func (o origin) data() value.Value {
	return value.Strings([]string{o.scene, strconv.FormatUint(uint64(o.identity), 16), o.blueprint, o.name})
}

// data returns the arrival as a saved game holds it.
func (a arrival) data() value.Value {
	var things []value.Value
	for _, c := range a.things {
		things = append(things, c.origin.data().Append(c.changes))
	}
	return value.Record(value.M("place", value.Str(a.place)), value.M("things", value.List(things...)))
}

// arrivalFrom is the opposite of data, after some renames.
func arrivalFrom(data value.Value, renames record.Renames, moved func(string) string) arrival {
	a := arrival{place: data.Get("place").Str()}
	for _, v := range data.Get("things").Items() {
		identity, _ := strconv.ParseUint(v.Item(1).Str(), 16, 64) // 0 is as good as any other that matches nothing
		from := origin{moved(v.Item(0).Str()), record.Identity(identity), renames.Name(record.RenameBlueprint, v.Item(2).Str()), v.Item(3).Str()}
		a.things = append(a.things, carried{from, world.RenamedChanges(v.Item(4), renames)})
	}
	return a
}
