package project

import (
	"path/filepath"
	"slices"
	"time"

	"diorama/runtime/asset"
)

// KeepFresh has a Library of files on disk forget each one that changes, until stop is called.
// On a system that cannot watch files it does nothing.
func KeepFresh(library *asset.Library) (stop func()) {
	watcher, err := Watch(func(names []string) {
		for _, name := range names {
			library.Forget(name)
		}
	})
	if err != nil {
		return func() {}
	}
	follow := func() (files int) {
		names := library.Files()
		for i, name := range names {
			names[i] = filepath.Dir(filepath.FromSlash(name))
		}
		watcher.Follow(slices.Compact(slices.Sorted(slices.Values(names))))
		return len(names)
	}
	followed, stopped := follow(), make(chan struct{})
	go func() {
		defer watcher.Close()
		for {
			select {
			case <-stopped:
				return
			case <-time.After(time.Second): // a game asks for more files as it goes on
				if library.Count() != followed {
					followed = follow()
				}
			}
		}
	}()
	return func() { close(stopped) }
}
