package form

import (
	"fmt"
	"image"
	"path"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/assets/starter"
	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

func kindsOf(t field.Type) []project.Kind {
	switch t {
	case field.TypeImage:
		return []project.Kind{project.Image, project.Sheet}
	case field.TypeSound:
		return []project.Kind{project.Sound}
	case field.TypeFont:
		return []project.Kind{project.Font}
	case field.TypeDialogue:
		return []project.Kind{project.Dialogue}
	}
	return []project.Kind{project.Scene}
}

func fileControl(r *Row) *control {
	placeholder := "None"
	if r.spec.Type == field.TypeFont {
		placeholder = "sans"
	}
	c := entryControl(r, widgets.NewEntry(nil), placeholder, r.typed)
	ed := r.env.Editor
	if ed == nil {
		return c
	}
	thumb, missing := newPreview(r.spec.Type), newNote()
	switch r.spec.Type {
	case field.TypeImage, field.TypeFont:
		c.beside, c.width = widgets.Row(4, widgets.Sized(theme.RowHeight, theme.RowHeight, thumb), widgets.Grow(c.entry)), theme.RowHeight+4
	case field.TypeSound:
		listen := widgets.NewIconButton("play", "Listen", func() { r.env.listen(ed.Doc.Assets(), r.Value().Str()) })
		c.beside, c.width = widgets.Row(2, listen, widgets.Grow(c.entry)), theme.RowHeight+2
	}
	c.withButton(r, "folder", "Choose a file", func(*widgets.Button) { showFiles(r) })
	c.below = missing
	c.recheck = func() {
		name := r.Value().Str()
		if r.mixed {
			name = ""
		}
		if err := thumb.show(ed.Doc.Assets(), name); err != nil {
			c.entry.Tip = err.Error()
			missing.say("Cannot be read", theme.Warning)
		} else {
			c.entry.Tip = name
			missing.say("", theme.Dim)
		}
	}
	c.after(func(value.Value, bool) { c.recheck() })
	return c
}

// listen plays a sound, if the editor has a speaker that can.
func (e *Env) listen(sounds *asset.Library, file string) {
	if player, ok := e.Editor.Speaker.(interface{ Preview(*asset.Library, string) }); ok && file != "" {
		player.Preview(sounds, file)
	}
}

// preview is a picture of a file: an image, some letters of a font, or the icon of its kind.
type preview struct {
	widgets.Picture
	kind  field.Type
	image *asset.Image
	font  *asset.Font
	facts string
}

func newPreview(kind field.Type) *preview {
	p := &preview{kind: kind}
	p.Extend(p, theme.Card, p.draw)
	return p
}

// show reads a file, and returns why it cannot be used.
func (p *preview) show(library *asset.Library, name string) (err error) {
	image, font := p.image, p.font
	p.image, p.font, p.facts = nil, nil, ""
	switch {
	case p.kind == field.TypeFont:
		p.font, err = library.Font(name)
	case name == "" || p.kind == field.TypeScene:
	case p.kind == field.TypeSound:
		_, err = library.Sound(name)
	case p.kind == field.TypeDialogue:
		_, err = library.Dialogue(name)
	case asset.IsSheet(name):
		var sheet *asset.Sheet
		if sheet, err = library.Sheet(name); err == nil && len(sheet.Frames) > 0 {
			p.image, p.facts = sheet.Frames[0].Image, Count(len(sheet.Frames), "frame")+", "+Count(len(sheet.Tags), "clip")
		}
	default:
		if p.image, err = library.Image(name); err == nil {
			p.facts = fmt.Sprintf("%d × %d", p.image.Size().X, p.image.Size().Y)
			if sheet := p.image.Animation(); sheet != nil {
				p.facts += ", " + Count(len(sheet.Frames), "frame") + ", " + Count(len(sheet.Tags), "clip")
			}
		}
	}
	if p.image != image || p.font != font {
		p.Redraw()
	}
	return err
}

func (p *preview) draw(c *paint.Canvas) {
	room := p.Extent()
	middle, side := room.Mul(0.5), min(room.X, room.Y)
	c.Rect(geom.Rect{Max: room}, side/12, theme.Canvas.NRGBA())
	switch {
	case p.image != nil:
		size := geom.Vec{X: float64(p.image.Size().X), Y: float64(p.image.Size().Y)}
		img := p.image
		if side <= theme.RowHeight && max(size.X, size.Y) >= 2*min(size.X, size.Y) { // a strip of frames would be only dots
			first := min(img.Size().X, img.Size().Y)
			img, size = img.Cut(image.Rect(0, 0, first, first)), geom.Vec{X: float64(first), Y: float64(first)}
		}
		scale := min(room.X/size.X, room.Y/size.Y) * 0.9
		c.Image(img, geom.Centered(middle, size.X*scale, size.Y*scale), paint.ImageStyle{Smooth: scale < c.Pixels(1)})
	case p.font != nil:
		c.Text("Ag", middle, paint.TextStyle{Font: p.font, Size: side / 2, Color: theme.Text.NRGBA(), Align: paint.Center, Middle: true})
	default:
		theme.PaintIcon(c, string(p.kind), middle, side/2, theme.Faint)
	}
}

// showFiles opens the picker of a file row: the project's files and the starter ones, beside a preview.
func showFiles(r *Row) {
	ed, kind, c := r.env.Editor, r.spec.Type, widgets.CanvasOf(r)
	root := ed.Project.Root()
	take := func(file project.File, err error) {
		if err != nil {
			r.refuse(err)
			return
		}
		name := ed.Doc.FromRoot(file.Path)
		ed.Doc.Assets().Forget(name) // it may have been missing until now
		r.enter(value.Str(name))
	}
	picture, facts := newPreview(kind), widgets.NewParagraph("", theme.Dim)
	var items []widgets.Item
	looks := map[string]func(){}
	offer := func(group, name string, library *asset.Library, pick func()) {
		items = append(items, widgets.Item{Title: name, Group: group, Pick: pick})
		if kind == field.TypeImage && asset.IsSheet(name) {
			items[len(items)-1].Note = "animated"
		}
		looks[group+name] = func() {
			if err := picture.show(library, name); err != nil {
				picture.facts = err.Error()
			} else if kind == field.TypeSound {
				r.env.listen(library, name)
			}
			facts.SetText(picture.facts)
		}
	}
	all, _ := ed.Project.Lister(project.MostEntries)() // what cannot be read is left out
	items = append(items, widgets.Item{Title: "None", Icon: "close", Pick: func() { r.enter(value.Str("")) }},
		widgets.Item{Title: "Browse…", Icon: "folder", Pick: func() { browse(c, kind, root, take) }})
	for _, file := range project.Among(ed.Project.Files(root), slices.Concat(all.Scenes, all.Others), kindsOf(kind)...) {
		if !r.env.OtherScenes || file.Path != ed.Project.Name(ed.Doc.Path()) {
			offer("In this project", ed.Doc.FromRoot(file.Path), ed.Doc.Assets(), func() { take(file, nil) })
		}
	}
	starters := asset.New(starter.Files(), "")
	for _, file := range project.Starters(kindsOf(kind)...) {
		offer("Starter files", file.Path, starters, func() { take(project.BringStarter(root, file.Path)) })
	}
	if kind == field.TypeFont {
		for _, name := range []string{"sans", "bold", "italic", "mono"} {
			offer("Built in", name, nil, func() { r.enter(value.Str(name)) })
		}
	}
	picture.show(ed.Doc.Assets(), r.Value().Str())
	widgets.ShowSearch(c, widgets.Below(r), widgets.Search{Items: items, Width: 250, Preview: widgets.Column(6, widgets.Sized(132, 132, picture), facts), OnLook: func(item widgets.Item) {
		if look := looks[item.Group+item.Title]; look != nil {
			look()
		}
	}})
}

// browse asks for a file anywhere on disk. A scene stays where it is; anything else is copied into the project.
func browse(c fyne.Canvas, kind field.Type, folder string, take func(project.File, error)) {
	widgets.ShowFileDialog(c, widgets.FileChoice{Title: "Choose a file", Verb: "Choose", Dir: folder, Endings: project.Endings(kindsOf(kind)...),
		OnChosen: func(chosen string) {
			if kind != field.TypeScene {
				take(project.Bring(folder, chosen))
				return
			}
			top, _ := filepath.Abs(folder)
			relative, err := filepath.Rel(top, chosen)
			take(project.File{Path: path.Clean(filepath.ToSlash(relative))}, err)
		}})
}
