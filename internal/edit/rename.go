package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/uses"
)

// One rename, in every file that it reaches. All is worked out first, while the registries have the old names.

// renaming is one rename under way.
type renaming struct {
	record.Rename
	project *Project
	where   uses.Where // all but the file's own part

	scenes []*Document // that it reaches
	plans  map[*Document]plan
}

// plan is what a rename makes of one scene file.
type plan struct {
	uses.Changes
	doubts []diag.Diagnostic
}

func (r *renaming) plan(d *Document) plan {
	if known, ok := r.plans[d]; ok {
		return known
	}
	where := r.where
	where.Scene, where.File = d.Scene(), r.project.Name(d.Path())
	renamer := uses.NewRenamer(d.registry, r.Rename, where)
	changes := renamer.Scene(d.scene)
	r.plans[d] = plan{changes, renamer.Doubts()}
	return r.plans[d]
}

// renameEverywhere makes a Rename of a name that a Document declares or sees, as one step. Taken says whether a scene has the new name already.
func (d *Document) renameEverywhere(rename record.Rename, noun string, taken func(*Document) bool) error {
	r := &renaming{Rename: rename, project: d.project, plans: map[*Document]plan{}}
	if err := r.reach(d); err != nil {
		return fmt.Errorf("cannot rename %s: %w", rename.From, err)
	}
	for _, scene := range r.scenes {
		if taken(scene) {
			return fmt.Errorf("there is already a %s %q%s", noun, rename.To, scene.elsewhere(d))
		}
	}
	return d.history.Do("Rename "+noun+" "+rename.From, func() error { return r.make(d) })
}

// reach finds the scenes that share the name with one. A file shares it with those that include it, and with those
// that it includes if they use it. The whole game shares what the project file declares, and a variable that persists.
func (r *renaming) reach(from *Document) error {
	p := r.project
	mayUse, mayClash := uses.NewRenamer(from.registry, r.Rename, r.where).Reads, containing(r.To)
	related := containing("include")
	if r.Kind == record.RenameVariable || r.Kind == record.RenameInput || r.isInTable() || p.File() != nil && len(p.File().Include) > 0 {
		related = func(string) bool { return true }
	}
	all, err := p.scenesWith(from, func(text string) bool { return (mayUse(text) || mayClash(text)) && related(text) })
	r.scenes = []*Document{from}
	if r.declaredByProject() || slices.ContainsFunc(all, r.persistsIn) {
		r.scenes = append(r.scenes, slices.DeleteFunc(slices.Clone(all), func(d *Document) bool { return !filepath.IsLocal(p.Name(d.Path())) })...)
	}
	reached := setOf(r.scenes)
	for i := 0; i < len(r.scenes); i++ {
		next := slices.DeleteFunc(r.scenes[i].Included(), func(file *Document) bool { return !r.plan(file).matters() })
		if r.plan(r.scenes[i]).matters() {
			next = append(next, slices.DeleteFunc(slices.Clone(all), func(d *Document) bool { return reached[d] || !d.includes.has(r.scenes[i]) })...)
		}
		for _, d := range next {
			if !reached[d] {
				reached[d], r.scenes = true, append(r.scenes, d)
			}
		}
	}
	r.scenes = distinct(r.scenes)
	return err
}

func (p plan) matters() bool { return p.Any() || len(p.doubts) > 0 }

func (r *renaming) persistsIn(d *Document) bool {
	return r.Kind == record.RenameVariable && slices.Contains(d.scene.Setting("persist").Strings(), r.From) && filepath.IsLocal(r.project.Name(d.Path()))
}

func (r *renaming) declaredByProject() bool {
	file := r.project.File()
	return file != nil && (r.isInTable() || r.Kind == record.RenameVariable && file.Variables.Get(r.From).IsSet() ||
		r.Kind == record.RenameInput && file.Settings.At("inputs", r.From).IsSet())
}

func (r *renaming) declaredBy(d *Document) bool {
	switch r.Kind {
	case record.RenameVariable:
		return d.scene.Variables.Get(r.From).IsSet() || r.sharedBy(d)
	case record.RenameInput:
		return d.scene.Settings.At("inputs", r.From).IsSet() || r.sharedBy(d)
	case record.RenameBlueprint:
		return len(r.plan(d).Blueprints) > 0
	case record.RenameComponent:
		return d.Components.index(r.From) >= 0
	}
	return r.Kind != record.RenameFile && !r.isInTable() && d.Components.index(r.In) >= 0
}

// sharedBy reports whether a file uses a name that it leaves to the scenes which include it to declare.
// It remembers the rename for those of them that are on another branch.
func (r *renaming) sharedBy(d *Document) bool {
	return !r.declaredByProject() && r.plan(d).Any() && slices.ContainsFunc(r.scenes, func(other *Document) bool { return other.includes.has(d) })
}

