package edit

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
)

// MoveFile gives a file or a folder another path, and has all that names it follow, as one step.
// Both paths are from the root. It moves on disk when the project is saved.
func (p *Project) MoveFile(from, to string) error {
	from, to = p.Name(p.Path(from)), p.Name(p.Path(to))
	return p.history.Do("Move "+path.Base(from), func() error { return p.move(from, to) })
}

func (p *Project) move(from, to string) error {
	if from == to {
		return nil
	}
	list, err := p.Listing()
	if err != nil {
		return err
	}
	all := slices.Concat(list.Scenes, list.PlayTests, list.Others)
	exists := setOf(all)
	r := &renaming{Rename: record.Rename{Kind: record.RenameFile, From: from, To: to}, project: p, plans: map[*Document]plan{},
		where: uses.Where{Root: p.root, Exists: func(name string) bool { return exists[name] }}}
	moves := func(name string) bool { return uses.Moved(r.Rename, name) != name }
	moving := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !moves(name) })
	if err := p.checkMove(from, to, moving, all); err != nil {
		return fmt.Errorf("cannot move %s: %w", from, err)
	}
	for _, name := range slices.Concat(list.Scenes, list.PlayTests) { // their own paths must follow
		if moves(name) {
			if err := p.load(p.Path(name)); err != nil {
				return fmt.Errorf("cannot move %s: %w", from, p.unreadable(p.Path(name), err))
			}
		}
	}
	first := p.loaded()[0]
	if r.scenes, err = p.scenesWith(first, uses.NewRenamer(first.registry, r.Rename, r.where).Reads); err != nil {
		return fmt.Errorf("cannot move %s: %w", from, err)
	}
	if slices.ContainsFunc(list.Scenes, moves) { // without a project file, a scene's folder would say what its game is
		if err := p.MakeFile(); err != nil {
			return err
		}
	}
	if err := errors.Join(r.make(first), p.followInArt(r, list.Others)); err != nil {
		return err
	}
	for _, name := range moving {
		p.history.apply(&moveFile{p, name, uses.Moved(r.Rename, name)})
	}
	if p.File() == nil || p.IsNew() {
		return nil
	}
	return p.settings.change(func(file *record.Project) { file.Renames = append(file.Renames, r.Rename) })
}

func (p *Project) checkMove(from, to string, moving, all []string) error {
	isHidden := func(step string) bool { return strings.HasPrefix(step, ".") || step == "node_modules" }
	switch {
	case !filepath.IsLocal(from) || from == "." || len(moving) == 0:
		return errors.New("the project has no such file or folder")
	case !filepath.IsLocal(to) || !p.Covers(p.Path(to)):
		return fmt.Errorf("%s is outside the project", to)
	case slices.ContainsFunc(strings.Split(to, "/"), isHidden):
		return fmt.Errorf("%s would be hidden from the project", to)
	case strings.HasPrefix(to, from+"/"):
		return errors.New("it cannot go inside itself")
	case path.Base(to) == record.ProjectFile || from == record.ProjectFile && p.File() != nil:
		return fmt.Errorf("%s marks the root of a project, and stays where it is", record.ProjectFile)
	case moving[0] == from && !strings.EqualFold(path.Ext(from), path.Ext(to)):
		return fmt.Errorf("its name must still end in %s", path.Ext(from))
	}
	for _, name := range moving {
		if target := to + strings.TrimPrefix(name, from); p.taken(p.Path(target)) {
			return fmt.Errorf("there is already a %s", target)
		}
	}
	for above := path.Dir(to); above != "."; above = path.Dir(above) {
		if slices.Contains(all, above) {
			return fmt.Errorf("%s is a file, not a folder", above)
		}
	}
	return nil
}

// artEndings are those of the artists' files that name other files: sheets, maps and tile sets.
var artEndings = strings.Fields(".json .tmx .tsx .tx .tmj .tsj .tj .world .ldtk .ldtkl")

var quotedName = regexp.MustCompile(`"[^"\n]+\.\w+"`)

// followInArt rewrites the paths in sheets and maps. A text in quotes there is a path if it leads to a file.
func (p *Project) followInArt(r *renaming, others []string) error {
	for _, name := range others {
		if !slices.Contains(artEndings, strings.ToLower(path.Ext(name))) || name == record.ProjectFile {
			continue
		}
		f, err := p.readText(p.Path(name))
		if err != nil {
			continue // no game can read it either
		}
		now, unspellable := path.Dir(uses.Moved(r.Rename, name)), false
		text := quotedName.ReplaceAllStringFunc(f.text, func(quoted string) string {
			written := strings.ReplaceAll(strings.Trim(quoted, `"`), `\/`, "/")
			was := path.Join(path.Dir(name), written)
			if !r.where.Exists(was) || path.Join(now, written) == uses.Moved(r.Rename, was) {
				return quoted
			}
			written = relative(p.Path(now), p.Path(uses.Moved(r.Rename, was)))
			unspellable = unspellable || strings.ContainsAny(written, `"&<\`)
			return `"` + written + `"`
		})
		if unspellable {
			return fmt.Errorf("cannot move %s: %s names it, and could not hold a path with \", & or < in it", r.From, name)
		}
		p.applyTexts([]textEdit{{f, text}})
	}
	return nil
}

// load reads a scene or a text file of the project, unless that is done.
func (p *Project) load(path string) error {
	if path == absolute(p.settings.disk.path) {
		return nil
	}
	source, _ := p.moves.source(absolute(path))
	if lower := strings.ToLower(path); strings.HasSuffix(lower, ".scene.json") || scene.KindOf(nil, source) == scene.SceneEntry || p.docs[identity(path)] != nil {
		_, err := p.Document(path)
		return err
	}
	f, err := p.readText(path)
	if err == nil {
		if p.texts[identity(path)] = f; f.disk.modified() { // it was recovered
			p.standIn(path, f.Bytes())
		}
	}
	return err
}
