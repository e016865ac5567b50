package edit

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"diorama/internal/safefile"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// ErrNoPath is what Save gives for a scene that has no file yet.
var ErrNoPath = errors.New("the scene has no file yet; save it under a name")

// Bytes returns what Save would write.
func (e *Editor) Bytes() []byte { return scene.Marshal(e.scene, e.registry, e.file.Path) }

// Flattens reports whether saving would rewrite an MMS file that a person laid out, so the window should say so first.
func (e *Editor) Flattens() bool {
	return e.path != "" && !e.disk.written && e.file.HandWritten(e.registry)
}

// Save writes the document to its file, in play too. After an error the old file is whole, and the scene still Modified.
// The scenes nearby that include it, and its play-tests, are saved too, if they use what has been renamed.
func (e *Editor) Save() error {
	if e.path == "" {
		return ErrNoPath
	}
	if err := e.checkOverwrite(); err != nil {
		return err
	}
	return e.SaveAs(e.path)
}

// SaveAs writes the document to a file, as MMS if its name ends in .mms, and makes that its Path. Paths in the scene
// are rewritten to mean the same files. For an example, the files that it comes with are copied beside the new one.
func (e *Editor) SaveAs(path string) error {
	e.finishInput()
	from, files := filepath.Dir(e.file.Path), e.luggage()
	if files != nil {
		if err := e.copyLuggage(files, path); err != nil {
			return err
		}
	}
	if files != nil || e.homeless {
		from = filepath.Dir(path)
	}
	move := scene.NewMove(e.registry, from, filepath.Dir(path))
	saved, moves := e.scene, !sameFile(from, filepath.Dir(path))
	if moves {
		saved = e.rebased(from, filepath.Dir(path))
	}
	var includers []*Editor
	renamed := len(e.renames) > 0 && e.path != "" && sameFile(path, e.path)
	if renamed && slices.ContainsFunc(e.renames, func(o renameOp) bool { return o.Kind != thingName && o.Kind != variable }) {
		includers = e.includers()
	}
	if err := safefile.Stream(path, 0o666, func(out io.Writer) error { return scene.Write(out, saved, e.registry, path) }); err != nil {
		return err
	}
	for _, other := range includers {
		e.passRenamesTo(other)
	}
	if renamed {
		e.passRenamesToTests()
	}
	e.renames = nil
	e.logWarnings()
	e.dropAside()
	relocates := moves || files != nil || e.homeless
	e.path, e.example, e.homeless, e.file.Path, e.file.FS = path, "", false, path, nil
	if relocates {
		e.relocate(move)
		e.leaveGameIn(from, move)
	}
	e.savedState = e.state()
	e.disk = diskState{stamp: stampOf(path), includes: e.includeStamps(), written: true}
	e.disk.known = e.disk.stamp.digest
	e.file.Problems = (&scene.File{Scene: e.emptyStage(), Path: path}).Reinclude(builtin.NewRegistry())
	e.checks.listDone = false
	e.announce(Status | Problems)
	return nil
}

// rebased returns a copy of the document whose own paths start from another folder.
func (e *Editor) rebased(from, to string) *record.Scene {
	s := e.scene.Clone()
	s.Included = nil // they are shared, and are not written
	scene.Rebase(s, e.registry, from, to)
	s.Included = e.scene.Included
	return s
}

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

// relocate rewrites the paths in the document, and in all that undo and redo could bring back, for its new folder.
func (e *Editor) relocate(move scene.Move) {
	seen := map[*record.Thing]bool{}
	moveTree := func(top *record.Thing) {
		for t := range top.Records {
			if !seen[t] {
				seen[t] = true
				move.Thing(t)
			}
		}
	}
	moveHeader := func(h *header) {
		h.include, h.definitions = move.Include(h.include), move.Definitions(h.definitions)
		for _, b := range h.blueprints {
			if b.Object != nil {
				moveTree(b.Object)
			}
		}
	}
	h := headerOf(e.scene)
	moveHeader(&h)
	moveTree(e.scene.Root)
	steps := slices.Concat(e.done, e.undone)
	if e.Playing() {
		steps = append(steps, e.session.undone...)
	}
	for _, s := range steps {
		for _, o := range s.ops {
			switch o := o.(type) {
			case *swapThing:
				moveTree(o.record)
				moveTree(&o.other)
			case *splice:
				for _, t := range o.things {
					moveTree(t)
				}
			case *swapHeader:
				moveHeader(&o.other)
			}
		}
	}
	e.scene.Include, e.scene.Definitions = h.include, h.definitions
	e.useFolder()
	e.reinclude()
	e.buildIndex()
	e.pending.Kinds |= Document | Stage
}
