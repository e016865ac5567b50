package record

import (
	"slices"

	"diorama/runtime/value"
)

// ProjectFile is the name of the file that marks a project's root.
const ProjectFile = "diorama.json"

// Project is what a project file holds. Like a Value it is replaced, never changed, so scenes share it.
type Project struct {
	Name         string
	ID           string   // tells one game's saves from another's
	Start        string   // the first scene, from the root, with slashes
	Include      []string // from the root, with slashes
	Settings     value.Value
	Variables    value.Value // a record of the game's variables and their first values
	Stored       []string    // the variables that last between runs
	Tables       []TableFile
	Translations string      // the file, from the root, with slashes
	Renames      []Rename    // of the game's variables and inputs, of rows, and of files
	Comments     value.Value // as a Thing's
	Extra        value.Value // a record of the keys that mean nothing here
}

// TableFile is a table's name in code, and its file from the root, with slashes.
type TableFile struct{ Name, Path string }

// FirstTranslations is the file that a project gets for its translations.
const FirstTranslations = "words.csv"

// Table returns one of the Tables, or the zero TableFile.
func (p *Project) Table(name string) TableFile {
	if i := slices.IndexFunc(p.Tables, func(t TableFile) bool { return t.Name == name }); i >= 0 {
		return p.Tables[i]
	}
	return TableFile{}
}

// Scope says how long a variable lasts.
type Scope uint8

// The scopes.
const (
	SceneScope  Scope = iota // until its scene ends, unless the persist setting lists it
	GameScope                // through scenes and restarts, until a new game
	StoredScope              // between runs too
)

// ScopeOf returns the scope of one of AllVariables.
func (s *Scene) ScopeOf(variable string) Scope {
	switch p := s.Project; {
	case p == nil || !p.Variables.Get(variable).IsSet():
		return SceneScope
	case slices.Contains(p.Stored, variable):
		return StoredScope
	}
	return GameScope
}

// AllVariables returns the first values of the project's variables, and then of those that only this scene has.
func (s *Scene) AllVariables() value.Value {
	if s.Project == nil || s.Project.Variables.Len() == 0 {
		return s.Variables
	}
	if s.Variables.Len() == 0 {
		return s.Project.Variables
	}
	all := slices.Clone(s.Project.Variables.Members())
	taken := make(map[string]bool, len(all))
	for _, m := range all {
		taken[m.Key] = true
	}
	for _, m := range s.Variables.Members() {
		if !taken[m.Key] {
			all = append(all, m)
		}
	}
	return value.Record(all...)
}
