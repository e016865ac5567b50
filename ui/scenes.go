package ui

import (
	"cmp"
	"errors"
	"image"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/runtime/render"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// scenePanel shows the project's scenes as thumbnails. It lists and draws them in the background, and only while it is in sight.
type scenePanel struct {
	w     *workspace
	tab   *widgets.Tab
	grid  *fyne.Container
	cards map[string]*pictureCard // by the path from the root
	drawn map[string]bool
	turn  int // rises when the work in the background is out of date
}

func addScenes(w *workspace) {
	p := &scenePanel{w: w, grid: container.NewGridWrap(fyne.NewSize(138, 104)), cards: map[string]*pictureCard{}, drawn: map[string]bool{}}
	p.tab = w.addPanel("Scenes", "scene", container.NewVScroll(widgets.Pad(6, 6, p.grid)))
	p.tab.Tools = widgets.NewIconButton("add", "New scene", w.askNewScene).WithKeys("Ctrl+N")
	p.tab.OnShown = p.update
	w.onClose(func() { p.turn++ })
	w.ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Edited) && !w.ed.Playing() {
			delete(p.drawn, w.ed.Project.Name(w.ed.Doc.Path()))
		}
		if c.Has(edit.Files) {
			p.update()
		}
	})
}

func (p *scenePanel) update() {
	if p.turn++; !p.tab.Showing() {
		return
	}
	turn, list := p.turn, p.w.ed.Project.Lister(project.MostEntries)
	p.w.later(func() func() {
		all, _ := list() // what cannot be read is left out
		return func() {
			if turn == p.turn {
				p.list(all.Scenes)
				p.draw(p.w.ed.Project.Snapshot(), slices.DeleteFunc(all.Scenes, func(name string) bool { return p.drawn[name] }))
			}
		}
	})
}

// list shows a card for each scene, the start scene's first.
func (p *scenePanel) list(names []string) {
	w, cards, start := p.w, map[string]*pictureCard{}, ""
	if file := w.ed.Project.File(); file != nil {
		start = path.Clean(file.Start)
	}
	p.grid.Objects = nil
	for _, name := range names {
		card := cmp.Or(p.cards[name], newPictureCard("", "scene"))
		card.title, card.Tip, card.picture.ScaleMode = edit.TitleOf(name), name, canvas.ImageScaleSmooth
		card.lit, card.mark = name == w.ed.Project.Name(w.ed.Tab().Path()), ""
		card.onTapped = func() { w.showScene(w.ed.Project.Path(name)) }
		card.onMenu = func(at fyne.Position) { p.menu(name, name == start, at) }
		at := len(p.grid.Objects)
		if cards[name] = card; name == start {
			at, card.mark, card.Tip = 0, "flag", name+"\nThe game starts here."
		}
		p.grid.Objects = slices.Insert(p.grid.Objects, at, fyne.CanvasObject(card))
	}
	p.cards = cards
	p.grid.Refresh()
}

// draw makes the thumbnails of some scenes, one after another.
func (p *scenePanel) draw(files *edit.Snapshot, names []string) {
	if len(names) == 0 {
		return
	}
	turn, file := p.turn, p.w.ed.Project.Path(names[0])
	p.w.later(func() func() {
		var picture image.Image
		if world, err := files.Preview(file); err == nil && world.Count() > 0 {
			picture = new(render.Renderer).Frame(world, 312, int(312*min(world.Size().Y/world.Size().X, 2))+1).Render(nil)
		}
		return func() {
			if turn == p.turn {
				p.drawn[names[0]] = true
				p.cards[names[0]].setPicture(picture)
				p.draw(files, names[1:])
			}
		}
	})
}

func (p *scenePanel) menu(name string, isStart bool, at fyne.Position) {
	w := p.w
	widgets.ShowMenu(w.canvas, at,
		widgets.Item{Title: "Open", Icon: "scene", Pick: func() { w.showScene(w.ed.Project.Path(name)) }},
		widgets.Item{Title: "Start the game here", Icon: "flag", Disabled: isStart, Pick: func() { w.report(w.ed.Project.SetStart(name)) }},
		widgets.Item{Title: "Move or rename…", Icon: "edit", Pick: func() { w.askMove(name) }})
}

// askNewScene adds an empty scene to the project, beside the one that is open.
func (w *workspace) askNewScene() {
	w.stop(func() {
		widgets.Prompt(w.canvas, "New scene", "Name it, such as level 2. A name like caves/one puts it in a folder.", "", "Create", func(name string) error {
			if name = strings.TrimSuffix(strings.TrimSpace(name), ".scene.json"); name == "" {
				return errors.New("a scene needs a name")
			}
			file := filepath.Join(w.ed.Tab().Folder(), filepath.FromSlash(name)+".scene.json")
			if !w.ed.Project.Covers(file) {
				return errors.New("that would be outside the project")
			}
			d, err := w.ed.Project.NewScene(file, nil)
			if err == nil {
				w.sceneTab.Select()
				err = w.ed.Show(d)
			}
			return err
		})
	})
}

// askMove moves a file, given by its path from the root, and has all that names it follow.
func (w *workspace) askMove(name string) {
	w.stop(func() {
		widgets.Prompt(w.canvas, "Move or rename "+path.Base(name), "Give its new path in the project. Every scene and play-test that names it follows.",
			name, "Move", func(to string) error { return w.ed.Project.MoveFile(name, strings.TrimSpace(to)) })
	})
}

// sceneItems offers the project's other scenes, for a search.
func (w *workspace) sceneItems() (items []widgets.Item) {
	all, _ := w.ed.Project.Lister(project.MostEntries)() // what cannot be read is left out
	for _, name := range all.Scenes {
		if file := w.ed.Project.Path(name); name != w.ed.Project.Name(w.ed.Tab().Path()) {
			items = append(items, widgets.Item{Title: edit.TitleOf(name), Detail: name, Keywords: "open scene level", Group: "Scenes",
				Icon: "scene", Color: theme.Accent, Pick: func() { w.showScene(file) }})
		}
	}
	return items
}
