package play

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// variables returns the World's values of those of some variables that it has.
func (g *Game) variables(names []string) value.Value {
	var members []value.Member
	for i, name := range g.world.VarNames() {
		if slices.Contains(names, name) {
			members = append(members, value.M(name, g.world.Vars()[i]))
		}
	}
	return value.Record(members...)
}

// setVariables gives values to those of some variables that the World has.
func (g *Game) setVariables(variables value.Value) {
	for _, m := range variables.Members() {
		if i := slices.Index(g.world.VarNames(), m.Key); i >= 0 {
			g.world.Vars()[i] = m.Value
		}
	}
}

// lastingVariables returns the variables that go on to the next scene: the project's, and those that
// either scene lists in its persist setting.
func (g *Game) lastingVariables(next *record.Scene) value.Value {
	names := slices.Concat(g.world.Source().Scene.Setting("persist").Strings(), next.Setting("persist").Strings())
	if p := g.project(); p != nil {
		names = append(names, p.Variables.Keys()...)
	}
	return g.variables(names)
}

// storedVariables returns the variables that last between runs.
func (g *Game) storedVariables() value.Value {
	if p := g.project(); p != nil && len(p.Stored) > 0 {
		return g.variables(slices.DeleteFunc(slices.Clone(p.Stored), func(name string) bool { return !p.Variables.Get(name).IsSet() }))
	}
	return value.Record()
}
