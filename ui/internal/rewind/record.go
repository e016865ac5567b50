package rewind

import (
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/widgets"
)

// Recorder keeps the latest play, also after Stop, and the values that its test is to expect.
type Recorder struct {
	ed     *edit.Editor
	game   *play.Game
	first  *edit.Document
	picked []playtest.Expectation
	last   []playtest.Expectation // the position of what was last selected in play
}

// NewRecorder returns a Recorder of no play yet.
func NewRecorder(ed *edit.Editor) *Recorder { return &Recorder{ed: ed} }

// Changed follows the Editor.
func (r *Recorder) Changed(c edit.Change) {
	game := r.ed.Game()
	if game == nil || !c.Has(edit.Shown|edit.Selection) {
		return
	}
	if game != r.game {
		*r = Recorder{ed: r.ed, game: game, first: r.ed.Playthrough.First()}
	}
	if selection := r.ed.Selection(); len(selection) == 1 && r.ed.Thing(selection[0]) != nil {
		id := r.ed.Thing(selection[0]).ID()
		r.last = []playtest.Expectation{{Thing: id, Path: "x"}, {Thing: id, Path: "y"}}
	}
}

// Game returns the latest play, or nil.
func (r *Recorder) Game() *play.Game { return r.game }

// First returns the scene that the latest play began with.
func (r *Recorder) First() *edit.Document { return r.first }

// Expect picks a value, named as a card's row names it, for the test to expect.
func (r *Recorder) Expect(id edit.ID, path string) {
	if e, ok := target(r.ed, id, path); ok && !slices.Contains(r.picked, e) {
		r.picked = append(r.picked, e)
	}
}

// offer is an expectation in the dialog.
type offer struct {
	playtest.Expectation
	what, is string
	on       bool
}

// offers lists the values that were picked, and then likely ones: the selection's place and the
// variables. Those start switched on only if nothing was picked.
func (r *Recorder) offers() (offers []offer) {
	r.game.At(r.game.Frame(), func(w *world.World) {
		all := slices.Concat(r.picked, r.last)
		for _, name := range w.VarNames() {
			all = append(all, playtest.Expectation{Path: name})
		}
		for i, e := range all {
			v, err := play.Read(w, e.Thing, e.Path)
			if err != nil || slices.Contains(all[:i], e) || e.Thing != 0 && !w.Thing(e.Thing).Alive() {
				continue
			}
			owner := "vars."
			if e.Thing != 0 {
				owner = w.Thing(e.Thing).Title() + ": "
			}
			offers = append(offers, offer{e, owner + e.Path, short(v), i < len(r.picked) || len(r.picked) == 0})
		}
	})
	return offers
}

// Ask pauses the game and shows what the test can expect. Chosen gets what the designer leaves switched on.
func (r *Recorder) Ask(c fyne.Canvas, chosen func([]playtest.Expectation)) {
	const title = "Save as play-test"
	r.ed.SetPaused(true)
	offers := r.offers()
	if len(offers) == 0 {
		widgets.Inform(c, title, "A test must expect something. In play, select a Thing, or choose “Expect” in the menu of any row, and then save again.")
		return
	}
	on := make([]bool, len(offers))
	for i, o := range offers {
		on[i] = o.on
	}
	box := widgets.Checklist(on, func(i int) widgets.Line { return widgets.Line{Text: offers[i].what, Aside: offers[i].is} })
	var expectations []playtest.Expectation
	collect := func() bool {
		expectations = nil
		for i, o := range offers {
			if on[i] {
				expectations = append(expectations, o.Expectation)
			}
		}
		if len(expectations) == 0 {
			widgets.Toast(c, "Switch on at least one value to expect.")
		}
		return len(expectations) > 0
	}
	words := widgets.Words("The test plays your input up to " + clock(r.game.Frame(), 2) + " and then expects these values. " +
		"Click one to leave it out. The scene is saved first.")
	widgets.ShowDialog(c, title, widgets.Column(8, words, box), widgets.Cancel(),
		widgets.Choice{Label: "Save…", Look: widgets.Primary, Check: collect, Do: func() { chosen(expectations) }})
}
