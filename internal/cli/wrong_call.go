package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"diorama/runtime/diag"
)

// wrongCall is an error in the command line itself.
type wrongCall struct{ error }

func wrongCallf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

const many = math.MaxInt

// takes checks the number of a command's arguments, and names a missing one as the command's Use does.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s is missing", strings.TrimSuffix(strings.Fields(cmd.Use)[1+len(args)], "..."))
		case len(args) > most:
			return fmt.Errorf("%q is one argument too many; text with spaces goes in quotes", args[most])
		}
		return nil
	}
}

// explainFlag words the commonest faults in flags.
func explainFlag(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && strings.HasPrefix(bad.GetFlag().Value.Type(), "int") {
		return fmt.Errorf("--%s takes a whole number, not %q", bad.GetFlag().Name, bad.GetValue())
	}
	if bad, ok := errors.AsType[*pflag.NotExistError](err); ok && bad.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		return diag.Unknown(cmd.CommandPath(), "flag", "--"+bad.GetSpecifiedName(), names)
	}
	return err
}
