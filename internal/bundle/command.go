package bundle

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/pflag"

	"diorama/internal/collector"
	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/play"
)

// Window is what needs a screen. Package main supplies it, so that a build for servers can leave it out.
type Window struct {
	// Play plays a game until its window closes.
	Play func(play.Options) error
	// Tell shows a message to someone who sees no standard error. It may be nil.
	Tell func(message string)
}

// The exit codes of a game, and of the editor's commands.
const (
	ExitFine = iota
	ExitFailed
	ExitWrongCall
)

// call is an exported game's command line.
type call struct {
	flags             *pflag.FlagSet
	run               headless.Flags
	headless, version bool
	help              bool
	tests             []string
}

// Main runs this program's game with the process's arguments, and returns the exit code.
func Main(window Window) int {
	collector.Tune()
	attachConsole()
	name := filepath.Base(os.Args[0])
	c, err := parse(name, os.Args[1:])
	switch {
	case err != nil:
		fmt.Fprintf(os.Stderr, "error: %v\nUsage: %s [flags]\nSee '%[2]s --help'.\n", err, name)
		return ExitWrongCall
	case c.help:
		fmt.Printf("A game made with Diorama\n\nUsage:\n  %s [flags]\n\nExamples:\n  %[1]s --headless --ticks 120 --screenshot view.png\n\nFlags:\n%s", name, c.flags.FlagUsages())
		return ExitFine
	case c.version:
		fmt.Print(PlayerStamp)
		return ExitFine
	}
	failed, err := c.do(window)
	if err != nil {
		problem := diag.From(err, diag.Place{})
		fmt.Fprintln(os.Stderr, problem.String())
		if window.Tell != nil && len(os.Args) == 1 {
			window.Tell(problem.Error())
		}
	}
	if failed || err != nil {
		return ExitFailed
	}
	return ExitFine
}

func parse(name string, args []string) (*call, error) {
	c := &call{flags: pflag.NewFlagSet(name, pflag.ContinueOnError)}
	c.run.AddTo(c.flags)
	c.flags.BoolVar(&c.headless, "headless", false, "play without a window")
	c.flags.StringArrayVar(&c.tests, "test", nil, "run the play-test `FILE` without a window, and print the hash of its last state; repeatable")
	c.flags.BoolVar(&c.version, "version", false, "print the version of the player")
	c.flags.BoolVarP(&c.help, "help", "h", false, "print this")
	if err := c.flags.Parse(args); err != nil {
		return nil, err
	}
	if c.flags.NArg() > 0 {
		return nil, fmt.Errorf("%q is one argument too many; text with spaces goes in quotes", c.flags.Arg(0))
	}
	for _, flag := range []string{"ticks", "eval", "screenshot", "stats", "draw", "seed"} {
		switch {
		case !c.flags.Changed(flag):
		case len(c.tests) > 0:
			return nil, fmt.Errorf("--%s does not go with --test", flag)
		case !c.headless && flag != "seed":
			return nil, fmt.Errorf("--%s goes with --headless", flag)
		}
	}
	return c, c.run.Check()
}

func (c *call) do(window Window) (failed bool, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = Fault(fault)
		}
	}()
	game, err := own()
	switch {
	case err != nil:
		return true, err
	case len(c.tests) > 0:
		_, failed = headless.Test(c.tests, game.runTest, true, os.Stdout, os.Stderr)
		return failed, nil
	case c.headless:
		return c.run.Run(game.Open, os.Stdout, os.Stderr)
	}
	opened, err := game.Open()
	if err != nil {
		return true, err
	}
	if !c.flags.Changed("seed") {
		c.run.Seed = rand.Int64()
	}
	return false, window.Show(opened, c.run.Seed, os.Stderr)
}

// Fault words a recovered panic. With DIORAMA_TRACE set it adds the stack.
func Fault(recovered any) error {
	fault := diag.Errorf(diag.Place{}, "Diorama met a fault of its own: %v", recovered)
	if os.Getenv("DIORAMA_TRACE") != "" {
		fault.Message += "\n" + string(debug.Stack())
	}
	return fault
}

// Show plays a scene in the window, and prints its log.
func (w Window) Show(opened *launch.Scene, seed int64, log io.Writer) error {
	options := opened.Options()
	options.Seed = uint64(seed)
	options.OnLog = func(e play.Entry) { headless.PrintLog(log, opened.Place(e.Diagnostic)) }
	return w.Play(options)
}
