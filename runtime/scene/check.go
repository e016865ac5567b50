package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/table"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Checker finds the problems in a scene's records, a piece at a time. It remembers the code that it
// has seen, so make a new one when definitions or variables change. It runs no author's code.
type Checker struct {
	scene    *record.Scene
	registry *world.Registry
	assets   *asset.Library
	unknowns map[string]diag.Diagnostic // by the id of an unknown component
	code     codeChecker
	current  findings

	blueprints map[*record.Thing]*record.Blueprint // by their objects
	flowScope  flow.Scope
	defined    map[string]bool // the ids of the project components in lower case, the broken ones too
	allInputs  *record.Inputs
	tableSet   *table.Set
	repeating  []value.Value
}

// NewChecker returns a Checker for a scene whose project components are in the registry.
// With no assets it does not look for files.
func NewChecker(s *record.Scene, registry *world.Registry, assets *asset.Library) *Checker {
	return &Checker{scene: s, registry: registry, assets: assets, unknowns: map[string]diag.Diagnostic{},
		code: codeChecker{expressions: map[expressionKey][]diag.Diagnostic{}, flows: map[flowKey]cleanFlow{}}}
}

// scope returns what all the scene's code sees.
func (c *Checker) scope() flow.Scope {
	if !c.flowScope.Variables.IsSet() {
		c.flowScope = flow.Scope{Registry: c.registry}.WithVariables(c.scene.AllVariables())
	}
	return c.flowScope
}

// unknownVariable returns the warning for a name that no variable has.
func (c *Checker) unknownVariable(name string) error {
	scope := c.scope().Script()
	if scope.IsVariable[name] {
		return nil
	}
	d := diag.Unknown("the scene", "variable", name, scope.Variables)
	d.Severity = diag.Warning
	return d
}

func (c *Checker) namedInputs() *record.Inputs {
	if c.allInputs == nil {
		c.allInputs = new(c.scene.Inputs())
	}
	return c.allInputs
}

// findings gathers the problems of one record.
type findings struct {
	*Checker
	thing    *record.Thing
	at       diag.Place
	problems []diag.Diagnostic
	refs     []Ref
	hasText  bool // one of its values may name something
}

// place returns where something at a position is. It names the Thing only now, since most have no problem.
func (f *findings) place(pos int) diag.Place {
	at := f.at
	if at.Offset = pos; f.thing != nil {
		at.Offset, at.Record, at.Thing = cmp.Or(pos, f.thing.Pos), uint64(f.thing.ID), f.thing.Name()
		top := f.thing
		for top.Parent != nil {
			top = top.Parent
		}
		if top != f.scene.Root {
			at.Blueprint = f.blueprintOf(top)
		}
	}
	return at
}

func (c *Checker) blueprintOf(object *record.Thing) string {
	if b := c.blueprints[object]; b != nil && b.Object == object {
		return b.ID
	}
	c.blueprints = map[*record.Thing]*record.Blueprint{}
	for b := range c.scene.AllBlueprints {
		c.blueprints[b.Object] = b
	}
	if b := c.blueprints[object]; b != nil {
		return b.ID
	}
	return ""
}

// add files a problem at a position, keeping what it says of its place within a body.
func (f *findings) add(pos int, d diag.Diagnostic) {
	inner := d.Place
	d.Place = f.place(cmp.Or(inner.Offset, pos))
	d.Component, d.Member = cmp.Or(d.Component, inner.Component), cmp.Or(d.Member, inner.Member)
	d.Node, d.ScriptLine, d.ScriptColumn = cmp.Or(inner.Node, d.Node), inner.ScriptLine, inner.ScriptColumn
	f.problems = append(f.problems, d)
}

func (f *findings) fail(pos int, err error) { f.add(pos, diag.From(err, diag.Place{})) }

func (f *findings) errorf(pos int, format string, args ...any) {
	f.add(pos, diag.Errorf(diag.Place{}, format, args...))
}

func (f *findings) warnf(pos int, format string, args ...any) {
	f.add(pos, diag.Warningf(diag.Place{}, format, args...))
}

func (f *findings) unknown(m value.Member, owner, kind string, known []string) {
	d := diag.Unknown(owner, kind, m.Key, known)
	d.Severity = diag.Warning
	f.add(m.Pos, d)
}

// Thing checks what one record sets, and not its children or its overrides' records.
// It also returns the refs that it holds.
func (c *Checker) Thing(t *record.Thing) ([]diag.Diagnostic, []Ref) {
	f := c.record(t, nil)
	return f.problems, f.refs
}

