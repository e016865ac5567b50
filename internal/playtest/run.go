package playtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"diorama/internal/explore"
	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// Result is how a play-test went.
type Result struct {
	Path    string
	Failure *diag.Diagnostic // nil if it passed
	Frame   int              // at which it ended
	Hash    string           // of the state there, as play.Game.Hash gives it
	Changed bool             // the failure is that of a hash command
	Took    time.Duration
}

// Setup is what surrounds a test. Any part may be nil.
type Setup struct {
	Print io.Writer // for its print commands
	Log   func(diag.Diagnostic)
	// PastErrors plays on when the game logs an error, as the game of a player did.
	PastErrors bool
}

// Find returns the play-tests at a path: the file itself, or all below a folder, sorted.
func Find(path string) ([]string, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(diag.Place{File: path}, "no such file or folder")
	} else if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var found []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(name), Extension):
			found = append(found, filepath.Join(path, filepath.FromSlash(name)))
		}
		return nil
	})
	return found, err
}

// Run reads a play-test and plays it on a game of its own, whose saved games never reach the disk.
func Run(ctx context.Context, path string, setup Setup) Result {
	t, err := Read(path)
	if err != nil {
		return Result{Path: path, Failure: new(diag.From(err, diag.Place{File: path}))}
	}
	if !t.Locate(".") {
		failure := diag.Errorf(diag.Place{File: path}, "this is a play of the game %q, which is not here", t.Game)
		failure.Hint = "move the file into that project, or run it from there"
		return Result{Path: path, Failure: &failure}
	}
	return t.run(ctx, setup)
}

func (t *Test) run(ctx context.Context, setup Setup) Result {
	began := time.Now()
	opened, err := launch.Open(t.Scene)
	if err != nil {
		return t.unstarted(err)
	}
	result := t.RunOn(ctx, opened, setup)
	result.Took = time.Since(began)
	return result
}

// RunOn is Run for a test whose scene the caller has opened.
func (t *Test) RunOn(ctx context.Context, opened *launch.Scene, setup Setup) Result {
	problems := opened.Problems()
	if i := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return t.unstarted(problems[i])
	}
	options := opened.Options()
	options.Seed, options.Saves, options.Record = t.Seed, t.Saves(), t.has("rewind")
	options.OnLog = func(e play.Entry) { setup.log(opened.Place(e.Diagnostic)) }
	game, err := play.New(options)
	if err != nil {
		return t.unstarted(err)
	}
	return t.Drive(ctx, game, setup)
}

func (t *Test) unstarted(err error) Result {
	return Result{Path: t.Path, Failure: new(diag.From(err, diag.Place{File: t.Path}))}
}

func (setup Setup) log(d diag.Diagnostic) {
	if setup.Log != nil {
		setup.Log(d)
	}
}

// Drive plays the test on a game that has just started, and leaves it at the first failure or at the end.
func (t *Test) Drive(ctx context.Context, game *play.Game, setup Setup) Result {
	r := &runner{ctx: ctx, test: t, game: game, setup: setup}
	line, err := 1, r.loggedError()
	for i := 0; err == nil && i < len(t.commands); i++ {
		c := t.commands[i]
		if line, err = c.line, verbs[c.verb].run(r, c); err == nil {
			err = r.loggedError()
		}
	}
	result := Result{Path: t.Path, Frame: game.Frame(), Hash: game.Hash(), Changed: errors.Is(err, errChanged)}
	if err != nil {
		result.Failure = new(diag.Errorf(diag.Place{File: t.Path, Line: line}, "tick %d: %v", game.Frame(), err))
	} else if !t.has("expect", "within", "reach", "hash") {
		result.Failure = new(diag.Errorf(diag.Place{File: t.Path, Line: line}, "the test expects nothing"))
		result.Failure.Hint = "add an expect or a within"
	}
	return result
}

type runner struct {
	ctx   context.Context
	test  *Test
	game  *play.Game
	setup Setup
	over  func() bool   // for Steer
	guide explore.Guide // for the next reach
}

func (r *runner) loggedError() error {
	if r.game.Log().Errors() == 0 || r.setup.PastErrors {
		return nil
	}
	for _, e := range r.game.Log().Entries() {
		if e.Severity == diag.Error {
			return fmt.Errorf("the game logged an error: %w", e.Diagnostic)
		}
	}
	return errors.New("the game logged an error")
}

func (r *runner) step() error {
	if r.game.Step(); r.over != nil && r.over() {
		return errOver
	}
	return errors.Join(r.loggedError(), r.ctx.Err())
}

func (r *runner) wait(c command) error {
	for range c.ticks {
		if err := r.step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) rewind(c command) error {
	if !r.game.Rewind(c.ticks) {
		r.setup.log(diag.Warningf(diag.Place{File: r.test.Path, Line: c.line},
			"rewind %d goes past the start of the history, so it stops there, at tick %d", c.ticks, r.game.Frame()))
	}
	return nil
}

// expect serves within too; for it, ticks is 0.
func (r *runner) expect(c command) error {
	if explore.IsPhrase(c.text) {
		return r.await(c)
	}
	for waited := 0; ; waited++ {
		holds, compared, err := script.Expect(r.game.World(), c.text)
		if holds && err == nil {
			return nil
		}
		if waited < c.ticks {
			// An error may pass, as when a Thing is yet to be spawned.
			if err := r.step(); err != nil {
				return err
			}
			continue
		}
		expected := c.text
		if c.verb == "within" {
			expected = fmt.Sprintf("%s within %d ticks", c.text, c.ticks)
		}
		if err != nil {
			return fmt.Errorf("expected %s, but: %s", expected, r.reason(c, err))
		}
		return fmt.Errorf("expected %s, but got %s", expected, compared)
	}
}

// reason words a script's error without a line, since the test's own line says where it is.
// Most come of a Thing that is not there, so it names the first that the command looks for in vain.
func (r *runner) reason(c command, err error) string {
	d, missing := diag.From(err, diag.Place{}), ""
	d.Place = diag.Place{}
	script.Site{}.Rewrite(c.text, func(m record.Mention) string {
		if m.Type == field.TypeRef && m.Form == record.Plain && missing == "" && r.game.World().Scene().Resolve(value.Str(m.Text)) == nil {
			missing = m.Text
		}
		return m.Text
	})
	if missing != "" && strings.HasPrefix(d.Message, "TypeError") {
		d.Message, d.Hint = missing+" finds nothing", "it may have been destroyed or renamed"
	}
	return d.Error()
}

func (r *runner) evaluate(c command) (value.Value, error) {
	result, err := r.game.Eval(c.text)
	if err != nil {
		return result, errors.New(r.reason(c, err))
	}
	return result, nil
}

func (r *runner) eval(c command) error {
	_, err := r.evaluate(c)
	return err
}

func (r *runner) print(c command) error {
	result, err := r.evaluate(c)
	if err == nil && r.setup.Print != nil {
		_, err = fmt.Fprintln(r.setup.Print, script.JSON(r.game.World(), result))
	}
	return err
}

func (r *runner) screenshot(c command) error {
	return launch.Screenshot(r.game.World(), r.test.beside(c.text))
}
