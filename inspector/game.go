package inspector

import (
	"path"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
)

// gameCard shows the project file: what holds for every scene.
type gameCard struct {
	*Inspector
	card  *form.Card
	rows  []*form.Row
	reads []func() value.Value
}

func newGameCard(in *Inspector) *gameCard {
	g, ed := &gameCard{Inspector: in, card: form.NewCard("The whole game", "game", theme.Category("game"))}, in.editor
	g.add(field.String("title", "", "What the window and an exported game are called."),
		func() value.Value { return value.Str(ed.Project.File().Name) }, func(v value.Value) error { return ed.Project.SetName(v.Str()) })
	g.add(field.New("start", field.TypeScene, "The scene that the game starts with. Shift+F5 plays from there."),
		func() value.Value { return value.Str(ed.Project.File().Start) }, func(v value.Value) error { return ed.Project.SetStart(v.Str()) })
	g.add(field.List("include", field.New("scene", field.TypeScene, ""), "The files whose components and blueprints every scene can use."),
		func() value.Value { return value.Strings(ed.Project.File().Include) }, func(v value.Value) error { return ed.Project.SetIncludes(v.Strings()) })
	for _, name := range []string{"width", "height", "pixelArt", "touchControls", "icon", "theme", "fallbackFonts"} {
		g.add(record.Settings().Get(name),
			func() value.Value { return ed.Project.Setting(name).Authored }, func(v value.Value) error { return ed.Project.SetSetting(name, v) })
	}
	return g
}

// add makes a row. The project file's paths start from its root, and a row's from the scene on show.
func (g *gameCard) add(spec *field.Spec, read func() value.Value, write func(value.Value) error) {
	paths := func(v value.Value, change func(string) string) value.Value {
		if spec.Type == field.TypeString {
			return v
		}
		return v.MapLeaves(func(leaf value.Value) value.Value {
			if path.Ext(leaf.Str()) == "" { // a number, a colour or a built-in font
				return leaf
			}
			return value.Str(change(leaf.Str()))
		})
	}
	row := form.NewRow(spec, &form.Env{Editor: g.editor}, form.Literal, func(v value.Value) error { return form.Reason(write(paths(v, g.editor.Doc.ToRoot))) })
	g.rows, g.reads = append(g.rows, row), append(g.reads, func() value.Value { return paths(read(), g.editor.Doc.FromRoot) })
	g.card.Body.Add(row)
}

func (g *gameCard) display(moved bool) fyne.CanvasObject {
	for i, row := range g.rows {
		if moved {
			row.Clear()
		}
		row.Display(g.reads[i]())
	}
	return g.card
}
