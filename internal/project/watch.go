package project

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long files must rest before a change is told: programs write them in pieces.
	settle     = 150 * time.Millisecond
	maxWatched = 512
)

// Watcher tells of files that are written, made, renamed or removed. It costs nothing in between.
type Watcher struct{ system *fsnotify.Watcher }

// Watch returns a Watcher of no folders yet. It calls changed, from a goroutine of its own, with
// the full names of the files.
func Watch(changed func(names []string)) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	go gather(system, changed)
	return &Watcher{system}, nil
}

func gather(system *fsnotify.Watcher, changed func([]string)) {
	names := map[string]bool{}
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-system.Events:
			if !open {
				return
			}
			// A file that is not an asset, such as a log, must not put the news off for ever.
			if ending := strings.ToLower(filepath.Ext(event.Name)); event.Op != fsnotify.Chmod && (kindByEnding[ending] != Other || ending == ".json" || ending == "") {
				names[event.Name], rested = true, time.After(settle)
			}
		case <-system.Errors: // a lost event costs only a reload
		case <-rested:
			changed(slices.Sorted(maps.Keys(names)))
			clear(names)
		}
	}
}

// Follow sets the folders to watch, by their full names. One that is not there is passed over.
func (w *Watcher) Follow(folders []string) {
	folders = folders[:min(len(folders), maxWatched)]
	watched := w.system.WatchList()
	for _, folder := range watched {
		if !slices.Contains(folders, folder) {
			_ = w.system.Remove(folder) // it may have gone already
		}
	}
	for _, folder := range folders {
		if !slices.Contains(watched, folder) {
			_ = w.system.Add(folder)
		}
	}
}

// Close ends the watch.
func (w *Watcher) Close() { _ = w.system.Close() }
