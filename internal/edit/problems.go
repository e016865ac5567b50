package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// checks keeps the document's problems Thing by Thing, so that an edit costs only its own check.
type checks struct {
	doc     *Document
	checker *scene.Checker // nil when everything must be checked again
	general []diag.Diagnostic
	found   map[ID]*findings
	touched map[ID]bool
	// A ref of one step that finds a Thing goes on finding one until that Thing changes, so its holder is listed
	// under it. The holders of all other refs are fragile: any change to the tree or to a name may bear on them.
	holders map[ID][]ID
	fragile map[ID]bool
	faulty  map[ID]bool // those with something to list
	// reliant are those whose check looks at the scene's variables, inputs, blueprints or project components.
	reliant map[ID]bool

	renew    bool // one of those has changed
	moved    bool // Things came, went, moved or were renamed, so the fragile must be resolved again
	redo     bool // general is out of date
	list     []diag.Diagnostic
	listDone bool

	includers *scene.Includers
	others    [2]int // tells when those are out of date
}

// findings are those of one record and its overrides.
type findings struct {
	problems, unresolved []diag.Diagnostic
	refs                 []heldRef
}

type heldRef struct {
	scene.Ref
	record *record.Thing
	target ID // that its holder is listed under
}

func (c *checks) touch(n *node, kinds Kind) {
	if c.checker == nil {
		return
	}
	if c.moved = c.moved || kinds&(Names|Tree|Components) != 0; kinds&(Names|Components) != 0 {
		c.unsettle(n.thing.ID)
	}
	c.renew = c.renew || slices.ContainsFunc(n.thing.Components, func(part record.Component) bool {
		def := c.doc.registry.Get(part.Type)
		return def != nil && def.ItemOf != nil // a repeater says what item is in its blueprint
	})
	if n.thing.IsPart() {
		c.touched[n.thing.From.Instance.ID] = true
	} else {
		c.touched[n.thing.ID] = true
	}
}

// unsettle notes that a Thing is gone or answers to other selectors.
func (c *checks) unsettle(id ID) {
	if c.checker == nil {
		return
	}
	if c.found[id] != nil || c.reliant[id] {
		c.touched[id] = true
	}
	for _, holder := range c.holders[id] {
		c.touched[holder] = true
	}
}

// Problems returns all that is wrong with the document as it stands, errors first. It checks only what
// changed since the last call. Callers must not change the slice.
func (d *Document) Problems() []diag.Diagnostic {
	d.index.follow()
	c := &d.checks
	if c.checker == nil {
		*c = checks{doc: d, checker: scene.NewChecker(d.scene, d.registry, d.assets), redo: true,
			found: map[ID]*findings{}, holders: map[ID][]ID{}, fragile: map[ID]bool{}, faulty: map[ID]bool{}, reliant: map[ID]bool{}}
		for t := range d.scene.Records {
			if n := d.index.nodes[t.ID]; n != nil {
				d.checks.check(n)
			}
		}
	}
	if c.renew {
		c.checker, c.moved = scene.NewChecker(d.scene, d.registry, d.assets), true
		maps.Copy(c.touched, c.reliant)
		maps.Copy(c.touched, c.faulty)
	}
	for id := range c.touched {
		delete(c.reliant, id)
		if n := d.index.nodes[id]; n != nil {
			d.checks.check(n)
		} else {
			c.file(id, findings{})
		}
	}
	if c.moved {
		for _, id := range slices.Collect(maps.Keys(c.fragile)) {
			d.checks.resolve(d.index.nodes[id], *c.found[id])
		}
	}
	if c.redo {
		c.general, c.listDone = c.checker.Scene(), false
	}
	c.touched, c.moved, c.redo, c.renew = map[ID]bool{}, false, false, false
	if others := d.project.stateBeside(d); c.includers == nil || others != c.others {
		c.includers, c.others, c.listDone = scene.NewIncluders(d.eachIncluder), others, false
	}
	if !c.listDone {
		c.list, c.listDone = c.includers.Excuse(d.scene, d.checks.gather()), true
	}
	return c.list
}

func (c *checks) check(n *node) {
	if n.thing.IsPart() {
		return
	}
	own := n.own()
	var f findings
	checkOne := func(t *record.Thing) {
		if c.reliesOnHeader(t) {
			c.reliant[own.ID] = true
		}
		problems, refs := c.checker.Thing(t)
		f.problems = append(f.problems, problems...)
		for _, r := range refs {
			f.refs = append(f.refs, heldRef{Ref: r, record: t})
		}
	}
	checkOne(own)
	for _, o := range own.Overrides {
		if o.Set != nil {
			checkOne(o.Set)
		}
	}
	c.resolve(n, f)
}

