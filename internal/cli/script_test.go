package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"diorama/internal/bundle"
	"diorama/runtime/play"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"diorama": func() { os.Exit(Main(noWindows)) }})
}

var noWindows = Windows{
	Editor: func(scene string) error { return fmt.Errorf("no window for %q", scene) },
	Player: bundle.Window{Play: func(play.Options) error { return errors.New("no window for the game") }},
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, ".data"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs "exits CODE PROGRAM ARGS...", and wants exactly that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[interface {
			error
			ExitCode() int
		}](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	root := newRoot(noWindows)
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Example == "" || cmd.Short == "" {
			t.Errorf("%s needs a summary and an example", cmd.Name())
		}
	}
}
