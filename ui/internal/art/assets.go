package art

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/assets/starter"
	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/internal/sound"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Assets is the panel that shows the project's files and the starter ones. It also reloads the
// scene's assets as their files change.
type Assets struct {
	Content fyne.CanvasObject

	w        *Window
	grid     *surface
	filter   string
	own      []entry
	starters []entry
	places   []place
	headings []heading
	chosen   entry
	carried  *fyne.Position // where on the canvas the chosen file has been dragged to, or nil
	thumbs   thumbnails
	watcher  *project.Watcher // nil if the system has none to give
	folders  []string
	speaker  *sound.Player
	scans    int
	library  *asset.Library
	followed int // how many files it had been asked for
}

type place struct {
	entry
	box geom.Rect
}

type heading struct {
	text string
	y    float64
	ink  theme.Ink
}

// NewAssets returns the panel. Close it with the scene.
func NewAssets(w *Window) *Assets {
	a := &Assets{w: w, starters: starterEntries(), library: w.Editor.Doc.Assets()}
	a.speaker = sound.New(func(err error) { w.Later(func() { w.report(err) }) })
	a.grid = newSurface(theme.Panel, a.arrange, a.paint)
	a.grid.press, a.grid.tip, a.grid.menu = a.press, a.describe, a.menu
	a.thumbs = thumbnails{w: w, made: map[entry]*thumbnail{}, changed: a.grid.Redraw}
	a.watcher, _ = project.Watch(func(names []string) { w.Later(func() { a.filesChanged(names) }) })
	w.brought = a.rescan
	filter := widgets.NewFilter("Filter", func(text string) {
		a.filter, a.grid.scroll = strings.ToLower(strings.TrimSpace(text)), geom.Vec{}
		a.grid.Redraw()
	})
	add := widgets.NewIconButton("import", "Add an image, sheet, sound or font to the project", func() {
		w.browse("Add to the project", []project.Kind{project.Image, project.Sheet, project.Sound, project.Font}, func(file project.File) {
			a.chosen, a.grid.scroll = entry{File: file}, geom.Vec{}
		})
	})
	a.Content = widgets.Column(0, widgets.Pad(6, 4, widgets.Row(4, widgets.Grow(filter), add)), widgets.Grow(a.grid))
	a.rescan()
	return a
}

// entriesOf leaves out a picture that a sheet of the same name stands for, but not the Aseprite file that both were made from.
func entriesOf(files []project.File, starter bool) (entries []entry) {
	sheets := map[string]bool{}
	stem := func(f project.File) string { return strings.TrimSuffix(f.Path, path.Ext(f.Path)) }
	for _, file := range files {
		sheets[stem(file)] = sheets[stem(file)] || file.Kind == project.Sheet
	}
	for _, file := range files {
		if file.Kind != project.Image || !sheets[stem(file)] || strings.HasPrefix(strings.ToLower(path.Ext(file.Path)), ".ase") {
			entries = append(entries, entry{file, starter})
		}
	}
	return entries
}

// starterEntries lists the starter files: the tiles, the sheets, the pictures and the sounds.
func starterEntries() (entries []entry) {
	entries = entriesOf(project.Starters(), true)
	rank := func(e entry) int {
		return slices.Index([]bool{e.isStarterTiles(), e.Kind == project.Sheet, e.Kind == project.Image, true}, true)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return rank(a) - rank(b) })
	return entries
}

// Changed follows the Editor, which may have come to another folder, or to use other files.
func (a *Assets) Changed(c edit.Change) {
	if library := a.w.Editor.Doc.Assets(); library != a.library {
		a.library = library
		clear(a.thumbs.made)
		a.rescan()
	} else if c.Has(edit.Files) {
		a.rescan()
	} else if c.Has(edit.Edited|edit.Status|edit.Problems) && library.Count() != a.followed {
		a.follow()
	}
}

// Close stops watching files.
func (a *Assets) Close() {
	a.speaker.StopAll()
	if a.scans++; a.watcher != nil {
		a.watcher.Close()
		a.watcher = nil
	}
}

// rescan lists the project's files again, in the background.
func (a *Assets) rescan() {
	a.scans++
	p := a.w.Editor.Project
	scan, list, files := a.scans, p.Lister(project.MostEntries), p.Files(p.Root())
	go func() {
		all, _ := list() // what cannot be read is left out
		found := project.Among(files, all.Others)
		a.w.Later(func() {
			if scan == a.scans {
				a.list(found, append(all.Folders, "."))
			}
		})
	}()
}

// list shows the project's files, by their paths from the scene. Starter files stay where they are on the
// screen if one was just used, or the list is scrolled to them.
func (a *Assets) list(files []project.File, folders []string) {
	for i := range files {
		files[i].Path = a.w.Editor.Doc.FromRoot(files[i].Path)
	}
	a.own, a.folders = entriesOf(files, false), folders
	slices.SortStableFunc(a.own, func(x, y entry) int { return strings.Compare(path.Dir(x.Path), path.Dir(y.Path)) })
	amongStarters := a.grid.scroll.Y > 0 && slices.ContainsFunc(a.places, func(p place) bool { return p.starter && p.box.Min.Y < a.grid.scroll.Y+cellHeight })
	if before := a.grid.content.Y; a.chosen.starter || amongStarters {
		a.grid.scroll.Y += a.arrange(a.grid.Extent()).Y - before
	}
	a.grid.settle()
	a.follow()
	a.grid.Redraw()
}

