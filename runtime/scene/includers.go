package scene

import (
	"iter"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// Includers stands for the scenes that include a shared file. Its blueprints and components may use what only
// they have: variables, inputs, Things, blueprints and components. Each of them that lacks one has that problem itself.
// It remembers their answers, so make a new one when they change.
type Includers struct {
	scenes   iter.Seq2[*record.Scene, *world.Registry]
	supplied map[diag.Name]bool
}

// NewIncluders reads no more of the scenes than it needs, and none for a file with no problems.
func NewIncluders(scenes iter.Seq2[*record.Scene, *world.Registry]) *Includers {
	return &Includers{scenes, map[diag.Name]bool{}}
}

// Excuse returns a shared file's problems less those that come only of looking at it alone.
func (in *Includers) Excuse(shared *record.Scene, problems []diag.Diagnostic) []diag.Diagnostic {
	var played map[diag.Place]bool
	isShared := func(d diag.Diagnostic) bool {
		if suppliers[d.Missing.Kind] == nil || d.Blueprint == "" && (d.Record != 0 || d.Component == "") {
			return false
		}
		if played == nil {
			played = playedBy(shared)
		}
		if d.Blueprint != "" {
			return !played[diag.Place{Blueprint: strings.ToLower(d.Blueprint)}]
		}
		return !played[diag.Place{Component: d.Component}]
	}
	var open []diag.Name
	for _, d := range problems {
		if _, asked := in.supplied[d.Missing]; !asked && isShared(d) {
			in.supplied[d.Missing], open = false, append(open, d.Missing)
		}
	}
	in.ask(open)
	return slices.DeleteFunc(slices.Clone(problems), func(d diag.Diagnostic) bool { return in.supplied[d.Missing] && isShared(d) })
}

// playedBy finds the blueprints and components that a file's own Things use, and which must therefore work there.
func playedBy(s *record.Scene) map[diag.Place]bool {
	played := map[diag.Place]bool{}
	for t := range s.Root.Records {
		played[diag.Place{Blueprint: strings.ToLower(t.Blueprint)}] = true
		for _, c := range t.Components {
			played[diag.Place{Component: c.Type}] = true
		}
	}
	return played
}

func (in *Includers) ask(open []diag.Name) {
	if len(open) == 0 {
		return
	}
	for s, registry := range in.scenes {
		includer := &refChecker{scene: s, registry: registry}
		open = slices.DeleteFunc(open, func(name diag.Name) bool {
			in.supplied[name] = suppliers[name.Kind](includer, name.Text)
			return in.supplied[name]
		})
		if len(open) == 0 {
			return
		}
	}
}

// suppliers holds, for each kind of name that a scene can give to what it includes, the test of whether it does.
var suppliers = map[string]func(in *refChecker, name string) bool{
	"variable": func(in *refChecker, name string) bool {
		return in.scene.Variables.Get(name).IsSet() || in.scene.ScopeOf(name) != record.SceneScope
	},
	keyOrInput:  func(in *refChecker, name string) bool { return in.scene.Inputs().Knows(name) },
	"component": func(in *refChecker, name string) bool { return in.registry.Get(name) != nil },
	"blueprint": func(in *refChecker, name string) bool {
		b, _ := in.scene.Blueprint(name)
		return b != nil
	},
	aRef: func(in *refChecker, name string) bool {
		return !slices.ContainsFunc(in.unresolved(in.scene.Root, []Ref{{Source: name}}), func(d diag.Diagnostic) bool { return d.Missing.Kind == aRef })
	},
}
