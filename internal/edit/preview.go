package edit

import (
	"maps"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// preview keeps Worlds that never play in step with the document. They catch up when they are asked for.
type preview struct {
	doc               *Document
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

// Repose builds some Things of the preview again from the document; with none, all of them.
func (d *Document) Repose(ids ...ID) {
	d.preview.headerChanged(0)
	d.preview.reload = d.preview.reload || len(ids) == 0
	for _, id := range ids {
		if n := d.node(id); n != nil {
			d.preview.touch(n)
		}
	}
}

// of returns the World of a blueprint, or of the scene for "".
func (p *preview) of(blueprint string) *world.World {
	if blueprint != "" {
		return p.ofBlueprint(blueprint)
	}
	p.doc.index.follow()
	switch {
	case p.scene == nil || p.reload:
		if p.scene == nil {
			p.scene = newPreviewWorld(p.doc.registry)
		}
		p.load(p.scene, p.doc.scene)
	case len(p.touched)+len(p.reshaped)+len(p.left)+len(p.entered) > 0 || p.resettle:
		p.catchUp()
	default:
		return p.scene
	}
	p.touched, p.reshaped, p.reload, p.resettle = map[ID]bool{}, map[ID]bool{}, false, false
	p.left, p.entered, p.posed = nil, nil, pose(p.scene, p.posed[:0])
	p.doc.layout.dress(p.scene)
	return p.scene
}

func newPreviewWorld(registry *world.Registry) *world.World {
	w := world.New(registry, 1)
	w.Peek = func(t *world.Thing, source string) value.Value {
		v, _ := script.Peek(t, source, script.Scope{}, value.Value{}) // what only play can give is absent
		return v
	}
	return w
}

func (p *preview) load(w *world.World, scene *record.Scene) {
	w.Options().Language = p.doc.project.language
	if err := w.Load(world.Source{Scene: scene, Assets: p.doc.assets, File: p.doc.Path()}); err != nil {
		p.doc.history.console.log(diag.From(err, diag.Place{File: p.doc.Path()}))
	}
}

func (p *preview) catchUp() {
	if p.resettle {
		p.scene.RefreshSettings()
	}
	for _, id := range p.posed {
		p.touched[id] = true
	}
	refresh := func(ids map[ID]bool, with func(*record.Thing)) {
		for _, id := range slices.Sorted(maps.Keys(ids)) {
			if n := p.doc.index.nodes[id]; n != nil && n.blueprint == "" {
				with(n.thing)
			}
		}
	}
	p.spliceFew()
	refresh(p.reshaped, p.scene.RefreshChildren)
	refresh(p.touched, p.scene.Refresh)
}

// spliceFew brings in and takes out single Things. Beside any larger change of shape, it leaves the new ones to that.
func (p *preview) spliceFew() {
	for _, id := range p.left {
		p.scene.Drop(id)
	}
	var arrivals []*node
	for _, id := range p.entered {
		if n := p.doc.index.nodes[id]; n != nil && n.blueprint == "" {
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

// ofBlueprint returns a World that holds one blueprint alone, as for a thumbnail. It is empty if there is no such blueprint.
func (p *preview) ofBlueprint(id string) *world.World {
	p.doc.index.follow()
	w := p.blueprints[id]
	if w != nil && !p.outdated[id] {
		return w
	}
	if w == nil {
		w = newPreviewWorld(p.doc.registry)
	}
	alone := p.doc.withoutThings()
	if b, origin := p.doc.scene.Blueprint(id); b != nil && b.Object != nil && origin == "" {
		alone.Root.Children = []*record.Thing{b.Object}
	} else if b != nil {
		alone.Root.Add(&record.Thing{ID: p.doc.scene.NewID(), Blueprint: b.ID})
	}
	p.load(w, alone)
	w.RunPreviews()
	p.doc.layout.dress(w)
	p.blueprints[id], p.outdated[id] = w, false
	return w
}

// thing returns the Thing that stands for a node in its preview World, in play too.
func (p *preview) thing(n *node) *world.Thing {
	return p.of(n.blueprint).ByRecord(n.thing.ID)
}
