package uses

import (
	"iter"
	"path"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Update gives today's names, in place, to a file that was written before some renames, as one from another branch is.
// The file is the scene or one that it includes. Where needs its File and Exists. It reports whether a definition changed.
func (f *FormerNames) Update(file *record.Scene, where Where) (redefined bool) {
	if len(f.today)+len(f.moves) == 0 {
		return false
	}
	before := file.Definitions
	if file == f.scene {
		f.updateDeclarations()
	}
	u := f.newUpdater(file, where)
	walk := Walk{Registry: f.registry, Change: u.change, Reads: u.mayHold}
	// A field is known only once its component is, and a member once its field is, so each pass goes a step deeper.
	for range record.MaxDepth {
		changes := walk.header(file)
		for t := range file.Records {
			if !MayHold(t, u.mayHold) {
				continue
			}
			if to, changed := walk.Thing(*t); changed {
				changes.Records = append(changes.Records, ChangedRecord{t, to})
			}
		}
		if !changes.Any() {
			break
		}
		changes.Apply(file)
		f.scene.BlueprintsChanged()
	}
	return !slices.EqualFunc(before, file.Definitions, value.Value.Same)
}

// updateDeclarations renames a variable or an input that the scene declares under its former name,
// where an included file remembers the rename and asks for today's.
func (f *FormerNames) updateDeclarations() {
	for _, file := range f.scene.Included {
		for _, old := range file.Scene.Renames {
			r := f.today[nameOf(old.Kind, "", "", old.From)]
			if (r.Kind == record.RenameVariable || r.Kind == record.RenameInput) && !f.knows(r, r.To) && f.asksFor(file.Scene, r) {
				renamer := NewRenamer(f.registry, r, Where{})
				f.scene.Variables, f.scene.Settings = renamer.Variables(f.scene.Variables), renamer.Settings(f.scene.Settings)
				f.variables = nil
			}
		}
	}
}

func (f *FormerNames) asksFor(file *record.Scene, r record.Rename) (asks bool) {
	Walk{Registry: f.registry, Reads: Containing(Keyword(record.Rename{From: r.To})), Change: func(m record.Mention) string {
		asks = asks || m.Kind == r.Kind && m.Form == record.Plain && sameName(r.Kind, m.Text, r.To)
		return m.Text
	}}.Scene(file)
	return asks
}

// updater is the Change that makes all the remembered renames in one file.
type updater struct {
	*FormerNames
	file     *record.Scene
	where    Where
	byWord   map[string][]record.Rename // by their Keywords in lower case
	renamers map[record.Rename]*Renamer // nil for one that does not apply
	paths    map[string]string
	anyPath  bool // the file lies in a folder that has moved, so its paths need not name what moved
}

func (f *FormerNames) newUpdater(file *record.Scene, where Where) *updater {
	u := &updater{FormerNames: f, file: file, where: where, byWord: map[string][]record.Rename{},
		renamers: map[record.Rename]*Renamer{}, paths: map[string]string{}}
	add := func(r record.Rename) {
		word := strings.ToLower(Keyword(r))
		u.byWord[word] = append(u.byWord[word], r)
	}
	for _, r := range f.today {
		add(r)
	}
	for _, r := range f.moves {
		add(r)
		u.anyPath = u.anyPath || Moved(r, where.File) != where.File
	}
	return u
}

// within yields the renames whose Keyword a text holds.
func (u *updater) within(text string) iter.Seq[record.Rename] {
	return func(yield func(record.Rename) bool) {
		each := func(word string) bool {
			return !slices.ContainsFunc(u.byWord[strings.ToLower(word)], func(r record.Rename) bool { return !yield(r) })
		}
		for word := range strings.FieldsFuncSeq(text, isNoLetter) {
			if !each(word) {
				return
			}
		}
		each("")
	}
}

func (u *updater) mayHold(text string) bool {
	for range u.within(text) {
		return true
	}
	return u.anyPath && strings.Contains(text, ".")
}

func (u *updater) change(m record.Mention) string {
	switch {
	case m.Form != record.Plain && m.Form != record.Guessed, m.Kind == "":
		return m.Text
	case m.Kind == record.RenameFile:
		return u.path(m.Text)
	case m.Kind != record.RenameThing:
		if r, renamed := u.today[nameOf(m.Kind, m.In, m.Of, m.Text)]; renamed && u.renamer(r) != nil {
			return r.To
		}
		return m.Text
	}
	for r := range u.within(m.Text) {
		if r.Kind == record.RenameComponent || r.Kind == record.RenameThing && (m.In != "" || u.onlyPlaces(r.In)) {
			if renamer := u.renamer(r); renamer != nil {
				m.Text = renamer.selector(m)
			}
		}
	}
	return m.Text
}

// onlyPlaces reports whether the file is a level that takes a blueprint from elsewhere. The selectors
// of a shared file may be meant for the Things of any scene.
func (u *updater) onlyPlaces(blueprint string) bool {
	_, origin := u.scene.Blueprint(blueprint)
	return origin != "" && u.file == u.scene && len(u.file.Root.Children) > 0
}

func (u *updater) renamer(r record.Rename) *Renamer {
	renamer, seen := u.renamers[r]
	if !seen {
		if u.applies(r) {
			renamer = NewRenamer(u.registry, r, Where{Scene: u.scene})
		}
		u.renamers[r] = renamer
	}
	return renamer
}

func (u *updater) path(text string) string {
	if len(u.moves) == 0 || IsAbsolute(text) {
		return text
	}
	changed, seen := u.paths[text]
	if !seen {
		folder := path.Dir(u.where.File)
		old := path.Join(folder, strings.ReplaceAll(text, `\`, "/"))
		changed = text
		if now := MovedTo(u.moves, old, u.where.Exists); now != old {
			changed = Relative(folder, now)
		}
		u.paths[text] = changed
	}
	return changed
}
