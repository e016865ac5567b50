// Package builtin holds the components that ship with Diorama, one to a file.
package builtin

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/world"
)

// The categories of the built-ins.
const (
	basicsCategory    = "Basics"
	lookCategory      = "Look"
	motionCategory    = "Motion"
	combatCategory    = "Combat"
	logicCategory     = "Logic"
	animationCategory = "Animation"
	interfaceCategory = "Interface"
	soundCategory     = "Sound"
)

var categoryOrder = []string{basicsCategory, lookCategory, motionCategory, combatCategory, logicCategory, animationCategory, interfaceCategory, soundCategory}

// shipped is filled as the package starts, and never changes afterwards.
var shipped []*world.Definition

// register ships a built-in. Its file calls this once, in a declaration.
func register(d *world.Definition) *world.Definition {
	shipped = append(shipped, d)
	return d
}

// NewRegistry returns a Registry of its own that holds every built-in, by category and then by id.
func NewRegistry() *world.Registry {
	return world.NewRegistry(slices.SortedFunc(slices.Values(shipped), func(a, b *world.Definition) int {
		return cmp.Or(slices.Index(categoryOrder, a.Category)-slices.Index(categoryOrder, b.Category), strings.Compare(a.ID, b.ID))
	})...)
}
