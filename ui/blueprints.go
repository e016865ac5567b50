package ui

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/ui/kit/widgets"
)

// blueprintSection is the section of the Thing menu that holds the commands for blueprints.
const blueprintSection = 3

// blueprintPanel shows the blueprints as thumbnails, to drag into the scene or to open.
type blueprintPanel struct {
	w        *workspace
	grid     *fyne.Container
	empty    *widgets.Hint
	renderer render.Renderer
	stale    bool
	doc      *edit.Document
	open     string // the blueprint being edited, as the cards show it

	// While one is dragged: which, where the pointer is, and how to give Escape back.
	dragged   string
	at        fyne.Position
	release   func()
	cancelled bool
}

func addBlueprints(w *workspace) {
	p := &blueprintPanel{w: w, grid: container.NewGridWrap(fyne.NewSize(70, 78)), stale: true,
		empty: widgets.NewHint("blueprint", "A blueprint is a Thing to use many times. Select a Thing and click the + above.")}
	tab := w.side.Add("Blueprints", "blueprint", container.NewStack(container.NewVScroll(widgets.Pad(6, 6, p.grid)), p.empty))
	w.blueprintsTab, tab.Tools = tab, widgets.NewIconButton("add", "Save the selected Thing as a blueprint", w.saveAsBlueprint)
	w.viewport.overlays = append(w.viewport.overlays, p.drawGhost)
	w.ed.Subscribe(func(c edit.Change) {
		assets := c.Has(edit.Values) && len(c.Things) == 0 && !w.ed.Playing()
		p.stale = p.stale || c.Has(edit.Blueprints|edit.Definitions) || p.doc != w.ed.Doc || assets || p.open != w.ed.EditingBlueprint()
		p.update()
	})
	p.update()

	isInstance := func() bool { return w.selectedBlueprint() != "" }
	overridden := func() bool { return isInstance() && len(w.ed.Doc.Blueprints.Overrides(w.ed.Selection()[0])) > 0 }
	add := func(title, icon string, enabled func() bool, run func()) {
		w.addCommands(command{menu: "Thing", section: blueprintSection, title: title, icon: icon, enabled: enabled, run: run})
	}
	add("Save as blueprint…", "blueprint", func() bool { return w.editing() && len(w.ed.Selection()) == 1 }, w.saveAsBlueprint)
	add("Edit blueprint", "edit", isInstance, func() { w.editBlueprint(w.selectedBlueprint()) })
	add("Update blueprint", "apply", overridden, func() { w.report(w.ed.Doc.Blueprints.Apply(w.ed.Selection(), "")) })
	add("Revert all overrides", "revert", overridden, func() { w.report(w.ed.Doc.Blueprints.Revert(w.ed.Selection(), "")) })
	add("Unpack", "layers", isInstance, func() { w.report(w.ed.Doc.Blueprints.Unpack(w.ed.Selection())) })
}

// selectedBlueprint returns the blueprint of the first selected Thing, or "". In play it is "".
func (w *workspace) selectedBlueprint() string {
	if !w.editingSelection() {
		return ""
	}
	_, blueprint := w.ed.Doc.Blueprints.InstanceOf(w.ed.Selection()[0])
	return blueprint
}

func (p *blueprintPanel) update() {
	if !p.stale || p.w.ed.InGesture() {
		return
	}
	p.stale, p.doc, p.open, p.grid.Objects = false, p.w.ed.Doc, p.w.ed.EditingBlueprint(), nil
	for _, b := range p.w.ed.Doc.Blueprints.List() {
		card := newPictureCard(b.ID, "blueprint")
		card.Tip, card.lit = b.ID+"\nDrag it into the scene, or double-click to edit it.", b.ID == p.open
		card.onDouble = func() { p.w.editBlueprint(b.ID) }
		card.onMenu = func(at fyne.Position) { p.menu(b, at) }
		card.onDrag = func(at fyne.Position) { p.drag(b.ID, at) }
		card.onDrop = p.drop
		card.picture.Image = p.thumbnail(b.ID)
		if things := p.w.ed.Doc.Blueprints.World(b.ID).Scene().Children(); len(things) > 0 {
			card.icon, card.iconInk = iconOf(things[0])
		}
		p.grid.Objects = append(p.grid.Objects, card)
	}
	widgets.SetVisible(p.empty, len(p.grid.Objects) == 0)
	p.grid.Refresh()
}

// thumbnail returns nil for a blueprint with no look.
func (p *blueprintPanel) thumbnail(id string) image.Image {
	if alone := p.w.ed.Doc.Blueprints.World(id).Scene(); !render.Extent(alone).Empty() {
		return p.renderer.Thumbnail(alone, 116, 100)
	}
	return nil
}

func (p *blueprintPanel) drag(id string, at fyne.Position) {
	if p.cancelled {
		return
	}
	if p.release == nil {
		p.release = widgets.CatchEscape(p.grid, func() {
			p.endDrag()
			p.cancelled = true
		})
	}
	p.dragged, p.at = id, at
	widgets.ShowTip(p.w.canvas, at.AddXY(14, 10), "blueprint", id)
	p.w.viewport.Redraw()
}