// record is Thing, with the refs appended to some. The result lasts until the next call.
func (c *Checker) record(t *record.Thing, refs []Ref) *findings {
	f := &c.current
	*f = findings{Checker: c, thing: t, refs: refs}
	for _, m := range t.Props.Members() {
		if spec := record.Properties().Get(m.Key); spec == nil || spec.Name != "name" && spec.Name != "tags" {
			f.value(nil, spec, m.Value)
		} else if m.Value.Kind() != value.KindString || spec.Name != "name" {
			f.literal(spec, m.Value)
		}
	}
	f.extra(t.Extra, "a Thing", thingKeys)
	for i := range t.Components {
		f.component(&t.Components[i], t.Components[:i])
	}
	f.at = diag.Place{}
	if t.Blueprint != "" || len(t.Overrides) > 0 {
		f.instance(t)
	}
	if f.hasText {
		f.walk().Thing(record.Thing{Props: t.Props, Components: t.Components})
	}
	if !t.Flow.IsNil() {
		f.flow(t.Flow)
	}
	f.at = diag.Place{}
	f.resumes(t)
	return f
}

// needs says what the keys that can be unreadable must hold.
var needs = map[string]string{
	"guid":              "a GUID such as 8c4f3e72-1234-4678-9abc-def012345678",
	"children":          "a list of Things, each in { }",
	"objects":           "a list of Things, each in { }",
	"components":        `a list of records such as {"type": "health"}`,
	"overrides":         `a list of records that each name a "part"`,
	"blueprints":        `a list of records with an "id" and an "object"`,
	"projectComponents": "a list of records",
	"include":           "a list of paths",
	"removed":           "a list of components' ids",
	"version":           "a whole number from 1 up",
	"enabled":           "true or false",
	"renames":           `a list of records with a "kind", a "from" and a "to"`,
	"stored":            "a list of variables' names",
	"start":             "a path",
	"translations":      "a path",
	"tables":            `a record of paths, such as {"items": "items.csv"}`,
	"id":                "text",
	"name":              "text",
	"blueprint":         "text",
}

// extra reports the members that reading could not use.
func (f *findings) extra(extra value.Value, owner string, known keys) {
	for _, m := range extra.Members() {
		switch i := known.index(m.Key); {
		case m.Key == mms.KeyKept:
			f.kept(m.Value)
		case m.Key == mms.KeySource || m.Key == "$schema":
		case i < 0:
			f.unknown(m, owner, "key", known)
		case f.isRepeat(m, known[i]):
			f.errorf(m.Pos, "duplicate key %s: %q is given twice, in different letter case, and the first counts", value.Str(m.Key), known[i])
		default:
			bad := m.Value.Item(0).Or(m.Value)
			f.errorf(bad.Pos(), "cannot read %s in %q: it needs %s", bad, known[i], cmp.Or(needs[known[i]], "a record in { }"))
		}
	}
}

// isRepeat reports whether a known key was left unread for coming twice, and not for what it holds.
func (f *findings) isRepeat(m value.Member, proper string) bool {
	return m.Key != proper && !strings.EqualFold(m.Key, "guid") || record.Properties().Get(proper) != nil && f.thing != nil
}

func (f *findings) kept(statements value.Value) {
	for _, text := range statements.Items() {
		first, _, _ := strings.Cut(text.Str(), "\n")
		f.warnf(text.Pos(), "%s means nothing here; it is kept as written", value.Str(strings.TrimSuffix(first, " {")))
	}
}

func (f *findings) component(c *record.Component, earlier []record.Component) {
	f.at = diag.Place{}
	def := f.registry.Get(c.Type)
	if c.IsForeign() {
		d := diag.Warningf(diag.Place{}, "the component %s means nothing here; it is kept as written", value.Str(c.Type))
		if def == nil && len(c.Type) > 4 { // a shorter name is near to many
			d.Hint = f.missingComponent(c.Type).Hint
		}
		f.add(c.Pos, d)
		return
	}
	if def == nil {
		f.add(c.Pos, f.missingComponent(c.Type))
		return
	}
	f.at.Component = def.ID
	switch {
	case def.Always:
		f.errorf(c.Pos, "every Thing can use %s without attaching it", def.ID)
	case c.Version > def.Version:
		f.errorf(c.Pos, "it was saved by version %d of the component, which is newer than this version %d; it is kept, and does nothing", c.Version, def.Version)
	case c.Version > 0 && c.Version < def.Version:
		f.errorf(c.Pos, "it was not migrated from version %d to %d; it is kept, and does nothing", c.Version, def.Version)
	case slices.ContainsFunc(earlier, func(other record.Component) bool { return other.Type == c.Type && !other.IsForeign() }):
		f.errorf(c.Pos, "the component is given twice, and only the first counts")
	default:
		f.fields(def, def.ID, def.Fields, c.Fields)
		f.extra(c.Extra, "a component", componentKeys)
		f.ownRules(def, c)
		f.letters(def, c)
	}
}

// ownRules runs the Definition's own check, on the fields as play would have them.
func (f *findings) ownRules(def *world.Definition, c *record.Component) {
	if def.Check == nil {
		return
	}
	set := c.Fields
	if expanded, _ := f.scene.Expand(f.thing); expanded != f.thing && expanded.Component(def.ID) != nil {
		set = expanded.Component(def.ID).Fields
	}
	fields := make([]value.Member, len(def.Fields))
	for i, spec := range def.Fields {
		fields[i] = value.M(spec.Name, spec.Default)
		if given := set.Fold(spec.Name); given.IsSet() {
			if v, _, err := spec.Authored(given); err == nil {
				fields[i].Value = v
			}
		}
	}
	for _, d := range def.Check(value.Record(fields...), f.assets) {
		if own := c.Fields.Fold(d.Member); own.IsSet() || !set.Fold(d.Member).IsSet() { // else it is the blueprint's fault
			f.add(cmp.Or(own.Pos(), c.Pos), d)
		}
	}
}

