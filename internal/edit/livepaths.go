package edit

import (
	"cmp"
	"path/filepath"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// A game reads its files from the folder that it began in, since its history holds paths from there.
// After Save As has moved the document, paths are translated on their way between the two.

// leaveGameIn notes that the document has left a folder, and moves the paths that were entered in this play.
func (e *Editor) leaveGameIn(folder string, move scene.Move) {
	s := e.session
	if s == nil {
		return
	}
	s.folder = cmp.Or(s.folder, folder)
	for _, b := range s.added {
		for t := range b.Object.Records {
			move.Thing(t)
		}
	}
	for i, t := range s.tweaks {
		s.tweaks[i].New = t.slot.moved(move, t.New)
	}
	for _, step := range slices.Concat(e.done, e.undone) {
		for _, o := range step.ops {
			if o, ok := o.(*liveOp); ok {
				o.value, o.at.New = o.at.slot.moved(move, o.value), o.at.slot.moved(move, o.at.New)
			}
		}
	}
}

func (s slot) moved(move scene.Move, v value.Value) value.Value {
	if s.component == "" {
		return v
	}
	return move.Field(s.component, s.spec.Name, v)
}

func (e *Editor) toGame(s slot, v value.Value) value.Value {
	if e.session.folder == "" {
		return v
	}
	return s.moved(scene.NewMove(e.registry, filepath.Dir(e.file.Path), e.session.folder), v)
}

func (e *Editor) fromGame(s slot, v value.Value) value.Value {
	if e.session.folder == "" {
		return v
	}
	return s.moved(scene.NewMove(e.registry, e.session.folder, filepath.Dir(e.file.Path)), v)
}

// sceneForGame returns the document with what was added in this play, and with its paths, and those of
// its includes, as the game reads them.
func (e *Editor) sceneForGame() *record.Scene {
	s := e.withAdded()
	if s.Root = e.scene.Root; e.session.folder == "" {
		return s
	}
	s = s.Clone()
	s.Included = slices.Clone(s.Included)
	for i := range s.Included {
		s.Included[i].Scene = s.Included[i].Scene.Clone()
	}
	scene.Rebase(s, e.registry, filepath.Dir(e.file.Path), e.session.folder)
	return s
}
