package uses

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/world"
)

// Where tells a Renamer about the file that it walks. Any part may be left out.
type Where struct {
	// Scene is the file, with what it includes. It tells a blueprint's Thing from its namesakes.
	Scene *record.Scene
	// File is its path from the root before the Rename, with slashes, and Root that folder on disk. A file's move needs them.
	File, Root string
	// Exists says whether a path from the root is a file before the Rename. Text that has no type counts as a path only then.
	Exists func(name string) bool
}

// Renamer is the Walk that makes one Rename in one file: in each use, and in the declaration if that is there.
// A Thing's own name is not a Mention, so whoever renames one sets that.
type Renamer struct {
	Walk
	rename    record.Rename
	where     Where
	paths     mover
	namesakes *namesakes

	doubts   []diag.Diagnostic
	indirect map[string]bool  // the holders from which code takes a name of this kind
	held     []record.Mention // the old name as text of no known meaning
}

// NewRenamer returns a Renamer. The Registry must still hold the old names.
func NewRenamer(registry *world.Registry, rename record.Rename, where Where) *Renamer {
	r := &Renamer{rename: rename, where: where, indirect: map[string]bool{}}
	r.Walk = Walk{Registry: registry, Change: r.change, Reads: readsFor(rename)}
	switch {
	case rename.Kind == record.RenameFile:
		r.paths = mover{from: path.Dir(where.File), to: path.Dir(Moved(rename, where.File)), moved: rename, exists: where.Exists}
		if where.Root != "" {
			r.paths.root = absolute(where.Root)
		}
		if r.paths.from != r.paths.to {
			r.Reads = hasLiteral
		}
	case rename.Kind == record.RenameThing && rename.In != "" && where.Scene != nil:
		r.namesakes = newNamesakes(where.Scene, rename)
	}
	return r
}

// Keyword returns a word that every use of a Rename's old name holds, in some letter case, however it is quoted.
// A file without it is not changed, unless it moves itself.
func Keyword(r record.Rename) string {
	name := r.From
	if r.Kind == record.RenameFile {
		name = path.Base(name)
	}
	return slices.MaxFunc(append(strings.FieldsFunc(name, isNoLetter), ""), func(a, b string) int { return len(a) - len(b) })
}

// worksOut holds, for each kind, the marks of code that may work out such a name.
var worksOut = map[record.RenameKind][]string{
	record.RenameVariable:  {"vars[", "vars?.["},
	record.RenameField:     {"["},
	record.RenameInput:     {"input."},
	record.RenameBlueprint: {"spawn"},
	record.RenameThing:     {"find", "closest", "getObjects"},
	record.RenameRow:       {"row("},
	record.RenameColumn:    {"tables", "row("},
	record.RenameFile:      {"${", "+"},
}

func readsFor(r record.Rename) func(string) bool {
	holds, marks := Containing(Keyword(r)), worksOut[r.Kind]
	if r.Kind == record.RenameMember {
		marks = r.Members()[:1]
	}
	return func(source string) bool {
		return holds(source) || slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(source, mark) })
	}
}

func isCaseSensitive(kind record.RenameKind) bool {
	return kind == record.RenameVariable || kind == record.RenameThing || kind == record.RenameFile || kind == record.RenameColumn || kind == record.RenameRow
}

// sameName compares two names of a kind as play does.
func sameName(kind record.RenameKind, a, b string) bool {
	if isCaseSensitive(kind) {
		return a == b
	}
	return strings.EqualFold(strings.TrimSpace(a), b)
}

// isOfKind reports whether a Mention is among the names that the renamed one is among.
func (r *Renamer) isOfKind(m record.Mention) bool {
	switch {
	case m.Kind != r.rename.Kind:
		return false
	case m.Kind == record.RenameComponent || m.Kind == record.RenameThing:
		return true
	case m.Form == record.Doubtful && m.In == "" && m.Kind != record.RenamePayload && m.Kind != record.RenameEvent:
		return m.Of == "" || strings.EqualFold(m.Of, r.rename.Of)
	}
	return strings.EqualFold(m.In, r.rename.In) && strings.EqualFold(m.Of, r.rename.Of)
}

func (r *Renamer) change(m record.Mention) string {
	switch kind := r.rename.Kind; {
	case m.Form == record.Indirect:
		if r.isOfKind(m) {
			r.indirect[m.Text] = true
		}
	case m.Kind == "":
		r.untyped(m)
	case kind == record.RenameFile:
		return r.file(m)
	case m.Kind == record.RenameColumn && m.In == "":
		return r.ofItem(m)
	case m.Form == record.Built:
		if r.isOfKind(m) && r.mayBuild(m) {
			r.doubt(m, "code here puts a name together, which may be %s", r.rename.From)
		}
	case m.Form == record.Doubtful:
		if r.renamed(m) != m.Text {
			r.doubt(m, "this may use %s, and cannot be rewritten", r.rename.From)
		}
	default:
		return r.renamed(m)
	}
	return m.Text
}

var tableNamed = regexp.MustCompile(`\btables\.(\w+)`)

