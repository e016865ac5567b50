package edit

import (
	"maps"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// preview keeps Worlds that never play in step with the document. They catch up when they are asked for.
type preview struct {
	scene             *world.World
	touched, reshaped map[ID]bool
	left, entered     []ID // Things that left their places, and those that took one under a plain Thing
	posed             []ID // Things that a component's Preview may have moved
	reload, resettle  bool

	blueprints map[string]*world.World // each shows one blueprint alone
	outdated   map[string]bool
}

func (p *preview) touch(n *node) {
	if n.blueprint == "" && p.scene != nil {
		p.touched[n.thing.ID] = true
	}
}

func (p *preview) reshape(n *node) {
	if n.blueprint == "" && p.scene != nil {
		p.reshaped[n.thing.ID] = true
	}
}

// splice notes that Things came under a parent or left it.
func (p *preview) splice(parent *node, children []*record.Thing, added bool) {
	const few = 16
	switch {
	case parent.blueprint != "" || p.scene == nil:
	case len(children)+len(p.left)+len(p.entered) > few || parent.thing.From.Base != nil:
		p.reshape(parent)
	case added:
		p.entered = append(p.entered, idsOf(children)...)
	default:
		p.left = append(p.left, idsOf(children)...)
	}
}

func (p *preview) headerChanged(kinds Kind) {
	p.resettle = p.resettle || kinds&Settings != 0
	for id := range p.blueprints {
		p.outdated[id] = true
	}
}

// World returns what the viewport shows: the game in play, else the blueprint that is open, else the
// scene. Outside play a panel may pose its Things, as for a clip's preview, and then calls Repose.
// Do not keep its Things across changes: keep IDs.
func (e *Editor) World() *world.World {
	if e.Playing() {
		return e.session.game.World()
	}
	return e.previewOf(e.blueprint)
}

// Repose builds some Things of the preview again from the document; with none, all of them.
func (e *Editor) Repose(ids ...ID) {
	e.preview.headerChanged(0)
	e.preview.reload = e.preview.reload || len(ids) == 0
	for _, id := range ids {
		if n := e.node(id); n != nil {
			e.preview.touch(n)
		}
	}
}

// previewOf returns the World of a blueprint, or of the scene for "".
func (e *Editor) previewOf(blueprint string) *world.World {
	if blueprint != "" {
		return e.BlueprintWorld(blueprint)
	}
	e.followBlueprints()
	p := &e.preview
	switch {
	case p.scene == nil || p.reload:
		if p.scene == nil {
			p.scene = world.New(e.registry, 1)
		}
		e.load(p.scene, e.scene)
	case len(p.touched)+len(p.reshaped)+len(p.left)+len(p.entered) > 0 || p.resettle:
		e.catchUp()
	default:
		return p.scene
	}
	p.touched, p.reshaped, p.reload, p.resettle = map[ID]bool{}, map[ID]bool{}, false, false
	p.left, p.entered, p.posed = nil, nil, pose(p.scene, p.posed[:0])
	return p.scene
}

func (e *Editor) load(w *world.World, scene *record.Scene) {
	if err := w.Load(world.Source{Scene: scene, Assets: e.assets, File: e.path}); err != nil {
		e.log(diag.From(err, diag.Place{File: e.path}))
	}
}

func (e *Editor) catchUp() {
	p := &e.preview
	if p.resettle {
		p.scene.RefreshSettings()
	}
	for _, id := range p.posed {
		p.touched[id] = true
	}
	refresh := func(ids map[ID]bool, with func(*record.Thing)) {
		for _, id := range slices.Sorted(maps.Keys(ids)) {
			if n := e.nodes[id]; n != nil && n.blueprint == "" {
				with(n.thing)
			}
		}
	}
	e.spliceFew()
	refresh(p.reshaped, p.scene.RefreshChildren)
	refresh(p.touched, p.scene.Refresh)
}

// spliceFew brings in and takes out single Things. Beside any larger change of shape, it leaves the new ones to that.
func (e *Editor) spliceFew() {
	p := &e.preview
	for _, id := range p.left {
		p.scene.Drop(id)
	}
	var arrivals []*node
	for _, id := range p.entered {
		if n := e.nodes[id]; n != nil && n.blueprint == "" {
			arrivals = append(arrivals, n)
		}
	}
	if len(p.reshaped) > 0 {
		for _, n := range arrivals {
			p.reshape(n.parent)
		}
		return
	}
	index := func(n *node) int { return slices.Index(n.parent.thing.Children, n.own()) }
	slices.SortFunc(arrivals, func(a, b *node) int { return index(a) - index(b) })
	for _, n := range arrivals {
		if parent := p.scene.ByRecord(n.parent.thing.ID); parent != nil && p.scene.ByRecord(n.thing.ID) == nil {
			p.scene.Insert(parent, index(n), n.thing)
		}
	}
}

// pose runs the components' previews, and appends the Things that they may have moved.
func pose(w *world.World, posed []ID) []ID {
	var add func(*world.Thing)
	add = func(t *world.Thing) {
		posed = append(posed, t.Record())
		for _, child := range t.Children() {
			add(child)
		}
	}
	for _, def := range w.Registry().List() {
		if def.Preview != nil {
			for i := range w.Instances(def) {
				add(i.Thing())
			}
		}
	}
	w.RunPreviews()
	return posed
}

// BlueprintWorld returns a World that holds one blueprint alone, as for a thumbnail. It is empty if there is no such blueprint.
func (e *Editor) BlueprintWorld(id string) *world.World {
	p := &e.preview
	w := p.blueprints[id]
	if w != nil && !p.outdated[id] {
		return w
	}
	if w == nil {
		w = world.New(e.registry, 1)
	}
	alone := e.emptyStage()
	if b, origin := e.scene.Blueprint(id); b != nil && b.Object != nil && origin == "" {
		alone.Root.Children = []*record.Thing{b.Object}
	} else if b != nil {
		alone.Root.Add(&record.Thing{ID: e.scene.NewID(), Blueprint: b.ID})
	}
	e.load(w, alone)
	w.RunPreviews()
	p.blueprints[id], p.outdated[id] = w, false
	return w
}

// emptyStage returns a scene with all that this one has but its Things.
func (e *Editor) emptyStage() *record.Scene {
	s := e.scene
	return &record.Scene{Name: s.Name, Settings: s.Settings, Variables: s.Variables, Include: s.Include, Included: s.Included,
		Definitions: s.Definitions, Blueprints: s.Blueprints, Root: &record.Thing{ID: s.Root.ID}}
}

// previewed returns the Thing that stands for a node in its preview World, in play too.
func (e *Editor) previewed(n *node) *world.Thing {
	return e.previewOf(n.blueprint).ByRecord(n.thing.ID)
}

// spawnedBits mark the ID of a Thing that exists only in play. The rest is its id in the World.
const spawnedBits ID = 3 << 62

// IsSpawned reports whether an ID is that of a Thing that exists only in play.
func IsSpawned(id ID) bool { return id&spawnedBits == spawnedBits }

// Thing returns the living Thing of World that has an ID, or nil.
func (e *Editor) Thing(id ID) *world.Thing {
	w := e.World()
	var t *world.Thing
	switch {
	case id == e.scene.Root.ID:
		return w.Scene()
	case IsSpawned(id):
		if e.Playing() {
			t = w.Thing(value.ThingID(id &^ spawnedBits))
		}
	case !e.inOtherScene():
		t = w.ByRecord(id)
	}
	if !t.Alive() {
		return nil
	}
	return t
}

// IDOf returns the ID of a Thing of World, or 0 for nil.
func (e *Editor) IDOf(t *world.Thing) ID {
	switch {
	case t == nil:
		return 0
	case t.IsScene():
		return e.scene.Root.ID
	case t.Record() == 0 || e.inOtherScene():
		return spawnedBits | ID(t.ID())
	}
	return t.Record()
}

// IDsOf is IDOf for a list. It leaves out the dead.
func (e *Editor) IDsOf(things []*world.Thing) []ID {
	ids := make([]ID, 0, len(things))
	for _, t := range things {
		if t.Alive() {
			ids = append(ids, e.IDOf(t))
		}
	}
	return ids
}

func (e *Editor) idOfHandle(handle value.Value) ID {
	if t := e.World().Thing(handle.Thing()); t.Alive() {
		return e.IDOf(t)
	}
	return 0
}

// onStage reports whether a Thing is among those that the hierarchy shows.
func (e *Editor) onStage(id ID) bool {
	if e.Playing() {
		return e.Thing(id) != nil
	}
	n := e.node(id)
	return n != nil && n.blueprint == e.blueprint
}
