package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// Recording is a play that is kept for a bug report. It takes no snapshots: it holds only the input,
// and whatever the game has read of what earlier plays saved.
type Recording struct {
	game    *play.Game
	heading string
	saves   notedSaves
	lines   writer
}

// Record starts a game, as play.New does, and records it. The game must only be given input and stepped.
func Record(options play.Options) (*play.Game, *Recording, error) {
	r := &Recording{saves: notedSaves{options.Saves, slots{}}}
	if options.Saves != nil {
		options.Saves = r.saves
	}
	game, err := play.New(options)
	if err != nil {
		return nil, nil, err
	}
	r.game = game
	r.heading = fmt.Sprintf("// A recorded play. Open it in Diorama to watch and rewind it.\nscene \"%s\"\ngame %q\nseed %d\nversion %d\n",
		game.Scene(), identity(options.Scene.Project, game.Scene()), options.Seed, version)
	game.WatchInput(func(input []world.Input) { r.lines.tick(game.World(), input) })
	return game, r, nil
}

// identity tells one game from another.
func identity(project *record.Project, firstScene string) string {
	if project == nil {
		return path.Base(firstScene)
	}
	return cmp.Or(project.ID, project.Name, path.Base(firstScene))
}

// Report returns a play-test that repeats the play so far, and ends with the hash of its state.
func (r *Recording) Report() []byte {
	text := []byte(r.heading)
	for _, slot := range slices.Sorted(maps.Keys(r.saves.found)) {
		text = fmt.Appendf(text, "saved %q %q\n", slot, r.saves.found[slot])
	}
	return fmt.Appendf(text, "%shash %s\n", r.lines.text(), r.game.Hash())
}

// notedSaves notes what it reads. A Game reads a slot once at most, and before it writes there.
type notedSaves struct {
	play.Saves
	found slots
}

func (s notedSaves) Read(slot string) ([]byte, error) {
	data, err := s.Saves.Read(slot)
	if !errors.Is(err, fs.ErrNotExist) {
		s.found[slot] = string(data)
	}
	return data, err
}

// slots holds the text of saved games and of the stored variables, as a play found them.
type slots map[string]string

func (s slots) Read(slot string) ([]byte, error) {
	if text, found := s[slot]; found {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

// Write keeps nothing, since a Game remembers what it has saved.
func (slots) Write(string, []byte) error { return nil }

// Saves returns what the test's game must start with. What is written there reaches no disk.
func (t *Test) Saves() play.Saves { return t.saved }

func (t *Test) readSaved(rest string) error {
	quoted, _ := strconv.QuotedPrefix(rest)
	slot, badSlot := strconv.Unquote(quoted)
	text, badText := strconv.Unquote(strings.TrimSpace(rest[len(quoted):]))
	if badSlot != nil || badText != nil {
		return errors.New("saved needs a slot and its text, each in double quotes")
	}
	t.saved[slot] = text
	return nil
}

func (t *Test) readGame(rest string) (err error) {
	if t.Game, err = strconv.Unquote(rest); err != nil {
		t.Game = unquoted(uncommented(rest))
	}
	if t.Game == "" {
		return errors.New("game needs the id of a project")
	}
	return nil
}

// Locate finds the scene of a player's report, which names it from its project's root and may itself lie
// anywhere. It tries the project that the test is in, and then those that some folders are in.
// It reports whether Scene is now a file of the right game. A test with no Game stays as it is.
func (t *Test) Locate(folders ...string) bool {
	if t.Game == "" {
		return true
	}
	for _, folder := range append([]string{filepath.Dir(t.Path)}, folders...) {
		root, hasProjectFile := scene.Root(nil, filepath.Join(folder, record.ProjectFile))
		var project *record.Project
		if hasProjectFile {
			project, _, _ = scene.OpenProject(nil, root)
		}
		file := filepath.Join(root, filepath.FromSlash(t.named))
		// A game that had no project file may have gained one since.
		isGame := t.Game == identity(project, t.named) || t.Game == identity(nil, t.named)
		if _, err := os.Stat(file); err == nil && isGame {
			t.Scene = file
			return true
		}
	}
	return false
}

func readHash(c *command, rest string) error {
	c.text = strings.ToLower(unquoted(uncommented(rest)))
	if _, err := strconv.ParseUint(c.text, 16, 64); err != nil || len(c.text) != 16 {
		return fmt.Errorf("needs the sixteen hex digits that `diorama test --hashes` prints, not %q", c.text)
	}
	return nil
}

var errChanged = errors.New("the game has changed since this play was recorded")

func (r *runner) hash(c command) error {
	if got := r.game.Hash(); got != c.text {
		return fmt.Errorf("%w: the hash of its state is %s, not %s", errChanged, got, c.text)
	}
	return nil
}