func (c *Checker) missingComponent(id string) diag.Diagnostic {
	d, seen := c.unknowns[id]
	if seen {
		return d
	}
	d = diag.Errorf(diag.Place{Component: id}, "unknown component %s; its data is kept", value.Str(id))
	_, err := c.registry.Lookup(id)
	d.Hint, d.Missing = diag.From(err, diag.Place{}).Hint, diag.Name{Kind: "component", Text: id}
	if c.defined == nil {
		c.defined = map[string]bool{}
		for def := range definitionsOf(c.scene) {
			c.defined[strings.ToLower(def.Fold("id").Str())] = true
		}
	}
	if c.defined[strings.ToLower(id)] {
		d.Message, d.Hint, d.Missing = "its definition has an error, so it does nothing; its data is kept", "", diag.Name{}
	}
	c.unknowns[id] = d
	return d
}

// definitionsOf yields the project components of the included files and then the scene's own, each with its origin.
func definitionsOf(s *record.Scene) func(yield func(def value.Value, origin string) bool) {
	return func(yield func(value.Value, string) bool) {
		for _, file := range withOwn(s) {
			for _, def := range file.Scene.Definitions {
				if !yield(def, file.Path) {
					return
				}
			}
		}
	}
}

func (f *findings) fields(def *world.Definition, owner string, specs field.Specs, fields value.Value) {
	for _, m := range fields.Members() {
		spec := specs.Get(m.Key)
		switch {
		case spec == nil:
			component := f.at.Component
			f.at.Component = ""
			f.unknown(m, owner, "field", specs.Names())
			f.at.Component = component
		case m.Key != spec.Name && fields.Get(spec.Name).IsSet():
			f.errorf(m.Pos, "duplicate key %s: the field %s is given twice, in different letter case", value.Str(m.Key), spec.Name)
		case def == nil:
			f.literal(spec, m.Value)
		default:
			f.at.Member = spec.Name
			if f.value(def, spec, m.Value); def.Timeline != nil && def.Timeline.Field == spec.Name {
				f.clips(m.Value)
			}
			f.at.Member = ""
		}
	}
}

// literal checks a value in which "=" means nothing.
func (f *findings) literal(spec *field.Spec, v value.Value) {
	if _, err := spec.Coerce(v); err != nil {
		f.fail(v.Pos(), err)
	}
}

func (f *findings) value(def *world.Definition, spec *field.Spec, v value.Value) {
	if spec == nil || v.Kind() == value.KindNumber && spec.Type == field.TypeNumber && v.Spelling() == "" {
		return
	}
	_, formulas, err := spec.Authored(v)
	if err != nil {
		f.fail(v.Pos(), err)
		return
	}
	for _, formula := range formulas {
		f.expression(def, formula.Source, v.At(formula.Path...).Or(v).Pos())
	}
	f.hasText = f.hasText || v.Kind() >= value.KindString
	if spec.Template && len(formulas) == 0 {
		f.template(def, v)
	}
	if def != nil && !def.IsProject() {
		f.counts(spec, v)
	}
}

// counts refuses the whole numbers in a built-in's field that are above their maximum.
func (f *findings) counts(spec *field.Spec, v value.Value) {
	switch {
	case spec == nil:
	case spec.Type == field.TypeInteger && math.Round(v.Num()) > spec.Max:
		f.errorf(v.Pos(), "%s cannot be %s: its limit is %s", spec.Name, v, value.Num(spec.Max))
	case spec.Type == field.TypeList:
		for _, item := range v.Items() {
			f.counts(spec.Of, item)
		}
	case spec.Type == field.TypeRecord:
		for _, m := range v.Members() {
			f.counts(spec.Fields.Get(m.Key), m.Value)
		}
	}
}

func (f *findings) clips(clips value.Value) {
	for _, clip := range flow.ReadClips(clips) {
		f.kept(clip.Record.Get(mms.KeyKept))
		for _, frame := range clip.Keyframes {
			f.kept(frame.Record.Get(mms.KeyKept))
			for _, action := range frame.Actions {
				f.action(action)
			}
		}
	}
}

func (f *findings) instance(t *record.Thing) {
	if t.Blueprint == "" {
		f.warnf(t.Pos, "it has overrides, but no blueprint for them to change")
		return
	}
	if _, err := f.scene.Expand(t); err != nil {
		f.fail(t.Pos, err)
		return
	}
	for _, o := range t.Overrides {
		if saved := o.Set != nil && (o.Set.KeepGUID || !o.Set.IsBlank()); saved && f.scene.FindPart(t.Blueprint, o.Part) == nil {
			f.warnf(o.Part.Pos(), "blueprint %s has no part %s; the override is kept", value.Str(t.Blueprint), o.Part)
		}
	}
}
