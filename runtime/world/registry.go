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
	list     []*Definition // replaced at each change, so it can be handed out
	byID     map[string]*Definition
	byGoType map[goType]*Definition
	late     []*Definition // those with a System or an OnLateTick, in their order
	// topics leads from the events of each shadowed built-in to their names under its alias. It is nil if none is shadowed.
	topics map[Topic]Topic

	watchers []*func()
	batches  int
	pending  bool
}

// NewRegistry returns a Registry that holds some built-ins. It panics if they clash.
func NewRegistry(builtins ...*Definition) *Registry {
	r := &Registry{byID: map[string]*Definition{}, byGoType: map[goType]*Definition{}}
	r.Batch(func() {
		for _, d := range builtins {
			if err := r.Register(unshadowed(d)); err != nil {
				panic(err)
			}
		}
	})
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
	r.changed()
	return nil
}

func (r *Registry) add(d *Definition) {
	r.list = append(slices.Clip(r.list), d)
	r.byID[d.ID], r.byID[strings.ToLower(d.ID)] = d, d
	if d.goType != nil {
		r.byGoType[d.goType] = d
	}
	if d.ID != unshadowed(d).ID {
		r.noteTopics(d)
	}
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

// Unregister removes a component, if it is there.
func (r *Registry) Unregister(id string) {
	d := r.Get(id)
	if d == nil {
		return
	}
	r.list = slices.DeleteFunc(slices.Clone(r.list), func(other *Definition) bool { return other == d })
	delete(r.byID, d.ID)
	delete(r.byID, strings.ToLower(d.ID))
	delete(r.byGoType, d.goType)
	if r.topics != nil {
		r.hold(withAliases(r.list))
	}
	r.changed()
}

// reset makes the Registry hold a list that it held before.
func (r *Registry) reset(list []*Definition) {
	if slices.Equal(r.list, list) {
		return
	}
	r.hold(list)
	r.changed()
}

func (r *Registry) hold(list []*Definition) {
	r.list, r.topics = nil, nil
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
func (r *Registry) List() []*Definition { return r.list }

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

// OnChange calls notice after each change, until stop is called.
func (r *Registry) OnChange(notice func()) (stop func()) {
	r.watchers = append(r.watchers, &notice)
	return func() {
		r.watchers = slices.DeleteFunc(slices.Clone(r.watchers), func(w *func()) bool { return w == &notice })
	}
}

// Batch runs several changes, and gives one notice for them all.
func (r *Registry) Batch(changes func()) {
	r.batches++
	defer func() {
		if r.batches--; r.pending {
			r.changed()
		}
	}()
	changes()
}

func (r *Registry) changed() {
	if r.pending = r.batches > 0; r.pending {
		return
	}
	r.late = slices.DeleteFunc(slices.Clone(r.list), func(d *Definition) bool { return d.System == nil && d.OnLateTick == nil })
	slices.SortFunc(r.late, func(a, b *Definition) int {
		return cmp.Or(a.Order-b.Order, strings.Compare(unshadowed(a).ID, unshadowed(b).ID))
	})
	for _, notice := range r.watchers {
		(*notice)()
	}
}
