package play

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Saves keeps one game's saved games and stored variables between plays. A slot is any text.
type Saves interface {
	// Read returns an error that is fs.ErrNotExist for an empty slot.
	Read(slot string) ([]byte, error)
	// Write replaces what a slot holds. Writing nothing empties it.
	Write(slot string, data []byte) error
}

// storeEvery is the least number of steps between two writes of the stored variables.
const storeEvery = world.TicksPerSecond

// disk is what a play knows of its Saves. The play itself sees only what each slot held when it first
// asked, and what it has saved since, so it replays exactly whatever other programs write.
type disk struct {
	saves   Saves // may be nil
	found   map[string]reading
	written map[string]string // the slots that no longer hold what was found

	// As they were when Saves was last brought in step:
	games, stored value.Value
	options       world.Options
	wait          int // the steps until the stored variables or the options may be written again
}

type reading struct {
	text string
	err  error
}

func newDisk(saves Saves) *disk {
	return &disk{saves: saves, found: map[string]reading{}, written: map[string]string{}}
}

// original returns what a slot held before this play wrote to it.
func (d *disk) original(slot string) (string, error) {
	if d.saves == nil {
		return "", fs.ErrNotExist
	}
	r, asked := d.found[slot]
	if !asked {
		data, err := d.saves.Read(slot)
		r = reading{string(data), err}
		d.found[slot] = r
	}
	return r.text, r.err
}

func (d *disk) write(slot, text string) error {
	if d.saves == nil || d.written[slot] == text {
		return nil
	}
	_, _ = d.original(slot) // takeBack needs it
	err := d.saves.Write(slot, []byte(text))
	if err == nil {
		d.written[slot] = text
	}
	return err
}

// takeBack gives a slot what it held before this play. One that could not be read then stays as it is.
func (d *disk) takeBack(slot string) error {
	if _, changed := d.written[slot]; !changed {
		return nil
	}
	delete(d.written, slot)
	text, err := d.original(slot)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return d.saves.Write(slot, []byte(text))
}

// Flush brings Options.Saves in step with the present frame: it writes the stored variables, and takes
// back what was saved in a future that has been rewound. Step does so by itself, though for stored
// variables at most once a second, and so do Rewind and Stop. Call it when the program may be about to end.
func (g *Game) Flush() {
	g.disk.wait = 0
	g.keepDiskInStep()
}

func (g *Game) keepDiskInStep() {
	d := g.disk
	if d.saves == nil {
		return
	}
	if !d.games.Same(g.now.saves) {
		d.games = g.now.saves
		g.writeGames()
	}
	if d.wait > 0 {
		d.wait--
		return
	}
	if stored := g.storedVariables(); !stored.Equal(d.stored) {
		d.stored, d.wait = stored, storeEvery
		g.writeStored()
	}
	if options := *g.world.Options(); options != d.options {
		d.options, d.wait = options, storeEvery
		g.reportDisk("keep the options", d.write(optionsSlot, optionsFormat.text(value.M("options", options.Data()))))
	}
}

func (g *Game) writeGames() {
	d := g.disk
	for _, slot := range slices.Sorted(maps.Keys(d.written)) {
		if !isKept(slot) && !d.games.Get(slot).IsSet() {
			g.reportDisk("take back a saved game", d.takeBack(slot))
		}
	}
	for _, m := range d.games.Members() {
		g.reportDisk("save the game", d.write(m.Key, m.Value.Str()))
	}
}

func (g *Game) writeStored() {
	d := g.disk
	if text, changed := g.storedText(d.stored); changed {
		g.reportDisk("keep the stored variables", d.write(StoredSlot, text))
	} else {
		g.reportDisk("take back the stored variables", d.takeBack(StoredSlot))
	}
}

func (g *Game) reportDisk(what string, err error) {
	if err != nil {
		g.world.Report(diag.Errorf(diag.Place{}, "cannot %s: %v", what, err))
	}
}