func (p *blueprintPanel) endDrag() {
	if p.release != nil {
		p.release()
	}
	p.dragged, p.release, p.cancelled = "", nil, false
	widgets.HideTip(p.w.canvas)
	p.w.viewport.Redraw()
}

func (p *blueprintPanel) drop() {
	id := p.dragged
	p.endDrag()
	if at, inside := p.w.viewport.worldAt(p.at); inside && id != "" {
		p.w.place(id, at, 0)
	}
}

// drawGhost shows the dragged blueprint where it would land.
func (p *blueprintPanel) drawGhost(c *paint.Canvas, _ pointer) {
	if p.dragged == "" {
		return
	}
	at, inside := p.w.viewport.worldAt(p.at)
	if things := p.w.ed.Doc.Blueprints.World(p.dragged).Scene().Children(); inside && len(things) > 0 {
		at = at.Sub(things[0].Position())
		c.Transform, c.Tint = c.Transform.Mul(geom.Shift(at.X, at.Y)), paint.Fade(white, 0.7)
		p.renderer.DrawThing(c, things[0])
	}
}

func (p *blueprintPanel) menu(b edit.BlueprintInfo, at fyne.Position) {
	w, ed, included := p.w, p.w.ed, b.Origin != ""
	ask := func(title, verb, name string, do func(id, name string) error) func() {
		return func() {
			widgets.Prompt(w.canvas, title, "", name, verb, func(name string) error { return do(b.ID, name) })
		}
	}
	instances := ed.Doc.Blueprints.Instances(b.ID)
	widgets.ShowMenu(w.canvas, at,
		widgets.Item{Title: "Place in the scene", Icon: "add", Pick: func() { w.place(b.ID, w.viewport.middle(), 0) }},
		widgets.Item{Title: "Edit", Detail: b.Origin, Icon: "edit", Pick: func() { w.editBlueprint(b.ID) }},
		widgets.Item{Title: "Select " + count(len(instances), "instance"), Icon: "fit", Disabled: len(instances) == 0, Pick: func() { ed.Select(instances...) }},
		widgets.Item{Title: "Rename…", Icon: "text", Pick: ask("Rename "+b.ID, "Rename", b.ID, ed.Doc.Blueprints.Rename)},
		widgets.Item{Title: "Duplicate…", Icon: "duplicate", Pick: ask("Duplicate "+b.ID, "Duplicate", ed.Doc.Blueprints.FreeID(b.ID), ed.Doc.Blueprints.Duplicate)},
		widgets.Item{Title: "New variant…", Icon: "branch", Pick: ask("A blueprint based on "+b.ID, "Create", ed.Doc.Blueprints.FreeID(b.ID), ed.Doc.Blueprints.Base)},
		widgets.Item{Title: "Share with other scenes", Detail: ed.Project.Name(ed.Doc.SharedFile()), Icon: "export", Disabled: included || ed.Playing(),
			Pick: func() { w.report(ed.Doc.Blueprints.Share(b.ID, "")) }},
		widgets.Item{Title: "Delete", Icon: "delete", Pick: func() { w.removeBlueprint(b.ID) }})
}

func (w *workspace) place(blueprint string, at geom.Vec, parent edit.ID) {
	w.sceneTab.Select()
	_, err := w.ed.Place(blueprint, w.placed(at, parent), parent)
	w.report(err)
	w.focusViewport()
}

func (w *workspace) saveAsBlueprint() {
	if len(w.ed.Selection()) != 1 {
		widgets.Toast(w.canvas, "Select one Thing to save as a blueprint.")
		return
	}
	id := w.ed.Selection()[0]
	widgets.Prompt(w.canvas, "Save as blueprint", "The Thing stays where it is, as the blueprint's first instance.",
		w.ed.Doc.Blueprints.FreeID(cmp.Or(w.ed.Name(id), "thing")), "Save", func(name string) error {
			err := w.ed.Doc.Blueprints.MakeFrom(id, name)
			if err == nil {
				w.blueprintsTab.Select()
			}
			return err
		})
}

// editBlueprint shows a blueprint in place of the scene.
func (w *workspace) editBlueprint(id string) {
	if w.report(w.ed.EditBlueprint(id)) {
		w.ed.Select(w.ed.Doc.Root())
	}
}

func (w *workspace) removeBlueprint(id string) {
	remove := func(unpack bool) func() { return func() { w.report(w.ed.Doc.Blueprints.Remove(id, unpack)) } }
	instances := len(w.ed.Doc.Blueprints.Instances(id))
	if instances == 0 {
		remove(false)()
		return
	}
	widgets.Ask(w.canvas, "Delete the blueprint "+id+"?",
		"It has "+count(instances, "instance")+". Unpacked, they stay as plain Things. Otherwise they keep only what they set themselves.",
		widgets.Choice{Label: "Delete only", Look: widgets.Danger, Do: remove(false)}, widgets.Cancel(),
		widgets.Choice{Label: "Unpack and delete", Look: widgets.Primary, Do: remove(true)})
}
