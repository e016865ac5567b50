package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"diorama/internal/edit"
	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/runtime/diag"
	"diorama/runtime/play"
)

func newEdit() *cobra.Command {
	var evals []string
	var output string
	cmd := &cobra.Command{
		Use: "edit SCENE --eval JS [-o OUT]", Short: "Run the editor's commands on a scene, and save it",
		Long: "Runs the editor's own commands, then saves every file that they changed, all or none. It writes nothing if any fails.\n" +
			"A Thing is a handle from find or a ref, and most commands take a list of them too.\n\n  editor." +
			strings.Join(edit.Commands(), "\n  editor."),
		Example: `  diorama edit level.scene.json --eval "editor.set('#hero', 'health.hp', 12)"`,
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.HasPrefix(args[0], launch.ExamplePrefix) && output == "" {
				return wrongCallf("an example cannot be saved over; name a file with -o")
			}
			if err := launch.CheckSceneName(output); output != "" && err != nil {
				return wrongCall{err}
			}
			e, err := edit.Open(args[0], "")
			if err != nil {
				return err
			}
			defer e.Close()
			gameFailed := false
			e.OnLog = func(entry play.Entry) {
				gameFailed = gameFailed || entry.Severity == diag.Error
				headless.PrintLog(cmd.ErrOrStderr(), entry.Diagnostic)
			}
			first := e.Doc
			if err := runEdits(e, evals, cmd.OutOrStdout()); err != nil {
				return err
			}
			if err := saveEdits(e.Project, first, output, cmd.ErrOrStderr()); err != nil {
				return err
			}
			return failedIf(gameFailed)
		},
	}
	cmd.Flags().StringArrayVar(&evals, "eval", nil, "run `JS` and print its value as JSON; repeatable")
	cmd.Flags().StringVarP(&output, "output", "o", "", "save to `OUT`, a .json or .mms file, and leave SCENE as it is")
	_ = cmd.MarkFlagRequired("eval") // it fails only for a flag that does not exist
	return cmd
}

func runEdits(e *edit.Editor, sources []string, stdout io.Writer) error {
	defer e.Stop()
	for _, source := range sources {
		result, err := e.Run(source)
		if err != nil {
			return headless.EvalProblem(err)
		}
		fmt.Fprintln(stdout, result)
	}
	return nil
}

// saveEdits prints the scene's problems, which are kept in the file and do not fail the command.
func saveEdits(p *edit.Project, scene *edit.Document, output string, stderr io.Writer) error {
	for _, d := range scene.Problems() {
		fmt.Fprintln(stderr, scene.Locate(d).String())
	}
	if output != "" {
		return saveCopy(p, scene, output, stderr)
	}
	for _, d := range p.Flattened() {
		fmt.Fprintf(stderr, "%s: warning: saving writes out what let, arithmetic and its own layout stood for\n", d.Path())
	}
	return p.Save()
}

// saveCopy writes one scene elsewhere, and names the other files whose changes that leaves out.
func saveCopy(p *edit.Project, scene *edit.Document, output string, stderr io.Writer) error {
	if err := scene.SaveCopy(output); err != nil {
		return err
	}
	for _, name := range p.Unsaved() {
		if name != p.Name(scene.Path()) {
			d := diag.Warningf(diag.Place{File: p.Path(name)}, "its changes are not saved, as -o writes only %s", output)
			d.Hint = "to save every file, leave out -o"
			fmt.Fprintln(stderr, d.String())
		}
	}
	return nil
}
