package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Spawn makes a Thing from a blueprint, last under a parent, or under the scene for nil.
// Prepare, if given, sees it before any of its hooks; then it starts at once. Given names the
// properties and fields that prepare sets, whose "=" expressions are then not evaluated.
func (w *World) Spawn(blueprint string, parent *Thing, prepare func(*Thing) error, given ...string) (*Thing, error) {
	tree, err := w.spawnable(blueprint)
	if parent == nil {
		parent = w.root
	}
	switch {
	case err != nil:
		return nil, err
	case !parent.alive:
		return nil, fmt.Errorf("%s is destroyed, so nothing can be spawned under it", parent.Title())
	case int(parent.depth)+tree.all[0].height() > record.MaxDepth:
		return nil, w.tooMuch(errTooDeep)
	case w.Count()+len(tree.all) > record.MaxThings:
		return nil, w.tooMuch(fmt.Errorf("spawning %s would pass the limit of %d Things", blueprint, record.MaxThings))
	}
	w.fuel -= 16 * len(tree.all)
	t := w.instantiate(tree.all[0], parent, true)
	var room [4]*Thing
	things := t.appendAll(room[:0])
	if prepare != nil {
		if err := prepare(t); err != nil {
			w.discard(t)
			return nil, err
		}
	}
	if !w.playing {
		return t, nil
	}
	if len(given) > 0 && len(t.plan.formulas) > 0 {
		w.given[t] = slices.Clone(given)
		defer delete(w.given, t)
	}
	w.wake(things)
	return t, nil
}

func (w *World) spawnable(blueprint string) (*planTree, error) {
	if blueprint == "" {
		return nil, errors.New("no blueprint is chosen to spawn")
	}
	if tree := w.plans[blueprint]; tree != nil {
		return tree, tree.err
	}
	scene := w.source.Scene
	found, _ := scene.Blueprint(blueprint)
	if found == nil {
		var ids []string
		for _, b := range scene.Blueprints {
			ids = append(ids, b.ID)
		}
		return nil, diag.Unknown("the scene", "blueprint", blueprint, ids)
	}
	tree := w.plan(found.ID)
	return tree, tree.err
}

// tooMuch stops the body that spawns past a limit, and returns the reason if none is running.
func (w *World) tooMuch(why error) error {
	if c := w.Running(); c != nil {
		c.Runaway(why)
	}
	return why
}

func (p *plan) height() int {
	below := 0
	for _, child := range p.children {
		below = max(below, child.height())
	}
	return below + 1
}

// discard destroys Things without a word.
func (w *World) discard(t *Thing) {
	for _, below := range t.appendAll(nil) {
		if below.alive {
			below.alive, below.dying = false, true
			w.doomed = append(w.doomed, below)
		}
	}
	w.revision++
}

// SpawnWith is Spawn with a record of properties. Besides a Thing's own it takes "parent",
// fields as "health.hp" or as a record under "health", and "components" as in a scene file.
func (w *World) SpawnWith(blueprint string, properties value.Value) (*Thing, error) {
	if !properties.IsNil() && properties.Kind() != value.KindRecord {
		return nil, fmt.Errorf("spawn takes properties by name, as in {x: 10}, not %s", properties)
	}
	holder := w.root
	if c := w.Running(); c != nil {
		holder = c.Thing
	}
	var parent *Thing
	if wanted := properties.Get("parent"); !wanted.IsNil() {
		if parent = holder.Resolve(wanted); parent == nil {
			return nil, fmt.Errorf("the parent %s is not there", wanted)
		}
	}
	var given []string
	for _, m := range properties.Members() {
		given = append(given, m.Key)
		for _, inner := range m.Value.Members() {
			given = append(given, m.Key+"."+inner.Key)
		}
	}
	return w.Spawn(blueprint, parent, func(t *Thing) error { return t.take(properties) }, given...)
}

func (t *Thing) take(properties value.Value) error {
	for _, m := range properties.Members() {
		var err error
		switch {
		case m.Key == "parent":
		case m.Key == "components":
			err = t.hydrate(m.Value)
		case !strings.Contains(m.Key, ".") && m.Value.Kind() == value.KindRecord:
			_, err = t.attach(m.Key, m.Value, false)
		default:
			err = t.Set(m.Key, m.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
