package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// inputsCard shows the named inputs, each with its keys.
type inputsCard struct {
	*Inspector
	card  *form.Card
	shown string // all that the rows were made from
}

func newInputsCard(in *Inspector) *inputsCard {
	c := &inputsCard{Inspector: in, card: form.NewCard("Inputs", "input", theme.Category("input"))}
	c.card.Tools.Add(widgets.NewIconButton("add", "New input", c.askNew))
	return c
}

func (c *inputsCard) display() {
	inputs := c.editor.Doc.Inputs()
	now := fmt.Sprint(inputs)
	if now == c.shown {
		return
	}
	if c.shown == "" { // a game that has not touched them needs no list of them
		c.card.SetFolded(!slices.ContainsFunc(inputs, func(input edit.Input) bool { return !input.Default }))
	}
	c.shown, c.card.Body.Objects = now, nil
	for _, input := range inputs {
		c.card.Body.Objects = append(c.card.Body.Objects, c.row(input.NamedInput, input.SceneOnly))
	}
	c.card.Refresh()
}

func (c *inputsCard) row(input record.NamedInput, sceneOnly bool) fyne.CanvasObject {
	press := widgets.NewIconButton("add", "Add a key or a button to "+input.Name+" by pressing it", nil)
	press.OnTapped = func() { form.AskKey(press, c.adder(input, 1)) }
	more := widgets.NewIconButton("more", "More for "+input.Name, nil)
	more.OnTapped = func() {
		widgets.ShowMenu(widgets.CanvasOf(more), widgets.Below(more), c.menu(input, sceneOnly, more)...)
	}
	none := widgets.NewDimLabel("No keys")
	widgets.SetVisible(none, len(input.Keys) == 0)
	keys := form.NewChips(none, func(key string) {
		c.try(c.editor.Doc.SetInput(input.Name, slices.DeleteFunc(slices.Clone(input.Keys), func(other string) bool { return other == key })))
	})
	keys.Display(input.Keys)
	name, scope := widgets.NewLabel(input.Name), widgets.NewDimLabel("in this scene")
	name.Shrink = true
	widgets.SetVisible(scope, sceneOnly)
	return widgets.Column(0, widgets.Row(2, widgets.Grow(name), scope, press, more), keys.Container)
}

// adder returns a function that gives an input one more key. Only the keyboard's are tied to a player.
func (c *inputsCard) adder(input record.NamedInput, player int) func(key string) {
	return func(key string) {
		others := slices.DeleteFunc(slices.Clone(input.Keys), func(listed string) bool { _, other := field.CutPlayer(listed); return other == key })
		if !field.IsPadKey(key) {
			key = field.WithPlayer(player, key)
		}
		if !slices.Contains(input.Keys, key) {
			c.try(c.editor.Doc.SetInput(input.Name, append(others, key)))
		}
	}
}

func (c *inputsCard) menu(input record.NamedInput, sceneOnly bool, at fyne.CanvasObject) []widgets.Item {
	doc, canvas := c.editor.Doc, widgets.CanvasOf(at)
	items := []widgets.Item{{Title: "Add from a list…", Icon: "search", Pick: func() {
		widgets.ShowSearch(canvas, widgets.Below(at), widgets.Search{Placeholder: "Key or button", Items: form.KeyItems(c.adder(input, 1)), Width: 240})
	}}}
	for player := 2; player <= field.Players; player++ {
		items = append(items, widgets.Item{Title: fmt.Sprintf("Add a key for player %d…", player), Icon: "input",
			Pick: func() { form.AskKey(at, c.adder(input, player)) }})
	}
	remove := widgets.Item{Title: "Remove", Icon: "close", Disabled: input.Default, Pick: func() { c.try(doc.ResetInput(input.Name)) }}
	if sceneOnly || slices.ContainsFunc(record.DefaultInputs(), func(d record.NamedInput) bool { return strings.EqualFold(d.Name, input.Name) }) {
		remove.Title, remove.Icon = "Reset", "revert"
	}
	return append(items, widgets.Item{Title: "Rename…", Icon: "edit", Rule: true, Pick: func() {
		widgets.Prompt(canvas, "Rename "+input.Name, "Everything that uses it follows.", input.Name, "Rename",
			func(to string) error { return doc.RenameInput(input.Name, to) })
	}}, remove)
}

func (c *inputsCard) askNew() {
	widgets.Prompt(widgets.CanvasOf(c.card), "New input", "Name what the player does, such as fire. Then give it keys with its +.", "", "Create", func(name string) error {
		c.card.SetFolded(false)
		return c.editor.Doc.AddInput(name)
	})
}
