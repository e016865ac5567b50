package inspector

import (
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
	env                      *form.Env
	cards                    []fyne.CanvasObject
	settings                 []*form.Row
	name, includes, variable *form.Row
	playing                  bool // as it was when the variables were last shown
}

func newSceneCards(in *Inspector) *sceneCards {
	s, ed := &sceneCards{Inspector: in, env: &form.Env{Editor: in.editor, OtherScenes: true}}, in.editor
	s.name = form.NewRow(field.String("name", "", "What the window and an exported game call the scene."), s.env, form.Literal,
		func(v value.Value) error { return ed.SetSceneName(v.Str()) })
	s.includes = form.NewRow(field.List("include", field.New("scene", field.TypeScene, ""),
		"Other scenes whose components and blueprints this one can use."), s.env, form.Literal,
		func(v value.Value) error { return form.Reason(ed.SetIncludes(v.Strings())) })
	s.variable = form.NewRow(openRecord("variables", "Values that the whole game shares, as vars.name.", field.New("variable", field.TypeData, "")),
		s.env, form.Literal|form.Bare, s.setVariables)
	s.variable.OnRename = ed.RenameVariable
	s.variable.MemberMenu = s.variableMenu
	inputs := record.Settings().Get("inputs")
	keys := field.List("input", field.New("key", field.TypeKey, ""), "")

	scene := form.NewCard("Scene", "scene", theme.Category(""), s.name, s.setting(record.Settings().Get("width"), 0),
		s.setting(record.Settings().Get("height"), 0), s.setting(record.Settings().Get("background"), 0), s.includes)
	scene.AddMenu(func() []widgets.Item {
		return []widgets.Item{{Title: "Add a comment", Icon: "comment", Pick: in.comments.add}}
	})
	s.cards = []fyne.CanvasObject{scene,
		form.NewCard("Variables", "variable", theme.Category("game"), s.variable, s.setting(record.Settings().Get("persist"), 0)),
		form.NewCard("Inputs", "input", theme.Category("input"), s.setting(openRecord(inputs.Name, inputs.Description, keys), form.Bare))}
	return s
}

// openRecord describes a record whose members have any names and one type.
func openRecord(name, description string, of *field.Spec) *field.Spec {
	spec := field.Record(name, description)
	spec.Of = of
	return spec
}

func (s *sceneCards) setting(spec *field.Spec, options form.Option) *form.Row {
	set := func(v value.Value) error { return form.Reason(s.editor.SetSetting(spec.Name, v)) }
	row := form.NewRow(spec, s.env, options|form.Literal, set)
	row.Menu = func() []widgets.Item {
		return []widgets.Item{{Title: "Reset", Icon: "revert", Disabled: s.editor.Setting(spec.Name).Source == edit.Default,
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
	show(s.name, value.Str(ed.Scene().Name))
	show(s.includes, value.Strings(ed.Scene().Include))
	if s.playing != ed.Playing() {
		s.playing = ed.Playing()
		s.variable.Clear() // its members' buttons change
	}
	show(s.variable, s.variables())
	for _, row := range s.settings {
		r := ed.Setting(row.Spec().Name)
		show(row, r.Authored)
		row.SetOrigin(s.originOf(r))
		if row.SetProblem(""); r.Err != nil {
			row.SetProblem(r.Err.Error())
		}
	}
	return s.cards[:len(s.cards):len(s.cards)]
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

// variableMenu offers, in play, what can be asked about a variable.
func (s *sceneCards) variableMenu(name string) []widgets.Item {
	if !s.editor.Playing() {
		return nil
	}
	keep := widgets.Item{Title: "Keep this value", Icon: "pin", Pick: func() { s.try(s.editor.KeepVariable(name)) }}
	return append([]widgets.Item{keep}, s.playItems(s.editor.SceneID(), "vars."+name)...)
}
