package scene

import (
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Register makes the registry hold the project components of a scene and of what it includes,
// and no others. The Checker reports those that are broken.
func Register(s *record.Scene, registry *world.Registry) {
	registry.Batch(func() {
		restore(registry, nil)
		for v, origin := range definitionsOf(s) {
			fields, problems := field.ParseAll(v.Fold("fields"))
			def, err := world.Declare(world.Definition{ID: v.Fold("id").Str(), Version: versionOf(v.Fold("version")), Fields: fields, Record: v, Origin: origin})
			if err == nil && !diag.HasErrors(problems) {
				_ = registry.Register(def)
			}
		}
	})
}

type codeChecker struct{}

func (f *findings) definitions() {}

func (f *findings) expression(def *world.Definition, source string, pos int) {}

func (f *findings) flow(graph value.Value) { mapCode(graph, f.registry, f.mention) }

func (f *findings) action(action value.Value) { mapCode(action, f.registry, f.mention) }
