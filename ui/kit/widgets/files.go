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

	"diorama/ui/kit/theme"
)

// FileChoice describes a file dialog. The dialog only chooses a path: it never opens or writes the file.
// It does make the folder that a file is to be saved in.
type FileChoice struct {
	Title string
	Verb  string // on the button; "Open" or "Save" if empty
	Dir   string // where it starts; the working directory if empty
	Name  string // the name to suggest
	// Endings limits the files that are listed, as in ".png". On saving, a name with none of them gets
	// the first.
	Endings []string
	// Save takes a name that is not there yet, and asks before it takes one that is.
	Save bool
	// OwnFolder offers, switched on, to save in a new folder that is named after the file.
	OwnFolder bool
	OnChosen  func(path string)
}

type fileDialog struct {
	FileChoice
	canvas       fyne.Canvas
	popup        *Popup
	entries      []fileEntry
	list, places *Rows
	current      int // the entry that is chosen, or -1
	empty        *Hint
	ownFolder    *Check
	where, name  *Entry
	problem      *Label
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
	d.name.OnTyped, d.name.OnKey = d.typed, d.key
	d.empty = NewHint("folder", "There is nothing to choose in this folder.")
	d.ownFolder = NewCheck("In a new folder of that name, with its art and sounds", nil)
	d.ownFolder.On, d.ownFolder.Hidden = d.OwnFolder, !d.OwnFolder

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
	shortcuts := places(d.Dir)
	d.places = NewRows(func() int { return len(shortcuts) }, func(i int) Line {
		line := shortcuts[i]
		line.Selected = line.Tip == d.Dir
		return line
	})
	d.places.OnTapped = func(i int) { d.report(d.enter(shortcuts[i].Tip)) }
	if d.enter(d.Dir) != nil {
		d.report(d.enter(home))
	}
	body := Column(8, bar, Grow(Row(8, Sized(140, 0, d.places), Grow(Sized(500, 260, Box(theme.Canvas, Pad(0, 3, Grow(d.list, d.empty))))))),
		Row(8, NewDimLabel("Name"), Grow(d.name)), d.ownFolder, d.problem)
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
		return fmt.Errorf("cannot open %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	slices.SortStableFunc(found, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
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
	d.Dir, d.entries, d.current = dir, append(dirs, files...), -1
	SetVisible(d.empty, len(d.entries) == 0 && !d.Save)
	d.places.Refresh()
	d.where.Reset(dir)
	d.list.Reveal(0)
	return nil
}

func (d *fileDialog) line(i int) Line {
	line := Line{Text: d.entries[i].name, Icon: "file", Selected: i == d.current}
	if d.entries[i].isDir {
		line.Icon, line.IconColor = "folder", theme.Accent
	}
	return line
}

// tapped chooses an entry. A folder leaves the name as it is, and Return then enters it.
func (d *fileDialog) tapped(i int) {
	if d.current = i; !d.entries[i].isDir {
		d.name.Reset(d.entries[i].name)
		d.name.SelectAll()
	}
	d.list.Reveal(i)
}

// typed brings the first entry that starts with the text into view.
func (d *fileDialog) typed(text string) {
	d.current = -1
	d.list.Reveal(max(slices.IndexFunc(d.entries, func(e fileEntry) bool {
		return strings.HasPrefix(strings.ToLower(e.name), strings.ToLower(text))
	}), 0))
}

func (d *fileDialog) key(e *fyne.KeyEvent) bool {
	by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[e.Name]
	if by != 0 && len(d.entries) > 0 {
		d.tapped(min(max(d.current+by, 0), len(d.entries)-1))
	}
	return by != 0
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

// stem returns a name without its ending.
func (d *fileDialog) stem(name string) string {
	for _, ending := range d.Endings {
		if strings.HasSuffix(strings.ToLower(name), ending) {
			return name[:len(name)-len(ending)]
		}
	}
	return name
}

// accept acts on the typed name. It closes the dialog itself, so it always tells the button not to.
func (d *fileDialog) accept() bool {
	if d.current >= 0 && d.entries[d.current].isDir {
		d.doubled(d.current)
		return false
	}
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
	if d.ownFolder.On && typed == filepath.Base(typed) && d.current < 0 {
		path = filepath.Join(d.Dir, d.stem(filepath.Base(path)), filepath.Base(path))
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
