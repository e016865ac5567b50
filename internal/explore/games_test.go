package explore_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diorama/internal/explore"
	"diorama/internal/launch"
	"diorama/internal/playtest"
)

// This file builds the small games that the tests explore.

func box(name string, x, y, width, height int, collider, rest string) string {
	return fmt.Sprintf(`{"name": %q, "x": %d, "y": %d, "components": [{"type": "shape", "fields": {"width": %d, "height": %d}},
		{"type": "collider", "fields": {%s}}]%s}`, name, x, y, width, height, collider, rest)
}

// wall fills the rectangle between two corners.
func wall(name string, left, top, right, bottom int) string {
	return box(name, (left+right)/2, (top+bottom)/2, right-left, bottom-top, `"solid": true`, "")
}

// on is a flow that runs a script at an event.
func on(event, script string) string {
	return fmt.Sprintf(`, "flow": {"nodes": [{"id": "when", "kind": "event", "event": %q}, {"id": "do", "kind": "script", "body": %q}],
		"wires": [{"from": "when", "to": "do"}]}`, event, script)
}

func trigger(name string, x, y int, script string) string {
	return box(name, x, y, 20, 20, `"with": "#hero"`, on("collider.enter", script))
}

func hero(x, y int, mover string) string {
	return fmt.Sprintf(`{"name": "hero", "x": %d, "y": %d, "components": [{"type": "shape", "fields": {"width": 20, "height": 20}},
		{"type": "collider"}, {"type": "health"}, {"type": "inventory"}, {"type": %q}]}`, x, y, mover)
}

func tile(name string, x, y int, script string) string {
	return fmt.Sprintf(`{"name": %q, "x": %d, "y": %d, "components": [{"type": "shape", "fields": {"width": 40, "height": 40}}]%s}`,
		name, x, y, on("thing.clicked", script))
}

// room is walled all round.
func room(width, height int) string {
	return strings.Join([]string{wall("north", 0, 0, width, 20), wall("south", 0, height-20, width, height),
		wall("west", 0, 0, 20, height), wall("east", width-20, 0, width, height)}, ",")
}

func game(width, height int, variables string, things ...string) string {
	return fmt.Sprintf(`{"settings": {"width": %d, "height": %d}, "variables": {%s}, "objects": [%s]}`, width, height, variables, strings.Join(things, ",\n"))
}

// write puts a game's first scene, and pairs of other names and texts, in a new folder.
func write(t testing.TB, first string, others ...string) string {
	folder := t.TempDir()
	for pair := range slices.Chunk(append([]string{"game.scene.json", first}, others...), 2) {
		if err := os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, "game.scene.json")
}

func start(t testing.TB, path string, seed uint64, settings explore.Settings) (*explore.Search, error) {
	opened, err := launch.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if problems := opened.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	options := opened.Options()
	options.Seed = seed
	return explore.New(options, settings)
}

// untilWon explores no longer than it takes to reach the goal.
func untilWon(t testing.TB, path string, seed uint64, settings explore.Settings) *explore.Search {
	search, err := start(t, path, seed, settings)
	for more := err == nil; more && !search.Won(); {
		more, err = search.Advance(context.Background())
	}
	if err != nil {
		t.Fatal(err)
	}
	return search
}

// explored returns a whole search's Report, after checking that the goal's play-test passes and that the others fail.
func explored(t testing.TB, path string, settings explore.Settings) (explore.Report, []string) {
	t.Helper()
	settings.Patience = 25_000
	search, err := start(t, path, 1, settings)
	if err != nil {
		t.Fatal(err)
	}
	report, err := search.Run(context.Background(), nil)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := explore.Save(report.Findings, filepath.Join(filepath.Dir(path), "findings"), path, false)
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range report.Findings {
		if failure := playtest.Run(context.Background(), tests[i], playtest.Setup{}).Failure; (failure == nil) != (f.Kind == explore.Goal) {
			t.Errorf("the test of %s gave %v:\n%s", f.Kind, failure, f.Test(path))
		}
	}
	return report, tests
}

func wantKinds(t testing.TB, r explore.Report, want ...explore.Kind) {
	t.Helper()
	var kinds []explore.Kind
	var messages []string
	for _, f := range r.Findings {
		kinds, messages = append(kinds, f.Kind), append(messages, f.Message)
	}
	if !slices.Equal(kinds, want) {
		t.Fatalf("found %v in %d ticks, want %v: %q", kinds, r.Ticks, want, messages)
	}
}

// mend replaces a game's scene, and checks that a play-test passes now.
func mend(t testing.TB, path, scene, test string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(scene), 0o644); err != nil {
		t.Fatal(err)
	}
	if failure := playtest.Run(context.Background(), test, playtest.Setup{}).Failure; failure != nil {
		t.Errorf("the test still fails when the game is mended: %v", failure)
	}
}
