package edit

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// Other scenes may include this one. They follow its renames when it is saved, since until then its file has the old names.

// renameOp notes that something which other files may name has a new name.
type renameOp struct {
	Member
	to string
}

func (o renameOp) inverse() renameOp {
	if o.Name, o.to = o.to, o.Name; o.Kind == ComponentID {
		o.Component = o.Name
	}
	return o
}

func (o *renameOp) flip(e *Editor) {
	if last := len(e.renames) - 1; last >= 0 && e.renames[last] == o.inverse() {
		e.renames = e.renames[:last]
	} else {
		e.renames = append(e.renames, *o)
	}
	*o = o.inverse()
}

// includers opens the scenes nearby that include this one's file, however indirectly.
func (e *Editor) includers() (list []*Editor) {
	for _, path := range scenesNear(filepath.Dir(e.path)) {
		if text, _ := scene.ReadText(path); !containing("include")(text) || sameFile(path, e.path) {
			continue
		}
		other, err := Open(path)
		if err == nil && slices.ContainsFunc(other.file.Sources(), func(source string) bool { return sameFile(source, e.path) }) {
			list = append(list, other)
		}
	}
	return list
}

// passRenamesTo makes the renames since the last save in another scene, which was opened before that, and saves it.
func (e *Editor) passRenamesTo(other *Editor) {
	err := other.Do("", func() error {
		for _, o := range e.renames {
			other.followRename(o)
		}
		for _, d := range other.warnings {
			d.File, d.Record = other.path, 0
			e.warnings = append(e.warnings, d)
		}
		return nil
	})
	if err == nil && !other.Modified() {
		return
	}
	if problems := other.file.Problems; len(problems) > 0 { // such as comments, which a save drops
		err = errors.New(problems[0].Message)
	} else if other.Flattens() {
		err = errors.New("saving would flatten what was written by hand")
	}
	if err == nil {
		err = other.Save()
	}
	if name := filepath.Base(other.path); err != nil {
		e.warn(diag.Place{}, "%s includes this scene and still uses the old names: %v", name, err)
	} else {
		e.log(diag.Diagnostic{Message: name + " includes this scene, and was saved with the new names"})
	}
}

// followRename takes up a rename that was made in an included file.
func (e *Editor) followRename(o renameOp) {
	switch o.Kind {
	case thingName, variable:
		return
	case blueprintID:
		e.renameBlueprintUses(o.Name, o.to)
		return
	}
	r := renaming{e: e, Member: o.Member, to: o.to}
	definitions := r.rewriteUses()
	for _, file := range e.scene.Included {
		r.declareIn(file.Scene)
	}
	e.setDefinitions(definitions)
	scene.Register(e.scene, e.registry)
	e.warnings = append(e.warnings, r.missed...)
}

func (r *renaming) declareIn(s *record.Scene) {
	for i, d := range s.Definitions {
		if strings.EqualFold(d.Fold("id").Str(), r.Component) {
			s.Definitions[i] = r.declare(d)
		}
	}
}

// warnOfIncluders names the scenes nearby that include this one and mention a name which has just gone from it.
func (e *Editor) warnOfIncluders(name string) {
	if e.path == "" {
		return
	}
	mentions := containing(name)
	for _, other := range scenesNear(filepath.Dir(e.path)) {
		text, _ := scene.ReadText(other)
		if strings.Contains(text, filepath.Base(e.path)) && containing("include")(text) && mentions(text) && !sameFile(other, e.path) {
			e.warn(diag.Place{}, "%s includes this scene and may still use %s; it was not changed", filepath.Base(other), name)
		}
	}
}

func scenesNear(folder string) []string {
	return filesNear(folder, func(path string) bool { return scene.IsMMS(path) || strings.HasSuffix(path, ".json") })
}

// filesNear lists the wanted files in a folder, in the one above it and in those directly below either, as far as that is quick.
func filesNear(folder string, wanted func(path string) bool) (files []string) {
	const mostFolders, mostBytes = 100, 16 << 20
	abs, _ := filepath.Abs(folder)
	folder = cmp.Or(abs, folder)
	folders, bytes := slices.Compact([]string{folder, filepath.Dir(folder)}), int64(0)
	for i, tops := 0, len(folders); i < min(len(folders), mostFolders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			path := filepath.Join(folders[i], entry.Name())
			if i < tops && entry.IsDir() && path != folder && !strings.HasPrefix(entry.Name(), ".") {
				folders = append(folders, path)
			} else if wanted(path) && entry.Type().IsRegular() {
				if info, err := entry.Info(); err == nil && bytes+info.Size() <= mostBytes {
					files, bytes = append(files, path), bytes+info.Size()
				}
			}
		}
	}
	return files
}
