package world

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// Instance is a component attached to a Thing.
type Instance struct {
	def      *Definition
	fields   block
	enabled  bool
	detached bool
	thing    *Thing
	// initial and authored never change, so Things and snapshots share them.
	initial, authored block
}

// Definition returns the kind of component.
func (i *Instance) Definition() *Definition { return i.def }

// Thing returns the Thing that the component is attached to.
func (i *Instance) Thing() *Thing { return i.thing }

// Enabled reports whether the component ticks, handles events and runs actions.
func (i *Instance) Enabled() bool { return i.enabled }

// Values returns a record of every field's current value.
func (i *Instance) Values() value.Value {
	members := make([]value.Member, len(i.def.slots))
	for n, s := range i.def.slots {
		members[n] = value.M(s.Spec.Name, s.Get(i))
	}
	return value.Record(members...)
}

// Instances returns the Thing's components in attach order. Callers must not change it.
func (t *Thing) Instances() []*Instance { return t.instances }

// Instance returns the Thing's component of a kind, or nil.
func (t *Thing) Instance(def *Definition) *Instance {
	for _, i := range t.instances {
		if i.def == def {
			return i
		}
	}
	return nil
}

// Component returns the Thing's component by its id in any letter case, or nil.
func (t *Thing) Component(id string) *Instance { return t.Instance(t.world.registry.Get(id)) }

// List returns the ids of the Thing's components in attach order.
func (t *Thing) List() []string {
	ids := make([]string, len(t.instances))
	for n, i := range t.instances {
		ids[n] = i.def.ID
	}
	return ids
}

// Serialize returns [{type, version, fields}] with current values.
func (t *Thing) Serialize() value.Value {
	items := make([]value.Value, len(t.instances))
	for n, i := range t.instances {
		items[n] = value.Record(value.M("type", value.Str(i.def.ID)), value.M("version", value.Int(i.def.Version)),
			value.M("fields", i.Values()))
		if !i.enabled {
			items[n] = items[n].With("enabled", value.Bool(false))
		}
	}
	return value.List(items...)
}

// hydrate attaches the components of a list such as Serialize gives. No hook runs.
func (t *Thing) hydrate(components value.Value) error {
	for _, c := range components.Items() {
		i, err := t.attach(c.Fold("type").Str(), c.Fold("fields"), false)
		if err != nil {
			return err
		}
		if enabled := c.Fold("enabled"); enabled.Kind() == value.KindBool {
			i.setEnabled(enabled.Bool())
		}
	}
	return nil
}

func (t *Thing) setInstances(instances []*Instance) {
	t.instances, t.pin = instances, nil
	t.hearsTick = t.plan.flow != nil && len(t.plan.flow.ticks) > 0
	for _, i := range instances {
		if i.def.Pin != nil {
			t.pin = i
		}
		t.hearsTick = t.hearsTick || i.def.handles(topicTick)
	}
	t.findSoleTick()
}

// Attach attaches what a component requires and then the component, with some fields set.
// If it is already there, the fields are updated. After an error nothing has changed.
func (t *Thing) Attach(id string, fields value.Value) (*Instance, error) {
	return t.attach(id, fields, true)
}

func (t *Thing) attach(id string, fields value.Value, hooks bool) (*Instance, error) {
	w := t.world
	def, err := w.registry.Lookup(id)
	if err != nil {
		return nil, err
	}
	if def.Always {
		return nil, fmt.Errorf("%s is always there, and cannot be attached", def.ID)
	}
	patch, err := def.coerce(fields)
	if err != nil {
		return nil, err
	}
	if i := t.Instance(def); i != nil {
		patch.update(i)
		return i, nil
	}
	var last *Instance
	for _, need := range w.registry.Needs(def) {
		if last = t.Instance(need); last != nil {
			continue
		}
		part := partPlan{def: need, fields: need.defaults, enabled: true}
		if need == def && len(patch) > 0 {
			part.fields = def.clone(def.defaults)
			part.set = fields
			patch.apply(part.fields)
		}
		last = t.add(part, hooks)
	}
	return last, nil
}

func (t *Thing) add(part partPlan, hooks bool) *Instance {
	i := new(part.instance(t))
	t.rekey(byType, func() { t.setInstances(append(slices.Clip(t.instances), i)) })
	if w := t.world; hooks && w.playing {
		w.hook(i, i.def.OnAttach)
		for _, f := range i.def.defaultFormulas(part.set) {
			w.evaluate(t, &f)
		}
		i.keepInitial()
		w.hook(i, i.def.OnPlayStart)
	}
	return i
}

