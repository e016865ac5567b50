package scene

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Scene checks all that is no Thing: settings, variables, stray keys, project components and blueprints' ids.
func (c *Checker) Scene() []diag.Diagnostic {
	f, s := findings{Checker: c}, c.scene
	f.extra(s.Extra, "a scene", sceneKeys)
	f.fields(nil, "settings", record.Settings(), s.Settings)
	f.clamped(record.Settings(), s.Settings)
	if c.assets != nil {
		f.problems = append(f.problems, missingImages(s.Settings, c.assets.Exists)...)
	}
	f.inputs(s.Settings.Fold("inputs"))
	for _, name := range s.Settings.Fold("persist").Items() {
		if err := c.unknownVariable(name.Str()); err != nil {
			f.fail(name.Pos(), err)
		}
	}
	f.firstValues(s.Variables)
	f.hiddenVariables()
	f.tableFiles()
	f.definitions()
	f.blueprints()
	return f.problems
}

// hiddenVariables names the scene's variables that the game has too.
func (f *findings) hiddenVariables() {
	for _, m := range f.scene.Variables.Members() {
		if f.scene.ScopeOf(m.Key) != record.SceneScope && !m.Value.Equal(f.scene.Project.Variables.Get(m.Key)) {
			f.warnf(m.Pos, "%s declares the variable %s for the whole game, so this first value is not used", record.ProjectFile, m.Key)
		}
	}
}

// firstValues checks what a scene or a project gives its variables.
func (f *findings) firstValues(variables value.Value) {
	for _, m := range variables.Members() {
		if n := unquoted(m.Value); !n.Same(m.Value) {
			d := diag.Warningf(diag.Place{}, "the variable %s is the text %s, to which + joins instead of adding", m.Key, m.Value)
			d.Hint = "for a number, write " + n.String() + " without the quotes"
			f.add(m.Value.Pos(), d)
		}
		m.Value.MapLeaves(func(leaf value.Value) value.Value {
			if n := leaf.Num(); n-n != 0 {
				f.errorf(leaf.Pos(), "the variable %s cannot be %s: it needs a finite number", m.Key, leaf)
			}
			return leaf
		})
	}
}

func (f *findings) inputs(inputs value.Value) {
	for _, m := range inputs.Members() {
		names := m.Value.Items()
		if m.Value.Kind() != value.KindList {
			names = []value.Value{m.Value}
		}
		for _, name := range names {
			text, _ := textSpec.Coerce(name)
			_, key := field.CutPlayer(text.Str())
			if _, known := field.KeyName(key); !known {
				f.warnf(name.Pos(), "the input %s lists %s, which is no key", m.Key, name)
			}
		}
	}
}

func (f *findings) blueprints() {
	origins := map[string]string{}
	for b, origin := range f.scene.AllBlueprints {
		f.at.Blueprint = b.ID
		if first, taken := origins[strings.ToLower(b.ID)]; taken {
			f.errorf(b.Pos, "the id %s is taken by a blueprint of %s", value.Str(b.ID), cmp.Or(first, "this scene"))
		} else {
			origins[strings.ToLower(b.ID)] = origin
		}
		f.extra(b.Extra, "a blueprint", blueprintKeys)
	}
}

// Check returns every problem of the scene and of what it includes, with file, line and column, in their order.
func (f *File) Check(registry *world.Registry) []diag.Diagnostic {
	c := NewChecker(f.Scene, registry, f.Assets)
	problems := c.Scene()
	refs := refChecker{scene: f.Scene, registry: registry}
	for t := range f.Scene.Records {
		found := c.record(t, c.current.refs[:0])
		problems = append(append(problems, found.problems...), refs.unresolved(t, found.refs)...)
	}
	for b, origin := range f.Scene.AllBlueprints {
		for t := range b.Object.Records {
			if origin != "" { // their refs may be meant for other scenes
				found, _ := c.Thing(t)
				problems = append(problems, found...)
			}
		}
	}
	problems = append(problems, f.Problems...)
	for i := range problems {
		d := f.Locate(problems[i])
		if rest, ok := strings.CutPrefix(d.Message, "the scene has no "); ok && d.File != f.Path { // several scenes may include that file
			d.Message = f.fromRoot("") + " has no " + rest
		}
		problems[i] = d
	}
	slices.SortStableFunc(problems, func(a, b diag.Diagnostic) int { return a.Offset - b.Offset })
	return WithoutRepeats(problems)
}