// reliesOnHeader reports whether a record may name a variable, an input, a blueprint or a project component,
// other than as the blueprint that it is an instance of.
func (c *checks) reliesOnHeader(t *record.Thing) bool {
	relies := t.Flow.IsSet() || len(t.Removed) > 0 || anyText(t.Props, func(text string) bool { return strings.HasPrefix(text, "=") })
	note := func(leaf *field.Spec, v value.Value) value.Value {
		switch text := v.Str(); {
		case leaf.Type == field.TypeRef || leaf.Type == field.TypeSelector:
			relies = relies || !strings.HasPrefix(text, "#") || strings.ContainsAny(text, " \t\r\n>,")
		default:
			relies = relies || leaf.Type == field.TypeBlueprint || leaf.Type == field.TypeKey || strings.ContainsAny(text, "={")
		}
		return v
	}
	for i := 0; i < len(t.Components) && !relies; i++ {
		def := c.doc.registry.Get(t.Components[i].Type)
		if def == nil || def.IsProject() || def.Timeline != nil {
			return true
		}
		for _, m := range t.Components[i].Fields.Members() {
			if spec := def.Fields.Get(m.Key); spec != nil {
				spec.MapText(m.Value, note)
			}
		}
	}
	return relies
}

// resolve looks for the Things of a record's refs, and files its findings. A ref in a blueprint may find its Thing there or in the scene.
func (c *checks) resolve(n *node, f findings) {
	id, fragile := n.thing.ID, false
	var old []heldRef
	if found := c.found[id]; found != nil {
		old = found.refs
	}
	f.unresolved, f.refs = nil, slices.Clone(f.refs)
	for i, r := range f.refs {
		from := cmp.Or(c.doc.preview.thing(c.doc.index.shownAs(n, r.record)), c.doc.preview.of("").Scene())
		target := from.Resolve(value.Str(r.Source))
		if target == nil && n.blueprint != "" {
			from = c.doc.preview.of("").Scene()
			target = from.Resolve(value.Str(r.Source))
		}
		if target == nil || n.blueprint == "" && from.InDoubtOf(r.Source) {
			warning, _ := r.Check(from)
			f.unresolved, fragile = append(f.unresolved, warning), true
		} else if strings.ContainsAny(r.Source, " \t\r\n>") {
			fragile = true
		} else if f.refs[i].target = target.Record(); i >= len(old) || old[i].target != target.Record() {
			c.holders[target.Record()] = append(c.holders[target.Record()], id)
		}
	}
	if c.file(id, f); fragile {
		c.fragile[id] = true
	}
}

// file replaces a record's findings.
func (c *checks) file(id ID, f findings) {
	old := c.found[id]
	if old == nil && len(f.problems)+len(f.refs) == 0 {
		return
	}
	if old = cmp.Or(old, &findings{}); !slices.Equal(old.problems, f.problems) || !slices.Equal(old.unresolved, f.unresolved) {
		c.listDone = false
	}
	delete(c.found, id)
	delete(c.fragile, id)
	delete(c.faulty, id)
	if len(f.problems)+len(f.refs) > 0 {
		c.found[id] = new(f)
	}
	if len(f.problems)+len(f.unresolved) > 0 {
		c.faulty[id] = true
	}
}

// shownAs returns the node that a record sets values on: n, or for one of n's overrides, its part.
func (x *index) shownAs(n *node, t *record.Thing) *node {
	if t.ID == n.thing.ID {
		return n
	}
	for part := range n.thing.All {
		if part.From.Own == t {
			return x.nodes[part.ID]
		}
	}
	return n
}

func (c *checks) gather() []diag.Diagnostic {
	list := slices.Concat(c.doc.file.Problems, c.general)
	for _, id := range slices.Sorted(maps.Keys(c.faulty)) {
		from := len(list)
		list = append(append(list, c.found[id].problems...), c.found[id].unresolved...)
		for i := from; i < len(list); i++ {
			if list[i].Record != 0 { // or else it is in a file that the Thing names
				list[i].Record = uint64(c.doc.index.nodeOfRecord(c.doc.index.nodes[id], ID(list[i].Record)).thing.ID)
			}
		}
	}
	list = scene.WithoutRepeats(list)
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return cmp.Compare(b.Severity, a.Severity) })
	return list
}

// nodeOfRecord is shownAs for a record that is known by its ID.
func (x *index) nodeOfRecord(n *node, id ID) *node {
	for _, o := range n.own().Overrides {
		if o.Set != nil && o.Set.ID == id {
			return x.shownAs(n, o.Set)
		}
	}
	return n
}

// Locate fills in where a problem stood when its file, this one or one that it includes, was opened.
func (d *Document) Locate(problem diag.Diagnostic) diag.Diagnostic {
	owner, n := d.find(ID(problem.Record))
	if def := d.registry.Get(problem.Component); n == nil && def != nil {
		owner = d.includes.owner(def.Origin)
	}
	if problem.Line > 0 {
		return problem
	}
	return owner.file.Locate(problem)
}
