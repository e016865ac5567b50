// Package inspector shows the selection as cards, which it generates from the components' Definitions.
// With nothing selected it shows the scene.
package inspector

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"diorama/internal/edit"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Inspector is the panel. It holds no model: it reads the Editor after each change, and reuses its cards.
// A menu leaves out the item of a callback that is nil.
type Inspector struct {
	widget.BaseWidget
	// OnStudio opens a component in the Studio; the empty id asks for a new one.
	OnStudio func(component string)
	// OnFlow opens the flow of the selection.
	OnFlow func()
	// OnHelp opens a built-in's page of the manual. Any other page is shown in a dialog.
	OnHelp func(component string)
	// OnWhy answers "Why this value?" in play, for a path such as "health.hp" or "vars.score".
	OnWhy func(thing edit.ID, path string)
	// OnExpect notes, in play, that a play-test is to expect the value that a path has now.
	OnExpect func(thing edit.ID, path string)
	// OnSweep plays the game over a range of a number of some Things, or of a variable such as "vars.gold".
	OnSweep func(things []edit.ID, path string)
	// Buttons lists the buttons that stand at the top of a component's card, for the tools that edit it.
	Buttons func(component string) []widgets.Item

	editor  *edit.Editor
	targets []edit.ID // what the cards stand for
	column  *fyne.Container
	scroll  *container.Scroll
	add     *widgets.Button
	live    *widgets.Pacer
	dark    bool
	place   place // where the cards of the last Thing were scrolled to

	*sections
}

// sections are the parts of the panel, which are kept from one selection to the next.
type sections struct {
	heading    *heading
	instance   *instanceBar
	transform  *section
	scene      *sceneCards
	comments   *comments
	components map[*world.Definition]*componentCard
	inert      []*placeholder
	shown      []*section // those with rows that are in the column
}

// New returns an inspector that follows an Editor.
func New(editor *edit.Editor) *Inspector {
	in := &Inspector{editor: editor, column: widgets.Column(6)}
	in.ExtendBaseWidget(in)
	in.scroll = form.Scroll(6, 6, in.column)
	in.add = widgets.NewButton("Add component", "add", in.AddComponent)
	in.live = widgets.NewPacer(100*time.Millisecond, func() { in.update(edit.Change{}) })
	editor.OnFlush(func() { widgets.Flush(widgets.CanvasOf(in)) })
	editor.Subscribe(in.changed)
	in.update(edit.Change{})
	return in
}

// CreateRenderer implements fyne.Widget.
func (in *Inspector) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widgets.Column(0, widgets.Grow(in.scroll), widgets.Divider(), widgets.Pad(6, 6, in.add)))
}

// Refresh makes the cards anew after a change of theme, since those out of sight have missed it.
func (in *Inspector) Refresh() {
	if in.dark != theme.IsDark() {
		in.update(edit.Change{})
	}
	in.BaseWidget.Refresh()
}

// manyThings is more than the cards can follow at each move of a drag.
const manyThings = 200

func (in *Inspector) changed(change edit.Change) {
	const shown = edit.Edited&^edit.Flows | edit.Selection | edit.Shown | edit.Playback
	if change.Has(edit.Selection|edit.Shown) && in.editor.IsPicking() {
		in.editor.Pick(nil) // its row is about to stand for another Thing
	}
	switch {
	case change.Kinds&shown == edit.Values && !change.Touches(in.targets...) && in.instance.instance == 0 && !in.editor.Playing():
	case change.Kinds&shown == edit.Values && len(in.targets) > manyThings && in.editor.InGesture():
		in.live.Ask()
	case change.Has(shown), change.Has(edit.Flows) && change.Touches(in.targets...):
		in.update(change)
	case change.Has(edit.Ticked) && in.editor.Paused():
		in.update(change)
	case change.Has(edit.Ticked):
		in.live.Ask()
	}
}

// update brings the whole panel in line with the Editor.
func (in *Inspector) update(change edit.Change) {
	if in.sections == nil || in.dark != theme.IsDark() {
		in.dark, in.targets = theme.IsDark(), nil
		in.sections = &sections{heading: newHeading(in), instance: newInstanceBar(in), transform: newTransform(in),
			scene: newSceneCards(in), comments: newComments(in), components: map[*world.Definition]*componentCard{}}
	}
	targets := in.editor.Targets()
	chosen := !slices.Equal(targets, in.targets)
	moved := chosen || change.Has(edit.Shown)
	if chosen && in.targets != nil && in.targets[0] != in.editor.Doc.SceneID() {
		in.place = in.placeNow()
	}
	in.targets = targets
	objects := in.arrange(moved)
	for _, s := range in.shown {
		s.display(moved, change.Has(edit.Names|edit.Tree|edit.Components))
	}
	if !slices.Equal(objects, in.column.Objects) {
		in.column.Objects = objects
		if in.column.Layout.Layout(objects, in.column.Size()); chosen {
			in.returnTo(in.place)
		}
		form.DropStrayFocus(widgets.CanvasOf(in))
		canvas.Refresh(in)
	}
}

// arrange returns the parts that the targets need, and notes those with rows in shown.
func (in *Inspector) arrange(moved bool) (objects []fyne.CanvasObject) {
	in.shown = in.shown[:0]
	show := func(s *section) {
		in.shown, objects = append(in.shown, s), append(objects, s.card)
	}
	if in.targets[0] == in.editor.Doc.SceneID() {
		objects = in.scene.display(moved)
	} else {
		objects = append(objects, in.heading.display(moved))
		if in.instance.display() {
			objects = append(objects, in.instance.box)
		}
		show(in.transform)
	}
	inert := 0
	for _, card := range in.editor.SharedCards(in.targets) {
		if card.Definition != nil {
			show(in.cardFor(card).section)
		} else {
			objects = append(objects, in.placeholderFor(card, inert))
			inert++
		}
	}
	if in.comments.display(moved) {
		objects = append(objects, in.comments.card)
	}
	return objects
}

// try says in a toast why a command was refused.
func (in *Inspector) try(err error) { widgets.ToastError(widgets.CanvasOf(in), form.Reason(err)) }
