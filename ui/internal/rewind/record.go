package rewind

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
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

// Expect picks a value, named as a card's row names it, for the test to expect. The last one picked comes first.
func (r *Recorder) Expect(id edit.ID, path string) {
	if e, ok := target(r.ed, id, path); ok {
		others := slices.DeleteFunc(r.picked, func(other playtest.Expectation) bool { return other == e })
		r.picked = slices.Insert(others, 0, e)
	}
}

// mostOffers bounds the dialog's rows. Any other variable can be picked from its own row.
const mostOffers = 40

// offers lists the values that were picked, and then likely ones: the selection's place and the
// variables. Those start switched on only if nothing was picked.
func (r *Recorder) offers() (offers []*offer) {
	r.game.At(r.game.Frame(), func(w *world.World) {
		all := slices.Concat(r.picked, r.last)
		for _, name := range w.VarNames()[:min(len(w.VarNames()), mostOffers)] {
			all = append(all, playtest.Expectation{Path: name})
		}
		for i, e := range all {
			v, err := play.Read(w, e.Thing, e.Path)
			if err == nil && !slices.Contains(all[:i], e) && (e.Thing == 0 || w.Thing(e.Thing).Alive()) {
				offers = append(offers, newOffer(w, e, v, i < len(r.picked) || len(r.picked) == 0))
			}
		}
	})
	return offers
}

// claims reads the offers that are switched on.
func (r *Recorder) claims(offers []*offer) (claims []playtest.Claim, err error) {
	r.game.At(r.game.Frame(), func(w *world.World) {
		for _, o := range offers {
			if o.on && err == nil {
				var claim playtest.Claim
				claim, err = o.claim(w)
				claims = append(claims, claim)
			}
		}
	})
	if len(claims) == 0 {
		return nil, errors.New("switch on at least one value to expect")
	}
	return claims, err
}

// freeName returns a name for a test that no file beside the scene has.
func (r *Recorder) freeName() string {
	stem := r.first.Title()
	if len(r.picked) > 0 {
		stem += " " + field.LastName(r.picked[0].Path)
	}
	stem = strings.Join(strings.FieldsFunc(stem, func(c rune) bool { return c == ' ' || strings.ContainsRune(notInNames, c) }), "-")
	name := cmp.Or(stem, "test")
	for n := 2; r.isTaken(name); n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

const notInNames = `\/:*?"<>|`

// Path returns where the test of a name is kept: beside the scene.
func (r *Recorder) Path(name string) string {
	return filepath.Join(r.first.Folder(), name+playtest.Extension)
}

func (r *Recorder) isTaken(name string) bool {
	_, err := os.Stat(r.Path(name))
	return err == nil
}

func (r *Recorder) checkName(name string) error {
	switch {
	case name == "" || strings.ContainsAny(name, notInNames):
		return fmt.Errorf("the test needs a name, with none of %s in it", notInNames)
	case r.isTaken(name):
		return fmt.Errorf("there is a test called %s already", name)
	}
	return nil
}

// Ask pauses the game and asks what the test is to expect, and what it is called. The first value has the keyboard.
func (r *Recorder) Ask(c fyne.Canvas, chosen func(name string, claims []playtest.Claim)) {
	const title = "Save as play-test"
	r.ed.SetPaused(true)
	offers := r.offers()
	if len(offers) == 0 {
		widgets.Inform(c, title, "A test must expect something. In play, select a Thing, or choose “Say what it should be” in the menu of any row.")
		return
	}
	var dialog *widgets.Popup
	var entries []*widgets.Entry
	rows := widgets.Column(4)
	for _, o := range offers {
		entries = append(entries, o.entry)
		rows.Add(o.row)
	}
	entry, reason := widgets.NewEntry(nil), widgets.NewParagraph("", theme.Error)
	entry.Reset(r.freeName())
	reason.Hide()
	var name string
	var claims []playtest.Claim
	collect := func() bool {
		var err error
		name = strings.TrimSuffix(strings.TrimSpace(entry.Text), playtest.Extension)
		if claims, err = r.claims(offers); err == nil {
			err = r.checkName(name)
		}
		if err != nil {
			reason.SetText(err.Error())
			reason.Show()
			dialog.Refresh()
		}
		return err == nil
	}
	const width = 560
	words := widgets.NewParagraph("The test plays your input up to "+clock(r.game.Frame(), 2)+" and then expects these values. "+
		"If one is wrong, type what it should be: the test then fails until the bug is mended. The scene is saved first.", theme.Dim)
	body := widgets.Column(10, widgets.Sized(width, words.HeightAt(width), words),
		widgets.Sized(width, min(rows.MinSize().Height, 7*(theme.RowHeight+4)), container.NewVScroll(rows)),
		widgets.Row(8, widgets.NewDimLabel("Call it"), widgets.Grow(entry)), reason)
	dialog = widgets.ShowDialog(c, title, body, widgets.Cancel(), widgets.Choice{Label: "Save", Look: widgets.Primary, Check: collect, Do: func() {
		r.picked = nil
		chosen(name, claims)
	}})
	dialog.Lead(append(entries, entry)...)
}
