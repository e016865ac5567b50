package play

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var saveFormat = format{name: "diorama saved game", noun: "a saved game", version: 2}

func (g *Game) hasSave(slot string) bool {
	_, err := g.savedText(slot)
	return !errors.Is(err, fs.ErrNotExist)
}

// savedText returns what a slot holds at the present frame.
func (g *Game) savedText(slot string) (string, error) {
	if saved := g.now.saves.Get(slot); saved.IsSet() {
		return saved.Str(), nil
	}
	if isKept(slot) {
		return "", fs.ErrNotExist
	}
	return g.disk.original(slot)
}

func checksum(state value.Value) value.Value { return value.Str(strconv.FormatUint(state.Hash(), 16)) }

func (g *Game) save(slot string) error {
	if isKept(slot) {
		return errors.New("that slot holds what is kept between runs")
	}
	state := world.Encode(g.world.Save().With("arrival", g.now.arrival.data()))
	text := saveFormat.text(value.M("slot", value.Str(slot)), value.M("scene", value.Str(g.now.scene)),
		value.M("inProject", value.Bool(g.project() != nil)), value.M("borrowed", value.Strings(g.now.borrowed)),
		value.M("renames", value.Strings(record.Renames(g.now.level.scene.AllRenames()).Marks())),
		value.M("checksum", checksum(state)), value.M("state", state))
	if !g.silent {
		if err := g.disk.write(slot, text); err != nil {
			return err
		}
	}
	g.now.saves = g.now.saves.With(slot, value.Str(text))
	return nil
}

func (g *Game) load(slot string) error {
	file, err := g.readSave(slot)
	if err != nil {
		return err
	}
	state, marks, saved := world.Decode(file.Get("state")), file.Get("renames").Strings(), file.Get("scene").Str()
	if !file.Get("inProject").Bool() {
		saved = path.Join(path.Dir(g.first), saved)
	}
	var ofProject record.Renames
	if p := g.project(); p != nil {
		ofProject = record.RenamesSince(p.Renames, marks)
	}
	moved := func(name string) string {
		for _, r := range ofProject {
			name = uses.Moved(r, name)
		}
		return name
	}
	name := moved(saved)
	l, err := g.open(name)
	if err != nil && g.project() != nil && !g.exists(name) {
		return g.startOver(name, ofProject.Variables(state.Get("vars")))
	}
	if err != nil {
		return err
	}
	renames := record.RenamesSince(l.scene.AllRenames(), marks)
	isFirstFormat, borrowed := file.Get("version").Int() == 1, state.Get("vars")
	if !isFirstFormat {
		borrowed = value.Record()
		for _, variable := range file.Get("borrowed").Strings() {
			borrowed = borrowed.With(variable, value.Null())
		}
	}
	before, was := g.world.Snapshot(), g.now
	since := world.Since{Renames: renames, Reword: g.rewording(saved, renames), Moved: moved, Variables: g.storedVariables()}
	g.now.arrival = arrivalFrom(state.Get("arrival"), renames, moved)
	if g.enter(name, l, renames.Variables(borrowed)); isFirstFormat {
		state = g.world.FromFirstFormat(state, renames)
	}
	if err = g.world.Resume(state, since); err != nil {
		g.world.Restore(before)
		g.now = was
	}
	return err
}

// startOver takes a saved game whose scene has been removed to the start scene, with the game's variables.
func (g *Game) startOver(removed string, variables value.Value) error {
	g.world.Report(diag.Warningf(diag.Place{}, "the saved game was in %s, which has gone, so it goes on from the start scene", removed))
	kept := g.storedVariables()
	for _, name := range g.project().Variables.Keys() {
		kept = kept.With(name, kept.Get(name).Or(world.WithoutHandles(variables.Get(name))))
	}
	return g.changeScene(g.startScene(), arrival{}, func(*record.Scene) value.Value { return kept })
}

// exists reports whether a path from the root leads to anything.
func (g *Game) exists(name string) bool {
	stat := os.Stat
	if files := g.options.FS; files != nil {
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(files, name) }
	}
	_, err := stat(g.file(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// rewording returns what makes some renames in the paths, selectors and names that a game holds, which was saved in a scene.
func (g *Game) rewording(scene string, renames record.Renames) func(component string, values value.Value) value.Value {
	return func(component string, values value.Value) value.Value {
		where := uses.Where{File: scene, Exists: g.exists}
		for _, r := range renames {
			switch walk := uses.NewRenamer(g.world.Registry(), r, where); {
			case r.Kind == record.RenameField || r.Kind == record.RenameMember: // these are keys, and have their present names
			case component != "":
				values = walk.Fields(component, values)
			case r.Kind != record.RenameVariable:
				values = walk.Variables(values)
			}
			where.File = uses.Moved(r, where.File)
		}
		return values
	}
}

func (g *Game) readSave(slot string) (value.Value, error) {
	text, err := g.savedText(slot)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such saved game")
	}
	if err != nil {
		return value.Value{}, err
	}
	file, err := saveFormat.parse(text)
	if err == nil && !checksum(file.Get("state")).Equal(file.Get("checksum")) {
		err = fmt.Errorf("%w: its checksum does not match", errDamaged)
	}
	return file, err
}
