package play

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"diorama/runtime/value"
)

// The marks of a saved game's file.
const (
	saveFormat  = "diorama saved game"
	saveVersion = 1
)

// Saves keeps one game's saved games between plays. A slot is any text.
type Saves interface {
	// Read returns an error that is fs.ErrNotExist for an empty slot.
	Read(slot string) ([]byte, error)
	Write(slot string, data []byte) error
}

// savedGame is a slot that this play has saved to.
type savedGame struct {
	first, last int // the frames of its first and last save
	text        string
}

// hasSave gives the same answer whenever a tick is replayed: it asks the disk only once.
func (g *Game) hasSave(slot string) bool {
	existed, asked := g.onDisk[slot]
	if !asked && g.options.Saves != nil {
		_, err := g.options.Saves.Read(slot)
		existed = !errors.Is(err, fs.ErrNotExist)
		g.onDisk[slot] = existed
	}
	saved, ok := g.history.saves[slot]
	return existed || ok && (saved.first < g.frame || saved.first == g.frame && !g.world.Ticking())
}

func checksum(state value.Value) value.Value { return value.Str(strconv.FormatUint(state.Hash(), 16)) }

func (g *Game) save(slot string) error {
	g.hasSave(slot)
	state := g.world.Snapshot().Data()
	text := value.Record(
		value.M("format", value.Str(saveFormat)), value.M("version", value.Int(saveVersion)), value.M("slot", value.Str(slot)),
		value.M("scene", value.Str(g.stage.scene)), value.M("checksum", checksum(state)), value.M("state", state),
	).JSON()
	if g.options.Saves != nil && !g.silent {
		if err := g.options.Saves.Write(slot, []byte(text)); err != nil {
			return err
		}
	}
	saved, ok := g.history.saves[slot]
	if !ok {
		saved.first = g.frame
	}
	saved.last, saved.text = g.frame, string(text)
	g.history.saves[slot] = saved
	return nil
}

func (g *Game) load(slot string) error {
	file, err := g.readSave(slot)
	if err != nil {
		return err
	}
	state, name := file.Get("state"), file.Get("scene").Str()
	before, was := g.world.Snapshot(), g.stage
	if name != g.stage.scene {
		err = g.enter(name, g.carried(name, state))
	}
	if err == nil {
		err = g.world.Resume(state)
	}
	if err != nil {
		g.world.Restore(before)
		g.stage = was
	}
	return err
}

// carried returns the variables of a saved state that its scene does not declare, since they came from another.
func (g *Game) carried(name string, state value.Value) value.Value {
	variables := value.Record()
	if s, err := g.open(name); err == nil {
		for _, key := range state.Get("vars").Keys() {
			if !s.Variables.Get(key).IsSet() {
				variables = variables.With(key, value.Null())
			}
		}
	}
	return variables
}

func (g *Game) readSave(slot string) (value.Value, error) {
	if !g.hasSave(slot) {
		return value.Value{}, errors.New("there is no such saved game")
	}
	saved, ok := g.history.saves[slot]
	if !ok {
		data, err := g.options.Saves.Read(slot)
		if err != nil {
			return value.Value{}, err
		}
		saved.text = string(data)
	}
	file, err := value.Parse(saved.text)
	switch version := file.Get("version").Int(); {
	case err != nil:
		return file, fmt.Errorf("it is damaged: %w", err)
	case file.Get("format").Str() != saveFormat || version < 1:
		return file, errors.New("its file is not a saved game")
	case version > saveVersion:
		return file, fmt.Errorf("a newer Diorama saved it, in format %d; this one reads up to %d", version, saveVersion)
	case !checksum(file.Get("state")).Equal(file.Get("checksum")):
		return file, errors.New("it is damaged: its checksum does not match")
	}
	return file, nil
}
