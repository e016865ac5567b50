package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"diorama/internal/export"
	"diorama/internal/headless"
	"diorama/internal/launch"
)

func newExport() *cobra.Command {
	var output, target string
	var platforms []string
	for _, p := range export.Platforms {
		platforms = append(platforms, cobra.CompletionWithDesc(p.Name, p.Summary))
	}
	cmd := &cobra.Command{
		Use: "export PROJECT [--for PLATFORM] -o FILE", Short: "Make a web page or a program that plays a game",
		Long: "Packs a project, or the game that starts with a scene, and lists the files that are packed inside. A FILE that\n" +
			"ends in .zip is ready to upload; any other is the program alone.\nWith --headless an exported program takes the flags of run.",
		Example: "  diorama export my-game --for web -o my-game.zip\n  diorama export example:arena -o arena\n  ./arena --headless --ticks 120 --eval vars",
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			platform := export.Here(output)
			if cmd.Flags().Changed("for") {
				if platform, err = export.Named(target); err != nil {
					return wrongCall{err}
				}
			}
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			made, err := export.Write(opened, platform, output)
			headless.PrintProblems(cmd.ErrOrStderr(), made.Problems)
			for _, file := range made.Files {
				fmt.Fprintln(cmd.OutOrStdout(), file)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&target, "for", "", "the `PLATFORM`: web, windows, macos, linux or linux-arm64; this computer if it is not given")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write")
	_ = cmd.MarkFlagRequired("output") // the flags exist
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions(platforms, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
