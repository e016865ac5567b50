package play

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"

	"diorama/runtime/value"
)

var saveFormat = format{name: "diorama saved game", noun: "a saved game", version: 1}

func (g *Game) hasSave(slot string) bool {
	_, err := g.savedText(slot)
	return !errors.Is(err, fs.ErrNotExist)
}

// savedText returns what a slot holds at the present frame.
func (g *Game) savedText(slot string) (string, error) {
	if saved := g.now.saves.Get(slot); saved.IsSet() {
		return saved.Str(), nil
	}
	if slot == StoredSlot {
		return "", fs.ErrNotExist
	}
	return g.disk.original(slot)
}

func checksum(state value.Value) value.Value { return value.Str(strconv.FormatUint(state.Hash(), 16)) }

func (g *Game) save(slot string) error {
	if slot == StoredSlot {
		return errors.New("that slot holds the stored variables")
	}
	state := g.world.Snapshot().Data()
	text := saveFormat.text(value.M("slot", value.Str(slot)),
		value.M("scene", value.Str(g.fromFirst(g.now.scene))), value.M("checksum", checksum(state)), value.M("state", state))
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
	state, name := file.Get("state"), path.Join(path.Dir(g.first), file.Get("scene").Str())
	l, err := g.open(name)
	if err != nil {
		return err
	}
	before, was, stored := g.world.Snapshot(), g.now, g.storedVariables()
	g.enter(name, l, state.Get("vars"))
	if err := g.world.Resume(state); err != nil {
		g.world.Restore(before)
		g.now = was
		return err
	}
	g.setVariables(stored)
	return nil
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
