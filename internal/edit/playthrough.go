package edit

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Playthrough is a game in play, with what was changed in it by hand. It follows the game from scene to
// scene, and gives it each one as its Document stands.
type Playthrough struct {
	project *Project
	history *history
	notices *notices

	game   *play.Game
	paused bool
	first  *Document
	doc    *Document // the scene that is playing
	// scenes holds those that the game has been given, by the path that it knows them by.
	scenes map[string]*playedScene
	tweaks []Tweak

	// journal is of the tick on show, once someone has asked for it. Stepping is the visit on show there, from 1, or 0.
	journal  *flow.Journal
	stepping int

	// cameFrom and blueprint are what was on show when play began.
	cameFrom  *Document
	blueprint string

	revision, generation uint32 // of the game's World, at the last notice
	errors               int
}

type playedScene struct {
	doc     *Document
	edition int                 // of the Document, when the game last read it
	added   []*record.Blueprint // one for each Thing that was added by hand
}

func startPlaythrough(first *Document, options play.Options) (_ *Playthrough, err error) {
	p := &Playthrough{project: first.project, history: first.history, notices: first.notices, doc: first, first: first}
	played := &playedScene{doc: first}
	p.scenes = map[string]*playedScene{first.Path(): played}
	options.Scene, options.Path, options.Assets, options.Record = played.read(), first.Path(), first.assets, true
	options.Open = p.open
	p.game, err = play.New(options)
	return p, err
}

// open gives the game a scene. One that cannot be read is left to the game, which says why.
func (p *Playthrough) open(path string) (*record.Scene, error) {
	if p.scenes[path] == nil {
		d, err := p.project.Document(p.project.sinceFirstSave(path))
		if err != nil {
			return nil, nil
		}
		p.scenes[path] = &playedScene{doc: d}
		for _, problem := range d.Problems() {
			p.history.console.log(d.Locate(problem))
		}
	}
	return p.scenes[path].read(), nil
}

// read returns the Document's records with the blueprints of what was added in this play.
func (s *playedScene) read() *record.Scene {
	s.doc.includes.catchUp()
	s.edition = s.doc.edition
	all := s.doc.withoutThings()
	all.Blueprints, all.Root = slices.Concat(all.Blueprints, s.added), s.doc.scene.Root
	return all
}

func (p *Playthrough) scene() *playedScene { return p.scenes[p.game.ScenePath()] }

// catchUp gives the game the latest definitions, flows, blueprints and settings.
func (p *Playthrough) catchUp() {
	outdated := false
	for _, s := range p.scenes {
		s.doc.includes.catchUp()
		outdated = outdated || s.edition != s.doc.edition
		s.edition = s.doc.edition
	}
	if !outdated {
		return
	}
	if err := p.game.Reopen(); err != nil {
		p.history.warn(diag.Place{}, "the game goes on without this change: %v", err)
		p.history.logWarnings()
	}
	p.notices.note(Ticked)
}

// moved notes what has become of the game's World.
func (p *Playthrough) moved() {
	p.journal, p.stepping = nil, 0
	if s := p.scene(); s != nil {
		p.doc = s.doc
	}
	if w := p.World(); p.revision != w.Revision() || p.generation != w.Generation() {
		p.revision, p.generation, p.notices.pruneDue = w.Revision(), w.Generation(), true
		p.notices.note(Tree)
	}
	if n := p.game.Log().Errors(); n != p.errors {
		p.errors = n
		p.notices.note(Console)
	}
	p.notices.note(Ticked)
}

// First returns the scene that play began with.
func (p *Playthrough) First() *Document { return p.first }

// World returns the game's World.
func (p *Playthrough) World() *world.World { return p.game.World() }

// Thing returns the living Thing of the game that has an ID, or nil.
func (p *Playthrough) Thing(id ID) *world.Thing { return thingOf(p.World(), p.doc, id) }

// IDOf returns the ID of a Thing of the game, or 0 for nil.
func (p *Playthrough) IDOf(t *world.Thing) ID { return idOf(t, p.doc) }

func (p *Playthrough) shows(id ID) bool { return p.Thing(id) != nil }

// Count returns how many Things the game has.
func (p *Playthrough) Count() int { return p.World().Count() }

// Children returns the Things below one, with those that were spawned.
func (p *Playthrough) Children(id ID) []ID {
	if t := p.Thing(id); t != nil {
		return idsIn(p, t.Children())
	}
	return p.doc.Children(id)
}

// Parent returns the Thing above one, or 0.
func (p *Playthrough) Parent(id ID) ID {
	if t := p.Thing(id); t != nil {
		return p.IDOf(t.Parent())
	}
	return p.doc.Parent(id)
}

// Name returns a Thing's name, which may be "".
func (p *Playthrough) Name(id ID) string {
	if t := p.Thing(id); t != nil {
		return t.Name()
	}
	return p.doc.Name(id)
}

// Record returns what a Thing was authored as, or nil. For one that was spawned, that is its counterpart in the blueprint.
func (p *Playthrough) Record(id ID) *record.Thing {
	if t := p.doc.Record(id); t != nil {
		return t
	}
	t := p.Thing(id)
	if t == nil || t.SpawnedFrom() == "" {
		return nil
	}
	source := p.doc.scene
	if b, _ := source.Blueprint(t.SpawnedFrom()); b == nil {
		source = p.doc.withoutThings()
		source.Blueprints = slices.Concat(source.Blueprints, p.scene().added)
	}
	instance, err := source.Expand(&record.Thing{Blueprint: t.SpawnedFrom()})
	for part := range instance.All {
		if err == nil && part.ID == t.Counterpart() {
			return part
		}
	}
	return nil
}

// SpawnedFrom returns the blueprint that a Thing of the game, or the one that it is a part of, was spawned from.
// It returns "" for the scene's own Things and for those that were added by hand, and outside play.
func (p *Playthrough) SpawnedFrom(id ID) string {
	if p == nil {
		return ""
	}
	t := p.Thing(id)
	if t == nil || slices.ContainsFunc(p.scene().added, func(b *record.Blueprint) bool { return b.ID == t.SpawnedFrom() }) {
		return ""
	}
	return t.SpawnedFrom()
}

// Variables returns the record of the game's variables, with their live values.
func (p *Playthrough) Variables() value.Value {
	w := p.World()
	members := make([]value.Member, len(w.VarNames()))
	for i, name := range w.VarNames() {
		members[i] = value.M(name, w.Vars()[i])
	}
	return value.Record(members...)
}
