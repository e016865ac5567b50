// Package edit is the model behind the window, the console and "diorama edit".
//
// A Project is a game's files, what they share, and one history of undo. A Document is one scene file's records
// and commands. A Playthrough is a game in play, with what was changed in it by hand. An Editor is where the
// designer is among them: the tabs, the selection, and the Things on show.
//
// Panels hold no state of their own. They read the Editor, issue commands, and redraw on its notices.
// Things are named by ID throughout: the scene's, the parts of instances, the Things inside blueprints,
// and those spawned in play. A command that returns an error has changed nothing.
package edit

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/world"
)

// Editor is one open project. It may be made in any goroutine, and is then for one at a time.
type Editor struct {
	Project *Project
	// Doc is the file on show: the current tab's, the one that holds the open blueprint, or in play the
	// scene that the game has reached. A Shown notice follows when it is another.
	Doc *Document
	// Playthrough is nil outside play.
	Playthrough *Playthrough
	// Things is the Playthrough if there is one, and else Doc.
	Things

	// Speaker, which may be nil, and Seed are given to each game.
	Speaker world.Speaker
	Seed    uint64

	*history
	*notices
	*console
	selection

	tabs []*Document
	tab  *Document
	// selections holds what was selected in each tab that is not on show.
	selections map[*Document][]ID
}

func newEditor(p *Project, first *Document) *Editor {
	h := p.history
	e := &Editor{Project: p, Doc: first, Things: first, Seed: 1, history: h, notices: h.notices, console: h.console,
		tabs: []*Document{first}, tab: first, selections: map[*Document][]ID{}}
	e.selection.editor = e
	h.here, h.goTo, h.notices.settle = func() spot { return spot{e.tab, e.ids} }, e.goTo, e.catchUp
	p.recovery.scene, e.notices.pending = func() string { return e.tab.Path() }, Change{}
	return e
}

// Close is for when the project is given up on purpose: it stops play, and removes
// the copy of unsaved work and the private folder of a project that was never saved.
func (e *Editor) Close() {
	e.Stop()
	e.Project.recovery.close()
}

// Tabs returns the scenes that are open, in order. Callers must not change the slice.
func (e *Editor) Tabs() []*Document { return e.tabs }

// Tab returns the current tab's scene: the one that Play runs.
func (e *Editor) Tab() *Document { return e.tab }

// OpenScene shows one of the project's scene files in a tab.
func (e *Editor) OpenScene(path string) error {
	d, err := e.Project.Document(path)
	if err != nil {
		return err
	}
	return e.Show(d)
}

// Show makes a scene the current tab, adding one for it if need be.
func (e *Editor) Show(d *Document) error {
	if d == e.tab && (d.blueprint == "" && e.Doc == d || e.Playing()) {
		return nil
	}
	if e.Playing() {
		return errPlaying
	}
	e.finishInput()
	e.show(d, d, "")
	e.announce(0)
	return nil
}

// CloseTab takes a scene's tab away, unless it is the only one. Its unsaved changes stay in the Project.
func (e *Editor) CloseTab(d *Document) error {
	i := slices.Index(e.tabs, d)
	if i < 0 || len(e.tabs) == 1 {
		return nil
	}
	rest := slices.Delete(slices.Clone(e.tabs), i, i+1)
	if d == e.tab {
		if err := e.Show(rest[min(i, len(rest)-1)]); err != nil {
			return err
		}
	}
	e.tabs = rest
	e.announce(Files)
	return nil
}

// show puts a file on show, or one of its blueprints, under a tab.
func (e *Editor) show(tab, d *Document, blueprint string) {
	if e.Doc.blueprint == "" {
		e.selections[e.tab] = e.ids
	}
	if !slices.Contains(e.tabs, tab) {
		e.tabs = append(slices.Clip(e.tabs), tab)
	}
	if tab != e.tab {
		e.note(Files | Status)
	}
	e.Doc.blueprint = ""
	e.tab, d.blueprint, e.Things = tab, blueprint, d
	if e.setDoc(d); blueprint == "" {
		e.setSelection(e.selections[tab])
	} else {
		e.setSelection([]ID{d.Root()})
	}
}

func (e *Editor) setDoc(d *Document) {
	if d != e.Doc {
		e.Doc = d
		e.note(Edited | Problems | Status)
	}
	e.note(Shown | Tree)
}

