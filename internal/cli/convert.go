package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/importers"
	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

func newConvert() *cobra.Command {
	var fresh bool
	convert := &cobra.Command{
		Use: "convert IN OUT", Short: "Write a scene or a map as .json or .mms",
		Long: "Reads a scene in either form, or a Tiled or LDtk map, and writes it in the form that OUT's name says.\n" +
			"If OUT was imported from the same map, it takes the map's changes and keeps its own.\n" +
			"Problems in the content are printed and kept in the file, and do not fail the command.",
		Example: "  diorama convert level1.scene.json level1.mms\n  diorama convert cave.tmx cave.scene.json",
		Args:    takes(2, 2), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := launch.CheckSceneName(args[1]); err != nil {
				return wrongCall{err}
			}
			if importers.IsMap(args[1]) {
				return wrongCallf("%s is a map or tile set, which a scene must not replace; choose a name such as NAME.scene.json", args[1])
			}
			if err := launch.GuardSceneOutput(args[1]); err != nil {
				return err
			}
			if importers.IsMap(args[0]) {
				return importMap(cmd, args[0], args[1], fresh)
			}
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			headless.PrintProblems(cmd.ErrOrStderr(), opened.Problems())
			if opened.FS == nil {
				scene.Rebase(opened.Scene, opened.Registry, filepath.Dir(opened.Path), filepath.Dir(args[1]))
			} else if len(opened.Assets.Files())+len(opened.Scene.Included) > 0 {
				fmt.Fprintf(cmd.ErrOrStderr(), "warning: the files that %s uses are not written; diorama new --from copies a whole example\n", args[0])
			}
			if root, _ := scene.Root(nil, args[1]); isShared(opened.Scene.Project) && (opened.FS != nil || !sameFile(root, opened.Root())) {
				fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s is outside the project of %s, so it lacks that project's includes, settings and variables\n", args[1], args[0])
			}
			return safefile.Stream(args[1], 0o666, func(out io.Writer) error { return scene.Write(out, opened.Scene, opened.Registry, args[1]) })
		},
	}
	convert.Flags().BoolVar(&fresh, "fresh", false, "import a map anew, and give up all that was changed in OUT")
	return convert
}

// isShared reports whether a project gives its scenes anything.
func isShared(p *record.Project) bool {
	return p != nil && len(p.Include)+p.Settings.Len()+p.Variables.Len() > 0
}

// importMap writes the scene for a map. If that scene came from the same map, it is brought up to date, unless it is to be fresh.
func importMap(cmd *cobra.Command, name, output string, fresh bool) error {
	registry, folder := builtin.NewRegistry(), filepath.Dir(output)
	file, err := scene.Open(output, registry)
	if err != nil || fresh || !sameFile(importers.MapOf(file.Scene, folder), name) {
		if file, err = scene.Build(output, value.Record(), registry); err != nil {
			return err
		}
	}
	made, err := importers.Import(cmd.Context(), name, importers.Options{Into: file.Scene, Folder: folder, Choices: importers.ChoicesOf(file.Scene)})
	if err != nil {
		return err
	}
	file.Scene = made.Scene
	scene.Register(file.Scene, registry)
	headless.PrintProblems(cmd.ErrOrStderr(), append(made.Problems, file.Check(registry)...))
	return safefile.Stream(output, 0o666, func(out io.Writer) error { return scene.Write(out, file.Scene, registry, output) })
}
