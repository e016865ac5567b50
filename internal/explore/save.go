package explore

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/safefile"
)

// signature is the first line of a Finding's play-test. Its checksum tells whether anyone has edited the rest.
func signature(rest string) string {
	return fmt.Sprintf("// Found by Explore (%08x).", crc32.ChecksumIEEE([]byte(rest)))
}

// Test returns the Finding as a play-test. Scene is the path that it names.
func (f Finding) Test(scene string) string {
	route, ending := f.Route, f.ending
	if condition, _ := strings.CutPrefix(ending, "expect "); f.Kind == Goal && IsPhrase(condition) && route.Ticks > 0 {
		// An event must be listened for before it comes.
		route.Ticks, ending = route.Ticks-1, "within 1 "+condition
	} else {
		route = route.tapped()
	}
	if strings.Contains(scene, " //") || strings.TrimSpace(scene) != scene {
		scene = `"` + scene + `"`
	}
	text := fmt.Sprintf("// %s: %s\nscene %s\nseed %d\n%s%s\n", f.Kind, strings.Join(strings.Fields(f.Message), " "), scene, f.seed, route.commands(), ending)
	return signature(text) + "\n" + text
}

// Save writes the Findings into a folder as play-tests named for a stem and their kinds, and returns their paths.
// Scene is the file that the game starts in, or with verbatim its name in a play-test. A file is replaced only
// if Save wrote it and it has not been edited.
func Save(findings []Finding, folder, scene string, verbatim bool) (paths []string, err error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	stem := Stem(scene)
	if !verbatim {
		scene = relative(folder, scene)
	}
	for _, f := range findings {
		for n := 1; ; n++ {
			path := filepath.Join(folder, fmt.Sprintf("%s-%s.playtest", stem, f.Kind))
			if n > 1 {
				path = filepath.Join(folder, fmt.Sprintf("%s-%s-%d.playtest", stem, f.Kind, n))
			}
			if free, err := isFree(path); err != nil {
				return nil, err
			} else if free && !slices.Contains(paths, path) {
				paths = append(paths, path)
				break
			}
		}
		if err := safefile.Write(paths[len(paths)-1], []byte(f.Test(scene))); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func isFree(path string) (bool, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	} else if err != nil || !info.Mode().IsRegular() {
		return false, err
	}
	data, err := os.ReadFile(path)
	first, rest, _ := strings.Cut(string(data), "\n")
	return err == nil && first == signature(rest), nil
}

// Stem returns a scene's name without its folder and its endings.
func Stem(scene string) string {
	name := filepath.Base(scene)
	name = name[strings.LastIndex(name, ":")+1:]
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".scene")
}

func relative(folder, file string) string {
	whole := func(path string) string {
		if abs, err := filepath.Abs(path); err == nil {
			path = abs
		}
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		return path
	}
	file = filepath.Join(whole(filepath.Dir(file)), filepath.Base(file))
	if way, err := filepath.Rel(whole(folder), file); err == nil {
		file = way
	}
	return filepath.ToSlash(file)
}