// EditingBlueprint returns the blueprint that is open, or "" while a scene is.
func (e *Editor) EditingBlueprint() string { return e.Doc.blueprint }

// EditBlueprint shows a blueprint in place of the scene, whichever file holds it. With "" it goes back to the scene.
func (e *Editor) EditBlueprint(id string) error {
	owner := e.tab
	if id != "" {
		d, b, err := e.Doc.Blueprints.find(id)
		if err != nil {
			if d, b, _ = e.tab.Blueprints.find(id); b == nil {
				return err
			}
		}
		owner, id = d, b.ID
	}
	switch {
	case id == e.Doc.blueprint && (owner == e.Doc || e.Playing()):
		return nil
	case e.Playing():
		return errPlaying
	}
	e.finishInput()
	e.show(e.tab, owner, id)
	e.announce(0)
	return nil
}

// goTo follows the history. A step that changed nothing in sight brings back the tab in which it was made.
func (e *Editor) goTo(at spot, s *step) {
	inSight := func(d *Document) bool { return s.changes(&d.disk) }
	if s != nil && at.tab != e.tab && !e.Playing() && e.Project.holds(at.tab) && !inSight(e.tab) && !slices.ContainsFunc(e.tab.Included(), inSight) {
		e.show(at.tab, at.tab, "")
	}
	if at.tab == e.tab {
		e.setSelection(at.selection)
	}
}

// catchUp brings all that derives from the documents up to date, before anyone hears of a change.
func (e *Editor) catchUp() {
	if p := e.Playthrough; p != nil {
		if p.catchUp(); p.doc != e.Doc {
			e.setDoc(p.doc)
		}
	}
	d := e.Doc
	d.index.follow()
	if b, origin := d.scene.Blueprint(d.blueprint); d.blueprint != "" && (b == nil || origin != "") {
		e.show(e.tab, e.tab, "")
	} else if d.blueprint != "" {
		d.blueprint = b.ID
	}
	if e.pruneDue {
		e.prune()
	}
}

// Reveal selects the Thing of a place, if it has one, and asks the panels to show the place.
func (e *Editor) Reveal(place diag.Place) {
	if id := ID(place.Record); id != 0 {
		if d, n := e.Project.find(id, e.Doc); n != nil && !e.Playing() {
			if d != e.Doc && (n.blueprint == "" || d != e.tab && !e.tab.includes.has(d)) {
				_ = e.Show(d) // it fails only in play
			}
			_ = e.EditBlueprint(n.blueprint) // it exists, since one of its Things does
		}
		e.Select(id)
	}
	e.pending.Place = place
	e.announce(Revealed)
}

// Top returns the Things at the top of the hierarchy: the scene's, or the object of the blueprint that is open.
func (e *Editor) Top() []ID {
	if e.Doc.blueprint != "" {
		return []ID{e.Doc.Root()}
	}
	return e.Children(e.Doc.Root())
}

// Exists reports whether a Thing is in the document, or is alive in the game.
func (e *Editor) Exists(id ID) bool { return exists(e.Things, id) }

// IDsOf is IDOf for a list. It leaves out the dead.
func (e *Editor) IDsOf(things []*world.Thing) []ID { return idsIn(e.Things, things) }

// Outermost returns those of some Things that are below none of the others, in document order.
// They are the ones that a drag should move.
func (e *Editor) Outermost(ids []ID) []ID { return outermost(e.Things, ids) }

// Find returns the nearest match of a ref as a holder sees it (0 is the Root), or 0.
func (e *Editor) Find(holder ID, selector string) (ID, error) {
	s, err := e.World().Selector(selector)
	if err != nil {
		return 0, err
	}
	return e.IDOf(e.viewpoint(holder).Find(s)), nil
}

// FindAll returns every match of a selector as a holder sees it (0 is the Root), in document order.
func (e *Editor) FindAll(holder ID, selector string) ([]ID, error) {
	s, err := e.World().Selector(selector)
	if err != nil {
		return nil, err
	}
	return e.IDsOf(e.viewpoint(holder).FindAll(s, nil)), nil
}

func (e *Editor) viewpoint(holder ID) *world.Thing {
	if t := e.Thing(holder); t != nil {
		return t
	}
	return e.World().Scene()
}
