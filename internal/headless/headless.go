// Package headless plays a game without a window, for `diorama run` and `diorama test`, and for an exported game's --headless and --test.
package headless

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/pflag"

	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/script"
)

// Flags say how long to play, and what to report.
type Flags struct {
	Seed        int64
	ticks       int
	evals       []string
	screenshot  string
	stats, draw bool
}

// AddTo declares the flags.
func (f *Flags) AddTo(flags *pflag.FlagSet) {
	flags.IntVar(&f.ticks, "ticks", 60, "play `N` ticks; 0 only starts play")
	flags.Int64Var(&f.Seed, "seed", 1, "the seed `N` of the random numbers")
	flags.StringArrayVar(&f.evals, "eval", nil, "run `JS` after the last tick and print its value as JSON; repeatable")
	flags.StringVar(&f.screenshot, "screenshot", "", "write the camera's view to `FILE.png`")
	flags.BoolVar(&f.stats, "stats", false, "end with a line of measured figures")
	flags.BoolVar(&f.draw, "draw", false, "draw a frame in every tick")
}

// Check returns what is wrong with the flags' values.
func (f *Flags) Check() error {
	if f.ticks < 0 {
		return fmt.Errorf("--ticks takes a number from 0 up, not %d", f.ticks)
	}
	return nil
}

// Run plays the scene that open gives. It plays past errors, prints them, and reports whether there were any.
func (f *Flags) Run(open func() (*launch.Scene, error), stdout, stderr io.Writer) (failed bool, err error) {
	began := time.Now()
	opened, err := open()
	if err != nil {
		return true, err
	}
	failed = PrintProblems(stderr, opened.Problems())
	options := opened.Options()
	options.Seed = uint64(f.Seed)
	options.OnLog = func(e play.Entry) { PrintLog(stderr, opened.Place(e.Diagnostic)) }
	game, err := play.New(options)
	if err != nil {
		return true, diag.From(err, diag.Place{File: opened.Path})
	}
	m := measures{load: time.Since(began)}
	f.play(game, &m)
	for _, source := range f.evals {
		result, err := game.Eval(source)
		if err != nil {
			failed = PrintProblems(stderr, []diag.Diagnostic{EvalProblem(err)})
		}
		fmt.Fprintln(stdout, script.JSON(game.World(), result))
		game.Settle()
	}
	if f.screenshot != "" {
		if err := launch.Screenshot(game.World(), f.screenshot); err != nil {
			failed = PrintProblems(stderr, []diag.Diagnostic{diag.From(err, diag.Place{})})
		}
	}
	if f.stats {
		fmt.Fprintln(stdout, m.figures(game).JSON())
	}
	game.Stop()
	for _, e := range game.Log().Entries() {
		if e.Count > 1 && e.Severity != diag.Info {
			fmt.Fprintf(stderr, "%d times: %s\n", e.Count, e.Error())
		}
	}
	return failed || game.Log().Errors() > 0, nil
}

// EvalProblem places an error in the code that --eval gave.
func EvalProblem(err error) diag.Diagnostic {
	problem := diag.From(err, diag.Place{})
	problem.Place = diag.Place{File: "--eval", Line: problem.ScriptLine, Column: problem.ScriptColumn}
	return problem
}

// PrintProblems prints a line for each, and reports whether any is an error.
func PrintProblems(out io.Writer, problems []diag.Diagnostic) bool {
	for _, d := range problems {
		fmt.Fprintln(out, d.String())
	}
	return diag.HasErrors(problems)
}

// PrintLog prints what a game logs: its own lines as they are, and problems in full.
func PrintLog(out io.Writer, d diag.Diagnostic) {
	if d.Severity == diag.Info {
		fmt.Fprintln(out, d.Message)
	} else {
		fmt.Fprintln(out, d.String())
	}
}
