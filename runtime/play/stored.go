package play

import (
	"errors"
	"io/fs"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// StoredSlot is where Saves holds the stored variables. No game can be saved there.
const StoredSlot = "\x00stored variables"

// optionsSlot is where Saves holds the player's options.
const optionsSlot = "\x00options"

func isKept(slot string) bool { return slot == StoredSlot || slot == optionsSlot }

var (
	storedFormat  = format{name: "diorama stored variables", noun: "a file of stored variables", version: 1}
	optionsFormat = format{name: "diorama options", noun: "a file of options", version: 1}
)

// storedFile is the stored variables as this play found them.
type storedFile struct {
	variables value.Value
	renames   []string // those that its names have been through
}

// readStored returns what an earlier run stored. What is damaged counts as empty.
func (g *Game) readStored() (storedFile, error) {
	text, err := g.disk.original(StoredSlot)
	if errors.Is(err, fs.ErrNotExist) {
		return storedFile{}, nil
	}
	if err != nil {
		return storedFile{}, err
	}
	file, err := storedFormat.parse(text)
	if err != nil {
		return storedFile{}, err
	}
	return storedFile{world.Decode(file.Get("variables")), file.Get("renames").Strings()}, nil
}

// renamed returns the file as it is after those of a project's renames that it has not been through.
func (f storedFile) renamed(p *record.Project) storedFile {
	var ofVariables []record.Rename
	for _, r := range p.Renames {
		if r.Kind == record.RenameVariable {
			ofVariables = append(ofVariables, r)
		}
	}
	renames := record.RenamesSince(ofVariables, f.renames)
	return storedFile{renames.Variables(f.variables), append(renames.Marks(), f.renames...)}
}

// storedAtStart returns the values that an earlier run left in a project's stored variables.
func (g *Game) storedAtStart(p *record.Project) value.Value {
	variables := value.Record()
	if p == nil || len(p.Stored) == 0 {
		return variables
	}
	file, err := g.readStored()
	if err != nil {
		g.world.Report(diag.Warningf(diag.Place{File: g.options.Path}, "the stored variables start afresh, as their file cannot be read: %v", err))
	}
	found := file.renamed(p).variables
	for _, name := range p.Stored {
		if p.Variables.Get(name).IsSet() {
			variables = variables.With(name, found.Get(name))
		}
	}
	return variables
}

// storedText returns the file that holds some values of the stored variables. It keeps the variables
// that this edition of the game does not store, and leaves out those that never left their first value.
// It reports false if the file that this play found says as much, or is not to be replaced.
func (g *Game) storedText(values value.Value) (string, bool) {
	p := g.project()
	if values.Len() == 0 {
		return "", false
	}
	file, err := g.readStored()
	if err != nil && !errors.Is(err, errDamaged) {
		return "", false
	}
	file = file.renamed(p)
	changed := false
	for _, m := range values.Members() {
		if v := world.WithoutHandles(m.Value); !v.Equal(file.variables.Get(m.Key).Or(p.Variables.Get(m.Key))) {
			file.variables, changed = file.variables.With(m.Key, v), true
		}
	}
	return storedFormat.text(value.M("renames", value.Strings(file.renames)), value.M("variables", world.Encode(file.variables))), changed
}

// optionsAtStart returns what the player chose in an earlier run. What cannot be read counts as nothing chosen.
func (g *Game) optionsAtStart() world.Options {
	text, _ := g.disk.original(optionsSlot)
	if file, err := optionsFormat.parse(text); err == nil {
		return world.OptionsFrom(file.Get("options"))
	}
	return world.FirstOptions
}
