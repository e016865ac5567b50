package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

func newCheck() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "check SCENE...", Short: "Print every problem in some scenes",
		Long:    "Prints every problem as file:line:column: error: message, and exits with 1 if any is an error.\nNo script runs but migrations.",
		Example: "  diorama check levels/*.scene.json",
		Args:    takes(1, many), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			var problems []diag.Diagnostic
			for _, name := range args {
				if opened, err := launch.Open(name); err != nil {
					problems = append(problems, diag.From(err, diag.Place{File: name}))
				} else {
					problems = append(problems, opened.Problems()...)
				}
			}
			if asJSON {
				fmt.Fprintln(cmd.OutOrStdout(), problemsAsData(problems).JSON())
			} else {
				printProblems(cmd.OutOrStdout(), problems)
			}
			return failedIf(diag.HasErrors(problems))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of {file, line, column, severity, message}")
	return cmd
}

func problemsAsData(problems []diag.Diagnostic) value.Value {
	items := make([]value.Value, len(problems))
	for i, d := range problems {
		item := value.Record(value.M("file", value.Str(d.File)), value.M("line", value.Int(d.Line)), value.M("column", value.Int(d.Column)),
			value.M("severity", value.Str(d.Severity.String())), value.M("message", value.Str(d.Message)))
		for _, part := range [][2]string{{"hint", d.Hint}, {"thing", d.Thing}, {"blueprint", d.Blueprint},
			{"component", d.Component}, {"member", d.Member}, {"node", d.Node}} {
			if part[1] != "" {
				item = item.With(part[0], value.Str(part[1]))
			}
		}
		if d.ScriptLine > 0 {
			item = item.With("scriptLine", value.Int(d.ScriptLine))
		}
		items[i] = item
	}
	return value.List(items...)
}
