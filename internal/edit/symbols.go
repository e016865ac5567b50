package edit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/yarn"
)

// Finding names and nodes across the project.

// Symbol is a variable or an input, or an action, a condition or an event.
type Symbol struct {
	Kind     record.RenameKind
	In, Name string // In is the component, if it belongs to one
}

// String spells the Symbol as code does.
func (s Symbol) String() string { return strings.TrimPrefix(s.In+"."+s.Name, ".") }

func (s Symbol) key() Symbol {
	if s.Kind != record.RenameVariable {
		s.In, s.Name = strings.ToLower(s.In), strings.ToLower(s.Name)
	}
	return s
}

var symbolKinds = []record.RenameKind{record.RenameAction, record.RenameCondition, record.RenameEvent, record.RenameVariable, record.RenameInput}

// SymbolOf returns the Symbol that a Mention surely names, if it names one.
func SymbolOf(m record.Mention) (Symbol, bool) {
	return Symbol{m.Kind, m.In, m.Text}, m.Form < record.Doubtful && slices.Contains(symbolKinds, m.Kind)
}

// Found is a place in one of the project's scenes or, with no Doc, in the Place's File or else in the project file.
type Found struct {
	diag.Place
	Doc      *Document
	Declares bool        // it is where a Symbol gets its meaning
	Written  value.Value // the node, if one was looked for
}

// mostSearched is how many entries of the project's folder a search looks at.
const mostSearched = 5000

// searched returns the scene on show, and then the project's others that can be read.
func (e *Editor) searched() []*Document {
	all, _ := e.Project.Lister(mostSearched)() // what cannot be read holds nothing to go to
	for _, name := range all.Scenes {
		_, _ = e.Project.Document(e.Project.Path(name))
	}
	others := slices.DeleteFunc(slices.Clone(e.Project.loaded()), func(d *Document) bool { return d == e.Doc })
	return append([]*Document{e.Doc}, others...)
}

// eachSymbol visits the Symbols in the project. It reads only the code, and the Things, that pass their tests.
func (e *Editor) eachSymbol(code func(string) bool, thing func(*record.Thing) bool, see func(Symbol, Found)) {
	var in *Document
	var holder *record.Thing
	walk := uses.Walk{Registry: e.Doc.Registry(), Reads: code, Change: func(m record.Mention) string {
		if s, is := SymbolOf(m); is {
			if m.Place.Offset, m.Place.ScriptColumn = 0, 0; holder != nil {
				m.Place = in.refs.placeOfSite(site{mention: mention{place: m.Place}, holder: holder})
			}
			see(s, Found{Place: m.Place, Doc: in, Declares: m.Form == record.Declared})
		}
		return m.Text
	}}
	walk.Project(e.Project.File())
	for _, in = range e.searched() {
		in.index.follow()
		holder, walk.Registry = nil, in.Registry()
		walk.Variables(in.scene.Variables)
		walk.Settings(in.scene.Settings)
		walk.Definitions(in.scene.Definitions)
		for holder = range in.scene.Records {
			if thing(holder) {
				walk.Thing(*holder)
			}
		}
	}
}

// Symbols lists those that the project declares, or that its nodes and steps name.
func (e *Editor) Symbols() (list []Symbol) {
	seen := map[Symbol]bool{}
	e.eachSymbol(func(string) bool { return false }, func(t *record.Thing) bool { return t.Flow.IsSet() }, func(s Symbol, _ Found) {
		if !seen[s.key()] {
			seen[s.key()], list = true, append(list, s)
		}
	})
	slices.SortStableFunc(list, func(a, b Symbol) int {
		return cmp.Or(slices.Index(symbolKinds, a.Kind)-slices.Index(symbolKinds, b.Kind), cmp.Compare(a.String(), b.String()))
	})
	return list
}

// UsesOf lists where a Symbol is declared and used, in every scene, dialogue and play-test.
func (e *Editor) UsesOf(symbol Symbol) (list []Found) {
	holds, seen := uses.Containing(uses.Keyword(record.Rename{From: symbol.Name})), map[diag.Place]*Document{}
	e.eachSymbol(holds, func(t *record.Thing) bool { return uses.MayHold(t, holds) }, func(s Symbol, f Found) {
		if in, repeat := seen[f.Place]; s.key() == symbol.key() && (!repeat || in != f.Doc) {
			seen[f.Place], list = f.Doc, append(list, f)
		}
	})
	all, _ := e.Project.Lister(mostSearched)() // what cannot be read holds nothing to go to
	for _, name := range slices.Concat(all.Others, all.PlayTests) {
		for _, line := range slices.Compact(e.linesUsing(symbol, e.Project.Path(name))) {
			list = append(list, Found{Place: diag.Place{File: e.Project.Path(name), Line: line}})
		}
	}
	return list
}

// linesUsing returns the lines on which a file names a Symbol, if it is a dialogue or a play-test that can be read.
func (e *Editor) linesUsing(symbol Symbol, path string) (lines []int) {
	ending := strings.ToLower(filepath.Ext(path))
	if ending != playtest.Extension && (ending != ".yarn" || symbol.Kind != record.RenameVariable) {
		return nil
	}
	f, err := e.Project.readText(path)
	if err != nil || !containing(uses.Keyword(record.Rename{From: symbol.Name}))(f.text) {
		return nil
	}
	if ending == ".yarn" {
		if script, err := yarn.Parse(f.text); err == nil {
			for _, m := range script.Variables {
				if m.Name == symbol.Name {
					lines = append(lines, m.Line)
				}
			}
		}
	} else if test, err := playtest.Parse(path, f.text); err == nil {
		test.Rewrite(f.text, func(words playtest.Words) string {
			return walkWords(e.Doc.watching(func(m record.Mention) {
				if s, is := SymbolOf(m); is && s.key() == symbol.key() {
					lines = append(lines, words.Line)
				}
			}), words)
		})
	}
	return lines
}

// Nodes lists the nodes of every flow and graph in the project.
func (e *Editor) Nodes() (list []Found) {
	for _, d := range e.searched() {
		d.index.follow()
		add := func(graph value.Value, at diag.Place) {
			for id, node := range flow.Nodes(graph) {
				at.Node = id
				list = append(list, Found{Place: at, Doc: d, Written: node})
			}
		}
		for t := range d.scene.Records {
			if t.Flow.IsSet() {
				add(t.Flow, d.refs.placeOfSite(site{mention: mention{place: diag.Place{Member: "flow"}}, holder: t}))
			}
		}
		for _, c := range d.scene.Definitions {
			for _, m := range c.Fold("graphs").Members() {
				add(m.Value, diag.Place{Component: c.Fold("id").Str(), Member: "graphs." + m.Key})
			}
		}
	}
	return list
}

// GoTo reveals what was found, opening its scene if need be. Variables and inputs are on the scene's cards.
func (e *Editor) GoTo(f Found) error {
	if f.Doc != nil && f.Doc != e.Doc && !e.Doc.includes.has(f.Doc) {
		if err := e.Show(f.Doc); err != nil {
			return err
		}
	}
	if f.Record == 0 && f.Component == "" && f.File == "" {
		f.Record = uint64(e.Doc.SceneID())
	}
	e.Reveal(f.Place)
	return nil
}

// Label returns what menus call a Symbol of the scene on show.
func (e *Editor) Label(s Symbol) string {
	def := e.Doc.Registry().Get(s.In)
	if def == nil {
		return s.String()
	}
	return def.Label + " " + field.Title(s.Name)
}