// keepInitial resolves the refs that it can, and takes the snapshot that play end restores.
func (i *Instance) keepInitial() {
	i.initial = i.def.freeze(i.fields, i.initial)
	for _, s := range i.def.refs {
		s.Ref(i).Thing(i.thing)
	}
}

// Removal says what Detach does about the components that require the one to go.
type Removal uint8

// The ways to detach.
const (
	Refuse  Removal = iota // fail, and name them
	Cascade                // detach them first
	Force                  // leave them
)

// Detach runs a component's onDetach and removes it. It does nothing if the Thing lacks it.
func (t *Thing) Detach(id string, how Removal) error {
	def, err := t.world.registry.Lookup(id)
	i := t.Instance(def)
	if i == nil || i.detached {
		return err
	}
	dependents := t.DependentsOf(id)
	if len(dependents) > 0 && how == Refuse {
		return fmt.Errorf("%s is required by %s; detach with cascade or force", def.ID, strings.Join(dependents, ", "))
	}
	if how == Cascade {
		for _, dependent := range slices.Backward(dependents) {
			if err := t.Detach(dependent, Cascade); err != nil {
				return err
			}
		}
	}
	i.detached = true
	t.world.hook(i, def.OnDetach)
	t.remove(i)
	return nil
}

func (t *Thing) remove(i *Instance) {
	i.detached, i.enabled = true, false
	t.rekey(byType, func() {
		t.setInstances(slices.DeleteFunc(slices.Clone(t.instances), func(other *Instance) bool { return other == i }))
	})
}

// DependentsOf returns the ids of the Thing's components that require one.
func (t *Thing) DependentsOf(id string) []string {
	var ids []string
	for _, i := range t.instances {
		if slices.ContainsFunc(i.def.Requires, func(required string) bool { return strings.EqualFold(required, id) }) {
			ids = append(ids, i.def.ID)
		}
	}
	return ids
}

// SetEnabled switches a component on or off. It does nothing if the Thing lacks it.
func (t *Thing) SetEnabled(id string, enabled bool) error {
	def, err := t.world.registry.Lookup(id)
	if i := t.Instance(def); i != nil {
		i.setEnabled(enabled)
	}
	return err
}

func (i *Instance) setEnabled(enabled bool) {
	if i.enabled != enabled {
		i.enabled = enabled
		i.thing.findSoleTick()
		i.thing.world.revision++
	}
}

// Update coerces and assigns a record of fields: all of them or none.
func (t *Thing) Update(id string, fields value.Value) error {
	i, err := t.attached(id)
	if err != nil {
		return err
	}
	patch, err := i.def.coerce(fields)
	patch.update(i)
	return err
}

type patch []assignment

type assignment struct {
	slot    Slot
	coerced value.Value
}

func (d *Definition) coerce(fields value.Value) (patch, error) {
	if !fields.IsNil() && fields.Kind() != value.KindRecord {
		return nil, fmt.Errorf("the fields of %s go by name, as in {name: value}, not %s", d.ID, fields)
	}
	var p patch
	for _, m := range fields.Members() {
		slot, err := d.Slot(m.Key)
		if err != nil {
			return nil, err
		}
		coerced, err := slot.Spec.Coerce(m.Value)
		if err != nil {
			return nil, err
		}
		p = append(p, assignment{slot, coerced})
	}
	return p, nil
}

func (p patch) apply(b block) {
	for _, a := range p {
		a.slot.write(b, a.coerced)
	}
}

func (p patch) update(i *Instance) {
	p.apply(i.fields)
	for _, a := range p {
		a.slot.Written(i)
	}
}

// Run runs an action with named parameters, and returns its result. An unknown name is an error;
// a component that the Thing lacks, or has switched off, does nothing.
func (t *Thing) Run(id, action string, params value.Value) (value.Value, error) {
	return t.dispatch(id, (*Definition).Action, action, params)
}

// Check is Run for a condition. A component that is missing or switched off gives false.
func (t *Thing) Check(id, condition string, params value.Value) (bool, error) {
	result, err := t.dispatch(id, (*Definition).Condition, condition, params)
	return result.Bool(), err
}

func (t *Thing) dispatch(id string, find func(*Definition, string) (*Action, error), name string, params value.Value) (value.Value, error) {
	def, err := t.world.registry.Lookup(id)
	if err != nil {
		return value.Value{}, err
	}
	action, err := find(def, name)
	if err != nil {
		return value.Value{}, err
	}
	args, err := action.Args(params)
	if err != nil {
		return value.Value{}, err
	}
	caller := t
	if c := t.world.Running(); c != nil {
		caller = c.Thing
	}
	return t.world.invoke(caller, t, action, args)
}
