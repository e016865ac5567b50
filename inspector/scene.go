package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// sceneCards show the scene's own name, settings and variables.
type sceneCards struct {
	*Inspector
	env                               *form.Env
	cards                             []fyne.CanvasObject
	settings                          []*form.Row
	name, includes, variable, persist *form.Row
	inputs                            *inputsCard
	game                              *gameCard
	buttons                           string // all that the variables' buttons depended on when they were last shown
}

func newSceneCards(in *Inspector) *sceneCards {
	s, ed := &sceneCards{Inspector: in, env: &form.Env{Editor: in.editor, OtherScenes: true}}, in.editor
	s.name = form.NewRow(field.String("name", "", "What the scene is called in its file. Without a project file, it is the game's title too."), s.env, form.Literal,
		func(v value.Value) error { return ed.Doc.SetName(v.Str()) })
	s.includes = form.NewRow(field.List("include", field.New("scene", field.TypeScene, ""),
		"Other scenes whose components and blueprints this one can use."), s.env, form.Literal,
		func(v value.Value) error { return form.Reason(ed.Doc.SetIncludes(v.Strings())) })
	s.variable = form.NewRow(openRecord("variables", "Values that any Thing can use, as vars.name. The button beside each says how long it lasts.", field.New("variable", field.TypeData, "")),
		s.env, form.Literal|form.Bare, s.setVariables)
	s.variable.OnRename = func(from, to string) error { return ed.Doc.RenameVariable(from, to) }
	s.variable.MemberMenu = s.variableMenu
	s.variable.MemberChoice = func(name string) (word, tip string) {
		if ed.Playing() {
			return "", ""
		}
		scope := scopes[ed.Doc.Scene().ScopeOf(name)]
		return scope.word, name + " " + scope.lasts
	}
	s.persist, s.game = s.setting(record.Settings().Get("persist"), 0), newGameCard(in)
	s.inputs = newInputsCard(in)

	scene := form.NewCard("Scene", "scene", theme.Category(""), s.name, s.setting(record.Settings().Get("width"), 0),
		s.setting(record.Settings().Get("height"), 0), s.setting(record.Settings().Get("background"), 0), s.includes)
	scene.AddMenu(func() []widgets.Item {
		return []widgets.Item{{Title: "Add a comment", Icon: "comment", Pick: in.comments.add}}
	})
	s.cards = []fyne.CanvasObject{scene,
		form.NewCard("Variables", "variable", theme.Category("game"), s.variable, s.persist),
		s.inputs.card}
	return s
}

// openRecord describes a record whose members have any names and one type.
func openRecord(name, description string, of *field.Spec) *field.Spec {
	spec := field.Record(name, description)
	spec.Of = of
	return spec
}

func (s *sceneCards) setting(spec *field.Spec, options form.Option) *form.Row {
	set := func(v value.Value) error { return form.Reason(s.editor.Doc.SetSetting(spec.Name, v)) }
	row := form.NewRow(spec, s.env, options|form.Literal, set)
	row.Menu = func() []widgets.Item {
		return []widgets.Item{{Title: "Reset", Icon: "revert", Disabled: s.editor.Doc.Setting(spec.Name).Source == edit.Default,
			Pick: func() { s.try(set(value.Value{})) }}}
	}
	s.settings = append(s.settings, row)
	return row
}

func (s *sceneCards) display(moved bool) []fyne.CanvasObject {
	ed := s.editor
	show := func(row *form.Row, v value.Value) {
		if moved {
			row.Clear()
		}
		row.Display(v)
	}
	show(s.name, value.Str(ed.Doc.Scene().Name))
	show(s.includes, value.Strings(ed.Doc.Scene().Include))
	buttons := fmt.Sprint(ed.Playing())
	if file := ed.Project.File(); file != nil {
		buttons += fmt.Sprint(file.Variables.Keys(), file.Stored)
	}
	if s.buttons != buttons {
		s.buttons = buttons
		s.variable.Clear()
	}
	show(s.variable, s.variables())
	s.inputs.display()
	for _, row := range s.settings {
		r := ed.Doc.Setting(row.Spec().Name)
		show(row, r.Authored)
		row.SetOrigin(s.originOf(r))
		if row.SetProblem(""); r.Err != nil {
			row.SetProblem(r.Err.Error())
		}
	}
	widgets.SetVisible(s.persist, ed.Doc.Setting("persist").Value.Len() > 0) // a variable's scope does the same, for all scenes at once
	if ed.Project.File() == nil {
		return slices.Clip(s.cards)
	}
	return append(slices.Clip(s.cards), s.game.display(moved))
}

func (s *sceneCards) variables() value.Value {
	if s.editor.Playing() {
		return form.Live(s.editor.World(), s.editor.Variables())
	}
	return s.editor.Variables()
}

// setVariables applies what differs from the variables that the row showed. In play the others may have moved on.
func (s *sceneCards) setVariables(edited value.Value) error {
	before := s.variable.Before()
	return form.Reason(s.editor.Do("Edit variables", func() error {
		for _, name := range append(before.Keys(), edited.Keys()...) {
			if !before.Get(name).Equal(edited.Get(name)) {
				if err := s.editor.SetVariable(name, edited.Get(name)); err != nil {
					return err
				}
				before = before.With(name, edited.Get(name))
			}
		}
		return nil
	}))
}

var scopes = [...]struct{ word, lasts string }{
	record.SceneScope:  {"scene", "starts anew with its scene"},
	record.GameScope:   {"game", "lasts through every scene, until a new game"},
	record.StoredScope: {"stored", "lasts between runs too"},
}

// variableMenu offers a variable's scopes, or in play what can be asked about it.
func (s *sceneCards) variableMenu(name string) (items []widgets.Item) {
	ed := s.editor
	if ed.Playing() {
		keep := widgets.Item{Title: "Keep this value", Icon: "pin", Pick: func() { s.try(ed.Playthrough.KeepVariable(name)) }}
		return append([]widgets.Item{keep}, s.playItems(ed.Doc.SceneID(), "vars."+name)...)
	}
	for i, scope := range scopes {
		items = append(items, widgets.Item{Title: field.Title(scope.word), Detail: scope.lasts, Checked: ed.Doc.Scene().ScopeOf(name) == record.Scope(i),
			Pick: func() { s.try(ed.Doc.SetScope(name, record.Scope(i))) }})
	}
	return append(items, s.sweepItems(nil, "vars."+name, ed.Variables().Get(name))...)
}