// follow watches the project's folders, and those of files that the scene uses outside them.
func (a *Assets) follow() {
	if a.watcher == nil {
		return
	}
	var folders []string
	a.followed = a.library.Count()
	for _, name := range a.library.Files() {
		folders = append(folders, filepath.Dir(filepath.FromSlash(name)))
	}
	folders = slices.Compact(folders)
	for _, folder := range a.folders {
		folders = append(folders, filepath.Join(a.w.Editor.Doc.Folder(), a.w.Editor.Doc.FromRoot(folder)))
	}
	a.watcher.Follow(folders)
}

func (a *Assets) filesChanged(names []string) {
	if a.watcher == nil {
		return
	}
	top := a.w.Editor.Doc.Folder()
	for _, name := range names {
		if inside, err := filepath.Rel(top, name); err == nil {
			a.thumbs.forget(filepath.ToSlash(inside))
		}
	}
	a.w.forget(names...)
}

// entryAt finds no file under the heading at the top.
func (a *Assets) entryAt(at geom.Vec) (entry, bool) {
	if i := slices.IndexFunc(a.places, func(p place) bool { return p.box.Contains(at) }); i >= 0 && at.Y >= a.grid.scroll.Y+headingHeight {
		return a.places[i].entry, true
	}
	return entry{}, false
}

func (a *Assets) describe(at geom.Vec) string {
	e, ok := a.entryAt(at)
	if !ok {
		return ""
	}
	thumb, advice := a.thumbs.of(e), "Drag it into the scene."
	switch {
	case thumb.err != nil:
		return thumb.err.Error()
	case e.Kind == project.Sound:
		advice = "Click to hear it."
	case e.Kind == project.Map:
		advice = "Double-click to import it."
	}
	return fmt.Sprintf("%s%s. %s", path.Base(e.Path), thumb.detail, advice)
}

// press chooses a file. A drag carries it to the viewport, and a double click places it in the middle.
func (a *Assets) press(at geom.Vec, double bool) *pull {
	e, ok := a.entryAt(at)
	if a.chosen = e; !ok {
		return nil
	}
	var over fyne.Position
	var endEscape func()
	cancelled := false
	putDown := func() {
		widgets.HideTip(a.w.Canvas)
		endEscape()
		a.carry(nil)
	}
	return &pull{
		move: func(to geom.Vec, onCanvas fyne.Position) {
			if cancelled || endEscape == nil && to.Sub(at).Len() < 4 {
				return
			}
			if endEscape == nil {
				endEscape = widgets.CatchEscape(a.grid, func() { cancelled = true; putDown() })
			}
			over = onCanvas
			a.carry(&over)
			widgets.ShowTip(a.w.Canvas, over, uses[e.Kind].icon, e.title())
		},
		release: func() {
			switch {
			case cancelled:
			case endEscape != nil:
				putDown()
				if to, inView := a.w.WorldAt(over); inView {
					a.w.report(a.w.place(e, to))
				}
			case double:
				a.w.report(a.w.place(e, a.w.Middle()))
			case e.Kind == project.Sound:
				a.speaker.Preview(a.w.libraryOf(e), e.Path)
			}
		},
	}
}

func (a *Assets) carry(to *fyne.Position) {
	a.carried = to
	a.w.Redraw()
}

func (a *Assets) menu(at geom.Vec) []widgets.Item {
	e, ok := a.entryAt(at)
	if a.chosen = e; !ok {
		return nil
	}
	a.grid.Redraw()
	w, u := a.w, uses[e.Kind]
	item := func(title, icon string, enabled bool, run func() error) widgets.Item {
		return widgets.Item{Title: title, Icon: icon, Disabled: !enabled, Pick: func() { w.report(run()) }}
	}
	move := widgets.Item{Title: "Move or rename…", Icon: "edit", Pick: func() { w.Move(w.Editor.Doc.ToRoot(e.Path)) }}
	if u.component == "" {
		return []widgets.Item{item("Open", "folder", true, func() error { return w.open(e) }), move}
	}
	items := []widgets.Item{
		item("Place in the scene", "add", true, func() error { return w.place(e, w.Middle()) }),
		item("Give to the selection", u.component, len(w.Editor.Selection()) > 0, func() error { return w.give(e) }),
	}
	if e.Kind == project.Image {
		items = append(items,
			item("Place and slice…", "slice", !e.isStarterTiles() && w.mapUsing(e) == nil, func() error { return w.placeAndSlice(e) }),
			item("New tile map", "tilemap", true, func() error { return w.addTileSet(0, e) }),
			item("Add to the selected tile map", "tilemap", w.has(w.selected(), "tilemap"), func() error { return w.addTileSet(w.selected(), e) }))
	}
	if e.starter {
		return append(items, item("Copy into the project", "import", true, func() error { _, err := w.take(e); return err }))
	}
	return append(items, move, item("Copy path", "copy", true, func() error { fyne.CurrentApp().Clipboard().SetContent(e.Path); return nil }))
}

func (w *Window) placeAndSlice(e entry) error {
	err := w.place(e, w.Middle())
	if err == nil && w.Canvas.Overlays().Top() == nil {
		w.Slice()
	}
	return err
}

// libraryOf returns a new Library that has an entry, so that looking at a file keeps nothing of it.
func (w *Window) libraryOf(e entry) *asset.Library {
	if e.starter {
		return asset.New(starter.Files(), "")
	}
	return asset.New(w.Editor.Project.Files(""), filepath.ToSlash(w.Editor.Doc.Folder()))
}
