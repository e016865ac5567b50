package record

import (
	"slices"
	"strings"
)

// Rename is one change of a name that other files, or saved games, may hold. The file that declares the
// name remembers it, so that what was written before is still read rightly.
type Rename struct {
	Kind RenameKind
	// In is the component that has the member, or the blueprint that has the part.
	In string
	// Of is the action, condition or event that has the parameter or payload member. For a member of
	// a record it is the field, and the members on the way, joined by dots.
	Of       string
	From, To string
}

// Members returns the Of of a RenameMember as its field, and then the members on the way.
func (r Rename) Members() []string { return strings.Split(r.Of, ".") }

// RenameKind says what was renamed. Its text is how files spell it.
type RenameKind string

// The things that can be renamed.
const (
	RenameComponent      RenameKind = "component"
	RenameField          RenameKind = "field"
	RenameMember         RenameKind = "member" // of a field that is a record, or a list of records
	RenameAction         RenameKind = "action"
	RenameCondition      RenameKind = "condition"
	RenameEvent          RenameKind = "event"
	RenameActionParam    RenameKind = "actionParam"
	RenameConditionParam RenameKind = "conditionParam"
	RenamePayload        RenameKind = "payload"
	RenameVariable       RenameKind = "variable"
	RenameInput          RenameKind = "input"
	RenameBlueprint      RenameKind = "blueprint"
	RenameThing          RenameKind = "thing" // of the scene, or with In, of a blueprint
	RenameFile           RenameKind = "file"  // From and To are paths from the root
	RenameTable          RenameKind = "table"
	RenameColumn         RenameKind = "column" // In is the table; with none, it is a member of the item that a blueprint is repeated for
	RenameRow            RenameKind = "row"    // by its id; In is the table
)

// Words is the Kind of a Mention of a text that players read. Nothing renames those.
const Words RenameKind = "words"

// AllRenames returns the renames that the project, the included files and the scene remember. Each file's are
// oldest first, and one that several of them remember comes once.
func (s *Scene) AllRenames() (all []Rename) {
	if s.Project != nil {
		all = slices.Clone(s.Project.Renames)
	}
	for _, file := range s.Included {
		all = merged(all, file.Scene.Renames)
	}
	return merged(all, s.Renames)
}

// merged joins two histories, keeping the order of each.
func merged(a, b []Rename) (all []Rename) {
	if len(a) == 0 || len(b) == 0 {
		return append(a, b...)
	}
	left := map[Rename]int{}
	for _, r := range a {
		left[r]++
	}
	taken := 0
	for i, r := range b {
		if left[r] == 0 {
			continue
		}
		at := slices.Index(a, r)
		for _, passed := range a[:at+1] {
			left[passed]--
		}
		all, a, taken = append(append(all, a[:at]...), b[taken:i+1]...), a[at+1:], i+1
	}
	return slices.Concat(all, a, b[taken:])
}
