package art

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"diorama/assets/starter"
	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

// entry is a file of the project, or a starter file that is copied into it when it is used.
type entry struct {
	project.File
	starter bool
}

func (e entry) isStarterTiles() bool { return e.starter && e.Path == starter.TileSet }

func (e entry) title() string {
	name := path.Base(e.Path)
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".scene")
}

// use says which field of which component takes each kind of file.
type use struct{ component, field, icon string }

var uses = map[project.Kind]use{
	project.Image:    {"sprite", "image", "image"},
	project.Sheet:    {"sprite", "image", "sprite"},
	project.Sound:    {"sound", "file", "sound"},
	project.Font:     {"text", "font", "text"},
	project.Dialogue: {"dialogue", "file", "dialogue"},
	project.Scene:    {icon: "scene"},
	project.Map:      {icon: "tilemap"},
}

// take returns an entry as a file of the project.
func (w *Window) take(e entry) (project.File, error) {
	if !e.starter {
		return e.File, nil
	}
	return w.bring(func(folder string) (project.File, error) { return project.BringStarter(folder, e.Path) })
}

// bring runs a copy into the project's folder.
func (w *Window) bring(copy func(folder string) (project.File, error)) (project.File, error) {
	file, err := copy(w.Editor.Project.Root())
	if err == nil {
		file.Path = w.Editor.Doc.FromRoot(file.Path)
		w.forget(file.Path, strings.TrimSuffix(file.Path, path.Ext(file.Path))+".png") // a sheet brings its picture
	}
	return file, err
}

// bringFile copies a file on disk into the project.
func (w *Window) bringFile(name string) (project.File, error) {
	return w.bring(func(folder string) (project.File, error) { return project.Bring(folder, name) })
}

// browse asks for a file on disk, and copies it into the project.
func (w *Window) browse(title string, kinds []project.Kind, then func(project.File)) {
	widgets.ShowFileDialog(w.Canvas, widgets.FileChoice{Title: title, Verb: "Add", Endings: project.Endings(kinds...), OnChosen: func(name string) {
		if file, err := w.bringFile(name); err != nil {
			w.report(err)
		} else {
			then(file)
		}
	}})
}

// Drop copies a file that was dropped on the window into the project, and places it at a point.
// It reports false if the file is no image, sheet, sound or font.
func (w *Window) Drop(name string, at geom.Vec) bool {
	if uses[project.KindOf(os.DirFS(filepath.Dir(name)), filepath.Base(name))].component == "" {
		return false
	}
	file, err := w.bringFile(name)
	if err == nil {
		err = w.place(entry{File: file}, at)
	}
	w.report(err)
	return true
}

// place makes a Thing of a file: of a tile set, a new map. An image that looks like a sheet opens in the slicer.
func (w *Window) place(e entry, at geom.Vec) error {
	if e.isStarterTiles() || w.mapUsing(e) != nil {
		return w.addTileSet(0, e)
	}
	if uses[e.Kind].component == "" {
		return w.open(e)
	}
	fields, err := w.fieldsFor(e)
	if err != nil {
		return err
	}
	if e.Kind == project.Sound {
		fields = fields.With("autoplay", value.Bool(true))
	}
	if err := w.addToScale(e, at, fields); err != nil {
		return err
	}
	if name := fields.Get("image").Str(); e.Kind == project.Image && w.Canvas.Overlays().Top() == nil {
		if picture, err := w.Editor.Doc.Assets().Image(strings.TrimPrefix(name, "=")); err == nil {
			if _, isSheet := guessFrame(picture); isSheet {
				w.Slice()
			}
		}
	}
	return nil
}

func (w *Window) open(e entry) error {
	w.Open(filepath.Join(w.Editor.Doc.Folder(), filepath.FromSlash(e.Path)))
	return nil
}

// plain returns text as an authored value that is never an expression.
func plain(text string) value.Value {
	if strings.HasPrefix(text, "=") {
		text = "=" + text
	}
	return value.Str(text)
}

// fieldsFor returns the authored fields that make a component use a file.
func (w *Window) fieldsFor(e entry) (value.Value, error) {
	file, err := w.take(e)
	if err == nil {
		err = project.Try(w.Editor.Doc.Assets(), file)
	}
	if err != nil {
		return value.Value{}, err
	}
	fields := value.Record(value.M(uses[e.Kind].field, plain(file.Path)))
	if sheet := framesOf(w.Editor.Doc.Assets(), file); sheet != nil && len(sheet.Tags) > 0 {
		fields = fields.With("clip", plain(sheet.Tags[0].Name))
	}
	return fields, nil
}

// framesOf returns the frames of a sheet or of an animated image, or else nil.
func framesOf(library *asset.Library, file project.File) (sheet *asset.Sheet) {
	switch file.Kind {
	case project.Sheet:
		sheet, _ = library.Sheet(file.Path)
	case project.Image:
		if picture, err := library.Image(file.Path); err == nil {
			sheet = picture.Animation()
		}
	}
	return sheet
}

func (w *Window) addThing(name string, at geom.Vec, component string, fields value.Value) (edit.ID, error) {
	if root := w.Editor.Thing(w.Editor.Doc.Root()); root != nil && !root.IsScene() {
		toLocal, _ := root.Transform().Invert()
		at = toLocal.Apply(at)
	}
	return w.Editor.Add(value.Record(value.M("name", value.Str(w.Editor.FreeName(name))), value.M("x", value.Num(at.X)), value.M("y", value.Num(at.Y)),
		value.M("components", value.List(value.Record(value.M("type", value.Str(component)), value.M("fields", fields))))), 0)
}

// give makes the selected Things use a file, attaching the component that takes it.
func (w *Window) give(e entry) error {
	fields, err := w.fieldsFor(e)
	if err != nil {
		return err
	}
	return w.Editor.SetFields(w.Editor.Selection(), uses[e.Kind].component, fields)
}
