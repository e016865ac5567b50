package ui

import (
	"fmt"
	"path"

	"diorama/assets"
	"diorama/internal/edit"
	"diorama/internal/launch"
	"diorama/internal/project"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// askNewGame offers the templates, and an empty project.
func (s *shell) askNewGame() {
	choices := []widgets.Choice{widgets.Cancel(), {Label: "Empty", Do: func() { s.leave(func() { s.loadFile("", nil) }) }}}
	for _, t := range assets.Templates() {
		choices = append(choices, widgets.Choice{Label: t.Title, Look: widgets.Primary, Do: func() { s.openScene(launch.ExamplePrefix + t.Name) }})
	}
	widgets.Ask(s.canvas, "New game", "A platformer or a top-down game starts with a level to change, a title, a pause menu, options, saved games and someone to talk to.", choices...)
}

// readyItems offers the ready-made menus that the scene does not have as blueprints yet.
func (w *workspace) readyItems() (items []widgets.Item) {
	for _, id := range []string{"titleMenu", "pauseMenu", "options", "saveSlots", "hearts"} {
		if b, _ := w.ed.Doc.Scene().Blueprint(id); b == nil && w.editing() {
			items = append(items, widgets.Item{Title: field.Title(id), Icon: "panel", Color: theme.Category(interfaceCategory), Group: readyGroup,
				Pick: func() { w.report(w.addReady(id)) }})
		}
	}
	return items
}

// listText is a scrolling panel with a repeater, and the blueprint of its rows, as Paste takes them.
const listText = `{"blueprints": [{"id": %[1]q, "object": {"name": %[1]q, "components": [{"type": "button", "fields": {"label": "{item}", "width": 220}}]}}],
	"objects": [{"name": %[2]q, "components": [{"type": "panel", "fields": {"width": 260, "height": 320}},
		{"type": "repeater", "fields": {"blueprint": %[1]q, "items": ["First", "Second", "Third"]}}]}]}`

// addList adds a list with a blueprint of its own for its rows.
func (w *workspace) addList(at geom.Vec) error {
	var taken []string
	for b := range w.ed.Doc.Scene().AllBlueprints {
		taken = append(taken, b.ID)
	}
	row := form.FreeName("row", taken)
	w.sceneTab.Select()
	w.ed.Select()
	return w.ed.Do("Add list", func() error {
		ids, err := w.ed.Paste(fmt.Sprintf(listText, row, w.ed.FreeName("list")))
		for _, m := range w.placed(at, 0).Members() {
			if err == nil {
				err = w.ed.Set(ids, m.Key, m.Value)
			}
		}
		if err == nil {
			widgets.Toast(w.canvas, "In play it has one "+row+" for each item. Bind it on its Repeater card, and double-click that blueprint to change it.")
		}
		return err
	})
}

// addReady places one of the ready-made blueprints, with the others and the pictures that it needs.
func (w *workspace) addReady(id string) error {
	text, err := edit.InstanceText(assets.Menus(), id, func(name string) (string, error) {
		file, err := project.BringStarter(w.ed.Project.Root(), path.Base(name))
		return w.ed.Doc.FromRoot(file.Path), err
	})
	if err != nil {
		return err
	}
	w.sceneTab.Select()
	w.ed.Select()
	ids, err := w.ed.Paste(text)
	if err != nil {
		return err
	}
	if t := w.ed.Thing(ids[0]); !t.Shown() || len(t.Children()) > 0 && !t.Children()[0].Shown() {
		widgets.Toast(w.canvas, "It is hidden until it is opened in play. To see it here, click the closed eye in the Hierarchy.")
	}
	return nil
}
