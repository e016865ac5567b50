package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

func newCheck() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "check SCENE...", Short: "Print every problem in some scenes or projects",
		Long: "Prints every problem as file:line:column: error: message, and exits with 1 if any is an error.\n" +
			"A folder or a project file means the whole project. No script runs but migrations.",
		Example: "  diorama check my-game\n  diorama check levels/*.scene.json",
		Args:    takes(1, many), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			var problems []diag.Diagnostic
			sharing := &launch.Sharing{}
			for _, name := range args {
				problems = append(problems, problemsOf(name, sharing)...)
			}
			problems = onceEach(problems)
			if asJSON {
				fmt.Fprintln(cmd.OutOrStdout(), problemsAsData(problems).JSON())
			} else {
				headless.PrintProblems(cmd.OutOrStdout(), problems)
			}
			return failedIf(diag.HasErrors(problems))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of {file, line, column, severity, message}")
	return cmd
}

// problemsOf checks one scene, or for a folder or a project file all that is in the project.
func problemsOf(name string, sharing *launch.Sharing) []diag.Diagnostic {
	folder, whole, err := launch.Folder(name)
	if err != nil {
		return []diag.Diagnostic{diag.From(err, diag.Place{File: name})}
	}
	if whole {
		return problemsOfProject(folder, sharing)
	}
	opened, err := launch.Open(name)
	if err != nil {
		return []diag.Diagnostic{diag.From(err, diag.Place{File: name})}
	}
	return sharing.Problems(opened)
}

// problemsOfProject gives those of the project file, of each scene, and of the syntax of each play-test.
func problemsOfProject(folder string, sharing *launch.Sharing) (problems []diag.Diagnostic) {
	add := func(err error, file string) {
		if err != nil {
			problems = append(problems, diag.From(err, diag.Place{File: file}))
		}
	}
	sharing.Add(folder)
	if launch.HasProjectFile(folder) {
		_, found, err := scene.OpenProject(nil, folder)
		problems = found
		add(err, folder)
	}
	all, err := scene.List(os.DirFS(folder))
	if add(err, folder); len(all.Scenes) == 0 {
		add(errors.New("there is no scene in this folder"), folder)
	}
	for _, name := range all.Scenes {
		problems = append(problems, problemsOf(filepath.Join(folder, name), sharing)...)
	}
	for _, name := range all.PlayTests {
		_, err := playtest.Read(filepath.Join(folder, name))
		add(err, filepath.Join(folder, name))
	}
	return problems
}

// onceEach drops the repeats that come of several scenes sharing a file.
func onceEach(problems []diag.Diagnostic) []diag.Diagnostic {
	seen := map[string]bool{}
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		d.File, _ = filepath.Abs(d.File) // without a working folder, nothing was read
		line := d.String()
		repeat := seen[line]
		seen[line] = true
		return repeat
	})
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
