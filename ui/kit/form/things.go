package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/world"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file finds, offers and names the Things that an Env's refs can mean.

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
			offer(def.ID, "component", byType)
		}
	}
	return list
}

// byType returns the selector for the Things that have a component.
func byType(id string) string { return strings.ToUpper(id[:1]) + id[1:] }

// typesInUse lists a selector for each component that some Thing has.
func (e *Env) typesInUse() (list []string) {
	seen := map[*world.Definition]bool{}
	for _, t := range e.nameable() {
		for _, in := range t.Instances() {
			if def := in.Definition(); !def.Always && !seen[def] {
				seen[def], list = true, append(list, byType(def.ID))
			}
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
	hide := widgets.HoldToast(c, "Click a Thing in the scene or the hierarchy. Escape cancels.")
	var cancel func()
	cancel = ed.Subscribe(func(change edit.Change) {
		if change.Has(edit.Picking) {
			cancel()
			hide()
			done()
		}
	})
}

// NameOf returns the name of the Thing that a ref by GUID means, which says nothing to a reader. For any other text it returns "".
func (e *Env) NameOf(selector string) string {
	if e.Editor == nil || !strings.HasPrefix(selector, "@uuid:") || strings.ContainsAny(selector, " ,>/") {
		return ""
	}
	id, _ := e.Editor.Find(e.Holder, selector)
	t := e.Editor.Thing(id)
	if found := e.inScene(selector); (id == 0 || t == nil) && len(found) > 0 {
		t = found[0]
	} else if id == 0 || t == nil {
		return "a missing Thing"
	}
	return cmp.Or(t.Name(), "Unnamed Thing")
}

// OnlyWith returns a ref to the one Thing that has a component, or "" if there is no such Thing or its name does not find it.
func (e *Env) OnlyWith(def *world.Definition) (selector, name string) {
	found := slices.DeleteFunc(slices.Clone(e.nameable()), func(t *world.Thing) bool { return t.Component(def.ID) == nil })
	if len(found) != 1 || found[0].Name() == "" {
		return "", ""
	}
	if name = found[0].Name(); slices.ContainsFunc(e.nameable(), func(t *world.Thing) bool { return t != found[0] && strings.EqualFold(t.Name(), name) }) {
		return "", ""
	}
	return ref.ByName(name), name
}
