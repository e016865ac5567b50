package cli

import (
	"github.com/spf13/cobra"

	"diorama/runtime/scene"
)

func newSchema() *cobra.Command {
	return &cobra.Command{
		Use: "schema [SCENE]", Short: "Print a JSON Schema for scenes and project files",
		Long: "Prints a JSON Schema with which text editors complete and check scenes and diorama.json.\n" +
			"With a scene, it also covers that scene's project components. Name it in a file as \"$schema\".",
		Example: "  diorama schema level1.scene.json > scene.schema.json",
		Args:    takes(0, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			registry, err := registryOf(cmd, args)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(scene.Schema(registry).Pretty())
			}
			return err
		},
	}
}
