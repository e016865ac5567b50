package art

import (
	"fmt"
	"image"
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/assets/starter"
	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// chooseTileSet asks which image to add to a tile map.
func (w *Window) chooseTileSet(at fyne.Position, id edit.ID) {
	add := func(e entry) func() { return func() { w.report(w.addTileSet(id, e)) } }
	items := []widgets.Item{
		{Title: "Starter tiles", Icon: "tilemap", Pick: add(entry{project.File{Path: starter.TileSet, Kind: project.Image}, true})},
		{Title: "Image file…", Icon: "import", Pick: func() {
			w.browse("Add a tile set", []project.Kind{project.Image}, func(file project.File) { add(entry{File: file})() })
		}},
	}
	p := w.Editor.Project
	all, _ := p.Lister(project.MostEntries)() // what cannot be read is left out
	for _, file := range project.Among(p.Files(p.Root()), all.Others, project.Image) {
		file.Path = w.Editor.Doc.FromRoot(file.Path)
		items = append(items, widgets.Item{Title: file.Path, Icon: "image", Group: "In the project", Pick: add(entry{File: file})})
	}
	widgets.ShowSearch(w.Canvas, at, widgets.Search{Placeholder: "Find an image", Items: items})
}

// addTileSet adds an image to a tile map, or with no id to a new one, after asking how to cut it.
func (w *Window) addTileSet(id edit.ID, e entry) error {
	file, err := w.take(e)
	if err != nil {
		return err
	}
	if model := w.mapUsing(entry{File: file}); model != nil && id == 0 {
		return w.addLayer(model)
	}
	if e.isStarterTiles() {
		return w.putTileSet(id, file.Path, asset.Slicing{Frame: image.Pt(starter.TileSide, starter.TileSide)}, true)
	}
	picture, err := w.Editor.Doc.Assets().Image(file.Path)
	if err != nil {
		return err
	}
	var cell image.Point
	if m := builtin.TileMap(w.Editor.Thing(id)); m != nil {
		cell = image.Pt(m.Fields().TileWidth, m.Fields().TileHeight)
	}
	w.askTileSize(id, file.Path, newSheetView(picture, asset.Slicing{Frame: guessTile(picture, cell)}, nil))
	return nil
}

// mapUsing returns the last Thing whose tile map is cut from a file, or nil.
func (w *Window) mapUsing(e entry) (found *world.Thing) {
	for _, t := range w.Editor.World().Things() {
		if m := builtin.TileMap(t); m != nil && !e.starter && slices.ContainsFunc(m.Sets, func(s *tile.Set) bool { return s.Path == e.Path && s.Count > 1 }) {
			found = t
		}
	}
	return found
}

// addLayer adds an empty map with the grid and the tiles of another.
func (w *Window) addLayer(model *world.Thing) error {
	fields := model.Component("tilemap").Values().Without("cells").Without("firstColumn").Without("firstRow")
	err := w.Editor.Do("Add tile map", func() error {
		id, err := w.addTileMap(model.Position())
		if err != nil {
			return err
		}
		return w.update("Add tile map", id, "tilemap", fields)
	})
	if err == nil {
		w.Paint()
	}
	return err
}

func (w *Window) askTileSize(id edit.ID, name string, view *sheetView) {
	count := widgets.NewParagraph("", theme.Dim)
	view.changed = func() {
		count.SetText(fmt.Sprintf("%d tiles from %d×%d pixels.", len(view.slicing.Boxes(view.picture.Size())), view.picture.Size().X, view.picture.Size().Y))
	}
	view.changed()
	roomyDialog(w, "Tile set from "+path.Base(name), view.surface, "Set the size of a tile so that the grid lies between them.", widgets.Column(10, view.form, count),
		widgets.Cancel(), widgets.Choice{Label: "Add", Look: widgets.Primary, Check: func() bool {
			err := view.check()
			if err == nil {
				err = w.putTileSet(id, name, view.slicing, false)
			}
			w.report(err)
			return err == nil
		}})
}

// putTileSet adds a set, whose tiles follow the map's last. The first set of an empty map gives the
// cells their size. The starter tiles come with their collisions and terrains.
func (w *Window) putTileSet(id edit.ID, name string, cut asset.Slicing, isStarter bool) error {
	ed := w.Editor
	err := ed.Do("Add tile set", func() (err error) {
		if id == 0 {
			if id, err = w.addTileMap(pt(0, 0)); err != nil {
				return err
			}
		}
		m := builtin.TileMap(ed.Thing(id))
		if m == nil {
			return fmt.Errorf("the tile map for %q is gone", name)
		}
		f, first := m.Fields(), 1
		for _, set := range m.Sets {
			if first = max(first, set.First+set.Count); set.Count == 0 {
				first = max(first, set.First+10_000) // room for when its image is back
			}
		}
		width, height := value.Int(cut.Frame.X), value.Int(cut.Frame.Y)
		fields := value.Record(value.M("tileSets", f.TileSets.Append(value.Record(value.M("image", value.Str(name)), value.M("first", value.Int(first)),
			value.M("tileWidth", width), value.M("tileHeight", height), value.M("margin", value.Int(cut.Margin)), value.M("spacing", value.Int(cut.Spacing))))))
		if len(m.Sets) == 0 && m.Cells().Empty() {
			fields = fields.With("tileWidth", width).With("tileHeight", height)
		}
		if isStarter {
			fields = fields.With("tiles", f.Tiles.Append(starter.TileRules(first)...))
		}
		if isStarter && m.Terrain("grass") == nil && m.Terrain("hill") == nil {
			fields = fields.With("terrains", f.Terrains.Append(starter.Terrains(first)...))
		}
		return w.update("Add tile set", id, "tilemap", fields)
	})
	if err == nil {
		w.Paint()
	}
	return err
}

// addTileMap adds an empty map: in front of the other maps and of backdrops, and
// behind the Things that walk on it.
func (w *Window) addTileMap(at geom.Vec) (edit.ID, error) {
	ed, index := w.Editor, 0
	view := ed.World().Size()
	for i, id := range ed.Children(ed.Doc.Root()) {
		if t := ed.Thing(id); t != nil && !t.Pinned() {
			if size := render.Extent(t).Size(); builtin.TileMap(t) != nil || size.X*size.Y > view.X*view.Y/4 {
				index = i + 1
			}
		}
	}
	id, err := w.addThing("tiles", at, "tilemap", value.Record())
	if err != nil {
		return 0, err
	}
	return id, ed.Move([]edit.ID{id}, ed.Doc.Root(), index)
}
