package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"diorama/assets"
	"diorama/internal/launch"
)

func newNew() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use: "new DIR", Short: "Start a project, empty or from an example",
		Example: "  diorama new my-game --from arena",
		Args:    takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := launch.New(args[0], strings.TrimPrefix(from, launch.ExamplePrefix))
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	var names []string
	for _, example := range append(assets.Examples(), assets.Templates()...) {
		names = append(names, example.Name)
	}
	cmd.Flags().StringVar(&from, "from", "", "copy an `EXAMPLE`: "+strings.Join(names, ", "))
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return cmd
}
