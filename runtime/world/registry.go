package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
)

// Registry holds the components of one project. It is for one goroutine at a time.
type Registry struct {
	list     []*Definition // it only grows at its end, or is replaced, so it can be handed out
	byID     map[string]*Definition
	byGoType map[goType]*Definition
	late     []*Definition // those with a System or an OnLateTick, in their order; replaced at each change
	// topics leads from the events of each shadowed built-in to their names under its alias. It is nil if none is shadowed.
	topics map[Topic]Topic
}

// NewRegistry returns a Registry that holds some built-ins. It panics if they clash.
func NewRegistry(builtins ...*Definition) *Registry {
	r := &Registry{byID: map[string]*Definition{}, byGoType: map[goType]*Definition{}}
	for _, d := range builtins {
		if err := r.Register(unshadowed(d)); err != nil {
			panic(err)
		}
	}
	return r
}

// Register adds a component. A project's takes its id from a built-in that has it, which lives on under
// an alias; any other id that is taken is refused, and so is a cycle of requirements.
func (r *Registry) Register(d *Definition) error {
	before := r.list
	switch old := r.Get(d.ID); {
	case old == nil:
		r.add(d)
	case old.IsProject() || !d.IsProject():
		return fmt.Errorf("the id %q is taken by the component %s", d.ID, old.ID)
	default:
		r.hold(withAliases(append(slices.Clip(before), d)))
	}
	if chain := r.chainTo(d.ID, d, map[*Definition]bool{}); chain != nil {
		r.hold(before)
		return fmt.Errorf("a cycle: %s", strings.Join(chain, " requires "))
	}
	return nil
}

func (r *Registry) add(d *Definition) {
	r.list = append(r.list, d)
	r.byID[d.ID], r.byID[strings.ToLower(d.ID)] = d, d
	if d.goType != nil {
		r.byGoType[d.goType] = d
	}
	if d.ID != unshadowed(d).ID {
		r.noteTopics(d)
	}
	if d.System != nil || d.OnLateTick != nil {
		at, _ := slices.BinarySearchFunc(r.late, d, compareLate)
		r.late = slices.Insert(slices.Clip(r.late), at, d)
	}
}

func compareLate(a, b *Definition) int {
	return cmp.Or(a.Order-b.Order, strings.Compare(unshadowed(a).ID, unshadowed(b).ID))
}

// chainTo returns the ids by which from comes to require id, or nil.
func (r *Registry) chainTo(id string, from *Definition, seen map[*Definition]bool) []string {
	seen[from] = true
	for _, required := range from.Requires {
		if strings.EqualFold(required, id) {
			return []string{from.ID, id}
		}
		if next := r.Get(required); next != nil && !seen[next] {
			if chain := r.chainTo(id, next, seen); chain != nil {
				return append([]string{from.ID}, chain...)
			}
		}
	}
	return nil
}

// DropProject removes all the project components, and gives the built-ins that they shadowed their ids back.
func (r *Registry) DropProject() {
	builtins := slices.DeleteFunc(slices.Clone(r.list), (*Definition).IsProject)
	for i, d := range builtins {
		builtins[i] = unshadowed(d)
	}
	r.reset(builtins)
}

// reset makes the Registry hold a list that it held before.
func (r *Registry) reset(list []*Definition) {
	if !slices.Equal(r.list, list) {
		r.hold(list)
	}
}

func (r *Registry) hold(list []*Definition) {
	r.list, r.late, r.topics = make([]*Definition, 0, len(list)), nil, nil
	clear(r.byID)
	clear(r.byGoType)
	for _, d := range list {
		r.add(d)
	}
}

// Get returns a component by its id in any letter case, or nil.
func (r *Registry) Get(id string) *Definition {
	if d, ok := r.byID[id]; ok {
		return d
	}
	return r.byID[strings.ToLower(id)]
}

// Lookup is Get with an error that gives the nearest spelling.
func (r *Registry) Lookup(id string) (*Definition, error) {
	if d := r.Get(id); d != nil {
		return d, nil
	}
	ids := make([]string, len(r.list))
	for i, d := range r.list {
		ids[i] = d.ID
	}
	return nil, diag.Unknown("the project", "component", id, ids)
}

// List returns the components in the order they were registered. Callers must not change it.
func (r *Registry) List() []*Definition { return slices.Clip(r.list) }

// Categories returns each category once, in the order of List.
func (r *Registry) Categories() []string {
	var categories []string
	for _, d := range r.list {
		if !slices.Contains(categories, d.Category) {
			categories = append(categories, d.Category)
		}
	}
	return categories
}

// Needs returns all that attaching a component attaches, in that order; the component is last.
// A requirement that is not registered is left out.
func (r *Registry) Needs(d *Definition) []*Definition { return r.needs(nil, d) }

func (r *Registry) needs(list []*Definition, d *Definition) []*Definition {
	if d == nil || d.Always || slices.Contains(list, d) {
		return list
	}
	for _, id := range d.Requires {
		list = r.needs(list, r.Get(id))
	}
	return append(list, d)
}
