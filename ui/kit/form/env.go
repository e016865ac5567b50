package form

import (
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/world"
	"diorama/ui/kit/codeedit"
)

// Env is where some rows stand: what their refs, files and expressions can mean. Its owner may change it
// while the rows are in use. With no Editor, rows offer nothing that needs a project.
type Env struct {
	Editor *edit.Editor
	// Holder is the Thing from which refs are resolved; 0 is the scene.
	Holder edit.ID
	// Scope is what expressions see. The Editor's components and variables fill in for those that it lacks.
	Scope script.Scope
	// Within, if set, gives the Scope when it is needed, for one that is costly to work out.
	Within func() script.Scope
	// Parties, if set, says that the rows are in a body or a flow, and lists which of "item", "target" and "source"
	// are Things there. A row for a Thing then offers those, and the others that the Scope names.
	Parties func() []string
	// Component, if set, is the one on the Holder that suggests values for text, such as a sprite's clips.
	Component *world.Definition
	// OtherScenes says that a row for a scene does not offer the one that is open.
	OtherScenes bool
	// Scratch says that edits do not go to the document, so that a drag is no undo step.
	Scratch bool
}

func (e *Env) begin(label string) {
	if e.Editor != nil && !e.Scratch {
		e.Editor.Begin("Set " + label)
	}
}

func (e *Env) end(keep bool) {
	switch {
	case e.Editor == nil || e.Scratch:
	case keep:
		e.Editor.End()
	default:
		e.Editor.Cancel()
	}
}

func (e *Env) scope() script.Scope {
	scope := e.Scope
	if e.Within != nil {
		scope = e.Within()
	}
	if e.Editor != nil && scope.Registry == nil {
		scope.Registry = e.Editor.Doc.Registry()
	}
	if e.Editor != nil && scope.Variables == nil {
		scope.Variables = e.Editor.Doc.Variables().Keys()
	}
	if e.Editor != nil && scope.Tables == nil {
		scope.Tables = e.Editor.Doc.Tables().Specs()
	}
	if e.Editor != nil && !scope.Values.IsSet() {
		scope.Values = e.Editor.Doc.Variables()
	}
	return scope
}

// check returns the syntax error of an expression, without its place.
func (e *Env) check(source string) error {
	_, err := script.CompileExpression(source, e.scope())
	return Reason(err)
}

// Reason returns an error without its place, for showing at that place. Nil stays nil.
func Reason(err error) error {
	if err == nil {
		return nil
	}
	d := diag.From(err, diag.Place{})
	d.Place = diag.Place{}
	return d
}

// completions lists the names that may follow some code. Where a name stands by itself, the scene's
// variables come first, so that "score" leads to "vars.score".
func (e *Env) completions(before string) (list []codeedit.Completion) {
	scope := e.scope()
	all := script.Complete(before, scope)
	if slices.ContainsFunc(all, func(c script.Completion) bool { return c.Name == "vars" }) && !strings.HasSuffix(before, ".") {
		for _, name := range scope.Variables {
			if field.CheckName(name) == nil {
				list = append(list, codeedit.Completion{Name: "vars." + name, Detail: "variable"})
			}
		}
	}
	for _, c := range all {
		list = append(list, codeedit.Completion{Name: c.Name, Detail: c.Detail, Doc: c.Doc})
	}
	return list
}

func (e *Env) suggests() bool {
	return e.Editor != nil && e.Component != nil && e.Component.Suggest != nil
}

// suggestions lists likely values for the Component's field or parameter of a name.
func (e *Env) suggestions(name string) []string {
	if !e.suggests() {
		return nil
	}
	if t := e.Editor.Thing(e.Holder); t != nil && t.Instance(e.Component) != nil {
		return e.Component.Suggest(t.Instance(e.Component), name)
	}
	return nil
}

func (e *Env) blueprints() (ids []string) {
	if e.Editor != nil {
		for _, b := range e.Editor.Doc.Blueprints.List() {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

func (e *Env) inputs() []string {
	if e.Editor == nil {
		return nil
	}
	return e.Editor.Doc.Scene().Inputs().Names()
}
