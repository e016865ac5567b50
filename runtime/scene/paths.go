package scene

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/world"
)

// Rebase rewrites, in place, the paths of a scene whose file goes from one folder on disk to another, so that each still
// means the same file. The project components get new records, so call Register afterwards if the scene is to be played.
func Rebase(s *record.Scene, registry *world.Registry, from, to string) {
	move := uses.Move(registry, from, to)
	s.Included = slices.Clone(s.Included)
	for i, file := range s.Included {
		s.Included[i].Path = move.Includes([]string{file.Path})[0]
		move.Scene(file.Scene).Apply(file.Scene)
	}
	move.Scene(s).Apply(s)
}
