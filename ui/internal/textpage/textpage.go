// Package textpage is what the pages that edit one of the project's text files have in common.
package textpage

import (
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// File is an editor under a file's name and a line of status. The text in the Project is its only model.
type File struct {
	Code *codeedit.Editor

	ed           *edit.Editor
	name, status *widgets.Label
}

// New returns a File that shows none yet.
func New(ed *edit.Editor) *File {
	f := &File{ed: ed, name: widgets.NewHeading(""), status: widgets.NewDimLabel("")}
	f.Code = codeedit.New(func(text string) { widgets.ToastError(widgets.CanvasOf(f.Code), ed.Project.SetText(f.Path(), text)) })
	f.status.Shrink = true
	ed.OnFlush(f.Code.Flush)
	return f
}

// Content lays it out, with some buttons at the end of its bar.
func (f *File) Content(buttons ...fyne.CanvasObject) fyne.CanvasObject {
	bar := widgets.Row(8, append([]fyne.CanvasObject{f.name, widgets.Grow(f.status)}, buttons...)...)
	return widgets.Column(0, widgets.Pad(8, 4, bar), widgets.Grow(f.Code))
}

// Name returns the file's path from the project's root, or "" for none.
func (f *File) Name() string { return f.name.Text }

// Path returns where the file is now. A new project moves at its first Save.
func (f *File) Path() string { return f.ed.Project.Path(f.Name()) }

// Open turns to a file, unless it is the one on show.
func (f *File) Open(path string) error {
	f.Code.Flush()
	text, err := f.ed.Project.Text(path)
	if name := f.ed.Project.Name(path); err == nil && name != f.Name() {
		f.name.SetText(name)
		f.Code.Reset(text)
	}
	return err
}

// Read shows the text that the Project has, and returns it. If there is none, it says why and reports false.
func (f *File) Read() (string, bool) {
	text, err := f.ed.Project.Text(f.Path())
	if err != nil {
		f.Say(err.Error(), theme.Error)
		return "", false
	}
	f.Code.SetText(text)
	return text, true
}

// Say sets the line of status.
func (f *File) Say(text string, ink theme.Ink) {
	f.status.Text, f.status.Color = text, ink
	f.status.Refresh()
}

// InsertButton offers some lines, each with its title, for one who does not know how they are spelled.
func (f *File) InsertButton(offers func() [][2]string) fyne.CanvasObject {
	button := widgets.NewButton("Insert", "chevronDown", nil)
	button.OnTapped = func() {
		var items []widgets.Item
		for _, offer := range offers() {
			first, _, _ := strings.Cut(offer[1], "\n")
			items = append(items, widgets.Item{Title: offer[0], Note: first, Pick: func() { f.Code.InsertLines(offer[1]) }})
		}
		widgets.ShowMenu(widgets.CanvasOf(button), widgets.Below(button), items...)
	}
	return button
}