// ofItem renames a member of the item that a blueprint is repeated for, if all its items come from the renamed column's table.
func (r *Renamer) ofItem(m record.Mention) string {
	if r.rename.Kind != record.RenameColumn || m.Text != r.rename.From {
		return m.Text
	}
	from := map[string]bool{} // the tables, and "" for any other list
	note := func(top *record.Thing) {
		for t := range top.Records {
			for _, c := range t.Components {
				if list := c.Fields.Fold("bind").Or(c.Fields.Fold("items")); list.IsSet() && strings.EqualFold(c.Fields.Fold("blueprint").Str(), m.Place.Blueprint) {
					from[append(tableNamed.FindStringSubmatch(list.Str()), "", "")[1]] = true
				}
			}
		}
	}
	if s := r.where.Scene; s != nil && m.Place.Blueprint != "" {
		note(s.Root)
		for b := range s.AllBlueprints {
			if b.Object != nil {
				note(b.Object)
			}
		}
	}
	if len(from) == 1 && from[r.rename.In] && m.Form < record.Doubtful {
		return r.rename.To
	}
	if len(from) == 0 || from[""] || from[r.rename.In] {
		r.doubt(m, "item here may be a row of %s, so its %s cannot be rewritten", r.rename.In, r.rename.From)
	}
	return m.Text
}

func (r *Renamer) renamed(m record.Mention) string {
	switch {
	case m.Kind == record.RenameThing:
		return r.selector(m)
	case r.isOfKind(m) && sameName(m.Kind, m.Text, r.rename.From):
		return r.rename.To
	}
	return m.Text
}

func (r *Renamer) untyped(m record.Mention) {
	kind, from := r.rename.Kind, r.rename.From
	switch {
	case m.Of == "" && m.Form == record.Doubtful:
		if strings.EqualFold(m.Text, Keyword(r.rename)) {
			r.doubt(m, "this code has an error, so %s cannot be rewritten in it", from)
		}
	case m.Of == "":
	case kind == record.RenameThing && inSelector(r.rename, m.Text) != m.Text, kind != record.RenameThing && sameName(kind, m.Text, from):
		r.held = append(r.held, m)
	}
}

func (r *Renamer) file(m record.Mention) string {
	text := r.paths.change(m)
	if r.paths.mayBreak(m) {
		r.doubt(m, "code here puts a path together, which cannot follow %s", r.rename.From)
	} else if r.where.File == record.ProjectFile && m.Form == record.Guessed && text == m.Text && r.where.Exists != nil &&
		!r.where.Exists(path.Clean(m.Text)) && path.Base(m.Text) == path.Base(r.rename.From) {
		r.doubt(m, "a variable of the game holds %q, which from some scene may be %s", m.Text, r.rename.From)
	}
	return text
}

func (r *Renamer) selector(m record.Mention) string {
	text := inSelector(r.rename, m.Text)
	switch {
	case text == m.Text || r.rename.Kind != record.RenameThing:
	case m.In != "" && (r.rename.In == "" || r.namesakes != nil && !r.namesakes.isPart(m, text)):
		return m.Text
	case m.In == "" && r.namesakes != nil:
		switch r.namesakes.meantBy(m) {
		case both:
			r.doubt(m, "%s may mean this %s or another of that name", m.Text, r.rename.From)
			return m.Text
		case another:
			return m.Text
		}
	}
	return text
}

// inSelector makes a Rename of a Thing or a component in a selector.
func inSelector(r record.Rename, source string) string {
	if r.Kind != record.RenameThing && r.Kind != record.RenameComponent {
		return source
	}
	if step, bare := ref.Bare(source); bare && step.Name != r.From {
		return source
	}
	selector, err := ref.Parse(source)
	if err != nil {
		return source
	}
	return selector.Rewrite(func(step *ref.Step) {
		switch {
		case r.Kind == record.RenameThing && step.Named && step.Name == r.From:
			step.Name = r.To
		case r.Kind == record.RenameThing || !strings.EqualFold(step.Type, r.From):
		case step.Type[0] != r.From[0]: // it starts with a capital
			step.Type = strings.ToUpper(r.To[:1]) + r.To[1:]
		default:
			step.Type = r.To
		}
	})
}

var builtName = regexp.MustCompile(`#[\pL\pN\pM_\x00-]+`)

// mayBuild reports whether the name that some code puts together may be the old one.
func (r *Renamer) mayBuild(m record.Mention) bool {
	if m.Kind != record.RenameThing {
		return fits(strings.ToLower(m.Text), strings.ToLower(r.rename.From))
	}
	return slices.ContainsFunc(builtName.FindAllString(m.Text, -1), func(name string) bool {
		return strings.Trim(name, "#"+record.Gap) != "" && fits(name[1:], r.rename.From)
	})
}

// fits reports whether a text is a pattern with its Gaps filled in.
func fits(pattern, text string) bool {
	matched, _ := path.Match(globber.Replace(pattern), text)
	return matched
}

var globber = strings.NewReplacer(record.Gap, "*", `\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

func (r *Renamer) doubt(m record.Mention, format string, args ...any) {
	if d := diag.Warningf(m.Place, format, args...); len(r.doubts) == 0 || r.doubts[len(r.doubts)-1] != d {
		r.doubts = append(r.doubts, d)
	}
}

// Doubts returns the places, in all that was walked so far, that may still use the old name and cannot be rewritten.
func (r *Renamer) Doubts() []diag.Diagnostic {
	doubts := slices.Clip(r.doubts)
	if len(r.held) == 0 {
		return doubts
	}
	// The code that takes a name from a field is mostly its component's own, which may be in another file.
	shared := NewRenamer(r.Registry, r.rename, Where{})
	shared.Reads = nil
	for _, def := range r.Registry.List() {
		if def.IsProject() {
			shared.Definition(def.Record)
		}
	}
	for _, m := range r.held {
		if r.indirect[m.Of] || shared.indirect[m.Of] {
			doubts = append(doubts, diag.Warningf(m.Place, "code takes %q from here as a name, so it cannot be rewritten; change it first", m.Text))
		}
	}
	return doubts
}
