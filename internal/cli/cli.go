// Package cli is the command line. Results go to standard output; logs, diagnostics and progress
// go to standard error.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"diorama/internal/bundle"
	"diorama/runtime/diag"
	"diorama/runtime/play"
)

// Windows opens what needs a desktop. Package main supplies it, so that this one needs no toolkit.
type Windows struct {
	// Editor opens the editor on a scene, or on the start screen for "".
	Editor func(scene string) error
	// Player plays a scene in a window of its own.
	Player func(play.Options) error
}

// The exit codes.
const (
	exitFine = iota
	exitFailed
	exitWrongCall
)

// errReported ends a command whose errors have been printed.
var errReported = errors.New("failed")

// Main runs the program with the process's arguments, and returns its exit code.
// In an exported game it runs the game.
func Main(windows Windows) (code int) {
	defer func() {
		if recovered := recover(); recovered != nil {
			fmt.Fprintf(os.Stderr, "error: Diorama met a fault of its own: %v\n", recovered)
			if os.Getenv("DIORAMA_TRACE") != "" {
				os.Stderr.Write(debug.Stack())
			}
			code = exitFailed
		}
	}()
	tuneCollector()
	root := newRoot(windows)
	if game, err := bundle.Own(); err != nil {
		return report(os.Stderr, root, err)
	} else if game != nil {
		root = newExportedGame(game, windows)
	}
	return execute(root)
}

func execute(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlag)
	began := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			makeRoomFor(args[0])
		}
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		began = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	if err != nil && !began {
		err = wrongCall{err}
	}
	return report(root.ErrOrStderr(), cmd, err)
}

func report(stderr io.Writer, cmd *cobra.Command, err error) int {
	switch _, wrong := errors.AsType[wrongCall](err); {
	case err == nil:
		return exitFine
	case wrong:
		fmt.Fprintf(stderr, "error: %v\nUsage: %s\nSee '%s --help'.\n", err, cmd.UseLine(), cmd.CommandPath())
		return exitWrongCall
	case !errors.Is(err, errReported):
		fmt.Fprintln(stderr, diag.From(err, diag.Place{}).String())
	}
	return exitFailed
}

// printProblems prints a line for each, and reports whether any is an error.
func printProblems(out io.Writer, problems []diag.Diagnostic) bool {
	for _, d := range problems {
		fmt.Fprintln(out, d.String())
	}
	return diag.HasErrors(problems)
}

// printLog prints what a game logs: its own lines as they are, and problems in full.
func printLog(out io.Writer, d diag.Diagnostic) {
	if d.Severity == diag.Info {
		fmt.Fprintln(out, d.Message)
	} else {
		fmt.Fprintln(out, d.String())
	}
}

// failedIf turns printed errors into the command's failure.
func failedIf(failed bool) error {
	if failed {
		return errReported
	}
	return nil
}
