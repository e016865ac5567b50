package record

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
)

// Blueprint returns the blueprint with an id, in any letter case, or nil. The origin is
// the path of the included file that holds it, or "" for one of the scene's own.
func (s *Scene) Blueprint(id string) (b *Blueprint, origin string) {
	for found, from := range s.AllBlueprints {
		if found.ID == id {
			return found, from
		}
		if b == nil && strings.EqualFold(found.ID, id) {
			b, origin = found, from
		}
	}
	return b, origin
}

// AllBlueprints yields the scene's own blueprints and then the included ones, each with its origin.
func (s *Scene) AllBlueprints(yield func(b *Blueprint, origin string) bool) {
	for _, b := range s.Blueprints {
		if !yield(b, "") {
			return
		}
	}
	for _, file := range s.Included {
		for _, b := range file.Scene.Blueprints {
			if !yield(b, file.Path) {
				return
			}
		}
	}
}

// BlueprintsChanged drops what Expand remembers. Call it after any change to a blueprint or to Included.
func (s *Scene) BlueprintsChanged() {
	s.guard.Lock()
	defer s.guard.Unlock()
	s.shelf = nil
}

// Count returns how many Things the scene has with its blueprints expanded, without building them.
// It fails beyond MaxThings or MaxDepth. An instance that cannot be expanded counts as what it adds.
func (s *Scene) Count() (int, error) {
	shelf := newShelf(s)
	size := shelf.measure(s.Root)
	size.things-- // the scene is not counted
	size.depth--
	if err := size.check("the scene"); err != nil {
		return size.things, diag.From(err, diag.Place{Offset: shelf.firstTooMany(s.Root).Pos})
	}
	return size.things, nil
}

// firstTooMany returns the child with which a scene passes a limit, or else its root.
func (sh *shelf) firstTooMany(root *Thing) *Thing {
	things := 0
	for _, child := range root.Children {
		size := sh.measure(child)
		if things += size.things; things > MaxThings || size.check("") != nil {
			return child
		}
	}
	return root
}

// extent is the size of a tree with its blueprints expanded.
type extent struct {
	things  int // stops growing soon after MaxThings
	depth   int
	nesting int   // how many blueprints deep it goes
	cycle   error // the first cycle that it reaches
}

func (x extent) check(subject string) error {
	switch {
	case x.things > MaxThings:
		return fmt.Errorf("%s has more than %d Things with blueprints expanded, which is the limit", subject, MaxThings)
	case x.depth > MaxDepth || x.nesting > MaxDepth:
		return fmt.Errorf("%s nests deeper than %d with blueprints expanded, which is the limit", subject, MaxDepth)
	}
	return nil
}

// shelf holds a scene's blueprints, each measured and flattened at most once.
type shelf struct {
	entries map[string]*entry // by id, and by id in lower case
	ids     []string
	open    []*entry // the chain that is being measured
}

type entry struct {
	*Blueprint
	origin string

	measuring, measured bool
	size                extent
	err                 error // why it can have no instances
	flat                *model
}

func newShelf(s *Scene) *shelf {
	sh := &shelf{entries: map[string]*entry{}}
	for b, origin := range s.AllBlueprints {
		if first := sh.entries[b.ID]; b.Object == nil || first != nil && first.ID == b.ID {
			continue
		}
		e := &entry{Blueprint: b, origin: origin}
		sh.entries[b.ID] = e
		sh.ids = append(sh.ids, b.ID)
		if lower := strings.ToLower(b.ID); sh.entries[lower] == nil {
			sh.entries[lower] = e
		}
	}
	return sh
}

func (sh *shelf) find(id string) *entry {
	if e := sh.entries[id]; e != nil {
		return e
	}
	return sh.entries[strings.ToLower(id)]
}

func (sh *shelf) missing(id string) error { return diag.Unknown("the scene", "blueprint", id, sh.ids) }

// measure never builds anything, so blueprints that multiply cost no more than their text.
func (sh *shelf) measure(t *Thing) extent {
	size := extent{things: 1, depth: 1}
	if e := sh.find(t.Blueprint); t.Blueprint != "" && e != nil {
		if size = sh.measureEntry(e); size.cycle != nil {
			size = extent{things: 1, depth: 1, cycle: size.cycle}
		}
	}
	partDepth := size.depth
	add := func(children []*Thing, below int) {
		for _, child := range children {
			inner := sh.measure(child)
			size.things = min(size.things+inner.things, 2*MaxThings)
			size.depth, size.nesting = max(size.depth, below+inner.depth), max(size.nesting, inner.nesting)
			if size.cycle == nil {
				size.cycle = inner.cycle
			}
		}
	}
	add(t.Children, 1)
	for _, o := range t.Overrides {
		if o.Set != nil {
			add(o.Set.Children, partDepth)
		}
	}
	return size
}

func (sh *shelf) measureEntry(e *entry) extent {
	if e.measuring {
		return extent{cycle: sh.cycleTo(e)}
	}
	if e.measured {
		return e.size
	}
	e.measuring, sh.open = true, append(sh.open, e)
	e.size = sh.measure(e.Object)
	e.size.nesting++
	e.measuring, e.measured, sh.open = false, true, sh.open[:len(sh.open)-1]

	if e.err = e.size.cycle; e.err == nil {
		e.err = e.size.check(fmt.Sprintf("blueprint %q", e.ID))
	}
	if id := e.Object.Blueprint; e.err == nil && id != "" {
		if base := sh.find(id); base == nil {
			e.err = fmt.Errorf("blueprint %q is based on %q, which is missing", e.ID, id)
		} else {
			e.err = base.err
		}
	}
	return e.size
}

func (sh *shelf) cycleTo(e *entry) error {
	var chain []string
	for _, link := range sh.open[slices.Index(sh.open, e):] {
		chain = append(chain, link.ID)
	}
	return fmt.Errorf("blueprints hold each other in a cycle: %s > %s", strings.Join(chain, " > "), e.ID)
}
