package widgets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/theme"
)

// FileChoice describes a file dialog. The dialog only chooses a path: it never opens or writes the file.
// A name to save may start with a new folder, which it makes.
type FileChoice struct {
	Title string
	Verb  string // on the button; "Open" or "Save" if empty
	Dir   string // where it starts; the working directory if empty
	Name  string // the name to suggest
	// Endings limits the files that are listed, as in ".png". On saving, a name with none of them gets
	// the first.
	Endings []string
	// Save takes a name that is not there yet, and asks before it takes one that is.
	Save     bool
	OnChosen func(path string)
}

type fileDialog struct {
	FileChoice
	canvas      fyne.Canvas
	popup       *Popup
	entries     []fileEntry
	list        *Rows
	where, name *Entry
	problem     *Label
}

type fileEntry struct {
	name  string
	isDir bool
}

// ShowFileDialog asks for a file to open or to save. A whole path can be typed as the name.
func ShowFileDialog(c fyne.Canvas, choice FileChoice) {
	d := &fileDialog{FileChoice: choice, canvas: c, name: NewEntry(nil), problem: NewLabel("")}
	d.problem.Color, d.problem.Shrink = theme.Error, true
	d.where = NewEntry(d.enter)
	d.list = NewRows(func() int { return len(d.entries) }, d.line)
	d.list.OnTapped, d.list.OnDouble = d.tapped, d.doubled
	d.name.PlaceHolder = "A name, or a whole path"
	d.name.Reset(choice.Name)
	d.name.OnTyped = func(string) { d.list.Refresh() }

	home, _ := os.UserHomeDir()
	bar := Row(4,
		NewIconButton("up", "Folder above", func() { d.report(d.enter(filepath.Dir(d.Dir))) }),
		NewIconButton("home", "Home folder", func() { d.report(d.enter(home)) }),
		Grow(d.where))
	verb := "Open"
	if d.Save {
		verb = "Save"
		bar.Add(NewButton("New folder", "folder", d.newFolder))
	}
	d.Dir, _ = filepath.Abs(d.Dir)
	if d.enter(d.Dir) != nil {
		d.report(d.enter(home))
	}
	body := Column(8, bar, Grow(Sized(560, 280, Box(theme.Canvas, Pad(0, 3, d.list)))),
		Row(8, NewDimLabel("Name"), Grow(d.name)), d.problem)
	d.popup = ShowDialog(c, cmp.Or(d.Title, verb), body, Cancel(), Choice{Label: cmp.Or(d.Verb, verb), Look: Primary, Check: d.accept})
	d.popup.Lead(d.name)
}

func (d *fileDialog) listed(name string) bool {
	return len(d.Endings) == 0 || slices.ContainsFunc(d.Endings, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(name), ending)
	})
}

func (d *fileDialog) resolve(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(d.Dir, path)
}

// enter lists a folder, its folders first.
func (d *fileDialog) enter(dir string) error {
	dir = d.resolve(dir)
	found, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var dirs, files []fileEntry
	for _, f := range found {
		isDir := f.IsDir()
		if f.Type()&fs.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(dir, f.Name()))
			isDir = err == nil && info.IsDir()
		}
		switch {
		case strings.HasPrefix(f.Name(), "."):
		case isDir:
			dirs = append(dirs, fileEntry{f.Name(), true})
		case d.listed(f.Name()):
			files = append(files, fileEntry{f.Name(), false})
		}
	}
	d.Dir, d.entries = dir, append(dirs, files...)
	d.where.Reset(dir)
	d.list.Reveal(0)
	return nil
}

func (d *fileDialog) line(i int) Line {
	if e := d.entries[i]; !e.isDir {
		return Line{Text: e.name, Icon: "file", Selected: e.name == d.name.Text}
	}
	return Line{Text: d.entries[i].name, Icon: "folder", IconColor: theme.Accent}
}

func (d *fileDialog) tapped(i int) {
	if e := d.entries[i]; !e.isDir {
		d.name.Reset(e.name)
		d.list.Refresh()
	}
}

func (d *fileDialog) doubled(i int) {
	if e := d.entries[i]; e.isDir {
		d.report(d.enter(e.name))
		return
	}
	d.tapped(i)
	d.accept()
}

func (d *fileDialog) report(err error) {
	if err == nil {
		d.problem.SetText("")
		return
	}
	d.problem.SetText(err.Error())
}

func (d *fileDialog) newFolder() {
	Prompt(d.canvas, "New folder", "", "", "Create", func(name string) error {
		if err := os.Mkdir(d.resolve(name), 0o777); err != nil {
			return err
		}
		return d.enter(name)
	})
}

// accept acts on the typed name. It closes the dialog itself, so it always tells the button not to.
func (d *fileDialog) accept() bool {
	typed := strings.TrimSpace(d.name.Text)
	if typed == "" {
		d.report(errors.New("choose a file, or type its name"))
		return false
	}
	path := d.resolve(typed)
	if d.enter(path) == nil {
		d.name.Reset(d.Name)
		d.name.SelectAll()
		return false
	}
	if d.Save && !d.listed(path) {
		path += d.Endings[0]
	}
	choose := func() {
		d.popup.Close()
		d.OnChosen(path)
	}
	_, err := os.Stat(path)
	_, dirErr := os.Stat(filepath.Dir(path))
	if dirErr != nil && d.Save && !filepath.IsAbs(typed) {
		dirErr = os.Mkdir(filepath.Dir(path), 0o777)
	}
	switch {
	case dirErr != nil:
		d.report(fmt.Errorf("there is no folder %s", filepath.Dir(path)))
	case d.Save && err == nil:
		Ask(d.canvas, "Replace "+filepath.Base(path)+"?", "A file of that name is there already. What it holds will be lost.",
			Cancel(), Choice{Label: "Replace", Look: Primary, Do: choose})
	case d.Save || err == nil:
		choose()
	default:
		d.report(fmt.Errorf("there is no file %s", path))
	}
	return false
}
