// Package cli is the command line. Results go to standard output; logs, diagnostics and progress
// go to standard error.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"diorama/internal/bundle"
	"diorama/internal/collector"
	"diorama/runtime/diag"
)

// Windows opens what needs a desktop. Package main supplies it, so that this one needs no toolkit.
type Windows struct {
	// Editor opens the editor on a scene, or on the start screen for "".
	Editor func(scene string) error
	// Player plays a scene in a window of its own.
	Player bundle.Window
}

// errReported ends a command whose errors have been printed.
var errReported = errors.New("failed")

// Main runs the program with the process's arguments, and returns its exit code.
// In an exported game it runs the game.
func Main(windows Windows) (code int) {
	defer func() {
		if recovered := recover(); recovered != nil {
			code = report(os.Stderr, nil, bundle.Fault(recovered))
		}
	}()
	if bundle.Marked() {
		return bundle.Main(windows.Player)
	}
	collector.Tune()
	cobra.MousetrapHelpText = "" // or a double-click in Windows' Explorer would only print that
	return execute(newRoot(windows))
}

func execute(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlag)
	began := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			collector.MakeRoomFor(args[0])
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
		return bundle.ExitFine
	case wrong:
		fmt.Fprintf(stderr, "error: %v\nUsage: %s\nSee '%s --help'.\n", err, cmd.UseLine(), cmd.CommandPath())
		return bundle.ExitWrongCall
	case !errors.Is(err, errReported):
		fmt.Fprintln(stderr, diag.From(err, diag.Place{}).String())
	}
	return bundle.ExitFailed
}

// failedIf turns printed errors into the command's failure.
func failedIf(failed bool) error {
	if failed {
		return errReported
	}
	return nil
}
