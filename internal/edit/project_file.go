package edit

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// projectFile is the project's diorama.json.
type projectFile struct {
	project *Project
	disk    diskFile
	record  *record.Project // nil if there is none
}

func (f *projectFile) state() *diskFile { return &f.disk }

func (f *projectFile) Bytes() []byte {
	if f.record == nil {
		return nil
	}
	return scene.MarshalProject(f.record)
}

func (f *projectFile) read() error {
	path := f.project.Path(record.ProjectFile)
	disk, data, err := f.project.readFile(path)
	var file *record.Project
	switch {
	case err != nil && !f.project.taken(path) || err == nil && scene.KindOf(nil, path) == scene.SceneEntry:
	case err != nil:
		return err
	case data == nil && disk.modified(): // the work that was recovered had undone its making
	default:
		if file, _, err = scene.ParseProject(path, data); err != nil {
			return err
		}
	}
	f.disk, f.record = disk, file
	return nil
}

// isNeededIn reports whether a new project's file should go along into a folder. One that only names the game
// stays behind if the folder already belongs to another game.
func (f *projectFile) isNeededIn(folder string) bool {
	if file := f.record; len(file.Include)+file.Settings.Len()+file.Variables.Len() > 0 {
		return true
	}
	if _, inProject := scene.Root(nil, filepath.Join(folder, untitled)); inProject {
		return false
	}
	entries, _ := os.ReadDir(folder)
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return scene.KindOf(nil, filepath.Join(folder, entry.Name())) == scene.SceneEntry
	})
}

// followStart renames the start scene in all that undo and redo could bring back.
func (f *projectFile) followStart(from, to string) {
	h := f.project.history
	for _, s := range slices.Concat(h.done, h.undone) {
		for _, o := range s.ops {
			if o, ok := o.(*swapProject); ok && o.other != nil && o.other.Start == from {
				renamed := *o.other
				renamed.Start, o.other = to, &renamed
			}
		}
	}
}

// swapProject exchanges what the project file holds.
type swapProject struct {
	settings *projectFile
	other    *record.Project
}

func (o *swapProject) file() *diskFile { return &o.settings.disk }

func (o *swapProject) flip() {
	p := o.settings.project
	old, now := o.settings.record, o.other
	o.settings.record, o.other = now, old
	p.history.notices.note(Settings | Problems | Files)
	if !sameTables(old, now) {
		p.recheck()
	}
	if old == nil || now == nil || !slices.Equal(old.Include, now.Include) {
		p.editions.wiring++
	}
	for _, d := range p.docs {
		if has := d.scene.Project; filepath.IsLocal(p.Name(d.Path())) && (has == nil || old != nil && has.ID == old.ID) {
			d.scene.Project, d.checks.renew = now, true
			d.outdate(Settings)
		}
	}
}

// change edits a copy of the project file, making one for a folder that has none, and swaps it in unless nothing differs.
func (f *projectFile) change(edit func(*record.Project)) error {
	file := f.record
	if file == nil {
		if f.project.taken(f.disk.path) {
			return fmt.Errorf("the project file needs the name %s, which a scene has; rename that first", record.ProjectFile)
		}
		file = launch.ProjectFor(f.project.root)
	}
	changed := *file
	changed.Include, changed.Stored, changed.Renames = slices.Clone(file.Include), slices.Clone(file.Stored), slices.Clone(file.Renames)
	if edit(&changed); !bytes.Equal(scene.MarshalProject(&changed), f.Bytes()) {
		f.project.history.apply(&swapProject{f, &changed})
	}
	return nil
}

func (p *Project) changeFile(label string, edit func(*record.Project)) error {
	return p.history.Do(label, func() error { return p.settings.change(edit) })
}

// MakeFile gives a folder that has none a project file, which Save writes.
func (p *Project) MakeFile() error {
	return p.changeFile("Make a project file", func(*record.Project) {})
}

// SetName sets the game's title.
func (p *Project) SetName(name string) error {
	return p.changeFile("Rename the game", func(file *record.Project) { file.Name = strings.ToValidUTF8(name, "\uFFFD") })
}

// SetStart says which scene the game starts with, by its path from the root.
func (p *Project) SetStart(name string) error {
	d, err := p.Document(p.Path(name))
	if err != nil {
		return err
	}
	return p.changeFile("Set the start scene", func(file *record.Project) { file.Start = p.Name(d.Path()) })
}

// SetIncludes replaces the files that every scene includes, by their paths from the root. It refuses one that cannot be read.
func (p *Project) SetIncludes(names []string) error {
	names = mapped(names, func(name string) string { return strings.ReplaceAll(name, `\`, "/") })
	for _, name := range names {
		if _, err := p.Document(p.Path(name)); err != nil && name != "" {
			return err
		}
	}
	return p.changeFile("Change the project's includes", func(file *record.Project) { file.Include = names })
}

// Setting returns one of record.Settings as the project file has it.
func (p *Project) Setting(name string) Reading {
	if file := p.settings.record; file != nil {
		return readSetting(name, file.Settings, nil)
	}
	return readSetting(name, value.Value{}, nil)
}

// SetSetting sets one of record.Settings for every scene that does not set its own; an absent value resets it.
func (p *Project) SetSetting(name string, v value.Value) error {
	spec, v, err := checkSetting(name, v)
	if err != nil {
		return err
	}
	return p.changeFile("Set "+spec.Label, func(file *record.Project) { file.Settings = file.Settings.WithAt([]string{spec.Name}, v) })
}

// SetScope says how long one of a scene's variables lasts. One that becomes the game's leaves every scene that
// declared it; one that becomes a scene's is declared in each that uses it.
func (d *Document) SetScope(name string, scope record.Scope) error {
	p, first, was := d.project, d.Variables().Get(name), d.Scene().ScopeOf(name)
	if !first.IsSet() {
		return diag.Unknown("the scene", "variable", name, d.Variables().Keys())
	}
	if scope == was {
		return nil
	}
	return d.history.Do(fmt.Sprintf("Change the scope of %s", name), func() error {
		docs, err := p.mentioning(name, d)
		if err != nil {
			return err
		}
		for _, other := range docs {
			if other != d && !filepath.IsLocal(p.Name(other.Path())) {
				continue
			}
			declared := value.Value{}
			if scope == record.SceneScope && (other == d || other.usesVariable(name)) {
				declared = other.scene.Variables.Get(name).Or(first)
			}
			other.changeHeader(func(h *header) {
				h.variables, h.settings = h.variables.With(name, declared), withoutPersisted(h.settings, name)
			})
		}
		return p.settings.change(func(file *record.Project) {
			file.Stored = slices.DeleteFunc(file.Stored, func(stored string) bool { return stored == name })
			switch file.Variables = file.Variables.With(name, first); scope {
			case record.SceneScope:
				file.Variables = file.Variables.Without(name)
			case record.StoredScope:
				file.Stored = append(file.Stored, name)
			}
		})
	})
}
