package edit

import (
	"cmp"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// checks keeps the document's problems Thing by Thing, so that an edit costs only its own check.
type checks struct {
	checker  *scene.Checker // nil when everything must be checked again
	general  []diag.Diagnostic
	found    map[ID]*findings
	touched  map[ID]bool
	resolve  bool // a ref may now find something else
	redo     bool // general is out of date
	list     []diag.Diagnostic
	listDone bool
}

// findings are those of one record and its overrides.
type findings struct {
	problems, unresolved []diag.Diagnostic
	refs                 []heldRef
}

type heldRef struct {
	scene.Ref
	record *record.Thing
}

func (c *checks) touch(n *node, kinds Kind) {
	if c.checker == nil {
		return
	}
	c.resolve = c.resolve || kinds&(Names|Tree|Components) != 0
	if n.thing.IsPart() {
		c.touched[n.thing.From.Instance.ID] = true
	} else {
		c.touched[n.thing.ID] = true
	}
}

func (c *checks) headerChanged(kinds Kind) {
	if c.redo = true; kinds&(Definitions|Settings) != 0 {
		c.checker = nil
	}
}

// Problems returns all that is wrong with the document as it stands, errors first. It checks only what
// changed since the last call. Callers must not change the slice.
func (e *Editor) Problems() []diag.Diagnostic {
	e.followBlueprints()
	c := &e.checks
	if c.checker == nil {
		*c = checks{checker: scene.NewChecker(e.scene, e.registry, e.assets), found: map[ID]*findings{}, redo: true}
		for t := range e.scene.Records {
			if n := e.nodes[t.ID]; n != nil {
				e.check(n)
			}
		}
	}
	for id := range c.touched {
		if n := e.nodes[id]; n != nil {
			e.check(n)
		}
	}
	if c.resolve {
		e.resolveAll()
	}
	if c.redo {
		c.general, c.listDone = c.checker.Scene(), false
	}
	c.touched, c.resolve, c.redo = map[ID]bool{}, false, false
	if !c.listDone {
		c.list, c.listDone = e.listProblems(), true
	}
	return c.list
}

func (e *Editor) check(n *node) {
	if n.thing.IsPart() {
		return
	}
	c, own := &e.checks, n.own()
	var f findings
	checkOne := func(t *record.Thing) {
		problems, refs := c.checker.Thing(t)
		f.problems = append(f.problems, problems...)
		for _, r := range refs {
			f.refs = append(f.refs, heldRef{r, t})
		}
	}
	checkOne(own)
	for _, o := range own.Overrides {
		if o.Set != nil {
			checkOne(o.Set)
		}
	}
	f.unresolved = e.unresolved(n, f.refs)
	if old := c.found[own.ID]; len(f.problems)+len(f.unresolved) > 0 || old != nil && len(old.problems)+len(old.unresolved) > 0 {
		c.listDone = false
	}
	if delete(c.found, own.ID); len(f.problems)+len(f.refs) > 0 {
		c.found[own.ID] = new(f)
	}
}

func (e *Editor) resolveAll() {
	c := &e.checks
	for id, f := range c.found {
		old := f.unresolved
		if n := e.nodes[id]; n == nil {
			delete(c.found, id)
			c.listDone = c.listDone && len(f.problems)+len(old) == 0
		} else if f.unresolved = e.unresolved(n, f.refs); !slices.Equal(old, f.unresolved) {
			c.listDone = false
		}
	}
}

// unresolved warns of the refs that find nothing. One in a blueprint may find its Thing there or in the scene.
func (e *Editor) unresolved(n *node, refs []heldRef) (problems []diag.Diagnostic) {
	for _, r := range refs {
		d, bad := r.Check(e.previewed(e.shownAs(n, r.record)))
		if bad && n.blueprint != "" {
			_, bad = r.Check(e.previewOf("").Scene())
		}
		if bad {
			problems = append(problems, d)
		}
	}
	return problems
}

// shownAs returns the node that a record sets values on: n, or for one of n's overrides, its part.
func (e *Editor) shownAs(n *node, t *record.Thing) *node {
	if t.ID == n.thing.ID {
		return n
	}
	for part := range n.thing.All {
		if part.From.Own == t {
			return e.nodes[part.ID]
		}
	}
	return n
}

func (e *Editor) listProblems() []diag.Diagnostic {
	c := &e.checks
	list := slices.Concat(e.file.Problems, c.general)
	var ids []ID
	for id, f := range c.found {
		if len(f.problems)+len(f.unresolved) > 0 && e.nodes[id] != nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		from := len(list)
		list = append(append(list, c.found[id].problems...), c.found[id].unresolved...)
		for i := from; i < len(list); i++ {
			list[i].Record = uint64(e.nodeOfRecord(e.nodes[id], ID(list[i].Record)).thing.ID)
		}
	}
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return cmp.Compare(b.Severity, a.Severity) })
	return list
}

// nodeOfRecord is shownAs for a record that is known by its ID.
func (e *Editor) nodeOfRecord(n *node, id ID) *node {
	for _, o := range n.own().Overrides {
		if o.Set != nil && o.Set.ID == id {
			return e.shownAs(n, o.Set)
		}
	}
	return n
}

// AssetsChanged is for after files of the project came, went or changed, and the Library has forgotten them.
func (e *Editor) AssetsChanged() {
	e.checks.checker = nil
	e.announce(Problems | Values)
}

// Locate fills in where a problem stood in the file when it was opened.
func (e *Editor) Locate(d diag.Diagnostic) diag.Diagnostic { return e.file.Locate(d) }
