package edit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/world"
)

// Finding the files that a change reaches.

// around returns the scenes and play-tests that a change to a file may reach. With no project file to say
// where the game ends, that is also what lies below the file's own folder, in the one above, and in those beside it.
func (p *Project) around(d *Document) (scenes, tests []string, err error) {
	all, err := p.Listing()
	scenes, tests = mapped(all.Scenes, p.Path), mapped(all.PlayTests, p.Path)
	if p.settings.record != nil || p.IsNew() {
		return scenes, tests, err
	}
	own := d.Folder()
	if !filepath.IsLocal(p.Name(own)) {
		below, _ := scene.List(os.DirFS(own))
		inOwn := func(name string) string { return joined(own, name) }
		scenes, tests = append(scenes, mapped(below.Scenes, inOwn)...), append(tests, mapped(below.PlayTests, inOwn)...)
	}
	for _, path := range neighbours(own) {
		kind := scene.KindOf(nil, path)
		if kind == scene.OtherEntry {
			continue
		}
		if text, _ := scene.ReadText(path); !strings.Contains(text, filepath.Base(d.Path())) { // it is of another game
			continue
		}
		if kind == scene.SceneEntry {
			scenes = append(scenes, path)
		} else {
			tests = append(tests, path)
		}
	}
	return distinctFiles(scenes), distinctFiles(tests), nil
}

// neighbours lists the files in the folder above one, and in those beside it.
func neighbours(own string) (files []string) {
	const mostFolders = 100 // beyond that it is no game's folder, but a home or a drive
	folders := []string{filepath.Dir(own)}
	for i := 0; i < min(len(folders), mostFolders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			switch path := filepath.Join(folders[i], entry.Name()); {
			case strings.HasPrefix(entry.Name(), ".") || path == own:
			case entry.Type().IsRegular():
				files = append(files, path)
			case entry.IsDir() && i == 0:
				folders = append(folders, path)
			}
		}
	}
	return files
}

func distinctFiles(paths []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		key := identity(path)
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}

// scenesWith returns every Document that has been read, after reading those around one whose text passes a test.
// The error names each such file that cannot be read.
func (p *Project) scenesWith(d *Document, wanted func(text string) bool) ([]*Document, error) {
	paths, _, err := p.around(d)
	paths = slices.DeleteFunc(paths, func(path string) bool { return p.docs[identity(path)] != nil })
	docs, faults := make([]*Document, len(paths)), make([]error, len(paths))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		reading.Go(func() error {
			disk, data, err := p.readFile(path)
			if err == nil && wanted(looseText(data)) {
				docs[i], err = p.parse(disk, data)
			}
			if err != nil {
				faults[i] = p.unreadable(path, err)
			}
			return nil
		})
	}
	_ = reading.Wait() // the faults are kept one by one
	for _, read := range docs {
		if read != nil && p.docs[identity(read.Path())] == nil {
			p.adopt(read)
		}
	}
	return p.loaded(), errors.Join(append(faults, err)...)
}

// looseText returns a file's text, or for one that has none, its bytes, in which a name can still be looked for.
func looseText(data []byte) string {
	if text, err := asset.DecodeText(data); err == nil {
		return text
	}
	return string(data)
}

func (p *Project) unreadable(path string, err error) error {
	cause := diag.From(err, diag.Place{})
	at := p.Name(path)
	if cause.Line > 0 && cause.File != "" {
		at = fmt.Sprintf("%s:%d", p.Name(cause.File), cause.Line)
	}
	return fmt.Errorf("%s would have to follow, but cannot be read (%s: %s)", p.Name(path), at, cause.Message)
}

// mentioning returns the Documents around one that may hold a word.
func (p *Project) mentioning(word string, d *Document) ([]*Document, error) {
	return p.scenesWith(d, containing(word))
}

// includers returns a Document and then every scene that includes it, however indirectly.
func (p *Project) includers(d *Document) ([]*Document, error) {
	return p.includersMentioning(d, "")
}

// includersMentioning is includers without those that have not been read and do not hold a word.
func (p *Project) includersMentioning(d *Document, word string) ([]*Document, error) {
	hasWord, includes := containing(word), containing("include")
	all := p.settings.record != nil && len(p.settings.record.Include) > 0
	docs, err := p.scenesWith(d, func(text string) bool { return hasWord(text) && (all || includes(text)) })
	return append([]*Document{d}, slices.DeleteFunc(docs, func(other *Document) bool { return other == d || !other.includes.has(d) })...), err
}

// eachIncluder yields the scenes that include a Document. It reads the whole project only for a file that something does include.
func (d *Document) eachIncluder(yield func(*record.Scene, *world.Registry) bool) {
	p, name := d.project, containing(filepath.Base(d.Path()))
	if direct, _ := p.includersMentioning(d, filepath.Base(d.Path())); len(direct) == 1 && (p.File() == nil || !slices.ContainsFunc(p.File().Include, name)) {
		return
	}
	all, _ := p.includers(d) // what cannot be read gives it nothing
	for _, other := range all[1:] {
		if !yield(other.Scene(), other.registry) {
			return
		}
	}
}

// stateBeside returns what changes with any edit to the project's files but one.
func (p *Project) stateBeside(d *Document) [2]int {
	edits := 0
	for _, other := range p.docs {
		if other != d {
			edits += other.disk.edits
		}
	}
	return [2]int{p.editions.wiring, edits}
}

// containing returns a test of whether a file's text may hold a word, in any letter case. One with an escape in it may hold any.
func containing(word string) func(string) bool {
	holds := uses.Containing(word)
	return func(text string) bool { return holds(text) || strings.Contains(text, `\u`) }
}