// make changes the scenes, the play-tests and the project file, unless one of them cannot follow.
func (r *renaming) make(from *Document) error {
	p := r.project
	var doubts []diag.Diagnostic
	for _, d := range r.scenes {
		for _, doubt := range r.plan(d).doubts {
			doubts = append(doubts, d.located(doubt))
		}
		if r.plan(d).Any() && d != from && !d.Modified() && d.handWritten() {
			doubts = append(doubts, diag.Warningf(diag.Place{File: d.Path()},
				"it is laid out by hand, and rewriting it would work out its lets and sums; change it in a text editor, or open and save it first"))
		}
	}
	tests, err := p.testsFor(r.Rename, from)
	if err != nil {
		return fmt.Errorf("cannot rename %s: %w", r.From, err)
	}
	file := p.File()
	if r.Kind == record.RenameFile || r.declaredByProject() {
		where := r.where
		where.File = record.ProjectFile
		renamer := uses.NewRenamer(from.registry, r.Rename, where)
		file = renamer.Project(file)
		for _, doubt := range renamer.Doubts() {
			doubt.File = p.settings.disk.path
			doubts = append(doubts, doubt)
		}
	}
	edits, unfollowed := tests.plan(r.inTests())
	spoken, unspoken := r.inDialogue()
	if edits, doubts = slices.Concat(edits, spoken, r.inSheets(from)), slices.Concat(doubts, unfollowed, unspoken); len(doubts) > 0 {
		return p.refusal(r.Rename, doubts)
	}
	declaring := slices.DeleteFunc(slices.Clone(r.scenes), func(d *Document) bool { return !r.declaredBy(d) })
	if file != p.File() {
		byProject := r.declaredByProject() && !r.isInTable()
		err = p.settings.change(func(changed *record.Project) {
			if *changed = *file; byProject && p.worthRemembering(r.Rename, &p.settings.disk, file.Renames) {
				changed.Renames = append(slices.Clip(file.Renames), r.Rename)
			}
		})
	}
	for _, d := range r.scenes {
		d.applyChanges(r.plans[d].Changes)
	}
	for _, d := range declaring {
		d.remember(r.Rename)
	}
	p.applyTexts(edits)
	return err
}

// inTests leaves alone the lines of a test that are about a scene with a name of its own that is spelled the same.
func (r *renaming) inTests() testRename {
	in, reached := testRename{Rename: r.Rename, where: r.where}, setOf(r.scenes)
	hasOwn := func(d *Document) bool { return d != nil && !reached[d] && r.plan(d).Any() }
	if all, _ := r.project.mentioning(uses.Keyword(r.Rename), r.scenes[0]); r.Kind != record.RenameFile && slices.ContainsFunc(all, hasOwn) {
		in.applies = func(scene *Document, _ record.Mention) bool { return reached[scene] }
	}
	return in
}

// located fills in the file and line of a place in this Document.
func (d *Document) located(problem diag.Diagnostic) diag.Diagnostic {
	if problem = d.file.Locate(problem); d.disk.edits > 0 || d.disk.version != 0 {
		problem.Line, problem.Column = 0, 0 // the file is no longer as it was read
	}
	problem.File = d.Path()
	return problem
}

// applyChanges makes what a Walk found, with ops.
func (d *Document) applyChanges(c uses.Changes) {
	for _, changed := range c.Records {
		d.history.apply(&swapThing{d, changed.Record, changed.To})
	}
	d.changeHeader(func(h *header) {
		h.settings, h.variables, h.include, h.definitions = c.Settings, c.Variables, c.Include, c.Definitions
		for i, b := range h.blueprints {
			if id, renamed := c.Blueprints[b]; renamed {
				h.blueprints[i] = &record.Blueprint{ID: id, Object: b.Object, Extra: b.Extra, Pos: b.Pos}
				if d.blueprint == b.ID {
					d.blueprint = id
					d.notices.note(Shown)
				}
			}
		}
	})
}

// remember notes a rename in the file that declares the name, for levels from other branches and for saved games.
func (d *Document) remember(r record.Rename) {
	if d.project.worthRemembering(r, &d.disk, d.scene.Renames) {
		d.changeHeader(func(h *header) { h.renames = append(slices.Clip(h.renames), r) })
	}
}

// worthRemembering reports whether anything outside the editor can know the old name: a name that
// was never saved is forgotten. Built-ins ask for inputs by name, so those always count.
func (p *Project) worthRemembering(r record.Rename, in *diskFile, earlier []record.Rename) bool {
	return r.Kind == record.RenameInput || !p.IsNew() && containing(uses.Keyword(r))(looseText(in.onDisk)) ||
		slices.ContainsFunc(earlier, func(other record.Rename) bool { return other.Kind == r.Kind && strings.EqualFold(other.To, r.From) })
}
