package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"diorama/runtime/table"
)

const (
	// settle is how long files must rest before a change is told: programs write them in pieces.
	settle     = 150 * time.Millisecond
	maxWatched = 512
)

// Watcher tells of files that are written, made, renamed or removed, and of links whose targets are. It costs nothing in between.
type Watcher struct {
	system    *fsnotify.Watcher
	following sync.Mutex // held while the system is told what to watch

	mu      sync.Mutex
	folders []string
	links   map[string][]link   // in each folder, until something there changes
	aliases map[string][]string // the names that a real folder, or the target of a link, is followed by
}

type link struct{ name, target string }

// Watch returns a Watcher of no folders yet. It calls changed, from a goroutine of its own, with
// the full names of the files.
func Watch(changed func(names []string)) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{system: system}
	go w.gather(changed)
	return w, nil
}

func (w *Watcher) gather(changed func([]string)) {
	names := map[string]bool{}
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			for _, name := range w.namesOf(event.Name) {
				// A file that is not an asset, such as a log, must not put the news off for ever.
				if ending := strings.ToLower(filepath.Ext(name)); event.Op != fsnotify.Chmod && (kindByEnding[ending] != Other || slices.Contains(table.Endings, ending) || ending == ".json" || ending == "") {
					names[name], rested = true, time.After(settle)
				}
			}
		case <-w.system.Errors: // a lost event costs only a reload
		case <-rested:
			told := slices.Sorted(maps.Keys(names))
			clear(names)
			go func() { // the system may wait for its events to be taken before it watches more
				w.follow(nil, told)
				changed(told)
			}()
		}
	}
}

// namesOf returns the names that a real file is followed by.
func (w *Watcher) namesOf(real string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	names := slices.Clone(w.aliases[real])
	for _, folder := range w.aliases[filepath.Dir(real)] {
		names = append(names, filepath.Join(folder, filepath.Base(real)))
	}
	return names
}

// Follow sets the folders to watch, by their full names. One that is not there is passed over.
func (w *Watcher) Follow(folders []string) {
	w.follow(append([]string{}, folders[:min(len(folders), maxWatched)]...), nil)
}

// follow watches some folders, or for nil the same ones. It looks for links again beside the files that changed.
func (w *Watcher) follow(folders, changed []string) {
	w.following.Lock()
	defer w.following.Unlock()
	wanted, watched := w.resolve(folders, changed), w.system.WatchList()
	for _, folder := range watched {
		if !wanted[folder] {
			_ = w.system.Remove(folder) // it may have gone already
		}
	}
	for folder := range wanted {
		if !slices.Contains(watched, folder) {
			_ = w.system.Add(folder)
		}
	}
}

// resolve returns the real folders that hold the files.
func (w *Watcher) resolve(folders, changed []string) map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if folders != nil {
		w.folders = folders
	}
	for _, name := range changed {
		delete(w.links, filepath.Dir(name))
	}
	wanted, known := map[string]bool{}, w.links
	w.links, w.aliases = map[string][]link{}, map[string][]string{}
	for _, folder := range w.folders {
		real, err := filepath.EvalSymlinks(folder)
		if err != nil { // as on some network drives
			real = folder
		}
		if _, done := w.links[folder]; done || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		links, ok := known[folder]
		if !ok {
			links = linksIn(folder, real)
		}
		w.links[folder], wanted[real], w.aliases[real] = links, true, append(w.aliases[real], folder)
		for _, l := range links {
			if w.aliases[l.target] = append(w.aliases[l.target], l.name); len(wanted) < 2*maxWatched {
				wanted[filepath.Dir(l.target)] = true
			}
		}
	}
	return wanted
}

// linksIn returns the links in a folder, also those whose targets are gone for now.
func linksIn(folder, real string) (links []link) {
	entries, _ := os.ReadDir(real) // what cannot be read is not watched
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 {
			continue
		}
		name := filepath.Join(real, entry.Name())
		target, err := filepath.EvalSymlinks(name)
		if err != nil {
			if target, err = os.Readlink(name); !filepath.IsAbs(target) {
				target = filepath.Join(real, target)
			}
		}
		if err == nil {
			links = append(links, link{filepath.Join(folder, entry.Name()), target})
		}
	}
	return links
}

// Close ends the watch.
func (w *Watcher) Close() { _ = w.system.Close() }
