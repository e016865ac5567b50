package uses

import (
	"cmp"
	"strings"
	"unicode"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }

// bearers says which Things of some set have the old name.
type bearers uint8

const (
	theRenamed bearers = 1 << iota
	another
	both = theRenamed | another
)

// namesakes tells the renamed Thing of a blueprint, and its copies in instances, from others of its name.
type namesakes struct {
	scene   *record.Scene
	name    string
	renamed map[record.ID]bool
	records map[record.ID]*record.Thing // nil until a selector has the name
	below   map[*record.Thing]bearers
	first   map[*record.Thing]bearers // the bearer at or below a record that comes first in the scene
}

func newNamesakes(s *record.Scene, r record.Rename) *namesakes {
	n := &namesakes{scene: s, name: r.From, renamed: map[record.ID]bool{}, below: map[*record.Thing]bearers{},
		first: map[*record.Thing]bearers{}}
	if b, _ := s.Blueprint(r.In); b != nil && b.Object != nil {
		for t := range b.Object.Records {
			if name := t.Name(); name == r.From || name == r.To {
				n.renamed[t.ID] = true
			}
		}
	}
	return n
}

// takesName reports whether an expanded Thing has its name from the renamed record.
func (n *namesakes) takesName(t *record.Thing) bool {
	for ; t != nil; t = t.From.Base {
		if own := t.From.Own; own != nil && own.Name() != "" {
			return n.renamed[own.ID]
		} else if n.renamed[t.ID] {
			return true
		}
	}
	return false
}

// isPart reports whether the name in an override's part is that of the renamed Thing. Changed is the part with the new name.
func (n *namesakes) isPart(m record.Mention, changed string) bool {
	find := func(last string) *record.Thing {
		return n.scene.FindPart(m.In, value.Strings(strings.Split(m.Of+last, "\n")))
	}
	part := find(m.Text)
	if part == nil {
		return find(changed) != nil
	}
	for part != nil && part.Name() != n.name {
		part = part.Parent
	}
	return n.takesName(part)
}

// in returns the bearers at and below a record.
func (n *namesakes) in(t *record.Thing) bearers {
	found, known := n.below[t]
	if known || t == nil {
		return found
	}
	expanded, _ := n.scene.Expand(t)
	if expanded.Name() == n.name {
		if found = another; n.takesName(expanded) {
			found = theRenamed
		}
	}
	first := found
	for _, child := range expanded.Children {
		found |= n.in(child)
		first = cmp.Or(first, n.first[child])
	}
	n.below[t], n.first[t] = found, first
	return found
}

// meantBy returns whom a selector may mean: for a ref the nearest bearers, and else all that play may have.
func (n *namesakes) meantBy(m record.Mention) bearers {
	if n.records == nil {
		n.records = map[record.ID]*record.Thing{}
		for t := range n.scene.Records {
			n.records[t.ID] = t
		}
	}
	nearest := m.Type == field.TypeRef || !m.InCode && m.Place.Node == ""
	for t := n.records[record.ID(m.Place.Record)]; t != nil && nearest; t = t.Parent {
		if found := n.in(t); found != 0 {
			if _, bare := ref.Bare(m.Text); bare && m.Type == field.TypeRef { // of those that are equally near, it means the first
				return n.first[t]
			}
			return found
		}
	}
	found := n.in(n.scene.Root)
	if found == 0 {
		for b := range n.scene.AllBlueprints {
			found |= n.in(b.Object)
		}
	}
	return found
}
