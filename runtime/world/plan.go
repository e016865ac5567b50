package world

import (
	"image/color"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// program is what play reads but never changes: a scene and all that is compiled from it.
// A snapshot points at the program that it was taken under.
type program struct {
	source      Source
	definitions []*Definition
	size        geom.Vec
	overview    geom.Rect
	hasOverview bool
	background  color.NRGBA
	varNames    []string
	firstVars   []value.Value
	plans       map[string]*planTree // by blueprint id; "" is the scene
	identifier  *record.Identifier   // made on first need
}

func newProgram(source Source, registry *Registry) *program {
	p := &program{definitions: registry.List(), plans: map[string]*planTree{}}
	p.setSource(source)
	return p
}

func (p *program) setSource(source Source) {
	scene := source.Scene
	p.source = source
	p.size = geom.Vec{X: scene.Setting("width").Num(), Y: scene.Setting("height").Num()}
	overview := scene.Setting("overview")
	p.overview = geom.Rect{Min: overview.Vec(), Max: overview.Vec().Add(geom.Vec{X: overview.Get("width").Num(), Y: overview.Get("height").Num()})}
	p.hasOverview = !p.overview.Empty()
	p.background = scene.Setting("background").Color()
	variables := scene.AllVariables()
	p.varNames, p.firstVars = variables.Keys(), nil
	for _, m := range variables.Members() {
		p.firstVars = append(p.firstVars, m.Value)
	}
}

// plan is a record made ready: inherited, coerced and compiled. Things are stamped out of it.
type plan struct {
	record    record.ID
	blueprint string // that it is spawned from, or "" for the scene's own
	number    int    // its place in its planTree
	guid      uuid.UUID
	aliases   []uuid.UUID
	labels
	formerly []string // what the blueprints that it comes from call it
	isPart   bool
	pose     Pose
	parts    []partPlan
	dormant  []string // the types of its placeholders
	formulas []formula
	flow     *Flow
	children []*plan
}

// partPlan is one component of a plan.
type partPlan struct {
	def     *Definition
	fields  block
	set     value.Value // the record of fields that it was made from
	enabled bool
}

// formula is a property or field with "=" expressions in it.
type formula struct {
	def   *Definition // nil for a property
	spec  *field.Spec
	parts []field.Formula
	pos   int
}

// planTree holds the plans of the scene or of one blueprint, in document order.
type planTree struct {
	all     []*plan
	err     error
	outline []outlined // made on first need
}

// plan returns the plans of a blueprint, or of the scene for "".
func (w *World) plan(blueprint string) *planTree {
	tree := w.plans[blueprint]
	if tree == nil {
		tree = &planTree{}
		root := w.source.Scene.Root
		if blueprint != "" {
			root, tree.err = w.source.Scene.Expand(&record.Thing{Blueprint: blueprint})
		}
		w.planAll(root, blueprint, tree)
		w.plans[blueprint] = tree
	}
	return tree
}

func (w *World) planAll(rec *record.Thing, blueprint string, tree *planTree) *plan {
	rec = w.expand(rec)
	p := w.planOne(rec)
	p.blueprint, p.number = blueprint, len(tree.all)
	tree.all = append(tree.all, p)
	if len(rec.Children) > 0 {
		p.children = make([]*plan, len(rec.Children))
		for i, child := range rec.Children {
			p.children[i] = w.planAll(child, blueprint, tree)
		}
	}
	return p
}

// expand applies a record's blueprint. One that cannot be applied is the checker's to report,
// and the instance stands as it was written.
func (w *World) expand(rec *record.Thing) *record.Thing {
	if rec.Blueprint == "" {
		return rec
	}
	expanded, _ := w.source.Scene.Expand(rec)
	return expanded
}

// planOne plans an expanded record without its children. What cannot be coerced keeps its default.
func (w *World) planOne(rec *record.Thing) *plan {
	p := &plan{record: rec.ID, guid: rec.GUID, aliases: rec.Aliases, pose: restingPose}
	for _, m := range rec.Props.Members() {
		p.setProperty(m.Key, m.Value)
	}
	p.isPart = rec.IsPart()
	for base := rec.From.Base; base != nil && len(rec.Children) > 0; base = base.From.Base {
		if name := base.Name(); name != "" {
			p.formerly = append(p.formerly, name)
		}
	}
	if len(rec.Components) > 0 {
		p.parts = make([]partPlan, 0, len(rec.Components))
	}
	for i := range rec.Components {
		c := &rec.Components[i]
		if c.IsForeign() {
			continue
		}
		if def := w.registry.Get(c.Type); def != nil && !def.Always && (c.Version == 0 || c.Version == def.Version) {
			w.planComponent(p, rec, def)
		} else {
			p.dormant = append(p.dormant, c.Type)
		}
	}
	if !rec.Flow.IsNil() && w.source.Compiler != nil {
		p.flow = w.source.Compiler.Flow(rec.Flow)
	}
	return p
}

func (p *plan) setProperty(name string, v value.Value) {
	spec := record.Properties().Get(name)
	switch {
	case spec == nil:
	case spec.Name == "name":
		v, _ = spec.Coerce(v)
		p.name = v.Str()
	case spec.Name == "tags":
		v, _ = spec.Coerce(v)
		p.tags = uniqueTags(v.Strings())
	default:
		if v, ok := p.authored(nil, spec, v); ok {
			p.pose.set(spec.Name, v)
		}
	}
}

// authored coerces a value, and notes its expressions for the start of play.
func (p *plan) authored(def *Definition, spec *field.Spec, v value.Value) (value.Value, bool) {
	coerced, parts, err := spec.Authored(v)
	if err == nil && parts != nil {
		p.formulas = append(p.formulas, formula{def, spec, parts, v.Pos()})
	}
	return coerced, err == nil
}

// planComponent adds a component to a plan, after what it requires.
func (w *World) planComponent(p *plan, rec *record.Thing, def *Definition) {
	if slices.ContainsFunc(p.parts, func(part partPlan) bool { return part.def == def }) {
		return
	}
	c := ownComponent(rec, def)
	if c == nil {
		if slices.ContainsFunc(rec.Removed, func(id string) bool { return strings.EqualFold(id, def.ID) }) {
			return
		}
		c = &record.Component{}
	} else if c.Version != 0 && c.Version != def.Version {
		return
	}
	for _, id := range def.Requires {
		if required := w.registry.Get(id); required != nil && !required.Always {
			w.planComponent(p, rec, required)
		}
	}
	part := partPlan{def: def, fields: def.defaults, set: c.Fields, enabled: c.Enabled.Kind() != value.KindBool || c.Enabled.Bool()}
	if c.Fields.Len() > 0 {
		part.fields = def.clone(def.defaults)
	}
	first := len(p.formulas)
	for _, m := range c.Fields.Members() {
		if i := def.Fields.Index(m.Key); i >= 0 {
			if v, ok := p.authored(def, def.Fields[i], m.Value); ok {
				def.slots[i].write(part.fields, v)
			}
		}
	}
	p.formulas = append(p.formulas, def.defaultFormulas(c.Fields)...)
	if own := p.formulas[first:]; len(own) > 1 { // so that each can count on the fields above it
		slices.SortFunc(own, func(a, b formula) int { return slices.Index(def.Fields, a.spec) - slices.Index(def.Fields, b.spec) })
	}
	p.parts = append(p.parts, part)
}

// defaultFormulas returns the expressions in the defaults of the fields to which a record gives no usable value.
func (d *Definition) defaultFormulas(given value.Value) (list []formula) {
	for _, spec := range d.Fields {
		if !spec.Computed.IsSet() {
			continue
		}
		if v := given.Fold(spec.Name); v.IsSet() {
			if _, _, err := spec.Authored(v); err == nil {
				continue
			}
		}
		_, parts, _ := spec.Authored(spec.Computed)
		list = append(list, formula{d, spec, parts, spec.Computed.Pos()})
	}
	return list
}

func ownComponent(rec *record.Thing, def *Definition) *record.Component {
	for i := range rec.Components {
		if c := &rec.Components[i]; strings.EqualFold(c.Type, def.ID) && !c.IsForeign() {
			return c
		}
	}
	return nil
}

// instantiate makes a plan's Things, last under a parent. No hook runs.
func (w *World) instantiate(p *plan, parent *Thing, spawned bool) *Thing {
	w.lastID++
	t := &Thing{world: w, id: w.lastID, alive: true, spawned: spawned}
	t.stamp(p)
	w.adopt(t, parent)
	if len(p.children) > 0 {
		t.children = make([]*Thing, 0, len(p.children))
	}
	for _, child := range p.children {
		w.instantiate(child, t, spawned)
	}
	return t
}

// stamp gives a Thing the properties, components and flow of a plan.
func (t *Thing) stamp(p *plan) {
	t.plan, t.labels, t.Pose = p, &p.labels, p.pose
	instances, pointers := make([]Instance, len(p.parts)), make([]*Instance, len(p.parts))
	for i, part := range p.parts {
		instances[i] = part.instance(t)
		pointers[i] = &instances[i]
	}
	t.setInstances(pointers)
}

func (part partPlan) instance(t *Thing) Instance {
	return Instance{def: part.def, thing: t, enabled: part.enabled,
		fields: part.def.clone(part.fields), initial: part.fields, authored: part.fields}
}
