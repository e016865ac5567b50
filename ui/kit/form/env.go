package form

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/world"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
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

// mostOffered bounds the completions of a selector, in a scene of any size.
const mostOffered = 50

// selectors lists the names, tags and types that a word of a selector may become.
func (e *Env) selectors(word string) (list []codeedit.Completion) {
	if e.Editor == nil {
		return nil
	}
	seen := map[string]bool{}
	wanted := strings.ToLower(strings.TrimLeft(word, "#."))
	offer := func(text, kind string, spell func(string) string) {
		if text != "" && !seen[kind+text] && len(list) < mostOffered && strings.Contains(strings.ToLower(text), wanted) {
			seen[kind+text] = true
			list = append(list, codeedit.Completion{Name: spell(text), Detail: kind})
		}
	}
	things := e.nameable()
	for _, t := range things {
		offer(t.Name(), "name", ref.ByName)
	}
	for _, t := range things {
		for _, tag := range t.Tags() {
			offer(tag, "tag", ref.ByTag)
		}
	}
	for _, def := range e.Editor.Doc.Registry().List() {
		if !def.Always && word != "" {
			offer(def.ID, "component", func(id string) string { return strings.ToUpper(id[:1]) + id[1:] })
		}
	}
	return list
}

var partyWords = map[string]string{"target": "the other Thing", "source": "who sent it", "item": "the loop's Thing"}

// thingsAtHand lists the expressions that stand for a Thing where a body or a flow runs.
func (e *Env) thingsAtHand() (list []codeedit.Completion) {
	if e.Parties == nil {
		return nil
	}
	offer := func(source, words string) {
		if c := (codeedit.Completion{Name: "=" + source, Detail: words}); !slices.Contains(list, c) {
			list = append(list, c)
		}
	}
	scope := e.scope()
	for _, name := range e.Parties() {
		offer(name, partyWords[name])
	}
	for _, name := range scope.Locals {
		if name != "" && name != "item" && name != "index" {
			offer(name, "named earlier")
		}
	}
	refs := func(prefix, words string, specs field.Specs) {
		for _, spec := range specs {
			if spec.Type == field.TypeRef {
				offer(prefix+spec.Name, words)
			}
		}
	}
	refs("params.", "a parameter", scope.Params)
	refs("event.", "from the event", scope.Payload)
	if scope.Definition != nil {
		refs("self.", "a field", scope.Definition.Fields)
	}
	offer("thing", "this Thing")
	return list
}

// lacksEquals reports whether what was typed for a Thing begins with a name that only an expression knows.
func (e *Env) lacksEquals(text string) bool {
	root, _, dotted := strings.Cut(text, ".")
	atHand := slices.ContainsFunc(e.thingsAtHand(), func(c codeedit.Completion) bool { return c.Name == "="+root })
	return atHand || e.Parties != nil && dotted && slices.Contains([]string{"self", "params", "event", "vars"}, root)
}

// selectorFor supplies the "=" of a Thing at hand, or the "#" of a name, that was typed without it. Other text stays.
func (e *Env) selectorFor(text string) string {
	if source := strings.TrimSpace(text); e.lacksEquals(source) {
		return "=" + source
	}
	if e.Editor == nil || strings.TrimSpace(text) == "" {
		return text
	}
	if asTyped, _ := e.Editor.Find(e.Holder, text); asTyped == 0 && e.Editor.Doc.Registry().Get(text) == nil {
		if named, _ := e.Editor.Find(e.Holder, ref.ByName(text)); named != 0 || len(e.inScene(ref.ByName(text))) > 0 {
			return ref.ByName(text)
		}
	}
	return text
}

// describe says what a ref resolves to, or how many Things a selector matches.
func (e *Env) describe(selector string, single bool) (string, theme.Ink) {
	if e.Editor == nil {
		return "", theme.Dim
	}
	if single {
		if id, _ := e.Editor.Find(e.Holder, selector); e.Editor.Thing(id) != nil {
			t := e.Editor.Thing(id)
			if t.IsScene() {
				return "→ the scene", theme.Sky
			}
			return "→ " + t.Path(), theme.Sky
		}
		if found := e.inScene(selector); len(found) > 0 {
			return "→ " + found[0].Path() + ", in the scene", theme.Sky
		}
		return "Finds nothing", theme.Warning
	}
	own, _ := e.Editor.FindAll(e.Holder, selector)
	switch matches := len(own) + len(e.inScene(selector)); matches {
	case 0:
		return "Matches nothing", theme.Warning
	case 1:
		return "1 match", theme.Sky
	default:
		return fmt.Sprintf("%d matches", matches), theme.Sky
	}
}

// inScene returns what a selector in the blueprint that is open matches in the scene that it was opened from.
func (e *Env) inScene(source string) []*world.Thing {
	if e.Editor.EditingBlueprint() == "" {
		return nil
	}
	w := e.Editor.Tab().SceneWorld()
	selector, err := w.Selector(source)
	if err != nil {
		return nil
	}
	return w.Scene().FindAll(selector, nil)
}

// pick takes up the eyedropper. Take gets a ref to the Thing that is clicked, and done runs in any case.
func (e *Env) pick(c fyne.Canvas, take func(selector string) error, done func()) {
	ed := e.Editor
	if ed == nil || ed.IsPicking() {
		if ed != nil {
			ed.Pick(nil)
		}
		done()
		return
	}
	ed.Pick(func(id edit.ID) {
		widgets.ToastError(c, Reason(ed.Do("Pick a Thing", func() error {
			selector, err := ed.RefTo(id)
			if err != nil {
				return err
			}
			return take(selector)
		})))
	})
	var cancel func()
	cancel = ed.Subscribe(func(change edit.Change) {
		if change.Has(edit.Picking) {
			cancel()
			done()
		}
	})
	widgets.Toast(c, "Click a Thing in the scene or the hierarchy. Escape cancels.")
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
