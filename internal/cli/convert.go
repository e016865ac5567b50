package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/runtime/scene"
)

func newConvert() *cobra.Command {
	return &cobra.Command{
		Use: "convert IN OUT", Short: "Write a scene or a map as .json or .mms",
		Long: "Reads a scene in either form, or a Tiled or LDtk map, and writes it in the form that OUT's name says.\n" +
			"Problems in the content are printed and kept in the file, and do not fail the command.",
		Example: "  diorama convert level1.scene.json level1.mms\n  diorama convert cave.tmx cave.scene.json",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if ext := strings.ToLower(filepath.Ext(args[1])); ext != ".json" && ext != ".mms" {
				return wrongCallf("%s must end in .json or .mms", args[1])
			}
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			printProblems(cmd.ErrOrStderr(), opened.Problems())
			if opened.FS == nil {
				scene.Rebase(opened.Scene, opened.Registry, filepath.Dir(args[0]), filepath.Dir(args[1]))
			}
			return safefile.Write(args[1], scene.Marshal(opened.Scene, opened.Registry, args[1]))
		},
	}
}
