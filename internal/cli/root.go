package cli

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"diorama/assets"
	"diorama/internal/launch"
	"diorama/internal/release"
)

func newRoot(windows Windows) *cobra.Command {
	root := &cobra.Command{
		Use:   "diorama [SCENE]",
		Short: "An editor for 2D game scenes",
		Long: "Diorama is an editor for 2D game scenes. With no command it opens the editor.\n" +
			"Wherever a SCENE is read, example:NAME names one of the games that are built in.",
		Example:           "  diorama example:arena\n  diorama level1.scene.json",
		Version:           release.Version,
		Args:              sceneOrNothing,
		ValidArgsFunction: completeScenes,
		RunE: func(_ *cobra.Command, args []string) error {
			return windows.Editor(strings.Join(args, ""))
		},
	}
	root.SuggestionsMinimumDistance = 2
	root.AddCommand(newRun(), newCheck(), newConvert(), newQuery(), newComponents(), newTest(), newExplore(), newSweep(),
		newEdit(), newPlay(windows), newNew(), newExport(), newTranslate(), newSchema(), newVersion())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(diorama completion bash)"
		completion.RunE = func(*cobra.Command, []string) error { return wrongCallf("name a shell: bash, zsh, fish or powershell") }
	}
	return root
}

// sceneOrNothing takes a bare word that names no file for a misspelt command.
func sceneOrNothing(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil || strings.ContainsAny(args[0], `./\:`) {
		return takes(0, 1)(cmd, args)
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("there is no command or scene %q; try %q", args[0], near[0])
	}
	return fmt.Errorf("there is no command or scene %q", args[0])
}

// completeScenes offers the examples once "ex" is typed, and otherwise files.
func completeScenes(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, example := range assets.Examples() {
		if name := launch.ExamplePrefix + example.Name; len(typed) >= 2 && strings.HasPrefix(name, typed) {
			names = append(names, cobra.CompletionWithDesc(name, example.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  diorama version", Args: takes(0, 0),
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "diorama %s (%s, %s/%s)\n", release.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}
